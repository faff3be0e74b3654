#pragma once

#include <ranges>

#include "harness/tournament/match_plan.hpp"
#include "harness/tournament/standings.hpp"

namespace arbiter {

// The state of one tournament, read from the record. Playing, resuming and reporting all use it.
class TournamentState {
public:
    // The record must outlive it.
    TournamentState(const Database& record, Lineup lineup);
    TournamentState(const TournamentState&) = delete;
    TournamentState& operator=(const TournamentState&) = delete;

    // Reads new results from the record, up to the first unfinished warm-up or round.
    void catch_up();

    const Database& record() const { return record_; }
    const Lineup& lineup() const { return lineup_; }
    const Schedule& schedule() const { return schedule_; }
    const std::vector<WarmUp>& warm_ups() const { return warm_ups_; }  // by entrant
    const std::vector<Round>& rounds() const { return rounds_; }
    auto matches() const { return std::views::join(rounds_); }
    const std::vector<SideNotes>& notes() const { return notes_; }  // by entrant, over the settled matches
    bool warmed_up() const;
    bool complete() const { return over_; }
    const std::optional<Sprt>& sprt() const { return sprt_; }

    // The match's plan, given all the results that the record has for it.
    MatchPlan resume(const Match& match) const;

    // "crash", "build_error"; empty where that side did not forfeit.
    std::string_view fault(const Match& match, const Outcome& game, int side) const;

private:
    bool settle(Match& match);

    const Database& record_;
    Lineup lineup_;
    Schedule schedule_;
    std::vector<WarmUp> warm_ups_;
    std::vector<Round> rounds_;
    std::vector<SideNotes> notes_;
    std::optional<Sprt> sprt_;
    bool over_ = false;
};

// Ranked by the format's own rule, which the notes state.
Standings standings_of(const TournamentState& event);

// The knockout that follows a complete league. All who tie for its last place take part.
Lineup make_final(const TournamentState& league, const Tournament& rules);

// A tournament's games, one by one.
// "ada/pile/vs/bob/7", from one side. A rematch continues the numbering. Several others have "+" between
// them.
using NameOf = std::function<std::string(const Entrant&)>;
std::string game_id(const Lineup& lineup, const Match& match, std::int64_t index, int side = 0,
                    const NameOf& name_of_other = &Entrant::id);
// What feedback calls a classmate.
std::string public_name(const Lineup& lineup, const Entrant& entrant);
// What a forfeit scores, where the game gave it nothing: no more than any game that was played on.
double least_score(const TournamentState& event);

struct TournamentGame {
    std::string task;
    std::vector<Entrant> sides;  // the record's entrants
    GameRecord record;           // with no moves where it was forfeited unplayed
    bool played = false;
    PlayJob job;  // plays this game again, once it is given its players
};

TournamentGame game_in(const TournamentState& event, const Match& match, std::int64_t index);

// Empty for an id of any other form. Throws InputError if the form is right but there is no such game.
std::optional<TournamentGame> find_tournament_game(const Database& record, const std::string& id);

}  // namespace arbiter
