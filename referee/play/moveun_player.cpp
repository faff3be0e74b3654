#include <fmt/core.h>

#include "common/text.hpp"
#include "referee/play/program_player.hpp"

namespace arbiter {
namespace {

// Is linked with the olympiad's library, which only passes its calls on: `newgame`, and `move N1 L1`,
// answered by `N2 L2`. Every call is checked here. It moves first, in one process a game.
class MoveunProgram : public ProgramPlayer {
public:
    using ProgramPlayer::ProgramPlayer;

    void begin(const Seating& seating) override {
        if (seating.seat != Seat::first) {
            throw std::invalid_argument("a moveun program can only move first");
        }
        start_process(Redirection::library, [&] {
            const fs::path pile_file = box_.scratch() / "game.in";
            fs::remove(pile_file);
            write_file(pile_file, fmt::format("{}\n", pile_in(seating.start)));
            fs::permissions(pile_file, fs::perms::all);
        });
        has_begun_ = false;
        taken_ = 0;
    }

    void hear(Seat mover, std::string_view move) override {
        const std::int64_t take = parse_integer(move).value_or(0);
        left_ -= mover == Seat::first ? take : 0;
        taken_ = mover == Seat::first ? 0 : take;
    }

    std::optional<std::string_view> ask(const View& view) override {
        if (!process_) {
            return std::nullopt;
        }
        if (taken_ > 0) {
            answer();
        }
        left_ = pile_in(view.text);
        while (const auto call = read_line()) {
            if (*call != "newgame") {
                return check_call(*call);
            }
            if (std::exchange(has_begun_, true)) {
                return refuse(Verdict::illegal_move, Code::newgame_twice);
            }
        }
        return std::nullopt;
    }

    std::string late_answer() const override {
        const std::string call = process_ ? process_->late_line() : "";
        return call.substr(call.rfind(' ') + 1);
    }

    void end(std::optional<Value> result, Conduct& conduct) override {
        if (!process_) {
            return;
        }
        conduct.usage = process_->monitor().usage();
        starter_->note(conduct.usage);
        conduct.read_nothing = process_->fault() && !has_begun_;
        // What it printed matters only if it lost, and stays in its buffers until it exits.
        if (result == Value::loss && !process_->fault()) {
            answer();
            process_->let_finish();
        }
        conduct.stderr_text = process_->take_stderr();
        stop_process();
    }

private:
    static std::int64_t pile_in(std::string_view view) {
        return parse_integer(view.substr(0, view.find(' '))).value();
    }

    void answer() { process_->send(std::to_string(left_) + ' ' + std::to_string(taken_) + '\n'); }

    std::optional<std::string_view> check_call(std::string_view call) {
        constexpr std::string_view verb = "move ";
        const std::size_t gap = call.find(' ', verb.size());
        const auto pile = call.starts_with(verb) && gap != std::string_view::npos
                              ? parse_integer(call.substr(verb.size(), gap - verb.size()))
                              : std::nullopt;
        if (!pile) {
            return refuse(Verdict::bad_output, Code::not_a_call, {{"output", excerpt(call)}});
        }
        if (!has_begun_) {
            return refuse(Verdict::illegal_move, Code::move_before_newgame);
        }
        if (*pile != left_) {
            return refuse(Verdict::illegal_move, Code::false_pile, {{"passed", *pile}, {"pile", left_}});
        }
        return call.substr(gap + 1);
    }

    bool has_begun_ = false;
    std::int64_t left_ = 0;   // by its own last move
    std::int64_t taken_ = 0;  // by the opponent since
};

}  // namespace

std::unique_ptr<Player> make_moveun_player(const Program& program, const Limits& limits,
                                           SandboxMode sandbox) {
    return std::make_unique<MoveunProgram>(program, limits, sandbox);
}

}  // namespace arbiter
