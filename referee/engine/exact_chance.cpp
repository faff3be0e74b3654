#include "referee/engine/exact_chance.hpp"

#include <unordered_map>

#include "common/serialize.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/table.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

// They are put as one game, so they must take no more of its limits than a real game's turns do.
constexpr std::size_t questions_in_a_game = 40;

// What one job learned. The engine always asks in the same order, so the answers need no positions.
struct ChanceJournal {
    std::string answers;  // each a place among the legal moves
    Duration spent{};

    FIELDS(answers, spent)
};

struct Unproved {
    Reason statement;
};

struct SliceIsOver {};

using Answers = std::unordered_map<std::string, std::string>;

// By view, from the player's real games in this seat.
Answers moves_played(const Engine& engine, const ProofJob& job, Seat seat) {
    Answers played;
    for (const RecordedLine& line : job.other_games) {
        const std::unique_ptr<Episode> episode = engine.begin(line.seed);
        for (const std::string& move : split(line.seat == seat ? line.moves : "", move_separator)) {
            if (episode->mover() == seat && played.try_emplace(episode->view(), move).first->second != move) {
                throw Unproved{{Code::moves_vary, {{"view", excerpt(episode->view())}}}};
            }
            episode->play(move);
        }
    }
    return played;
}

class Examiner {
public:
    Examiner(const Engine& engine, const ProofJob& job, SandboxMode sandbox)
        : engine_(engine),
          job_(job),
          player_(make_player(&engine, job.play.player, job.play.limits, sandbox, job.play.game)),
          rules_(rules_line(engine.rules())) {
        for (const std::string& bytes : job.journal) {
            const auto earlier = from_msgpack<ChanceJournal>(bytes);
            known_ += earlier.answers;
            spent_before_ += earlier.spent;
        }
    }

    double chance_from(Seat seat) {
        const auto* strategy = std::get_if<std::string>(&job_.play.player);
        const auto& opponent = std::get<std::string>(job_.play.opponent);
        if (strategy != nullptr) {
            return engine_.exact_chance(seat, *strategy, opponent);
        }
        const Answers played = moves_played(engine_, job_, seat);
        const auto answer = [&](std::string_view view) {
            const std::vector<std::string> legal = engine_.legal_moves(view);
            const std::string& move =
                legal.at(asked_ < known_.size() ? known_[asked_] : ask(seat, view, legal));
            ++asked_;
            if (const auto real = played.find(std::string(view));
                real != played.end() && real->second != move) {
                throw Unproved{{Code::moves_vary, {{"view", excerpt(view)}}}};
            }
            return move;
        };
        const double chance = engine_.exact_chance(seat, answer, opponent);
        end_game();
        return chance;
    }

    std::int64_t asked() const { return static_cast<std::int64_t>(asked_); }
    Duration spent() const { return spent_before_ + journal_.spent; }
    PausedProof paused() const {
        return {to_msgpack(journal_), std::chrono::duration<double>(spent()) / job_.budget};
    }

private:
    char ask(Seat seat, std::string_view text, const std::vector<std::string>& legal) {
        if (in_game_ == questions_in_a_game) {
            end_game();
            if (spent() > job_.budget) {
                throw Unproved{{Code::chance_unproved,
                                {{"words", "asking for all its moves needs more than the suite's budget, " +
                                               format_duration(job_.budget)}}}};
            }
            if (const auto& slice = job_.play.early_end.slice;
                slice && wall_clock() - began_ > std::max(*slice, shortest_slice)) {
                throw SliceIsOver();
            }
        }
        if (in_game_++ == 0) {
            player_->begin({.game = engine_.name(), .rules = rules_, .seat = seat});
        }
        last_view_ = text;
        const auto is_legal = [&](std::string_view move) {
            return std::ranges::count(legal, lower_case(move)) > 0;
        };
        const std::optional<std::string_view> answer =
            player_->ask({.text = text, .legal = [&] { return legal; }, .can_stand_in = is_legal});
        if (answer && is_legal(*answer)) {
            journal_.answers +=
                static_cast<char>(std::ranges::find(legal, lower_case(*answer)) - legal.begin());
            return journal_.answers.back();
        }
        if (answer) {
            player_->reject(illegal_answer(*answer, "the legal moves are " + join(legal, ", ")));
        }
        fail(player_->check_limits().value());
    }

    void end_game() {
        if (std::exchange(in_game_, 0) > 0) {
            if (const std::optional<Fault> fault = player_->check_limits()) {
                fail(*fault);
            }
            Conduct conduct;
            player_->end(std::nullopt, conduct);
            journal_.spent += conduct.usage.cpu + conduct.usage.idle + conduct.usage.setup;
        }
    }

    [[noreturn]] void fail(const Fault& fault) const {
        throw Unproved{
            {Code::failed_question, {{"view", excerpt(last_view_)}, {"words", detail_of(fault.reason)}}}};
    }

    // Each job goes through all the earlier answers again.
    static constexpr Duration shortest_slice = std::chrono::seconds(1);

    const Engine& engine_;
    const ProofJob& job_;
    std::unique_ptr<Player> player_;
    std::string rules_;
    Duration began_ = wall_clock();
    std::string known_;  // from earlier jobs
    Duration spent_before_{};
    ChanceJournal journal_;
    std::size_t asked_ = 0;
    std::size_t in_game_ = 0;
    std::string last_view_;
};

}  // namespace

JobResult prove_chance(const ProofJob& job, SandboxMode sandbox) {
    const std::unique_ptr<Engine> engine = find_engine(job.play.game.name, job.play.game.rules);
    Examiner examiner(*engine, job, sandbox);
    ProofSummary summary{.outcome = ProofOutcome::proved};
    try {
        double chance = 0;
        for (const GameOrder& order : job.play.games) {
            chance += examiner.chance_from(order.seat) / static_cast<double>(job.play.games.size());
        }
        summary.chance = chance;
        summary.statement = {
            Code::exact_chance,
            {{"chance", format_decimal(100 * chance, 4)}, {"games", std::ssize(job.other_games)}}};
    } catch (const SliceIsOver&) {
        return {.paused = examiner.paused()};
    } catch (const Unproved& unproved) {
        summary = {ProofOutcome::incomplete, unproved.statement};
    }
    summary.positions = examiner.asked();
    summary.cpu = examiner.spent();
    return {.proof = summary};
}

}  // namespace arbiter
