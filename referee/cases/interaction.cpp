#include "referee/cases/interaction.hpp"

#include <algorithm>

#include "referee/messages/messages.hpp"
#include "referee/play/second_try.hpp"
#include "referee/process/ticker.hpp"
#include "referee/supervisor/process.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t many_lines = 1000;

bool has_no_input_left(const Process& process) {
    return process.has_closed_input() || process.has_read_all_input();
}

// Tells a judge that waits for the player from one that thinks or hangs.
class JudgeProcess : public Process {
public:
    JudgeProcess(Box& box, const std::vector<std::string>& arguments) try
        : Process(box, {arguments}), idle_limit_(box.limits().idle.value_or(*box.limits().time)) {
    } catch (const ExecError& error) {
        throw std::runtime_error(std::string("the judge cannot be started: ") + error.what());
    }

    void note_output() { blocked_ = {}; }

    // A wait in poll() or on a lock may be a pause or a wait for input, so it counts only after a long while.
    bool waits_for_player() {
        const State state = current_state();
        return state == State::reading || (state == State::blocked && blocked_ > idle_limit_);
    }

    void check_idleness() {
        const State state = current_state();
        blocked_ += state == State::blocked ? tick : Duration();
        idle_ += state == State::idle ? tick : Duration();
        if (state == State::idle && idle_ > idle_limit_) {
            blame({.reason = {Code::judge_hung, {{"time", idle_.count()}}}});
        }
    }

    JudgeExit result() {
        const std::string killed = exit()->signal != 0 ? exit()->describe() : "";
        return {fault() ? detail_of(fault()->reason) : killed, exit()->status, take_stderr()};
    }

private:
    enum class State { busy, reading, blocked, idle };

    State current_state() {
        if (exit()) {
            return State::busy;
        }
        const bool may_wait = !is_closing_input() && has_no_input_left(*this);
        const Activity activity = monitor().stats().activity();
        if (activity.runnable || activity.waits_for_disk || has_unread_output()) {
            return State::busy;
        }
        if (!may_wait || activity.sleeps || activity.stopped) {
            return State::idle;
        }
        return activity.reads_input ? State::reading : State::blocked;
    }

    Duration idle_limit_;
    Duration blocked_{};
    Duration idle_{};
};

class Relay {
public:
    Relay(Box& judge, const std::vector<std::string>& arguments, Box& player, std::string& written)
        : judge_(judge, arguments), player_(player), written_(written) {}

    Interaction run(const std::function<bool(const JudgeExit&)>& lets_player_finish) {
        const Duration began = wall_clock();
        while (!judge_.is_done()) {
            step();
            if (is_endless()) {
                player_.blame(
                    {Verdict::time_limit,
                     {Code::endless_dialogue, {{"lines", lines_}, {"time", longest_dialogue().count()}}}});
                return {.player = players_conduct(wall_clock() - began),
                        .transcript = transcript_.take(),
                        .was_cut_off = true};
            }
            // After a clean exit there is no fault for the judge's ruling to race with.
            if (player_.is_done() &&
                ((player_.exit()->clean() && !player_.fault()) || judge_.waits_for_player())) {
                judge_.close_input();
            }
        }
        const JudgeExit judge = judge_.result();
        if (judge.failure.empty() && lets_player_finish(judge)) {
            player_.close_input();
            while (!player_.is_done()) {
                step();
            }
        }
        return {players_conduct(wall_clock() - began), transcript_.take(), judge, judge_.is_closing_input(),
                player_.stop().clean()};
    }

private:
    Duration longest_dialogue() { return 2 * player_.monitor().idle_limit() + std::chrono::seconds(1); }

    bool is_endless() { return judges_time_ > longest_dialogue() && (!player_.exit() || player_.fault()); }

    // The player's own clock hardly runs while it only asks. So this adds up the wall time, less what the
    // player and we spent running and what anyone spent waiting for a core. A few slow answers are the
    // judge's doing.
    void time_the_judge() {
        if (lines_ < many_lines || !has_judge_spoken_) {
            return;
        }
        players_busy_time_ = player_.exit()
                                 ? players_busy_time_
                                 : player_.monitor().usage().cpu + player_.monitor().stats().core_wait();
        const Duration now =
            wall_clock() - players_busy_time_ - own_busy_time() - judge_.monitor().stats().core_wait();
        const Duration before = std::exchange(judges_clock_, now).value_or(now);
        judges_time_ += std::clamp(now - before, Duration(), 3 * tick);
    }

    static std::string forward(Process& from, Process& to) {
        std::string bytes = from.take_output();
        if (!bytes.empty()) {
            to.send(bytes);
            to.flush();
        }
        return bytes;
    }

