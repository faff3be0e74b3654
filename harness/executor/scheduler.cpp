#include "harness/executor/scheduler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/files.hpp"
#include "common/text.hpp"
#include "harness/console/interrupt.hpp"
#include "referee/messages/messages.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

constexpr std::chrono::milliseconds longest_wait{100};
constexpr Duration nearly_done = std::chrono::milliseconds(500);
constexpr Duration longest_slice = std::chrono::seconds(2);
// So that memory does not grow with the class.
constexpr std::size_t most_live_plans = 256;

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
        return result.paused || (result.proof && result.games.size() == proof->play.games.size())
                   ? ""
                   : "the referee did not report on the proof";
    }
    const auto* play = std::get_if<PlayJob>(&job);
    if (const auto* cases = std::get_if<CaseJob>(&job); cases != nullptr || play != nullptr) {
        const auto unmatched =
            std::ranges::mismatch(result.games, play != nullptr ? play->games : cases->games, {},
                                  &GameRecord::number, &GameOrder::number);
        if ((result.games.empty() && !result.breakdown) || unmatched.in1 != result.games.end()) {
            return "the referee did not play the games that it was given";
        }
    }
    return "";
}

void set_slice(Job& job, Duration slice) {
    if (auto* play = std::get_if<PlayJob>(&job)) {
        play->early_end.slice = slice;
    } else if (auto* proof = std::get_if<ProofJob>(&job)) {
        proof->play.early_end.slice = slice;
    } else if (auto* cases = std::get_if<CaseJob>(&job)) {
        cases->early_end.slice = slice;
    }
}

struct LivePlan {
    std::unique_ptr<Plan> plan;
    std::int64_t settled = 0;  // as last reported
    std::int64_t cached = 0;   // as it was begun
    Duration spent{};          // by its finished jobs
    int running = 0;

    // At its speed so far. A plan that has shown no progress is taken to have done half a unit.
    Duration time_left() const {
        const double done = std::max(static_cast<double>(settled - cached), 0.5);
        return std::chrono::duration_cast<Duration>(spent *
                                                    (static_cast<double>(plan->size() - settled) / done));
    }
};

class Scheduler {
public:
    Scheduler(const PlanSource& source, Executor& executor, Progress& progress)
        : source_(source), executor_(executor), progress_(progress) {}

    void run(const std::function<void()>& between_jobs) {
        for (fill(); !running_.empty(); fill()) {
            if (between_jobs) {
                between_jobs();
            }
            progress_.show([this] { return forecast(); });
            if (auto finished = executor_.wait(longest_wait)) {
                deliver(*finished);
            }
        }
        if (!plans_.empty()) {
            throw std::logic_error("a plan is waiting, but none of its jobs is running");
        }
    }

private:
    struct Attempt {
        std::weak_ptr<LivePlan> owner;
        PlannedJob planned;
        int number = 1;
        Duration began{};
    };

    void fill() {
        throw_if_interrupted();
        std::ranges::stable_sort(plans_, {}, &LivePlan::time_left);
        // Until a plan's first job is back, nothing is known of it, and it might be the slowest of all.
        const auto is_quick = [](const LivePlan& live) {
            return live.spent == Duration() ? live.running == 0 : live.time_left() <= nearly_done;
        };
        for (const auto& live : plans_) {
            while (is_quick(*live) && serve(live)) {
            }
        }
        while (executor_.has_room() && plans_.size() < most_live_plans + running_.size() && begin_plan()) {
            serve(plans_.back());
        }
        for (const auto& live : plans_) {
            while (serve(live)) {
            }
        }
    }

    bool serve(const std::shared_ptr<LivePlan>& live) {
        std::optional<PlannedJob> planned = executor_.has_room() ? live->plan->next() : std::nullopt;
        if (planned) {
            const bool is_alone =
                plans_.size() == 1 && progress_.left() <= live->plan->size() - live->settled;
            set_slice(planned->job,
                      std::max(executor_.shortest_slice(),
                               is_alone ? longest_slice : std::min(live->spent, longest_slice)));
            ++live->running;
            submit({live, std::move(*planned)});
        }
        return planned.has_value();
    }

    bool begin_plan() {
        while (!source_is_empty_) {
            throw_if_interrupted();
            std::unique_ptr<Plan> plan = source_();
            source_is_empty_ = !plan;
            if (plan) {
                const std::int64_t cached = plan->done() ? plan->size() : plan->settled();
                progress_.advance(cached);
                if (!plan->done()) {
                    plans_.push_back(std::make_shared<LivePlan>(LivePlan{std::move(plan), cached, cached}));
                    ++begun_;
                    return true;
                }
            }
        }
        return false;
    }

    void submit(Attempt attempt) {
        attempt.began = wall_clock();
        executor_.submit(++last_ticket_, attempt.planned.job);
        running_.emplace(last_ticket_, std::move(attempt));
    }

    void deliver(Finished& finished) {
        Attempt attempt = std::move(running_.at(finished.ticket));
        running_.erase(finished.ticket);
        const std::shared_ptr<LivePlan> live = attempt.owner.lock();
        if (!live) {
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
            finished.result = {.error = fmt::format("{} (tried {} times)", error, attempt.number),
                               .breakdown = finished.result.breakdown};
        }
        --live->running;
        live->spent += wall_clock() - attempt.began;
        Plan& plan = *live->plan;
        plan.take(attempt.planned.id, finished.result);
        const std::int64_t settled = plan.done() ? plan.size() : plan.settled();
        progress_.advance(settled - std::exchange(live->settled, settled));
        if (plan.done()) {
            finished_time_ += live->spent;
            finished_units_ += settled - live->cached;
            std::erase(plans_, live);
        }
    }

    void retry(Attempt attempt) {
        if (const auto* build = std::get_if<BuildJob>(&attempt.planned.job)) {
            fs::remove_all(build->output);
        }
        ++attempt.number;
        submit(std::move(attempt));
    }

    // Each live plan goes on at its own speed, and those not yet begun at the average of the others.
    Progress::Forecast forecast() const {
        Duration work{};
        std::int64_t units = 0;
        std::int64_t unknown = progress_.left();
        const LivePlan* slowest = nullptr;
        for (const auto& live : plans_) {
            if (live->spent > Duration()) {
                work += live->time_left();
                units += live->plan->size() - live->settled;
                slowest =
                    slowest == nullptr || live->time_left() > slowest->time_left() ? live.get() : slowest;
            }
        }
        if (units + finished_units_ == 0) {
            return {};
        }
        unknown -= units;
        work += std::chrono::duration_cast<Duration>(
            (work + finished_time_) *
            (static_cast<double>(unknown) / static_cast<double>(units + finished_units_)));
        const bool holds_up =
            slowest != nullptr && begun_ > 1 && source_is_empty_ && 2 * slowest->time_left() > work;
        return {work / std::ssize(running_), holds_up ? slowest->plan->name() : ""};
    }

    const PlanSource& source_;
    Executor& executor_;
    Progress& progress_;
    bool source_is_empty_ = false;
    std::vector<std::shared_ptr<LivePlan>> plans_;
    std::map<Ticket, Attempt> running_;
    Ticket last_ticket_ = 0;
    std::int64_t begun_ = 0;
    Duration finished_time_{};
    std::int64_t finished_units_ = 0;
};

}  // namespace

void run_plans(const PlanSource& source, Executor& executor, Progress& progress,
               const std::function<void()>& between_jobs) {
    const DeferInterrupt defer;
    Scheduler(source, executor, progress).run(between_jobs);
    throw_if_interrupted();
}

}  // namespace arbiter
