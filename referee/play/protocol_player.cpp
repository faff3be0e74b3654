#include <fmt/core.h>

#include "common/text.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/program_player.hpp"

namespace arbiter {
namespace {

// Speaks the move protocol, game after game in one process where it can.
class ProtocolProgram : public ProgramPlayer {
public:
    ProtocolProgram(const Program& program, const Limits& limits, SandboxMode sandbox,
                    const std::optional<Tell>& tell)
        : ProgramPlayer(program, limits, sandbox), tell_(tell_of(program, tell)) {}

    void begin(const Seating& seating) override {
        reused_ = process_ != nullptr;
        told_.clear();
        heard_.clear();
        opening_ = fmt::format("game {} {}{}\n", seating.game, name_of(seating.seat), seating.rules);
        if (process_) {
            process_->begin_game();
            process_->send(opening_);
        }
        const Steps lead_in = tell_.played ? seating.lead_in() : Steps();
        for (std::int64_t step = 0; const std::string& move : split(lead_in.moves, move_separator)) {
            ProtocolProgram::hear(lead_in.seat_of(step++), move);
        }
    }

    void tell(std::string_view line) override { (told_ += line) += '\n'; }

    void hear(Seat mover, std::string_view move) override {
        if (tell_.played) {
            heard_ += fmt::format("played {} {}\n", name_of(mover), move);
        }
    }

    // A process is started for its first move, so that starting takes nothing from the opponent.
    std::optional<std::string_view> ask(const View& view) override {
        if (!process_) {
            start_process(Redirection::standard);
            if (!process_) {
                return std::nullopt;
            }
            process_->send(opening_);
            if (box_.limits().setup) {
                process_->wait_for_setup();
            }
        }
        send_news(view);
        process_->send(view.verb);
        process_->send(" ");
        return reply(view.text);
    }

    std::optional<std::string_view> reply(std::string_view line) override {
        process_->send(line);
        process_->send("\n");
        const auto answer = read_line();
        return answer && !ends_the_game(*answer) ? answer : std::nullopt;
    }

    std::string late_answer() const override { return process_ ? process_->late_line() : ""; }

    void end(std::optional<Value> result, Conduct& conduct) override {
        if (!process_) {
            return;
        }
        conduct.usage =
            process_->monitor().final_usage();  // what it does after `end` counts for the next game
        starter_->note(conduct.usage);
        conduct.read_nothing = process_->fault() && !process_->has_read_any_input();
        process_->send(fmt::format("{}end {}\n", heard_, result ? name_of(*result) : "abandoned"));
        const bool reusable =
            !process_->fault() && !box_.program().has_driver && process_->is_ready_for_more();
        conduct.stderr_text = process_->take_stderr();
        if (!reusable) {
            stop_process();
        }
    }

    bool was_reused() const override { return reused_; }

private:
    // Glue has lines of its own. A student's prints and exit status never reach this stream.
    bool ends_the_game(std::string_view answer) {
        constexpr std::string_view failed = "arbiter: failed";
        constexpr std::string_view killed = "arbiter: killed ";
        if (box_.program().has_adapter && answer.starts_with(failed)) {
            refuse(Verdict::unsupported, Code::adapter_failed,
                   {{"words", printable(trim(answer.substr(failed.size(), 500)))}});
        } else if (box_.program().has_driver && answer.starts_with(killed)) {
            const auto signal =
                static_cast<int>(parse_integer(answer.substr(killed.size())).value_or(0) % NSIG);
            process_->check_killer(signal);
            refuse(Verdict::crash, Code::killed, {{"signal", signal}});
        }
        return process_->fault().has_value();
    }

    void send_news(const View& view) {
        for (std::string* lines : {&told_, &heard_}) {
            if (!lines->empty()) {
                process_->send(std::exchange(*lines, {}));
            }
        }
        if (tell_.legal) {
            process_->send("legal " + join(view.legal(), " ") + "\n");
        }
        if (tell_.clock) {
            const auto in_ms = [](std::optional<Duration> time) {
                return time ? std::to_string(time->count() / 1000) : "-";
            };
            const auto [for_game, for_move] = process_->monitor().time_left();
            process_->send(fmt::format("clock {} {}\n", in_ms(for_game), in_ms(for_move)));
        }
    }

    Tell tell_;
    std::string told_;
    std::string opening_;  // the `game` line
    std::string heard_;    // the `played` lines that it has not been sent
    bool reused_ = false;
};

// The files are a base, so that they are there before the program's box is made.
class StaffProgram final : ExtractedBundle, public ProtocolProgram {
public:
    StaffProgram(const StaffPlayer& player, SandboxMode sandbox, const std::optional<Tell>& tell)
        : ExtractedBundle(player.bundle),
          ProtocolProgram(program(), player.limits, sandbox, tell),
          name_(player.name),
          is_shared_(player.is_shared) {}

    std::optional<Fault> check_limits() override {
        auto fault = ProtocolProgram::check_limits();
        if (fault && fault->reason.code != Code::resigned) {
            const std::string words =
                is_shared_ && process_ ? "\n" + process_->take_stderr() : "; `arbiter play` shows its stderr";
            const Conduct conduct{fault->verdict, fault->reason};
            throw std::runtime_error(fmt::format("the staff's player {} {}{}", name_,
                                                 is_shared_ ? detail_of(fault->reason) : cause_of(conduct),
                                                 words));
        }
        return fault;
    }

    // With no usage, no budget can make it forfeit.
    void end(std::optional<Value> result, Conduct& conduct) override {
        ProtocolProgram::end(result, conduct);
        conduct = {.stderr_text = is_shared_ ? conduct.stderr_text : ""};
    }

private:
    std::string name_;
    bool is_shared_;
};

}  // namespace

std::unique_ptr<Player> make_protocol_player(const Program& program, const Limits& limits,
                                             SandboxMode sandbox, const std::optional<Tell>& tell) {
    return std::make_unique<ProtocolProgram>(program, limits, sandbox, tell);
}

std::unique_ptr<Player> make_staff_player(const StaffPlayer& player, SandboxMode sandbox,
                                          const std::optional<Tell>& tell) {
    return std::make_unique<StaffProgram>(player, sandbox, tell);
}

}  // namespace arbiter
