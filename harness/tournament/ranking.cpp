#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <set>

#include "common/lists.hpp"
#include "common/random.hpp"
#include "common/text.hpp"
#include "harness/store/keys.hpp"
#include "harness/tournament/lineup.hpp"
#include "harness/tournament/state.hpp"

namespace arbiter {
namespace {

using enum TournamentFormat;

// A start's games in one match are correlated: the seats balance, and a repeat may be the same game again.
void add_sets(const Lineup& lineup, const Match& match, int one, int another, std::vector<GameSet>& sets) {
    std::vector<GameSet> by_start(lineup.rules.starts.size(), {match.sides[one], match.sides[another]});
    for (std::int64_t index = 0; index < std::ssize(match.games); ++index) {
        if (const std::optional<int> own = match.games[index].between(one, another, lineup.rules.rank_by)) {
            GameSet& set = by_start[start_number(lineup, index)];
            ++set.games;
            set.half_points += *own;
        }
    }
    std::erase_if(by_start, [](const GameSet& set) { return set.games == 0; });
    sets.insert(sets.end(), by_start.begin(), by_start.end());
}

void count_games(const TournamentState& event, Standings& standings) {
    std::vector<GameSet> sets;
    for (const Match& match : event.matches()) {
        standings.rows[match.sides[0]].byes += match.is_bye() ? 1 : 0;
        for (int side = 0; side < match.size() && !match.is_bye(); ++side) {
            for (const Outcome& game : match.games) {
                standings.rows[match.sides[side]].add_game(game.sides[side].half_points,
                                                           event.fault(match, game, side));
            }
            for (int another = side + 1; another < match.size(); ++another) {
                add_sets(event.lineup(), match, side, another, sets);
            }
        }
    }
    standings.rate(sets, event.lineup().rules.prior, event.schedule().seats);
}

void add_scores(const TournamentState& event, Standings& standings) {
    const double least = least_score(event);
    std::vector<std::pair<double, std::int64_t>> totals(standings.rows.size());
    for (const Match& match : event.matches()) {
        for (int side = 0; side < match.size(); ++side) {
            const auto [sum, count] = match.scores(side, least);
            totals[match.sides[side]].first += sum;
            totals[match.sides[side]].second += count;
        }
    }
    for (Standing& row : standings.rows) {
        const auto [sum, count] = totals[row.entrant];
        row.score = count > 0 ? sum / static_cast<double>(count) : least;
        row.sort_key = {row.sort_key.front(), row.score_key(), -row.forfeits};
    }
}

struct TieBreaks {
    std::int64_t among_equals = 0;
    std::int64_t buchholz = 0;
    std::int64_t sonneborn_berger = 0;
    std::int64_t rounds_survived = 0;
};

std::vector<TieBreaks> tie_breaks_of(const TournamentState& event, const std::vector<std::int64_t>& totals) {
    std::vector<TieBreaks> all(totals.size());
    for (const Match& match : event.matches()) {
        if (match.settled && event.schedule().format == knockout) {
            ++all[winner_of(event.schedule(), match).entrant].rounds_survived;
        }
        for (int side = 0; side < 2 && match.size() == 2 && !match.games.empty(); ++side) {
            TieBreaks& own = all[match.sides[side]];
            const std::int64_t opponents = totals[match.sides[1 - side]];
            own.among_equals += totals[match.sides[side]] == opponents ? match.half_points(side) : 0;
            own.buchholz += opponents;
            own.sonneborn_berger += match.half_points(side) * opponents;
        }
    }
    return all;
}

std::vector<std::int64_t> sort_key_of(TournamentFormat format, const Standing& row, const TieBreaks& breaks) {
    switch (format) {
        case gauntlet:
            return {row.rating_key()};
        case swiss:
            return {row.half_points, breaks.buchholz, breaks.sonneborn_berger};
        case knockout:
            return {breaks.rounds_survived};
        case round_robin:
            break;
    }
    return {row.half_points, breaks.among_equals, breaks.sonneborn_berger};
}

// Where the game keeps a score, it breaks the ties that are left.
void add_margins(const TournamentState& event, Standings& standings) {
    double widest = 0;
    for (const Match& match : event.matches()) {
        widest = std::max(widest, match.widest_margin());
    }
    if (widest == 0) {
        return;
    }
    const bool is_knockout = event.schedule().format == knockout;
    std::vector<double> margins(standings.rows.size());
    for (const Match& match : event.matches()) {
        for (int side = 0; side < 2 && !match.is_bye(); ++side) {
            margins[match.sides[side]] += match.margin(side, widest);
        }
    }
    for (Standing& row : standings.rows) {
        row.margin = margins[row.entrant];
        row.sort_key.push_back(is_knockout ? 0 : std::llround(*row.margin * 1000));
    }
    standings.notes.push_back(fmt::format(
        "{} the margin: the lead in the score over all games, where a forfeit counts as the widest loss.",
        is_knockout ? "Before the seed comes" : "The last tie-break is"));
}

std::string rule_of(const Lineup& lineup) {
    const int seats = lineup.game.seats();
    if (lineup.rules.rank_by == RankBy::score) {
        return fmt::format("Ranked by the mean score of a game, then by fewer forfeits.{}",
                           seats > 1 ? " Wins and ratings tell who outscored whom, and decide nothing." : "");
    }
    if (seats != 2) {
        return "Ranked by points: 1 for a game that is won, and half for one that is drawn.";
    }
    constexpr std::array rules{
        "Round robin: ranked by points, then points among the tied, then Sonneborn-Berger.",
        "Gauntlet: ranked by rating, since not all play the same opponents.",
        "Swiss: ranked by points, then Buchholz, then Sonneborn-Berger. A bye scores as a match won in full.",
        "Knockout: ranked by the round reached. A match that ends level goes to fewer forfeits, then to the "
        "margin, then to the better seed."};
    return rules.at(static_cast<std::size_t>(lineup.rules.format));
}

std::string describe_sprt(const Sprt& test) {
    const SprtTerms& terms = test.terms();
    const bool h1 = test.decision() == Sprt::Decision::h1;
    const bool h0 = test.decision() == Sprt::Decision::h0;
    const std::string finding =
        h1   ? fmt::format("H1 accepted: the candidate's lead is more than {} Elo", terms.elo0)
        : h0 ? fmt::format("H0 accepted: the candidate's lead is less than {} Elo", terms.elo1)
             : "undecided, and the starts ran out; give it more";
    return fmt::format("SPRT after {}: {} (LLR {:.2f}, bounds {:.2f} and {:.2f}).",
                       count_of(std::reduce(test.pairs().begin(), test.pairs().end()), "pair"), finding,
                       test.log_likelihood_ratio(), test.lower_bound(), test.upper_bound());
}

}  // namespace

Lineup make_final(const TournamentState& league, const Tournament& rules) {
    Lineup lineup = league.lineup();
    std::vector<Standing> best = standings_of(league).rows;
    std::erase_if(best, [&](const Standing& row) {
        return is_reference(lineup.entrants[row.entrant]) || !lineup.entrants[row.entrant].absent.empty();
    });
    std::ranges::sort(best, {}, [&](const Standing& row) {
        return std::pair(row.rank, derive_seed(lineup.seed, "draw/" + row.id));
    });
    const int last = best.empty() ? 0 : best[std::min<std::size_t>(rules.top, best.size()) - 1].rank;
    std::erase_if(best, [&](const Standing& row) { return row.rank > last; });

    lineup.title += ": the final";
    lineup.stage = 2;
    lineup.left_out.clear();
    lineup.rules = rules;
    lineup.rules.seeds = mapped(best, &Standing::id);
    lineup.rules.pseudonyms = league.lineup().rules.pseudonyms;
    lineup.rules.pseudonym_secret = league.lineup().rules.pseudonym_secret;
    std::erase_if(lineup.entrants, [&](const Entrant& entrant) {
        return std::ranges::count(lineup.rules.seeds, entrant.id) == 0;
    });
    lineup.games_key = games_key(lineup);
    return lineup;
}

Standings standings_of(const TournamentState& event) {
    const Lineup& lineup = event.lineup();
    const Tournament& rules = lineup.rules;
    Standings standings{.title = lineup.title,
                        .complete = event.complete(),
                        .left_out = lineup.left_out,
                        .sprt = event.sprt()};
    if (!standings.complete) {
        standings.notes.emplace_back("NOT FINAL: the tournament has not come to its end.");
    }
    std::vector<std::string> teams;
    for (const Entrant& entrant : rules.pseudonyms ? std::vector<Entrant>() : lineup.entrants) {
        if (!entrant.team.empty()) {
            teams.push_back(entrant.id + " for " + entrant.team);
        }
    }
    if (!teams.empty()) {
        standings.notes.push_back("One member stands for each team: " + join(teams, ", ") + ".");
    }
    standings.notes.push_back(event.sprt() ? describe_sprt(*event.sprt()) : rule_of(lineup));
    if (rules.spare > 0) {
        standings.notes.push_back(fmt::format("Before that, a level match goes on for up to {}.",
                                              count_of(rules.spare, "further opening")));
    }
    for (const Entrant& entrant : lineup.entrants) {
        const bool hidden = rules.pseudonyms && !is_reference(entrant);
        standings.rows.push_back({.id = entrant.id,
                                  .entrant = static_cast<int>(standings.rows.size()),
                                  .pseudonym = hidden ? pseudonym(rules.pseudonym_secret, entrant.id) : ""});
    }
    count_games(event, standings);
    const std::vector<std::int64_t> totals = total_half_points(event.schedule(), event.rounds());
    const std::vector<TieBreaks> breaks = tie_breaks_of(event, totals);
    for (Standing& row : standings.rows) {
        row.half_points = totals[row.entrant];
        row.sort_key = sort_key_of(rules.format, row, breaks[row.entrant]);
        row.sort_key.insert(row.sort_key.begin(), lineup.entrants[row.entrant].absent.empty() ? 1 : 0);
    }
    if (rules.rank_by == RankBy::score) {
        add_scores(event, standings);
    } else if (lineup.game.seats() == 2 && (!lineup.game.engine || lineup.game.engine->program)) {
        add_margins(event, standings);
    }
    standings.rank(false);
    return standings;
}

}  // namespace arbiter
