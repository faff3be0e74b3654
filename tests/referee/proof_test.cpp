#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <iostream>

#include "common/random.hpp"
#include "games/registry.hpp"
#include "referee/jobs/run_job.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

PlayJob pile_job(const Game& game, std::int64_t largest, Contestant player) {
    PlayJob job{
        .game = {game.name()}, .player = std::move(player), .opponent = "optimal", .limits = {.time = 1s}};
    for (std::int64_t n = 4; n <= largest; ++n) {
        job.games.push_back({.number = n, .start = game.start(n).text});
    }
    return job;
}

JobResult prove(const PlayJob& job, ProofTerms terms = {}, std::vector<RecordedLine> other_games = {}) {
    JobResult result = run_job(ProofJob{job, terms, 300s, {}, std::move(other_games)}, SandboxMode::none);
    EXPECT_EQ(result.error, "");
    return result;
}

// The perfect player's turns from the won starts, walked breadth first and backwards, which shares nothing
// with the proof's own search.
class Reach {
public:
    Reach(const Game& game, const PlayJob& job) {
        std::deque<Position> unseen;
        for (const GameOrder& order : job.games) {
            const Position start = game.parse_position(order.start);
            if (game.value(start) == Value::win && parents_.try_emplace(start.text).second) {
                unseen.push_back(start);
            }
        }
        for (; !unseen.empty(); unseen.pop_front()) {
            const Position after = game.apply(unseen.front(), game.best_move(unseen.front()));
            for (const Move reply : game.legal_moves(after)) {
                const Position next = game.apply(after, reply);
                if (!parents_.contains(next.text)) {
                    unseen.push_back(next);
                }
                parents_[next.text].push_back(unseen.front().text);
            }
        }
    }

    std::vector<std::string> positions() const {
        std::vector<std::string> all;
        all.reserve(parents_.size());
        for (const auto& [position, parents] : parents_) {
            all.push_back(position);
        }
        return all;
    }

    // For each position that leads there, the number of the move that is made in `target`.
    std::map<std::string, std::int64_t> move_numbers(const std::string& target) const {
        std::map<std::string, std::int64_t> numbers = {{target, 1}};
        for (std::deque<std::string> unseen = {target}; !unseen.empty(); unseen.pop_front()) {
            for (const std::string& parent : parents_.at(unseen.front())) {
                if (numbers.try_emplace(parent, numbers[unseen.front()] + 2).second) {
                    unseen.push_back(parent);
                }
            }
        }
        return numbers;
    }

    const std::vector<std::string>& parents(const std::string& position) const {
        return parents_.at(position);
    }

private:
    std::map<std::string, std::vector<std::string>> parents_;
};

std::vector<Move> losing_moves(const Game& game, const std::string& text) {
    const Position position = game.parse_position(text);
    std::vector<Move> losing = game.legal_moves(position);
    std::erase_if(losing, [&](Move move) { return game.value(game.apply(position, move)) == Value::loss; });
    return losing;
}

void expect_exactly_these_failures(const JobResult& result, const std::string& position,
                                   const std::map<std::string, std::int64_t>& move_numbers) {
    EXPECT_EQ(result.proof->outcome, ProofOutcome::refuted) << position;
    for (const GameRecord& start : result.games) {
        const auto leads_there = move_numbers.find(start.start);
        ASSERT_EQ(is_failure(start.player().verdict), leads_there != move_numbers.end()) << start.start;
        if (leads_there != move_numbers.end()) {
            EXPECT_EQ(start.player().mistake.value().position, position);
            EXPECT_EQ(start.player().mistake.value().move_number, leads_there->second);
            EXPECT_EQ(start.result(), Value::loss);
        }
    }
}

// ARBITER_MUTATION_N=2000 runs it on the whole assignment, which takes minutes.
TEST(Proof, CatchesEveryMutantAtItsPositionByTheShortestGame) {
    const char* wanted = std::getenv("ARBITER_MUTATION_N");
    const std::int64_t largest = wanted != nullptr ? std::stoll(wanted) : 100;
    const auto game = make_game("fibonacci-nim");
    const Reach reach(*game, pile_job(*game, largest, "optimal"));
    std::vector<std::string> positions = reach.positions();
    Random random(2000);
    random.shuffle(positions);
    int mutants = 0;
    int caught_by_play = 0;
    for (const std::string& text : positions) {
        const std::vector<Move> losing = losing_moves(*game, text);
        if (losing.empty() || mutants == 200) {
            continue;
        }
        ++mutants;
        PlayJob job =
            pile_job(*game, largest,
                     Program{.command = {ARBITER_MUTANT, text, game->format_move(random.pick(losing))}});
        const auto move_numbers = reach.move_numbers(text);
        expect_exactly_these_failures(prove(job, {.line_budget = 1ms}), text, move_numbers);
        std::erase_if(job.games, [&](const GameOrder& order) { return !move_numbers.contains(order.start); });
        const auto played = run_job(job, SandboxMode::none).games;
        caught_by_play += std::ranges::any_of(
            played, [](const GameRecord& one) { return is_failure(one.player().verdict); });
    }
    EXPECT_EQ(mutants, 200);
    EXPECT_LT(caught_by_play, mutants);
    std::cout << "N = 4.." << largest << ": the played suite catches " << caught_by_play
              << " of 200 mutants\n";
}

