#pragma once

// One student's part in the tournaments.

#include "harness/grading/gradebook.hpp"

namespace arbiter {

struct Entry {
    const Event* event = nullptr;
    int entrant = 0;
    std::vector<std::pair<const Match*, int>> matches;  // each with the student's side

    // Feedback names no classmate.
    std::vector<std::string> names_in(const Match& match, int side) const;  // by side, with "You"
    std::string opponents_in(const Match& match, int side) const;           // empty in a game of one
    const Lineup& lineup() const { return event->state.lineup(); }
    const Standing& row() const { return event->standings.rows[event->places[entrant]]; }
};

// Only those that the student's present program played in.
std::vector<Entry> entries_of(const Gradebook& gradebook, const StudentResult& student);

struct OwnGame {
    GameRecord record;               // as the student saw it
    std::vector<std::string> names;  // by entrant
    std::string opponent;
    std::string id;  // empty under pseudonyms, as it names the opponent
};

OwnGame own_game(const Entry& entry, const Match& match, int side, std::int64_t index);

// The games that were forfeited for one cause.
struct Forfeits {
    Verdict verdict = Verdict::crash;
    std::string words;
    std::int64_t games = 0;
    OwnGame example;  // from the warm-up, where that barred the program
};

std::vector<Forfeits> forfeits_of(const Entry& entry);

}  // namespace arbiter
