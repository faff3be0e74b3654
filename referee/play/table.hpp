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

class Table {
public:
    // The players are by seat. `seating` is the first one's.
    Table(const Players& players, Seating seating, GameRecord& record);

    void tell(Seat seat, std::string_view line) { side(seat).player->tell(line); }
    // Records the seat's move and lets everyone hear it. False where it made none. `check` must last until
    // the end.
    bool ask(Seat seat, const View& view, const Check& check);
    // Finds whose fault ended the game, if anyone's, and then closes it. `due` is the one that is to move.
    std::optional<std::string> end(Seat due, std::vector<Payoff> payoffs);

    // These are for a game in which each seat's faults are its own, and which may go on after one.
    void reject(Seat seat, const Fault& fault) { side(seat).player->reject(fault); }
    // Checks its limits once more.
    const std::optional<Fault>& fault_of(Seat seat);
    Duration cpu_used(Seat seat) { return side(seat).player->cpu_used(); }
    Seat last_asked() const { return last_asked_; }
    std::string_view last_move() const {
        return std::string_view(record_.steps.moves).substr(record_.steps.moves.rfind(move_separator) + 1);
    }
    // Fills in the seats. Returns the moves that a second try must repeat, if there may be one.
    std::optional<std::string> close(const std::vector<Payoff>& payoffs);

private:
    struct Side {
        Player* player;
        std::optional<Fault> fault;
        std::int64_t last_asked = 0;
        const Check* unanswered = nullptr;
    };

    Side& side(Seat seat) { return sides_[static_cast<std::size_t>(seat)]; }
    void note_moves_to_repeat(const Side& faulty);

    std::vector<Side> sides_;
    GameRecord& record_;
    bool has_secrets_;
    Seat last_asked_ = Seat::first;
    std::optional<std::string> moves_to_repeat_;
};

// For an answer that is no move at all.
Fault fault_of_answer(std::string_view answer);
Fault illegal_answer(std::string_view answer, const std::string& objection);
// " name=value" for each, as the `game` line ends.
std::string rules_line(const auto& rules) {
    std::string line;
    for (const auto& [name, value] : rules) {
        line += fmt::format(" {}={}", name, value);
    }
    return line;
}

inline std::string with_separator(const std::string& moves) {
    return moves.empty() ? moves : moves + move_separator;
}

}  // namespace arbiter
