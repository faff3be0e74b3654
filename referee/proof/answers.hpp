#pragma once

#include <span>
#include <unordered_map>

#include "common/random.hpp"
#include "referee/play/game_loop.hpp"

namespace arbiter {

// A start, and both sides' moves from it.
struct Line {
    GameOrder order;
    std::vector<Move> moves;
};

// Plays chosen lines against a program. It follows the line for as long as the program does, and plays
// perfectly after that.
class LinePlayer : private Player {
public:
    LinePlayer(const Game& game, const PlayJob& job, SandboxMode sandbox)
        : game_(game),
          fresh_process_(job.fresh_process),
          program_(make_player(game, job.player, job.limits, sandbox)) {}

    // To the game's end, with the result judged.
    GameRecord play_out(const Line& line, bool strict);
    // Only until the program has answered the line's last position. Only faults are judged.
    GameRecord play_into(const Line& line) { return play(line, std::ssize(line.moves) + 1); }

    void use_new_process() { program_->stop_process(); }
    Duration cpu() const { return cpu_; }

private:
    void begin(const Position& /*start*/, Seat /*seat*/, std::uint64_t /*seed*/) override { ahead_ = line_; }
    std::optional<Move> ask(const Position& position, std::optional<Move> /*previous*/) override {
        return ahead_.empty() ? game_.best_move(position) : ahead_.front();
    }
    GameRecord play(const Line& line, std::int64_t most_moves);

    const Game& game_;
    bool fresh_process_;
    std::unique_ptr<Player> program_;
    std::span<const Move> line_;
    std::span<const Move> ahead_;  // the rest of the line; empty once the game has left it
    Duration cpu_{};
};

std::string moves_text(const Game& game, const std::vector<Move>& moves);

// What the program does in one position. With neither a move nor a fault, it could not be led there.
struct Answer {
    std::optional<Move> move;
    std::unique_ptr<Conduct> fault;
    Usage usage;
};

// The proof has used up its budget or its positions.
struct Exhausted : std::exception {
    explicit Exhausted(bool of_budget) : is_budget(of_budget) {}
    bool is_budget;
};

// The program's answers, each asked for once.
class Answers {
public:
    // With `from_the_start`, a position is reached by playing its whole line. Without, a game begins there.
    Answers(const Game& game, const ProofJob& job, LinePlayer& lines, bool from_the_start);

    // `line` leads to `position`, and `before` is the position ahead of its last move. Throws Exhausted.
    const Answer& at(const Position& position, const Position& before, const Line& line);
    const Answer& known(const std::string& position) const { return answers_.at(position); }

    // Asks a sample again, in another order and a new process. Returns whether any answer got worse, in
    // which case the worse one is kept.
    bool ask_again();
    // Notes whether a real game agrees with the answers.
    void compare(const GameRecord& record);

    std::int64_t count() const { return std::ssize(answers_) - unreached_; }
    std::int64_t timeouts() const { return timeouts_; }
    bool varies() const { return varies_; }
    // Games that failed on the way to a position, by their start's number.
    const std::map<std::int64_t, GameRecord>& failed_games() const { return failed_games_; }

private:
    struct Question {
        Position position;
        Line line;
    };

    Answer ask(const Line& line);
    void keep_for_sample(const Position& position, const Line& line);

    const Game& game_;
    const ProofTerms& terms_;
    LinePlayer& lines_;
    bool from_the_start_;
    std::unordered_map<std::string, Answer> answers_;
    std::vector<Question> sample_;
    Random random_;
    std::int64_t unreached_ = 0;
    std::int64_t timeouts_ = 0;
    bool varies_ = false;
    std::map<std::int64_t, GameRecord> failed_games_;
};

}  // namespace arbiter