    void step() {
        player_.hold_output(judge_.is_behind() && !judge_.is_done());
        Process::wait_any({&player_, &judge_}, player_.is_done() ? tick / 10 : tick);
        const std::string said = forward(player_, judge_);
        const std::string replied = forward(judge_, player_);
        if (is_deadlocked_ && !replied.empty()) {
            throw std::runtime_error(
                "the judge and the program waited for each other, and the judge's next words came only as it "
                "ended; it must flush them");
        }
        written_ += said;
        has_spoken_last_ = replied.empty() && (has_spoken_last_ || !said.empty());
        transcript_.from_player(said);
        transcript_.to_player(replied);
        lines_ += std::ranges::count(said, '\n');
        has_judge_spoken_ |= !replied.empty();
        const std::size_t newline = said.rfind('\n');
        open_line_ =
            (newline == std::string::npos ? open_line_ + said : said.substr(newline + 1)).substr(0, 100);
        if (!replied.empty()) {
            open_line_.clear();
            judge_.note_output();
        }
        if (on_turn_ && !(said.empty() && replied.empty())) {
            player_.monitor().end_turn();
            player_.monitor().begin_turn();
        }
        if (Ticker::take()) {
            const bool judge_waits = judge_.waits_for_player();
            Process::check_all_limits();
            judge_.check_idleness();
            time_the_judge();
            if (!player_.exit()) {
                check_players_idleness(judge_waits);
            }
        }
    }

    // It counts only between two ticks at which the player plainly owed the next output.
    void check_players_idleness(bool judge_waits) {
        LimitMonitor& monitor = player_.monitor();
        const auto is_silent = [this] { return !player_.has_unread_output() && !player_.has_exited(); };
        const bool its_turn =
            (judge_waits || judge_.is_done()) && !monitor.stats().activity().runnable && is_silent();
        const bool was_its_turn = std::exchange(on_turn_, its_turn);
        if (its_turn && was_its_turn) {
            const auto idle =
                monitor.check_idleness(has_no_input_left(player_), judge_waits ? open_line_ : "");
            if (idle && is_silent()) {
                // Either side may have failed to flush. The judge's buffer comes out once its input ends.
                is_deadlocked_ = judge_waits && (has_spoken_last_ || !has_judge_spoken_) &&
                                 open_line_.empty() && monitor.stats().activity().reads_input;
                player_.blame(judge_waits ? *idle : Fault{Verdict::no_reply, {Code::did_not_exit}});
            }
        } else if (its_turn) {
            monitor.begin_turn();
        } else if (was_its_turn) {
            monitor.end_turn();
        }
    }

    Conduct players_conduct(Duration wall) {
        std::optional<Fault> fault = player_.fault();
        if (!player_.stop().clean() && player_.is_done() && !fault) {
            fault = player_.fault_of_exit();
            fault->reason.parameters.erase("limit");  // under a judge, the message does not name it
        }
        player_.monitor().check_limits();  // only to bring the usage up to date
        Conduct conduct{.usage = player_.monitor().usage(), .stderr_text = player_.take_stderr()};
        conduct.usage.wall = wall;
        conduct.read_nothing = !player_.has_read_any_input();
        conduct.set_fault(fault);
        return conduct;
    }

    JudgeProcess judge_;
    Process player_;
    std::string& written_;
    bool has_spoken_last_ = false;  // the player
    bool is_deadlocked_ = false;
    Transcript transcript_;
    std::string open_line_;  // the start of what the player has written since its last newline
    bool on_turn_ = false;
    std::int64_t lines_ = 0;  // the player's
    bool has_judge_spoken_ = false;
    Duration players_busy_time_{};
    std::optional<Duration> judges_clock_;
    Duration judges_time_{};
};

}  // namespace

Interaction run_interaction(Box& judge, const std::vector<std::string>& arguments, Box& player,
                            std::string& written,
                            const std::function<bool(const JudgeExit&)>& lets_player_finish) {
    return Relay(judge, arguments, player, written).run(lets_player_finish);
}

std::optional<std::string> run_alone(Box& player, std::string_view input, GameRecord& record) {
    Process process(player);
    process.send(input);
    std::string output = record.steps.moves = process.read_to_end();

    Transcript transcript;
    transcript.to_player(input);
    transcript.from_player(output);
    record.transcript = transcript.take();
    record.player() = {.usage = process.monitor().usage(),
                       .stderr_text = process.take_stderr(),
                       .read_nothing = !process.has_read_any_input()};
    record.player().set_fault(process.fault());
    const bool has_ended_well =
        !process.fault() || (is_narrow_timeout(record.player()) && process.exit()->clean());
    return has_ended_well ? std::optional(std::move(output)) : std::nullopt;
}

JudgeExit run_checker(Box& checker, const std::vector<std::string>& arguments, std::string_view input) {
    JudgeProcess judge(checker, arguments);
    judge.send(input);
    judge.close_input();
    while (!judge.is_done()) {
        judge.wait(tick);
        judge.take_output();
        if (Ticker::take()) {
            Process::check_all_limits();
            judge.check_idleness();
        }
    }
    return judge.result();
}

}  // namespace arbiter
