#pragma once

// The one supervisor of a sandboxed child: a player, a compiler, a solver, a judge or a rules program.
//
// Its output is always read before its exit is noticed, and a write to it never fails. So a verdict depends
// on the bytes that it wrote and on how it ended, never on when we looked.

#include <poll.h>

#include <span>

#include "referee/process/streams.hpp"
#include "referee/supervisor/limit_monitor.hpp"
#include "referee/supervisor/published.hpp"
#include "referee/supervisor/warm_parent.hpp"

namespace arbiter {

enum class Redirection {
    standard,  // we talk on stdin and stdout, and keep stderr
    library,   // we talk on descriptors 3 and 4, and keep stdout with stderr
    merged,    // we read stdout and stderr as one
};

struct ProcessOptions {
    std::vector<std::string> arguments;  // after the command of the box's program
    Redirection redirection = Redirection::standard;
    bool limited = true;         // its limits are checked at every tick, so a Ticker must be running
    bool needs_polling = false;  // as an earlier process of the program did
    Offer offer = Offer::never;
    WarmParent* parent = nullptr;  // whose waiting copy it is to be, and which must outlive it
};

// Its first fault stops it, and is kept.
class Process {
public:
    // Throws ExecError where the command cannot be executed.
    explicit Process(Box& box, const ProcessOptions& options = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    // Queued until the next flush or read, so that several lines cost one write.
    void send(std::string_view bytes) { unsent_ += bytes; }
    // Writes what the pipe takes now. The rest is written during waits.
    void flush();
    // Takes effect once all that was sent has been written.
    void close_input();

    // Waits until one of at most two processes has an event, and moves their bytes. True if output came.
    static bool wait_any(std::initializer_list<Process*> processes, Duration longest);
    bool wait(Duration longest) { return wait_any({this}, longest); }
    // To be called at every tick, whichever process is waited for.
    static void check_all_limits();

    void begin_game();
    // Before anything is sent. If it offers to be a warm parent and may be one, this object is done with.
    std::unique_ptr<WarmParent> wait_for_offer();
    // Both wait until it reads what it has been sent, writes or ends.
    void wait_for_setup();
    void wait_for_start();
    // One turn: the next line that is not blank, valid until the next call. Nothing after a fault.
    // With `published`, lines that publish a move go there. If one is legal, it is stopped as soon as the
    // move's time is up.
    std::optional<std::string_view> read_line(PublishedMoves* published = nullptr);
    // The line that came just too late, if that was its fault.
    const std::string& late_line() const { return late_line_; }
    // Keeps it off the core until it is next waited for: at once, or else from the next tick.
    void pause(bool at_once);
    // Closes its input, and returns all that it writes until it ends or faults.
    std::string read_to_end();
    // What waits have read so far. Bytes past the output limit are a fault, and are left out.
    std::string take_output();
    // Lets it handle what was sent. False if it then exits, writes more or leaves its input unread.
    bool is_ready_for_more();
    // Closes its input, and gives it a moment to exit and so flush what it printed.
    void let_finish();

    // Checks the limits now, and returns the first fault, if there has been one.
    const std::optional<Fault>& check_limits();
    // Gives it this fault, unless it had passed a limit by then.
    void blame(Fault fault);
    // Kills and reaps it and its descendants.
    const Exit& stop();
    // The fault of a process that has exited too early, or not cleanly. Throws MachineFault.
    Fault fault_of_exit();
    // Throws MachineFault if this signal, which ended it or a child of its, came from outside.
    void check_killer(int signal) const;

    bool has_lost_a_child() const { return listener_->has_lost_a_child(); }
    const std::optional<Fault>& fault() const { return fault_; }
    const std::optional<Exit>& exit() const { return exit_; }
    // It has exited, and all its output has been read.
    bool is_done() const { return is_done_; }
    bool has_exited() const { return child_->has_ended(); }
    bool has_unread_output() const;
    bool has_read_all_input() const;
    bool has_read_any_input() const;
    bool is_closing_input() const { return closing_input_; }
    // A write to it has failed.
    bool has_closed_input() const { return has_closed_input_; }
    // Its stderr or its reported calls need attention during a turn, which costs a poll() at every move.
    bool needs_polling() const { return needs_polling_; }
    // More was sent than its pipe takes, so a relay should wait.
    bool is_behind() const { return !unsent_.empty(); }
    // While this is set, waits leave its output in the pipe.
    void hold_output(bool held) { is_held_ = held; }

    LineBuffer& output() { return output_; }
    LimitMonitor& monitor() { return monitor_; }
    std::string take_stderr();

private:
    static constexpr std::size_t watches =
        5;  // pollfds for each: stdout, stderr, stdin, its exit and its calls

    std::unique_ptr<Child> start(Box& box, const ProcessOptions& options);
    bool handle_events(std::span<pollfd> events);
    bool read_output();
    void read_errors();
    bool wait_on_turn(Duration longest = Duration::max());
    std::optional<std::string_view> next_answer(PublishedMoves* published);
    std::optional<std::string_view> answer_in_time(PublishedMoves& published);
    bool has_written_too_much() const { return output_.examined() - republished_ > box_.limits().output; }
    void keep_paused();
    void resume();
    void check_sender(std::initializer_list<int> signals, const std::string& what) const;
    void fail(std::optional<Fault> fault);
    void blame_for_output();

    const Box& box_;
    bool limited_;
    bool needs_polling_;
    bool has_answered_ = false;
    WarmParent* parent_;
    std::shared_ptr<CallListener> listener_;
    Descriptor input_pipe_;
    Descriptor unread_input_;  // another handle on that pipe, once its writing end is closed
    Descriptor output_pipe_;
    Descriptor error_pipe_;
    std::unique_ptr<Child> child_;
    LimitMonitor monitor_;
    std::string unsent_;
    std::size_t written_ = 0;  // of `unsent_`
    Bytes written_in_all_ = 0;
    bool closing_input_ = false;
    bool has_closed_input_ = false;
    LineBuffer output_;
    Bytes republished_ = 0;  // of the output, in lines that publish a move again
    HeadAndTail errors_;
    bool is_done_ = false;
    bool is_held_ = false;
    bool is_paused_ = false;
    bool is_stopped_ = false;               // by us, for the pause
    std::optional<Duration> cpu_in_pause_;  // at its first tick
    std::string late_line_;
    std::optional<Exit> exit_;
    std::optional<Fault> fault_;
};

// The fault of a program whose own file cannot be executed. Any other such error is ours, and is rethrown.
Fault fault_of_exec(const Program& program, const ExecError& error);

}  // namespace arbiter
