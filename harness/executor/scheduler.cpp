#include "harness/executor/scheduler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/files.hpp"
#include "common/text.hpp"
#include "harness/console/interrupt.hpp"
#include "referee/messages/messages.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double fading = 0.85;
constexpr Duration nearly_done = std::chrono::milliseconds(500);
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
        if (game.player().verdict == Verdict::judge_error) {
            return game.player().reason ? message_of(nullptr, game) : "the referee could not judge a game";
        }
    }
    if (const auto* proof = std::get_if<ProofJob>(&job)) {
        return result.paused || (result.proof && result.games.size() ==
                                                     (proof->play.game.engine ? 0 : proof->play.games.size()))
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

}  // namespace

struct Scheduler::LivePlan {
    std::unique_ptr<Plan> plan;
    std::int64_t settled = 0;  // as last reported
    std::int64_t cached = 0;   // as it was begun
    Duration spent{};          // by its finished jobs
    int running = 0;
    Seconds recent_time{};  // both by its finished jobs, of which the older count for less
    double recent_units = 0;

    // The time for one unit so far. A plan that has shown no progress is taken to have done half a unit.
    Seconds mean_pace() const {
        return Seconds(spent) / std::max(static_cast<double>(settled - cached), 0.5);
    }

    // Games get longer as a suite goes on, so its latest jobs may say more.
    Seconds pace() const { return std::max(mean_pace(), recent_time / std::max(recent_units, 0.5)); }

    Seconds time_left() const { return mean_pace() * static_cast<double>(plan->size() - settled); }
};

bool Scheduler::has_room() const {
    return executor_.has_room() ||
           (executor_.can_cancel() &&
            std::ranges::any_of(running_, [](const auto& job) { return job.second.is_spare; }));
}

bool Scheduler::fill() {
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
    while (has_room() && plans_.size() < most_live_plans + running_.size()) {
        if (source_is_empty_ = !begin_plan(terms_.source, plans_); source_is_empty_) {
            break;
        }
        serve(plans_.back());
    }
    for (const auto& live : plans_) {
        while (serve(live)) {
        }
    }
    if (terms_.spare_source) {
        fill_spare();
    }
    if (running_.empty() && !plans_.empty()) {
        throw std::logic_error("a plan is waiting, but none of its jobs is running");
    }
    return !running_.empty();
}

void Scheduler::fill_spare() {
    for (; executor_.has_room() && !cancelled_.empty(); cancelled_.pop_back()) {
        submit(std::move(cancelled_.back()));
    }
    for (const auto& live : spare_plans_) {
        while (serve(live, true)) {
        }
    }
    while (executor_.has_room() && begin_plan(terms_.spare_source, spare_plans_)) {
        serve(spare_plans_.back(), true);
    }
}

void Scheduler::wait(Duration longest) {
    progress_.show([this] { return forecast(); });
    if (auto finished = executor_.wait(longest)) {
        deliver(*finished);
    }
}

bool Scheduler::serve(const Live& live, bool is_spare) {
    std::optional<PlannedJob> planned =
        (is_spare ? executor_.has_room() : has_room()) ? live->plan->next() : std::nullopt;
    if (planned) {
        const bool is_alone = plans_.size() == 1 && progress_.left() <= live->plan->size() - live->settled;
        set_slice(planned->job,
                  std::max(executor_.shortest_slice(),
                           is_alone ? terms_.longest_slice : std::min(live->spent, terms_.longest_slice)));
        ++live->running;
        submit({live, std::move(*planned), is_spare});
    }
    return planned.has_value();
}

bool Scheduler::begin_plan(const PlanSource& source, std::vector<Live>& plans) {
    while (std::unique_ptr<Plan> plan = source()) {
        const std::int64_t cached = plan->done() ? plan->size() : plan->settled();
        progress_.advance(cached);
        if (!plan->done()) {
            plans.push_back(std::make_shared<LivePlan>(LivePlan{std::move(plan), cached, cached}));
            ++begun_;
            return true;
        }
        throw_if_interrupted();
    }
    return false;
}