struct Catch {
    int refuted = 0;
    int doubted = 0;  // not called proved, but not refuted
    int by_play = 0;
};

// Plays every start against `optimal`, and then proves the mutant beside those games.
void examine(const PlayJob& job, Catch& caught) {
    std::vector<RecordedLine> played;
    bool has_lost = false;
    for (const GameRecord& game : run_job(job, SandboxMode::none).games) {
        played.push_back({game.start, game.seat, game.steps.moves});
        has_lost = has_lost || is_failure(game.player().verdict);
    }
    const ProofOutcome outcome = prove(job, {}, played).proof.value().outcome;
    EXPECT_FALSE(has_lost && outcome == ProofOutcome::proved);
    caught.refuted += outcome == ProofOutcome::refuted ? 1 : 0;
    caught.doubted += outcome == ProofOutcome::no_mistake_found ? 1 : 0;
    caught.by_play += has_lost ? 1 : 0;
}

void report(const std::string& mutants, const Catch& caught) {
    std::cout << mutants << ": the proof refutes " << caught.refuted << " and doubts " << caught.doubted
              << "; the played suite catches " << caught.by_play << "\n";
}

Catch examine_mutants_with_memory(std::int64_t largest, int count) {
    const auto game = make_game("fibonacci-nim");
    const Reach reach(*game, pile_job(*game, largest, "optimal"));
    std::vector<std::string> positions = reach.positions();
    std::erase_if(positions, [&](const std::string& text) {
        return reach.parents(text).empty() || losing_moves(*game, text).empty();
    });
    Random random(largest);
    Catch caught;
    for (int mutant = 0; mutant < count; ++mutant) {
        const std::string text = random.pick(positions);
        const std::string take = game->format_move(random.pick(losing_moves(*game, text)));
        examine(pile_job(*game, largest,
                         Program{.command = {ARBITER_MUTANT, text, take, random.pick(reach.parents(text))}}),
                caught);
    }
    report(std::to_string(count) + " mutants with memory, N = 4.." + std::to_string(largest), caught);
    return caught;
}

TEST(Proof, CatchesEveryMutantWithMemoryWhereTheLinesAreFew) {
    EXPECT_EQ(examine_mutants_with_memory(18, 20).refuted, 20);
}

TEST(Proof, CatchesMoreMutantsWithMemoryThanPlayWhereTheLinesAreMany) {
    const Catch caught = examine_mutants_with_memory(60, 20);
    EXPECT_GT(caught.refuted, caught.by_play);
}

TEST(Proof, CatchesMutantsThatSlipByChance) {
    const auto game = make_game("fibonacci-nim");
    for (const std::string odds : {"10", "100", "1000"}) {
        Catch caught;
        for (int mutant = 0; mutant < 2; ++mutant) {
            examine(pile_job(*game, 100, Program{.command = {ARBITER_MUTANT, odds}}), caught);
        }
        report("2 mutants that slip once in " + odds + " moves, N = 4..100", caught);
        EXPECT_TRUE(caught.refuted == 2 || odds == "1000");
    }
}

TEST(Proof, InSlicesComesToWhatItDoesInOnePiece) {
    const auto game = make_game("fibonacci-nim");
    ProofJob job{pile_job(*game, 60, Program{.command = {ARBITER_MUTANT, "9 8", "2"}}), {}, 300s};
    const JobResult whole = run_job(job, SandboxMode::none);
    job.play.early_end.slice = 0ms;
    JobResult sliced;
    while ((sliced = run_job(job, SandboxMode::none)).paused) {
        job.journal.push_back(sliced.paused->journal);
    }
    EXPECT_GT(job.journal.size(), 1);
    EXPECT_EQ(sliced.proof.value().positions, whole.proof.value().positions);
    EXPECT_TRUE(
        std::ranges::equal(sliced.games, whole.games, [](const GameRecord& one, const GameRecord& other) {
            return one.player().verdict == other.player().verdict &&
                   one.player().move_number == other.player().move_number;
        }));
}

TEST(Proof, AsksEachPositionOnce) {
    const auto game = make_game("fibonacci-nim");
    const PlayJob job = pile_job(*game, 2000, "optimal");
    const ProofSummary summary = prove(job).proof.value();
    EXPECT_EQ(summary.outcome, ProofOutcome::proved);
    EXPECT_EQ(summary.positions, Reach(*game, job).positions().size());
}

TEST(Proof, IsIncompleteAndNoPassBeyondItsPositions) {
    const auto game = make_game("fibonacci-nim");
    const JobResult result = prove(pile_job(*game, 200, "optimal"), {.max_positions = 50});
    EXPECT_EQ(result.proof->outcome, ProofOutcome::incomplete);
    EXPECT_EQ(result.games.front().player().verdict, Verdict::pass);
    EXPECT_EQ(result.games.back().player().verdict, Verdict::skipped);
}

}  // namespace
}  // namespace arbiter
