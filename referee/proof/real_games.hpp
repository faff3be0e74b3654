#pragma once

#include "referee/proof/search.hpp"

namespace arbiter {

// One start of a proof, and what is known of it.
struct Start {
    const GameOrder* order;
    bool is_lost = false;            // under best play, so there is nothing to prove
    std::optional<Subtree> subtree;  // by the answers, once it has been searched
    std::optional<GameRecord> game;  // the one that decides it or stands for it
    std::optional<Reason> skipped;
    bool is_played_out = false;  // every line from it has been played

    bool has_failed() const { return game && is_failure(game->player().verdict); }
    bool is_open() const { return subtree && !skipped && !has_failed(); }
};

// What was learnt makes the proof begin again.
struct Reconsider : std::exception {
    explicit Reconsider(bool by_whole_lines = false) : from_the_start(by_whole_lines) {}
    bool from_the_start;  // the answers too must be asked for anew, each at the end of its whole line
};

// Plays whole games, and holds the answers against them. Every call may throw Reconsider.
class RealGames {
public:
    RealGames(const Game& game, const ProofJob& job, LinePlayer& lines, Answers& answers)
        : game_(game), job_(job), lines_(lines), answers_(answers) {}

    // A failure becomes the start's game.
    GameRecord play(Start& start, const Line& line, const LinePlayer::Options& options);

    // Plays every line of the open starts where they are few, and a sample where they are many.
    void check(std::vector<Start>& starts);
    // Holds the answers against the job's other games too.
    void compare_other_games();

    // Whether some game went otherwise than the answers, though the program does not seem to play by chance.
    bool depends_on_history() const { return depends_on_history_; }
    std::int64_t count() const { return count_; }

private:
    void explain(const GameRecord& record, std::size_t turn);
    void note_variation();
    void play_every_line(const std::vector<Start*>& starts, Duration allowance);
    void play_sample(std::vector<Start*> starts, Duration allowance);

    const Game& game_;
    const ProofJob& job_;
    LinePlayer& lines_;
    Answers& answers_;
    std::vector<Turn> turns_;  // of the last game
    bool depends_on_history_ = false;
    std::int64_t count_ = 0;
};

}  // namespace arbiter
