#include "harness/tournament/state.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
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
        Round round = lineup_.entrants.size() < 2 ? Round() : next_round(schedule_, rounds_);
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
    MatchPlan plan(lineup_, match, warm_ups_[match.sides[0]], warm_ups_[match.sides[1]]);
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
        for (const int side : {0, 1}) {
            notes_[match.sides[side]].starved |= plan.notes()[side].starved;
        }
        sprt_ = plan.sprt();
    }
    return match.settled;
}

std::string_view TournamentState::fault(const Match& match, const Outcome& game, int side) const {
    const std::string& absent = lineup_.entrants[match.sides[side]].absent;
    if (game.verdicts[side] == Verdict::pass) {
        return "";
    }
    return absent.empty() ? name_of(game.verdicts[side]) : absent;
}

std::string game_id(const Lineup& lineup, const Match& match, std::int64_t index) {
    return fmt::format("{}/{}/vs/{}/{}", lineup.entrants[match.sides[0]].id, lineup.label(),
                       lineup.entrants[match.sides[1]].id,
                       match.meeting * games_in_a_match(lineup) + index + 1);
}

TournamentGame game_in(const TournamentState& event, const Match& match, std::int64_t index) {
    const Lineup& lineup = event.lineup();
    const Outcome& outcome = match.games.at(index);
    const GameOrder order = order_in_match(lineup, match, index);
    TournamentGame game{.task = lineup.task,
                        .sides = {lineup.entrants[match.sides[0]], lineup.entrants[match.sides[1]]},
                        .played = outcome.batch >= 0,
                        .job = match_job(lineup)};
    game.job.games = {order};
    if (game.played) {
        game.record =
            load_game(event.record(), match.trial, {.number = order.number, .batch = outcome.batch});
    } else {
        game.record = blank_record(order);
        game.record.set_result(static_cast<Value>(outcome.half_points[0] - 1));
        game.record.player() = unplayed_conduct(game.sides[0], outcome.verdicts[0]);
        game.record.at(other(order.seat)).conduct = unplayed_conduct(game.sides[1], outcome.verdicts[1]);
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
        // A student's feedback names the opponent by a pseudonym.
        const auto named = std::ranges::find(lineup->entrants, parts[3], [&](const Entrant& entrant) {
            return pseudonym(lineup->rules.pseudonym_secret, entrant.id);
        });
        const Match wanted =
            match_of(entrant_number(*lineup, parts[0]),
                     entrant_number(*lineup, named != lineup->entrants.end() ? named->id : parts[3]));
        for (const Match& match : event.matches()) {
            const std::int64_t index = number - 1 - match.meeting * games_in_a_match(*lineup);
            if (match.sides == wanted.sides && index >= 0 && index < std::ssize(match.games)) {
                return game_in(event, match, index);
            }
        }
    }
    throw InputError("{} has no game {}; games.csv lists the tournament's", record.path().string(),
                     excerpt(id, 200));
}

}  // namespace arbiter