void Scheduler::submit(Sent sent) {
    if (!executor_.has_room()) {
        // The youngest has the least to lose.
        const auto spare = std::find_if(running_.rbegin(), running_.rend(),
                                        [](const auto& job) { return job.second.is_spare; });
        if (spare != running_.rend() && executor_.can_cancel()) {
            executor_.cancel(spare->first);
            cancelled_.push_back(std::move(running_.extract(spare->first).mapped()));
        }
    }
    sent.began = wall_clock();
    executor_.submit(++last_ticket_, sent.planned.job);
    running_.emplace(last_ticket_, std::move(sent));
}

void Scheduler::deliver(Finished& finished) {
    Sent sent = std::move(running_.at(finished.ticket));
    running_.erase(finished.ticket);
    const std::shared_ptr<LivePlan> live = sent.owner.lock();
    if (!live) {
        return;
    }
    const std::string error = printable(error_in(finished.result, sent.planned.job));
    if (!error.empty()) {
        // A signal sent to every process of the run reaches the referees too. That is not a judge error.
        throw_if_interrupted();
        if (sent.tries < tries_per_job) {
            progress_.say("judge error, trying again: " + error);
            if (const auto* build = std::get_if<BuildJob>(&sent.planned.job)) {
                fs::remove_all(build->output);
            }
            ++sent.tries;
            submit(std::move(sent));
            return;
        }
        finished.result = {.error = fmt::format("{} (tried {} times)", error, sent.tries),
                           .breakdown = finished.result.breakdown};
    }
    --live->running;
    const Duration taken = wall_clock() - sent.began;
    live->spent += taken;
    Plan& plan = *live->plan;
    plan.take(sent.planned.id, finished.result);
    const std::int64_t settled = plan.done() ? plan.size() : plan.settled();
    const std::int64_t units = settled - std::exchange(live->settled, settled);
    progress_.advance(units);
    live->recent_time = fading * live->recent_time + taken;
    live->recent_units = fading * live->recent_units + static_cast<double>(units);
    if (plan.done()) {
        finished_time_ += live->spent;
        finished_units_ += settled - live->cached;
        std::erase(sent.is_spare ? spare_plans_ : plans_, live);
    }
}

// Each live plan goes on at its own speed, and those not yet begun at the average. A plan's first few games
// say little, so until it has played a two-hundredth of them the average counts for more.
Progress::Forecast Scheduler::forecast() const {
    Seconds spent = finished_time_;
    std::int64_t done = finished_units_;
    for (const auto& live : plans_) {
        spent += live->spent;
        done += live->settled - live->cached;
    }
    if (done <= 0 || spent == Seconds()) {
        return {};
    }
    const Seconds average = spent / done;
    Seconds work = average * progress_.left();
    std::pair<Seconds, const Plan*> slowest{};
    for (const auto& live : plans_) {
        const std::int64_t left = live->plan->size() - live->settled;
        const auto played = static_cast<double>(live->settled - live->cached);
        const double trust = played / (played + static_cast<double>(live->plan->size()) / 200);
        const Seconds own = average * std::pow(live->pace() / average, trust) * left;
        work += own - average * left;
        slowest = std::max(slowest, {own, live->plan.get()});
    }
    const bool holds_up =
        begun_ > 1 && source_is_empty_ && 2 * slowest.first > work && slowest.second != nullptr;
    return {work / std::ssize(running_), holds_up ? slowest.second->name() : ""};
}

void run_plans(const PlanSource& source, Executor& executor, Progress& progress,
               const std::function<void()>& between_jobs) {
    const DeferInterrupt defer;
    Scheduler scheduler({source}, executor, progress);
    while (scheduler.fill()) {
        if (between_jobs) {
            between_jobs();
        }
        scheduler.wait(std::chrono::milliseconds(100));
    }
    throw_if_interrupted();
}

}  // namespace arbiter
