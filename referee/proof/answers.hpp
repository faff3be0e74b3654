#pragma once

#include <unordered_map>

#include "referee/proof/lines.hpp"

namespace arbiter {

// What the program does in one position. With neither a move nor a fault, it could not be led there.
struct Answer {
    std::optional<Move> move;
    std::unique_ptr<Conduct> fault;
    Usage usage;
    Line question;
    bool shared = false;     // its process had played before
    bool is_habit = false;   // it fails, and did so again when the program was asked again
    bool is_blamed = false;  // it is from a lost game, which counts against its own start

    bool is_like(const Answer& other) const {
        return move == other.move &&
               (fault ? other.fault && fault->verdict == other.fault->verdict : !other.fault);
    }
};

// The program's answers, each asked for once.
class Answers {
public:
    // Where a position was met: `line` leads to it, and `before` is the position ahead of the line's last
    // move.
    struct Place {
        const Position& position;
        const Position& before;
        const Line& line;
    };

    // With `from_the_start`, a position is reached by playing its whole line. Without, a game begins there.
    Answers(const Game& game, const ProofTerms& terms, LinePlayer& lines, bool from_the_start)
        : game_(game), terms_(terms), lines_(lines), from_the_start_(from_the_start) {}

    // Of a program that varies, an answer that `fails` is kept only if it is a habit.
    const Answer& at(const Place& place, const std::function<bool(const Answer&)>& fails);
    const Answer& known(const std::string& position) const { return answers_.at(position); }
    Answer ask(const Line& question, bool fresh);

    // The first of the turns in which the program did not do as it had answered.
    std::optional<std::size_t> first_disagreement(const std::vector<Turn>& turns, Seat seat) const;
    // Makes a real game's mistake the answer for its position.
    void learn_from(const GameRecord& lost);

    // The failing game, put together from the answers without playing it.
    GameRecord record_of(const Line& line, const Answer& answer) const;

    bool from_the_start() const { return from_the_start_; }
    // Forgets what shared processes have answered. From now on, each question gets a new process.
    void distrust_shared();
    bool distrusts_shared() const { return distrusts_shared_; }
    void note_variation() { varies_ = true; }
    bool varies() const { return varies_; }
    std::int64_t count() const { return std::ssize(answers_) - unreached_; }
    std::int64_t unreached() const { return unreached_; }
    std::int64_t timeouts() const { return timeouts_; }
    // Games that failed on the way to a position, and mistakes that were no habit, by their start's number.
    const std::map<std::int64_t, GameRecord>& slips() const { return slips_; }

private:
    Line question_for(const Place& place) const;
    void test_habit(const Place& place, Answer& answer, const std::function<bool(const Answer&)>& fails);

    const Game& game_;
    const ProofTerms& terms_;
    LinePlayer& lines_;
    bool from_the_start_;
    std::unordered_map<std::string, Answer> answers_;
    std::int64_t unreached_ = 0;
    std::int64_t timeouts_ = 0;
    bool varies_ = false;
    bool distrusts_shared_ = false;
    std::map<std::int64_t, GameRecord> slips_;
};

}  // namespace arbiter
