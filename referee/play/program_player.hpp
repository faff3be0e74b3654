#pragma once

#include "referee/play/player.hpp"
#include "referee/supervisor/starter.hpp"

namespace arbiter {

// Stopping and waking a program costs more than a quick move does, so it is spared while all moves are quick.
inline constexpr Duration longest_quick_turn = std::chrono::microseconds(500);
inline constexpr int enough_quick_turns = 20;

// What players that are programs share: a box, and a process in it.
class ProgramPlayer : public Player {
public:
    ProgramPlayer(const Program& program, const Limits& limits, SandboxMode sandbox)
        : starter_(take_starter(sandbox, program, limits)), box_(starter_->box()) {}

    void reject(const Fault& fault) override {
        if (process_) {
            process_->blame(fault);
        } else {
            unstarted_fault_ = fault;
        }
    }

    std::optional<Fault> check_limits() override {
        return process_ ? process_->check_limits() : unstarted_fault_;
    }

    Duration cpu_used() override { return process_ ? process_->monitor().cpu_used() : Duration(); }

    void stop_process() override {
        needs_polling_ |= process_ && process_->needs_polling();
        process_.reset();
    }

    bool needs_the_core() const override { return !process_ || quick_turns_ < enough_quick_turns; }

    void pause(bool at_once) override {
        if (process_) {
            process_->pause(at_once);
        }
    }

protected:
    // Leaves `process_` empty where the program's own file cannot be executed, which is its fault.
    void start_process(Redirection redirection, const std::function<void()>& add_files = [] {}) {
        try {
            process_ =
                starter_->start({.redirection = redirection, .needs_polling = needs_polling_}, add_files);
        } catch (const ExecError& error) {
            unstarted_fault_ = fault_of_exec(box_.program(), error);
        }
    }

    std::optional<std::string_view> read_line(PublishedMoves* published = nullptr) {
        const Duration before = process_->monitor().usage().wall;
        const auto line = process_->read_line(published);
        const bool is_quick = process_->monitor().usage().wall - before < longest_quick_turn;
        quick_turns_ = is_quick ? std::min(quick_turns_ + 1, enough_quick_turns) : 0;
        return line;
    }

    std::nullopt_t refuse(Verdict verdict, Code code, Parameters parameters = {}) {
        reject({verdict, {code, std::move(parameters)}});
        return std::nullopt;
    }

    PooledStarter starter_;
    const Box& box_;
    std::unique_ptr<Process> process_;
    std::optional<Fault> unstarted_fault_;  // in this game, while it has no process

private:
    bool needs_polling_ = false;
    int quick_turns_ = 0;  // in a row
};

std::unique_ptr<Player> make_protocol_player(const Program& program, const Limits& limits,
                                             SandboxMode sandbox, const GameSpec& spec);
std::unique_ptr<Player> make_staff_player(const StaffPlayer& player, SandboxMode sandbox,
                                          const GameSpec& spec);
std::unique_ptr<Player> make_moveun_player(const Program& program, const Limits& limits, SandboxMode sandbox);

}  // namespace arbiter
