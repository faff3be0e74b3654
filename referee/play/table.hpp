#pragma once

// The seats of one game, and its record. Whatever runs a game is one function over a table.

#include "referee/play/player.hpp"

namespace arbiter {

// What an answer amounts to. One of the three is set.
struct Reading {
    std::string move;  // as the record is to spell it
    std::optional<Fault> fault;
    std::string reply;  // to an answer that was a question
};

using Check = std::function<Reading(std::string_view answer)>;

// How a game without a fault has ended for one seat.
struct Payoff {
    std::optional<Value> result;  // none if it is abandoned
    std::optional<double> score;
};

class Table {
public:
    // The players are by seat. `seating` is the first one's.
    Table(const std::vector<Player*>& players, Seating seating, GameRecord& record);

    void tell(Seat seat, std::string_view line) { side(seat).player->tell(line); }
    // Records the seat's move and lets everyone hear it. False where it made none. `check` must last until
    // the end.
    bool ask(Seat seat, const View& view, const Check& check);
    // Finds whose fault ended the game, if anyone's, and fills in the seats. `due` is the one that is to
    // move. Returns the moves that a second try must repeat, if there may be one.
    std::optional<std::string> end(Seat due, const std::vector<Payoff>& payoffs);

private:
    struct Side {
        Player* player;
        std::optional<Fault> fault;
        std::int64_t last_asked = 0;
    };

    Side& side(Seat seat) { return sides_[static_cast<std::size_t>(seat)]; }
    bool find_faults(Side& due);

    std::vector<Side> sides_;
    GameRecord& record_;
    const Check* unanswered_ = nullptr;
};

inline std::string with_separator(const std::string& moves) {
    return moves.empty() ? moves : moves + move_separator;
}

}  // namespace arbiter
