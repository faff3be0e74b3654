#include "harness/tournament/state.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/store/trials.hpp"

namespace arbiter {
namespace {

Conduct unplayed_conduct(const Entrant& entrant, Verdict verdict) {
    if (verdict == Verdict::pass) {
        return {};
    }
    const std::string cause = entrant.absent.empty() ? "forfeited unplayed, after repeated time-outs"
                                                     : "forfeited unplayed, because it does not build";
    return {verdict, Reason{Code::forfeit, {{"text", cause}}}};
}

}  // namespace

TournamentState::TournamentState(const Database& record, Lineup lineup)
    : record_(record),
      lineup_(std::move(lineup)),
      schedule_(schedule_of(lineup_)),
      notes_(lineup_.entrants.size()) {
    catch_up();
}

void TournamentState::catch_up() {
    if (warm_ups_.empty() || !warmed_up()) {
        warm_ups_.clear();
        for (const Entrant& entrant : lineup_.entrants) {
            warm_ups_.push_back(read_warm_up(record_, lineup_, entrant));
        }
    }
    while (warmed_up() && !over_) {
        if (!rounds_.empty() &&
            std::ranges::count_if(rounds_.back(), [this](Match& match) { return !settle(match); }) > 0) {
            return;
        }
        Round round =
            std::ssize(lineup_.entrants) < schedule_.seats ? Round() : next_round(schedule_, rounds_);
        over_ = round.empty();
        if (!over_) {
            rounds_.push_back(std::move(round));
        }
    }
}

bool TournamentState::warmed_up() const {
    return std::ranges::none_of(warm_ups_, [](const WarmUp& warm_up) { return warm_up.to_play.has_value(); });
}

MatchPlan TournamentState::resume(const Match& match) const {
    MatchPlan plan(lineup_, match, warm_ups_);
    if (match.trial != 0) {
        if (const auto summary = match_summary_of(load_trial(record_, match.trial))) {
            MatchPlan finished = plan;
            finished.restore(*summary);
            if (finished.done()) {
                return finished;
            }
        }
        for_each_batch(record_, match.trial,
                       [&](std::int64_t id, const JobResult& result) { plan.take(id, result); });
    }
    return plan;
}

bool TournamentState::settle(Match& match) {
    if (match.settled) {
        return true;
    }
    match.trial = find_trial(record_, match_key(lineup_, match), lineup_.games_key).value_or(Trial()).id;
    const MatchPlan plan = resume(match);
    if (plan.done()) {
        match.settled = true;
        match.games = plan.outcomes();
        for (int side = 0; side < match.size(); ++side) {
            notes_[match.sides[side]].add(plan.notes()[side]);
        }
        sprt_ = plan.sprt();
    }
    return match.settled;
}

std::string_view TournamentState::fault(const Match& match, const Outcome& game, int side) const {
    const std::string& absent = lineup_.entrants[match.sides[side]].absent;
    if (game.sides[side].verdict == Verdict::pass) {
        return "";
    }
    return absent.empty() ? name_of(game.sides[side].verdict) : absent;
}

std::string game_id(const Lineup& lineup, const Match& match, std::int64_t index, int side,
                    const NameOf& name_of_other) {
    std::vector<std::string> others =
        mapped(match.sides, [&](int entrant) { return name_of_other(lineup.entrants[entrant]); });
    others.erase(others.begin() + side);
    return fmt::format("{}/{}/vs/{}/{}", lineup.entrants[match.sides[side]].id, lineup.label(),
                       others.empty() ? "nobody" : join(others, "+"),
                       match.meeting * games_in_a_match(lineup) + index + 1);
}

std::string public_name(const Lineup& lineup, const Entrant& entrant) {
    return is_reference(entrant) ? entrant.id : pseudonym(lineup.rules.pseudonym_secret, entrant.id);
}

double least_score(const TournamentState& event) {
    double least = event.lineup().game.least_score();
    for (const Match& match : event.matches()) {
        for (const Outcome& game : match.games) {
            least = std::min(
                {least, game.sides.front().score.value_or(least), game.sides.back().score.value_or(least)});
        }
    }
    return least;
}

TournamentGame game_in(const TournamentState& event, const Match& match, std::int64_t index) {
    const Lineup& lineup = event.lineup();
    const Outcome& outcome = match.games.at(index);
    const GameOrder order = order_in_match(lineup, match, index);
    TournamentGame game{.task = lineup.task,
                        .sides = mapped(match.sides, [&](int entrant) { return lineup.entrants[entrant]; }),
                        .played = outcome.batch >= 0,
                        .job = match_job(lineup)};
    game.job.games = {order};
    if (game.played) {
        game.record =
            load_game(event.record(), match.trial, {.number = order.number, .batch = outcome.batch});
    } else {
        game.record = blank_record(order);
        game.record.seats = mapped(seating_in_match(lineup, index), [&](int side) {
            const SideOutcome& own = outcome.sides[side];
            return SeatRecord{side, unplayed_conduct(game.sides[side], own.verdict),
                              static_cast<Value>(own.half_points - 1)};
        });
    }
    return game;
}

std::optional<TournamentGame> find_tournament_game(const Database& record, const std::string& id) {
    const std::vector<std::string> parts = split(id, '/');
    if (parts.size() != 5 || parts[2] != "vs") {
        return std::nullopt;
    }
    const std::vector<Lineup> lineups = load_lineups(record);
    const auto lineup = std::ranges::find(lineups, parts[1], &Lineup::label);
    const std::int64_t number = parse_integer(parts[4]).value_or(0);
    if (lineup != lineups.end() && number > 0) {
        const TournamentState event(record, *lineup);
        // A student's feedback names the others by their pseudonyms.
        const std::array<NameOf, 2> namings{
            &Entrant::id, [&](const Entrant& other) { return public_name(*lineup, other); }};
        const int entrant = entrant_number(*lineup, parts[0]);
        const std::string wanted = fmt::format("{}/{}/vs/{}/{}", parts[0], parts[1], parts[3], number);
        for (const Match& match : event.matches()) {
            const std::int64_t index = number - 1 - match.meeting * games_in_a_match(*lineup);
            const std::optional<int> side = match.side_of(entrant);
            if (side && index >= 0 && index < std::ssize(match.games) &&
                std::ranges::any_of(
                    namings,
                    [&](const NameOf& name) {
                        return game_id(*lineup, match, index, *side, name) == wanted;
                    })) {
                return game_in(event, match, index);
            }
        }
    }
    throw InputError("{} has no game {}; games.csv lists the tournament's", record.path().string(),
                     excerpt(id, 200));
}

}  // namespace arbiter
