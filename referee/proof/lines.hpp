#pragma once

#include <span>

#include "common/random.hpp"
#include "referee/play/review.hpp"
#include "referee/play/second_try.hpp"
#include "referee/play/turns.hpp"

namespace arbiter {

// A start, and both sides' moves from it.
struct Line {
    GameOrder order;
    std::vector<Move> moves;
};

// The proof has used up its budget or its positions.
struct Exhausted : std::exception {
    explicit Exhausted(bool of_budget) : is_budget(of_budget) {}
    bool is_budget;
};

// The job's slice of time is over.
struct Paused : std::exception {};

// Plays chosen lines against a program, and keeps a journal of them. A proof decides by the games alone, so a
// later job takes up a paused one by running it again on the journal. Every call may throw Exhausted or
// Paused.
class LinePlayer : private Player {
public:
    // What the opponent does once the line has ended or the program has left it. After a mistake of the
    // program's it always plays perfectly.
    enum class Replies { perfect, first_legal, random };

    struct Options {
        Replies replies = Replies::perfect;
        bool decides_start = false;  // as in a played suite, its CPU time is then not taken from the budget
    };

    LinePlayer(const Game& game, const ProofJob& job, SandboxMode sandbox);

    // A real game in a new process, to its end and with the result judged.
    GameRecord play(const Line& line, const Options& options);
    // Only until the program has answered the line's last position. Only faults are judged, and each is from
    // a new process. An answer is no verdict, so it may come from any.
    GameRecord ask(const Line& line, bool fresh);

    Duration cpu() const { return cpu_; }
    Duration time() const { return cpu_ + other_time_; }
    Duration budget_used() const { return budget_used_; }
    // What this job has added to the journal.
    std::string new_journal() const;

private:
    void begin(const Seating& seating) override;
    std::optional<std::string_view> ask(const View& view) override;
    Move choose();
    Try attempt(std::int64_t most_moves);
    GameRecord through_journal(const Line& line, bool decides_start, const std::function<GameRecord()>& play);

    const Game& game_;
    const ProofJob& job_;
    std::unique_ptr<Player> program_;
    Matchup matchup_;

    const Line* line_ = nullptr;
    std::span<const Move> ahead_;  // the rest of the line; empty once the game has left it
    Replies replies_ = Replies::perfect;
    Value worth_ = Value::loss;  // of the start, to the opponent
    Random random_{0};
    Position position_;  // in which it is asked
    std::string answer_;

    std::vector<JournalEntry> journal_;
    std::size_t inherited_ = 0;  // entries from earlier jobs
    std::size_t entries_ = 0;    // that have been used
    std::size_t games_ = 0;
    Duration began_;
    std::optional<Duration> pause_at_;
    Duration cpu_{};
    Duration other_time_{};  // sleep, and set-ups
    Duration budget_used_{};
};

}  // namespace arbiter
