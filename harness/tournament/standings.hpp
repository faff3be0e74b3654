#pragma once

#include <map>
#include <string>

#include "common/files.hpp"
#include "harness/tournament/ratings.hpp"
#include "harness/tournament/sprt.hpp"

namespace arbiter {

struct Standing {
    std::string id;
    int entrant = 0;  // its number
    int rank = 0;
    std::int64_t half_points = 0;
    std::int64_t wins = 0;
    std::int64_t draws = 0;
    std::int64_t losses = 0;
    std::int64_t forfeits = 0;  // they are among the losses too
    std::int64_t byes = 0;
    std::map<std::string, std::int64_t> faults;  // the forfeits, by kind
    std::optional<Rating> rating;
    std::vector<std::int64_t> sort_key;  // compared in order; higher is better
    std::string pseudonym;
    std::optional<double> margin;  // its lead over all games, in a game that keeps a score
    std::optional<double> score;   // its mean, where that is what ranks it

    double points() const { return static_cast<double>(half_points) / 2; }
    // `fault` is the kind of forfeit, or empty.
    void add_game(int own_half_points, std::string_view fault);
    // The rating as a sort key: rounded as it is shown, and lowest where there is none.
    std::int64_t rating_key() const;
    std::int64_t score_key() const;

    FIELDS(id, rank, half_points, wins, draws, losses, forfeits, faults, rating, score)
};

struct Standings {
    std::string title;
    std::vector<Standing> rows;
    int groups = 0;
    bool complete = true;
    std::vector<std::string> notes;
    std::map<std::string, std::string> left_out;  // why, by id
    std::optional<Sprt> sprt;

    bool has_margins() const { return !rows.empty() && rows.front().margin; }
    bool has_scores() const { return !rows.empty() && rows.front().score; }
    // The rows must still be in the order of `entrant`. With more seats, the sets are those of each pair at a
    // table.
    void rate(const std::vector<GameSet>& sets, double prior, int seats = 2);
    // Sorts the rows. Equal keys share a rank. `by_group` ranks each group of ratings on its own.
    void rank(bool by_group);

    FIELDS(rows, groups, complete, notes)
};

// "3 crash, 1 time_limit"
std::string describe_faults(const Standing& row);

// Rates the players of a CSV file of games, and ranks each group by rating. Throws InputError, with the line.
Standings rate_results(const fs::path& path, double prior);

}  // namespace arbiter
