#include "referee/supervisor/limit_monitor.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "referee/process/ticker.hpp"
#include "referee/supervisor/machine_faults.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

// A reading this recent is not repeated. On one core, CPU time grows no faster than wall time.
constexpr Duration cpu_precision = 500us;
constexpr Duration space_precision = 2ms;

constexpr Duration copying_a_mebibyte = 1ms;

constexpr Duration idle_margin = 500ms;
constexpr Duration blocked_alone = 40ms;
constexpr Duration blocked_among_threads = 400ms;

double ratio(Duration used, Duration limit) {
    return static_cast<double>(used.count()) / static_cast<double>(std::max(limit, 1us).count());
}

// Under gVisor, an interpreter takes five to ten times the CPU to start.
Duration startup_of(const Box& box) {
    return box.program().startup * (is_gvisor() ? 6 : 1);
}

}  // namespace

LimitMonitor::LimitMonitor(const Box& box, pid_t pid, const Usage& inherited)
    : box_(box),
      limits_(box.limits()),
      stats_(pid, box.forks()),
      inherited_(inherited),
      game_allowance_(startup_of(box)),
      move_allowance_(startup_of(box)) {}

Duration LimitMonitor::scaled(Duration limit) const {
    return std::chrono::duration_cast<Duration>(limit * box_.program().time_factor);
}

Duration LimitMonitor::tightest_limit() const {
    return scaled(
        std::min(limits_.time.value_or(Duration::max()), limits_.move_time.value_or(Duration::max())));
}

Usage LimitMonitor::final_usage() {
    Usage usage = usage_;
    if (!reaped_ && is_short_of_cpu({.cpu = usage.cpu, .wall = usage.wall - usage.idle})) {
        usage.starved = is_short_of_cpu({.cpu = usage.cpu, .wall = usage.cpu + stats_.core_wait()});
    }
    return usage;
}

// A copy pays for each page of its parent's that it changes. Even all of them must not take it past a near
// time-out, which is played again in an ordinary process.
bool LimitMonitor::has_room_for_copies() {
    measure_space();
    return usage_.time_share < close_to_limit &&
           ratio(usage_.memory / mebibyte * copying_a_mebibyte, tightest_limit()) < retry_time_share() - 1;
}

Duration LimitMonitor::spare_for_copies() const {
    return std::chrono::duration_cast<Duration>((is_in_setup_ ? scaled(*limits_.setup) : tightest_limit()) *
                                                (1 - close_to_limit));
}

std::pair<std::optional<Duration>, std::optional<Duration>> LimitMonitor::time_left() {
    read_cpu();
    const auto left = [&](const std::optional<Duration>& limit, Duration used) {
        return limit ? std::optional(std::clamp(scaled(*limit) - used, Duration(), scaled(*limit)))
                     : std::nullopt;
    };
    return {left(limits_.time, usage_.cpu - game_allowance_), left(limits_.move_time, {})};
}

Duration LimitMonitor::idle_limit() const {
    return limits_.idle.value_or(scaled(limits_.time ? *limits_.time : limits_.move_time.value_or(1s)) +
                                 idle_margin);
}

void LimitMonitor::begin_game() {
    if (++games_ > 1) {
        game_allowance_ = {};
    }
    cpu_before_game_ += usage_.cpu;
    usage_ = {.memory = usage_.memory};
    game_share_ = move_share_ = share_before_move_ = 0;
    last_wall_ = idle_ = {};
    last_busy_.reset();
}

std::optional<Fault> LimitMonitor::end_setup() {
    read_cpu();
    if (auto fault = time_fault(1)) {
        return fault;
    }
    is_in_setup_ = false;
    cpu_before_game_ = cpu_before_move_ = cpu_;
    usage_ = {.memory = usage_.memory, .idle = usage_.idle, .setup = cpu_ - inherited_.cpu};
    game_share_ = 0;
    last_wall_ = idle_ = {};
    return std::nullopt;
}

void LimitMonitor::begin_turn() {
    turn_began_ = wall_clock();
    blocked_on_input_ = {};
    if (!limits_.time) {
        idle_ = {};
    }
}

void LimitMonitor::interrupt_turn() {
    usage_.wall += wall_clock() - turn_began_;
}

