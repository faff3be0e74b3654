#include "harness/executor/scheduler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/files.hpp"
#include "common/text.hpp"
#include "harness/console/interrupt.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

constexpr std::chrono::milliseconds tick{100};

// Why the result must not count, if it must not.
std::string error_in(const JobResult& result, const Job& job) {
    if (!result.error.empty()) {
        return result.error;
    }
    if (std::holds_alternative<BuildJob>(job) && !result.build) {
        return "the referee did not report on the build";
    }
    for (const GameRecord& game : result.games) {
        if (game.player.verdict == Verdict::judge_error) {
            return game.player.reason ? message_of(nullptr, game) : "the referee could not judge a game";
        }
    }
    if (const auto* proof = std::get_if<ProofJob>(&job)) {
        return result.proof && result.games.size() == proof->play.games.size()
                   ? ""
                   : "the referee did not report on the proof";
    }
    const auto* play = std::get_if<PlayJob>(&job);
    if (const auto* cases = std::get_if<CaseJob>(&job); cases != nullptr || play != nullptr) {
        const auto unmatched =
            std::ranges::mismatch(result.games, play != nullptr ? play->games : cases->games, {},
                                  &GameRecord::number, &GameOrder::number);
        if (result.games.empty() || unmatched.in1 != result.games.end()) {
            return "the referee did not play the games that it was given";
        }
    }
    return "";
}

class Scheduler {
public:
    Scheduler(const PlanSource& source, Executor& executor, Progress& progress)
        : source_(source), executor_(executor), progress_(progress) {}

    void run() {
        for (fill(); !running_.empty(); fill()) {
            progress_.show();
            if (auto finished = executor_.wait(tick)) {
                deliver(*finished);
            }
        }
        if (!plans_.empty()) {
            throw std::logic_error("a plan is waiting, but none of its jobs is running");
        }
    }

private:
    struct Attempt {
        std::weak_ptr<Plan> plan;
        PlannedJob planned;
        int number = 1;
    };

    void fill() {
        throw_if_interrupted();
        std::size_t asked = 0;
        while (executor_.has_room() && (asked < plans_.size() || begin_plan())) {
            if (auto planned = plans_[asked]->next()) {
                submit({plans_[asked], std::move(*planned)});
            } else {
                ++asked;
            }
        }
    }

    bool begin_plan() {
        while (!source_is_empty_) {
            throw_if_interrupted();
            std::unique_ptr<Plan> plan = source_();
            source_is_empty_ = !plan;
            if (plan && !plan->done()) {
                plans_.push_back(std::move(plan));
                return true;
            }
        }
        return false;
    }

    void submit(Attempt attempt) {
        executor_.submit(++last_ticket_, attempt.planned.job);
        running_.emplace(last_ticket_, std::move(attempt));
    }

    void deliver(Finished& finished) {
        Attempt attempt = std::move(running_.at(finished.ticket));
        running_.erase(finished.ticket);
        const std::shared_ptr<Plan> plan = attempt.plan.lock();
        if (!plan) {
            return;
        }
        const std::string error = printable(error_in(finished.result, attempt.planned.job));
        if (!error.empty()) {
            // A signal sent to every process of the run reaches the referees too. That is not a judge error.
            throw_if_interrupted();
            if (attempt.number < attempts_per_job) {
                progress_.say("judge error, trying again: " + error);
                retry(std::move(attempt));
                return;
            }
            finished.result = {.error = fmt::format("{} (tried {} times)", error, attempt.number)};
        }
        plan->take(attempt.planned.id, finished.result);
        if (plan->done()) {
            std::erase(plans_, plan);
        }
    }

    void retry(Attempt attempt) {
        if (const auto* build = std::get_if<BuildJob>(&attempt.planned.job)) {
            fs::remove_all(build->output);
        }
        ++attempt.number;
        submit(std::move(attempt));
    }

    const PlanSource& source_;
    Executor& executor_;
    Progress& progress_;
    bool source_is_empty_ = false;
    std::vector<std::shared_ptr<Plan>> plans_;  // oldest first, and served first
    std::map<Ticket, Attempt> running_;
    Ticket last_ticket_ = 0;
};

}  // namespace

void run_plans(const PlanSource& source, Executor& executor, Progress& progress) {
    const DeferInterrupt defer;
    Scheduler(source, executor, progress).run();
    throw_if_interrupted();
}

}  // namespace arbiter
