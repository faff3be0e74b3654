#include <fmt/core.h>
#include <gtest/gtest.h>

#include "common/text.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/series.hpp"
#include "referee/process/ticker.hpp"
#include "referee/proof/proof.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

// Take 1 or 2 chips, and move again if the pile that is left is 0 or 1 modulo 5. Whoever has more chips at
// the end wins. A position is the pile, the mover's chips and the other side's.
class Grab final : public Game {
public:
    std::string name() const override { return "grab"; }
    RuleList rules() const override { return {}; }
    Position start(std::optional<std::int64_t> n) const override { return at(n.value(), 0, 0, Seat::first); }
    Position parse_position(std::string_view text) const override {
        const Position given{std::string(text)};
        return at(field(given, 0), field(given, 1), field(given, 2), Seat::first);
    }
    std::int64_t size(const Position& position) const override { return field(position, 0); }

    std::vector<Move> legal_moves(const Position& position) const override {
        std::vector<Move> moves{1, 2};
        moves.resize(std::min<std::int64_t>(2, size(position)));
        return moves;
    }
    std::optional<std::string> objection(const Position& position, Move move) const override {
        return move < 1 || move > std::ssize(legal_moves(position)) ? std::optional("that is too many")
                                                                    : std::nullopt;
    }
    Position apply(const Position& position, Move move) const override {
        const std::int64_t pile = size(position) - move;
        const std::int64_t own = field(position, 1) + move;
        return pile % 5 <= 1 ? at(pile, own, field(position, 2), position.mover)
                             : at(pile, field(position, 2), own, other(position.mover));
    }
    std::optional<Score> score(const Position& position) const override {
        return Score{static_cast<double>(field(position, 1)), static_cast<double>(field(position, 2))};
    }

    std::optional<Move> parse_move(std::string_view text) const override { return parse_integer(text); }
    std::string format_move(Move move) const override { return std::to_string(move); }

    bool solved() const override { return true; }
    Value value(const Position& position) const override {
        return position.outcome ? *position.outcome : search(position).first;
    }
    Move best_move(const Position& position) const override { return search(position).second; }

    std::string describe_start(const Position& start) const override { return start.text; }
    std::string describe_position(const Position& position) const override { return "at " + position.text; }
    MoveWords describe_move(Move move) const override {
        return {"took " + format_move(move), "taking " + format_move(move)};
    }
    std::string draw(const Position& position) const override { return position.text + "\n"; }

private:
    static std::int64_t field(const Position& position, int index) {
        return std::stoll(split_words(position.text).at(index));
    }

    static Position at(std::int64_t pile, std::int64_t own, std::int64_t others, Seat mover) {
        const Value lead = own > others ? Value::win : own < others ? Value::loss : Value::draw;
        return {fmt::format("{} {} {}", pile, own, others), pile == 0 ? std::optional(lead) : std::nullopt,
                mover};
    }

    std::pair<Value, Move> search(const Position& position) const {
        if (!solved_.contains(position.text)) {
            std::pair<Value, Move> best{Value::loss, 0};
            for (const Move move : legal_moves(position)) {
                best = std::max(best, {value_of_move(*this, position, move), move});
            }
            solved_[position.text] = best;
        }
        return solved_.at(position.text);
    }

    mutable std::map<std::string, std::pair<Value, Move>> solved_;
};

// Runs `answer` at each turn, with $pile set.
Program shell_player(const std::string& answer) {
    return {.command = {"/bin/sh", "-c",
                        "while read verb pile rest; do if [ $verb = turn ]; then " + answer + "; fi; done"}};
}

class ExtraTurns : public testing::Test {
protected:
    PlayJob job_of(Contestant player, std::int64_t least, std::int64_t most) const {
        PlayJob job{.player = std::move(player), .opponent = "optimal", .limits = {.time = 5s}};
        for (std::int64_t n = least; n <= most; ++n) {
            for (const Seat seat : {Seat::first, Seat::second}) {
                job.games.push_back({std::ssize(job.games), game_.start(n).text, seat});
            }
        }
        return job;
    }

    // The fewest moves up to a mistake of a player that takes 1, or 2 from an even pile above 6; 0 if none.
    std::int64_t soonest_mistake(const Position& position, Seat seat, Value needed) const {
        const bool is_own = position.mover == seat;
        const Move own_move = game_.size(position) > 6 && game_.size(position) % 2 == 0 ? 2 : 1;
        std::int64_t soonest = 0;
        for (const Move move : game_.legal_moves(position)) {
            if (is_own && move != own_move) {
                continue;
            }
            const Position next = game_.apply(position, move);
            if (is_own && value_for(game_, next, seat) < needed) {
                return 1;
            }
            if (const auto later = soonest_mistake(next, seat, needed);
                later > 0 && (soonest == 0 || later + 1 < soonest)) {
                soonest = later + 1;
            }
        }
        return soonest;
    }

    Grab game_;
    Ticker ticker_;
};

TEST_F(ExtraTurns, AreRecordedWithTheScore) {
    const auto records = play_series(game_, job_of("optimal", 8, 8), SandboxMode::none).games;
    for (const GameRecord& record : records) {
        Position position = game_.start(8);
        std::string seats;
        Score score;
        for (const std::string& move : split(record.steps.moves, move_separator)) {
            seats += position.mover == Seat::first ? "0" : "1";
            (position.mover == record.seat ? score.own : score.opponent) += std::stod(move);
            position = game_.apply(position, std::stoll(move));
        }
        EXPECT_TRUE(mentions(seats, "00|11"));
        EXPECT_EQ(record.steps.seats, seats);
        EXPECT_EQ(record.score(), score);
        EXPECT_EQ(record.result(), value_for(game_, game_.start(8), record.seat));
    }
}

TEST_F(ExtraTurns, AFaultInOneIsTheMoversAndLeavesNoScore) {
    const GameRecord record =
        play_series(game_, job_of(shell_player("echo $((pile == 7 ? 1 : 9))"), 7, 7), SandboxMode::none)
            .games.at(0);
    EXPECT_EQ(message_of(&game_, record), "7 0 0, move 2: took 9, but that is too many");
    EXPECT_EQ(record.result(), Value::loss);
    EXPECT_FALSE(record.score());
}

TEST_F(ExtraTurns, ThePerfectPlayerIsProved) {
    const JobResult result = prove(game_, {job_of("optimal", 1, 14), {}, 60s}, SandboxMode::none);
    EXPECT_EQ(result.proof->outcome, ProofOutcome::proved);
}

TEST_F(ExtraTurns, AProofFindsTheSoonestMistake) {
    const PlayJob job = job_of(shell_player("echo $((pile > 6 && pile % 2 == 0 ? 2 : 1))"), 1, 16);
    int late_mistakes = 0;
    for (const GameRecord& record : prove(game_, {job, {}, 60s}, SandboxMode::none).games) {
        const Position start = game_.parse_position(record.start);
        const std::int64_t soonest =
            soonest_mistake(start, record.seat, value_for(game_, start, record.seat));
        EXPECT_EQ(is_failure(record.player().verdict), soonest > 0) << record.start;
        EXPECT_EQ(record.player().move_number, soonest) << record.start;
        late_mistakes += soonest > 2 ? 1 : 0;
    }
    EXPECT_GT(late_mistakes, 2);
}

}  // namespace
}  // namespace arbiter