std::optional<Fault> LimitMonitor::end_turn() {
    const Duration now = wall_clock();
    usage_.wall += now - turn_began_;
    if (!limits_.move_time) {
        return std::nullopt;
    }
    if (now - cpu_read_at_ > cpu_precision) {
        read_cpu();
    }
    if (move_share_ > 1) {
        return time_fault(1);
    }
    cpu_before_move_ = cpu_;
    move_allowance_ = {};
    share_before_move_ = usage_.time_share;
    return std::nullopt;
}

void LimitMonitor::allow(Duration extra) {
    game_allowance_ += scaled(extra);
    move_allowance_ += scaled(extra);
}

Duration LimitMonitor::cpu_used() {
    read_cpu();
    return std::chrono::duration_cast<Duration>(usage_.cpu / box_.program().time_factor);
}

Duration LimitMonitor::move_time_left() {
    read_cpu();
    return limits_.move_time ? scaled(*limits_.move_time) + move_allowance_ - (cpu_ - cpu_before_move_)
                             : Duration::max();
}

std::optional<Usage> LimitMonitor::usage_to_limit() {
    const Duration overrun = -std::min(move_time_left(), Duration());
    measure_space();
    Usage usage = usage_;
    usage.cpu -= overrun;
    usage.time_share = std::max(share_before_move_,
                                limits_.time ? ratio(usage.cpu, scaled(*limits_.time) + game_allowance_) : 0);
    return usage.time_share > 1 || space_fault() ? std::nullopt : std::optional(usage);
}

void LimitMonitor::take_over(const Usage& earlier) {
    read_cpu();
    move_allowance_ = std::min(move_allowance_, cpu_ - cpu_before_move_);
    cpu_before_game_ += move_allowance_ - earlier.cpu;
    usage_.wall += earlier.wall;
    last_wall_ += earlier.wall;
    usage_.idle += earlier.idle;
    idle_ += earlier.idle;
    usage_.setup += earlier.setup;
    usage_.memory = std::max(usage_.memory, earlier.memory);
    usage_.time_share = share_before_move_ = earlier.time_share;
    read_cpu();
}

void LimitMonitor::read_cpu() {
    if (!reaped_) {
        cpu_ = inherited_.cpu + stats_.cpu();
    }
    cpu_read_at_ = wall_clock();
    usage_.cpu = cpu_ - cpu_before_game_;
    if (const auto& limit = is_in_setup_ ? limits_.setup : limits_.time) {
        game_share_ = ratio(usage_.cpu, scaled(*limit) + game_allowance_);
    }
    if (limits_.move_time && !is_in_setup_) {
        move_share_ = ratio(cpu_ - cpu_before_move_, scaled(*limits_.move_time) + move_allowance_);
    }
    usage_.time_share = std::max({usage_.time_share, game_share_, move_share_});
}

void LimitMonitor::measure_space() {
    if (!reaped_) {
        footprint_ = stats_.footprint(limits_.memory);
        usage_.memory = std::max(usage_.memory, footprint_.memory);
        if (const Bytes limit = limits_.memory + box_.program().memory_allowance;
            usage_.memory <= limit && footprint_.most_memory > limit &&
            footprint_.processes <= limits_.processes) {
            throw MachineFault(
                "the program's processes may be over the memory limit together, but this kernel does not "
                "show what they share");
        }
    }
    const Bytes deleted = reaped_ || box_.bounds_scratch() ? 0 : stats_.deleted_files();
    scratch_used_ = deleted + folder_size(box_.scratch(), limits_.scratch);
}

std::optional<Fault> LimitMonitor::check_on_tick() {
    read_cpu();
    measure_space();
    const auto fault = space_fault();
    return fault ? fault : time_fault(retry_time_share());
}

std::optional<Fault> LimitMonitor::check_limits() {
    read_cpu();
    // Only a run of short games in one process skips a reading.
    if (reaped_ || games_ <= 1 || cpu_read_at_ - space_checked_at_ > space_precision) {
        measure_space();
        space_checked_at_ = wall_clock();
    }
    const auto fault = space_fault();
    return fault ? fault : time_fault(1);
}

