#include <fmt/core.h>

#include "common/text.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/program_player.hpp"

namespace arbiter {
namespace {

// Speaks the move protocol, game after game in one process where it can.
class ProtocolProgram : public ProgramPlayer {
public:
    ProtocolProgram(const Program& program, const Limits& limits, SandboxMode sandbox, const GameSpec& spec)
        : ProgramPlayer(program, limits, sandbox),
          tell_(tell_of(program, spec.tell)),
          is_anytime_(spec.anytime) {}

    void begin(const Seating& seating) override {
        reused_ = process_ != nullptr;
        unstarted_fault_.reset();
        told_.clear();
        played_.clear();
        played_sent_ = 0;
        cut_off_.reset();
        opening_ = fmt::format("game {} {}{}\n", seating.game, name_of(seating.seat), seating.rules);
        if (process_) {
            process_->begin_game();
            process_->send(opening_);
        }
        const Steps lead_in = tell_.played && seating.lead_in ? seating.lead_in() : Steps();
        for (std::int64_t step = 0; const std::string& move : split(lead_in.moves, move_separator)) {
            ProtocolProgram::hear(lead_in.seat_of(step++), move);
        }
    }

    void tell(std::string_view line) override { (told_ += line) += '\n'; }

    void hear(Seat mover, std::string_view move) override {
        if (tell_.played) {
            played_ += fmt::format("played {} {}\n", name_of(mover), move);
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
            } else if (cut_off_) {
                process_->wait_for_start();
            }
            if (cut_off_) {
                process_->monitor().take_over(*cut_off_);
            }
        }
        view_ = &view;
        if (view.extra_time > Duration()) {
            process_->monitor().allow(view.extra_time);
        }
        send_news(view);
        process_->send(view.verb);
        process_->send(" ");
        return reply(view.text);
    }

    std::optional<std::string_view> reply(std::string_view line) override {
        process_->send(line);
        process_->send("\n");
        PublishedMoves published([this](std::string_view move) { return view_->can_stand_in(move); });
        const auto answer = read_line(is_anytime_ ? &published : nullptr);
        if (answer == "published" && published.last()) {
            return move_ = published.last_legal().value_or(*published.last());
        }
        if (!answer && published.last_legal() && cut_off()) {
            return move_ = *published.last_legal();
        }
        return answer && !ends_the_game(*answer) ? answer : std::nullopt;
    }

    std::string late_answer() const override { return process_ ? process_->late_line() : ""; }

    void end(std::optional<Value> result, Conduct& conduct) override {
        if (!process_) {
            conduct.usage = cut_off_.value_or(Usage());
            conduct.stderr_text = errors_.take();
            return;
        }
        conduct.usage =
            process_->monitor().final_usage();  // what it does after `end` counts for the next game
        starter_->note(conduct.usage);
        conduct.read_nothing = process_->fault() && !process_->has_read_any_input();
        process_->send(fmt::format("{}end {}\n", unheard(), result ? name_of(*result) : "abandoned"));
        const bool reusable =
            !process_->fault() && !box_.program().has_driver && process_->is_ready_for_more();
        conduct.stderr_text = process_->take_stderr();
        if (cut_off_) {
            errors_.append(conduct.stderr_text);
            conduct.stderr_text = errors_.take();
        }
        if (!reusable) {
            stop_process();
        }
    }

    bool was_reused() const override { return reused_; }

private:
    // Forgives a process whose only fault is that its move's time is up. A search cannot be interrupted from
    // outside, so the next turn starts another.
    bool cut_off() {
        const std::optional<Usage> usage =
            is_timeout(process_->fault()->verdict) ? process_->monitor().usage_to_limit() : std::nullopt;
        if (usage) {
            cut_off_ = usage;
            errors_.append(process_->take_stderr());
            played_sent_ = 0;
            stop_process();
        }
        return usage.has_value();
    }

    std::string_view unheard() {
        return std::string_view(played_).substr(std::exchange(played_sent_, played_.size()));
    }

    // Glue has lines of its own. A student's prints and exit status never reach this stream.
    bool ends_the_game(std::string_view answer) {
        constexpr std::string_view failed = "arbiter: failed";
        constexpr std::string_view killed = "arbiter: killed ";
        if (box_.program().has_adapter && answer.starts_with(failed)) {
            refuse(Verdict::unsupported, Code::adapter_failed,
                   {{"words", printable(trim(answer.substr(failed.size(), 500)))}});
        } else if (box_.program().has_adapter && !is_anytime_ && answer.starts_with(publish_prefix)) {
            refuse(Verdict::unsupported, Code::adapter_failed,
                   {{"words", "it publishes moves, but the task has no \"anytime: true\""}});
        } else if (box_.program().has_driver && answer.starts_with(killed)) {
            const auto signal =
                static_cast<int>(parse_integer(answer.substr(killed.size())).value_or(0) % NSIG);
            process_->check_killer(signal);
            refuse(Verdict::crash, Code::killed, {{"signal", signal}});
        }
        return process_->fault().has_value();
    }

    void send_news(const View& view) {
        process_->send(std::exchange(told_, {}));
        process_->send(unheard());
        if (!view.object.empty() && box_.program().has_adapter) {
            process_->send("view ");
            process_->send(view.object);
            process_->send("\n");
        }
        if (tell_.legal && view.legal) {
            const std::vector<std::string> legal = view.legal();
            const std::string words = join(legal, " ");
            const bool has_spaces =
                std::ranges::count(words, ' ') >= std::max<std::ptrdiff_t>(std::ssize(legal), 1);
            process_->send("legal " + (has_spaces ? join(legal, "\t") + "\t" : words) + "\n");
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
    bool is_anytime_;
    std::string told_;
    std::string opening_;          // the `game` line
    std::string played_;           // the game's `played` lines
    std::size_t played_sent_ = 0;  // of their bytes, to this process
    const View* view_ = nullptr;   // of the turn at hand
    std::string move_;             // the published one that was played last
    // Both of the game's processes that were ended at a move's limit.
    std::optional<Usage> cut_off_;
    HeadAndTail errors_;
    bool reused_ = false;
};

// The files are a base, so that they are there before the program's box is made.
class StaffProgram final : ExtractedBundle, public ProtocolProgram {
public:
    StaffProgram(const StaffPlayer& player, SandboxMode sandbox, const GameSpec& spec)
        : ExtractedBundle(player.bundle),
          ProtocolProgram(program(), player.limits, sandbox, spec),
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
                                             SandboxMode sandbox, const GameSpec& spec) {
    return std::make_unique<ProtocolProgram>(program, limits, sandbox, spec);
}

std::unique_ptr<Player> make_staff_player(const StaffPlayer& player, SandboxMode sandbox,
                                          const GameSpec& spec) {
    return std::make_unique<StaffProgram>(player, sandbox, spec);
}

}  // namespace arbiter
