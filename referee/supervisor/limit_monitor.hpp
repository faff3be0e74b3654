#pragma once

#include "referee/process/proc_stats.hpp"
#include "referee/protocol/record.hpp"
#include "referee/sandbox/box.hpp"

namespace arbiter {

// A program may run on to this share of its CPU limit before it is stopped. If it finishes before that, the
// time-out was near the limit, and the game is played again. Under gVisor, a busy host can double CPU time.
inline double retry_time_share() {
    return is_gvisor() ? 2 : 1.25;
}

// Holds one running program to its limits on CPU, idleness, memory, tasks and scratch space.
class LimitMonitor {
public:
    // A copy is charged the CPU time and the sleep of its parent's start-up.
    LimitMonitor(const Box& box, pid_t pid, const Usage& inherited);

    // CPU used since the last game ended counts toward this one.
    void begin_game();
    // Until it ends, the limit is that for set-up. What it used is charged to no game.
    void begin_setup() { is_in_setup_ = true; }
    std::optional<Fault> end_setup();
    void begin_turn();
    std::optional<Fault> end_turn();
    // For a turn that is to be begun again.
    void interrupt_turn();
    // On top of the limits, for the game and for its next move.
    void allow(Duration extra);
    // In this game, on the scale of the config's limits.
    Duration cpu_used();
    // Below zero once the move's CPU time is up.
    Duration move_time_left();
    // Of a process that was stopped for its move's time: the game's usage, with that move counted at its
    // limit. Nothing if it has passed another limit too.
    std::optional<Usage> usage_to_limit();
    // For a process that has just started, and takes over a game. Only what it has spent of its start-up
    // allowance is free, so that a new process is no way to more time.
    void take_over(const Usage& earlier);

    // At every tick.
    std::optional<Fault> check_on_tick();
    // At every tick at which an answer is due. `input_taken`: it has read all that it was sent.
    std::optional<Fault> check_idleness(bool input_taken, std::string_view unfinished_line);
    // At a game's end, and before any other fault is blamed, since a limit passed earlier comes first.
    std::optional<Fault> check_limits();
    // Takes the final CPU time and memory from wait4().
    void record_exit(const Exit& exit);

    const Usage& usage() const { return usage_; }
    // For a game that is over.
    Usage final_usage();
    // Of the game's limit and of the next move's, where there is one, and without the time for starting.
    std::pair<std::optional<Duration>, std::optional<Duration>> time_left();
    Duration idle_limit() const;
    // Whether, as last measured, copies of the process would be far enough from its limits.
    bool has_room_for_copies();
    // What a parent may use between games. With it, a game that is not close to a limit is still within it.
    Duration spare_for_copies() const;
    ProcStats& stats() { return stats_; }

private:
    Duration scaled(Duration limit) const;
    Duration tightest_limit() const;
    void read_cpu();
    void measure_space();
    std::optional<Fault> time_fault(double tolerated_share) const;
    std::optional<Fault> space_fault() const;
    Reason idle_reason(const Activity& activity, bool input_taken, std::string_view unfinished_line) const;

    const Box& box_;
    const Limits& limits_;
    ProcStats stats_;
    Usage inherited_;
    bool reaped_ = false;
    Usage usage_;

    Duration cpu_{};
    Duration cpu_read_at_{};
    Duration cpu_before_game_{};
    Duration cpu_before_move_{};
    Duration game_allowance_;
    Duration move_allowance_;
    double game_share_ = 0;
    double move_share_ = 0;
    double share_before_move_ = 0;  // the usage's
    int games_ = 0;
    bool is_in_setup_ = false;

    Duration turn_began_{};
    Duration last_wall_{};
    std::optional<Duration> last_busy_;
    Duration idle_{};
    Duration blocked_on_input_{};

    Duration space_checked_at_{};
    Footprint footprint_;
    Bytes scratch_used_ = 0;
};

}  // namespace arbiter