void LimitMonitor::record_exit(const Exit& exit) {
    reaped_ = true;
    cpu_ = std::max(cpu_, inherited_.cpu + exit.cpu);
    usage_.memory = std::max(usage_.memory, is_gvisor() ? 0 : exit.peak_memory);
}

std::optional<Fault> LimitMonitor::time_fault(double tolerated_share) const {
    const bool by_move = move_share_ > game_share_;
    if ((by_move ? move_share_ : game_share_) <= tolerated_share) {
        return std::nullopt;
    }
    if (is_in_setup_) {
        return Fault{Verdict::time_limit,
                     {Code::setup_time, {{"used", cpu_.count()}, {"limit", scaled(*limits_.setup).count()}}}};
    }
    const Parameters times{{"used", (by_move ? cpu_ - cpu_before_move_ : usage_.cpu).count()},
                           {"limit", scaled(by_move ? *limits_.move_time : *limits_.time).count()},
                           {"startup", (by_move ? move_allowance_ : game_allowance_).count()}};
    return Fault{Verdict::time_limit, {by_move ? Code::move_time : Code::game_time, times}};
}

std::optional<Fault> LimitMonitor::space_fault() const {
    if (box_.confined() && footprint_.processes > limits_.processes) {
        return Fault{Verdict::crash, {Code::too_many_processes, {{"limit", limits_.processes}}}};
    }
    if (footprint_.threads > std::max(limits_.threads, footprint_.processes)) {
        return Fault{Verdict::crash, {Code::too_many_threads, {{"limit", limits_.threads}}}};
    }
    if (usage_.memory > limits_.memory + box_.program().memory_allowance) {
        return Fault{Verdict::memory_limit,
                     {Code::too_much_memory, {{"used", usage_.memory}, {"limit", limits_.memory}}}};
    }
    if (scratch_used_ > limits_.scratch) {
        return Fault{Verdict::crash, {Code::scratch_full, {{"limit", limits_.scratch}}}};
    }
    return std::nullopt;
}

std::optional<Fault> LimitMonitor::check_idleness(bool input_taken, std::string_view unfinished_line) {
    // Idleness is wall time on its turns, less the time that it or we ran or waited for a core. It is summed
    // tick by tick, so that a stall of the whole machine adds next to nothing.
    const Duration wall = usage_.wall + (wall_clock() - turn_began_);
    const Duration passed = std::min(wall - std::exchange(last_wall_, wall), 3 * tick);
    const Activity activity = stats_.activity();
    if (activity.runnable) {
        last_busy_.reset();
        return std::nullopt;
    }
    const Duration busy = cpu_ + stats_.core_wait() + own_busy_time();
    // With no earlier reading, guess: it is asleep now, so it likely was for half the tick.
    Duration idle = last_busy_ ? std::clamp(passed - (busy - *last_busy_), 0us, passed) : passed / 2;
    last_busy_ = busy;
    if (activity.waits_for_disk) {
        idle /= 10;  // most likely the machine's load, so it counts little
    }
    idle_ += idle;
    usage_.idle += idle;
    blocked_on_input_ =
        activity.reads_input && input_taken && !activity.sleeps ? blocked_on_input_ + idle : 0us;

    // Another thread may be about to answer, so a program with several is given longer.
    if (blocked_on_input_ > (activity.threads == 1 ? blocked_alone : blocked_among_threads) ||
        idle_ > idle_limit()) {
        return Fault{Verdict::no_reply, idle_reason(activity, input_taken, unfinished_line)};
    }
    return std::nullopt;
}

Reason LimitMonitor::idle_reason(const Activity& activity, bool input_taken,
                                 std::string_view unfinished_line) const {
    if (!unfinished_line.empty()) {
        return {Code::no_newline, {{"output", excerpt(unfinished_line)}}};
    }
    if (blocked_on_input_ > 0us) {
        return box_.program().flushes ? Reason{Code::waited_though_flushing}
                                      : Reason{Code::unflushed, {{"hint", box_.program().flush_hint}}};
    }
    return {activity.stopped ? Code::stopped : Code::idle,
            {{"time", idle_.count()}, {"input_unread", input_taken ? 0 : 1}}};
}

}  // namespace arbiter
