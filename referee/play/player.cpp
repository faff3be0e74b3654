#include "referee/play/player.hpp"

#include <fmt/core.h>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/turns.hpp"
#include "referee/supervisor/starter.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

// Stopping and waking a program costs more than a quick move does, so it is spared while all moves are quick.
constexpr Duration longest_quick_turn = std::chrono::microseconds(500);
constexpr int enough_quick_turns = 20;

// What players that are programs share: a box, a process in it, and the checking of an answer.
class ProgramPlayer : public Player {
public:
    ProgramPlayer(const Game& game, const Program& program, const Limits& limits, SandboxMode sandbox)
        : game_(game), starter_(take_starter(sandbox, program, limits)), box_(starter_->box()) {}

    std::optional<Fault> check_limits() override { return process_ ? process_->check_limits() : exec_fault_; }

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
            exec_fault_ = fault_of_exec(box_.program(), error);
        }
    }

    std::optional<std::string_view> read_line() {
        const Duration before = process_->monitor().usage().wall;
        const auto line = process_->read_line();
        const bool is_quick = process_->monitor().usage().wall - before < longest_quick_turn;
        quick_turns_ = is_quick ? std::min(quick_turns_ + 1, enough_quick_turns) : 0;
        return line;
    }

    std::optional<Move> legal_move(const Position& position, std::string_view answer) const {
        const std::optional<Move> move = game_.parse_move(answer);
        return move && !game_.objection(position, *move) ? move : std::nullopt;
    }

    // The move that `answer` names, if it is legal; else the process is blamed.
    std::optional<Move> check_move(const Position& position, std::string_view answer) {
        const std::optional<Move> move = game_.parse_move(answer);
        if (!move) {
            return reject(Verdict::bad_output, Code::not_a_move, {{"output", excerpt(answer)}});
        }
        const std::optional<std::string> objection = game_.objection(position, *move);
        if (!objection) {
            return move;
        }
        // A number too long to hold is shown as it was written.
        if (answer.size() > 9) {
            return reject(Verdict::illegal_move, Code::illegal_long_move,
                          {{"output", excerpt(answer)}, {"objection", *objection}});
        }
        return reject(Verdict::illegal_move, Code::illegal_move,
                      {{"did", game_.describe_move(*move).did}, {"objection", *objection}});
    }

    std::nullopt_t reject(Verdict verdict, Code code, Parameters parameters = {}) {
        process_->blame({verdict, {code, std::move(parameters)}});
        return std::nullopt;
    }

    const Game& game_;
    PooledStarter starter_;
    const Box& box_;
    std::unique_ptr<Process> process_;

private:
    std::optional<Fault> exec_fault_;
    bool needs_polling_ = false;
    int quick_turns_ = 0;  // in a row
};

// Speaks the move protocol, game after game in one process where it can.
class ProtocolProgram : public ProgramPlayer {
public:
    ProtocolProgram(const Game& game, const Program& program, const Limits& limits, SandboxMode sandbox,
                    const Dialogue& dialogue)
        : ProgramPlayer(game, program, limits, sandbox),
          tell_(tell_of(program, dialogue.tell)),
          search_depth_(dialogue.search_depth),
          visits_(dialogue.visits) {}

    void begin(const Position& /*start*/, Seat seat, std::uint64_t /*seed*/) override {
        reused_ = process_ != nullptr;
        heard_.clear();
        figures_.clear();
        opening_ = fmt::format("game {} {}{}\n", game_.name(), name_of(seat), rules_);
        if (process_) {
            process_->begin_game();
            process_->send(opening_);
        }
    }

    // Seats are named from the start, so the side that moves there is `first`.
    void hear_lead_in(const std::string& moves) override {
        if (!tell_.played || moves.empty()) {
            return;
        }
        const std::vector<Turn> turns = turns_of(game_, game_.start(std::nullopt).text, moves);
        const Seat first = game_.apply(turns.back().position, turns.back().move).mover;
        for (const auto& [position, move] : turns) {
            hear(position.mover == first ? Seat::first : Seat::second, move);
        }
    }

    void hear(Seat mover, Move move) override {
        if (tell_.played) {
            heard_ += fmt::format("played {} {}\n", name_of(mover), game_.format_move(move));
        }
    }

    // A process is started for its first move, so that starting takes nothing from the opponent.
    std::optional<Move> ask(const Position& position, std::optional<Move> /*previous*/) override {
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
        send_news(position);
        process_->send(search_depth_ > 0 ? fmt::format("search {} ", search_depth_) : "turn ");
        process_->send(position.text);
        process_->send("\n");
        auto answer = read_line();
        for (; answer && visits_ != nullptr && (std::string(*answer) + " ").starts_with("worth ");
             answer = read_line()) {
            const std::optional<int> worth = visits_->worth_after(answer->substr(answer->find('h') + 1));
            if (!worth) {
                return reject(Verdict::bad_output, Code::not_a_line,
                              {{"output", excerpt(*answer)}, {"depth", search_depth_}});
            }
            process_->send(fmt::format("{}\n", *worth));
        }
        return !answer || ends_the_game(*answer) ? std::nullopt
               : search_depth_ > 0               ? check_search(position, *answer)
                                                 : check_move(position, *answer);
    }

    std::vector<double> search_figures() const override { return figures_; }

    std::optional<Move> late_move(const Position& position) const override {
        const std::string line = process_ ? process_->late_line() : "";
        return legal_move(position, search_depth_ > 0 ? split_answer(position, line).first : line);
    }

    void end(std::optional<Value> result, std::optional<Move> /*last_move*/, Conduct& conduct) override {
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
            reject(Verdict::unsupported, Code::adapter_failed,
                   {{"words", printable(trim(answer.substr(failed.size(), 500)))}});
        } else if (box_.program().has_driver && answer.starts_with(killed)) {
            const auto signal =
                static_cast<int>(parse_integer(answer.substr(killed.size())).value_or(0) % NSIG);
            process_->check_killer(signal);
            reject(Verdict::crash, Code::killed, {{"signal", signal}});
        } else if (answer == "resign" && !game_.parse_move(answer)) {
            reject(Verdict::quit, Code::resigned);
        }
        return process_->fault().has_value();
    }

    void send_news(const Position& position) {
        if (visits_ != nullptr) {
            process_->send("leaves hidden\n");
        }
        if (tell_.played) {
            process_->send(std::exchange(heard_, {}));
        }
        if (tell_.legal) {
            const auto moves =
                mapped(game_.legal_moves(position), [&](Move move) { return game_.format_move(move); });
            process_->send("legal " + join(moves, " ") + "\n");
        }
        if (tell_.clock) {
            const auto in_ms = [](std::optional<Duration> time) {
                return time ? std::to_string(time->count() / 1000) : "-";
            };
            const auto [for_game, for_move] = process_->monitor().time_left();
            process_->send(fmt::format("clock {} {}\n", in_ms(for_game), in_ms(for_move)));
        }
    }

    // The move, which in some games is several words, and the words after it.
    std::pair<std::string, std::vector<std::string>> split_answer(const Position& position,
                                                                  std::string_view answer) const {
        const std::vector<std::string> words = split_words(answer);
        const auto rest =
            words.begin() +
            std::min(std::ssize(words),
                     std::ssize(split_words(game_.format_move(game_.legal_moves(position)[0]))));
        return {join({words.begin(), rest}, " "), {rest, words.end()}};
    }

    std::optional<Move> check_search(const Position& position, std::string_view answer) {
        const auto [move, figures] = split_answer(position, answer);
        if (figures.size() > 2 || !game_.parse_move(move) ||
            !std::ranges::all_of(figures, [](const auto& word) { return parse_number(word).has_value(); })) {
            return reject(Verdict::bad_output, Code::not_a_search_answer, {{"output", excerpt(answer)}});
        }
        figures_ = mapped(figures, [](const std::string& word) { return *parse_number(word); });
        return check_move(position, move);
    }

    std::string rules_text() const {
        std::string text;
        for (const auto& [name, value] : game_.rules()) {
            text += fmt::format(" {}={}", name, value);
        }
        return text;
    }

    std::string rules_ = rules_text();
    Tell tell_;
    int search_depth_;
    Visits* visits_;
    std::string opening_;  // the `game` line
    std::string heard_;    // the `played` lines that it has not been sent
    std::vector<double> figures_;
    bool reused_ = false;
};

// The files are a base, so that they are there before the program's box is made.
class StaffProgram final : ExtractedBundle, public ProtocolProgram {
public:
    StaffProgram(const Game& game, const StaffPlayer& player, SandboxMode sandbox, const Dialogue& dialogue)
        : ExtractedBundle(player.bundle),
          ProtocolProgram(game, program(), player.limits, sandbox, dialogue),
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
    void end(std::optional<Value> result, std::optional<Move> last_move, Conduct& conduct) override {
        ProtocolProgram::end(result, last_move, conduct);
        conduct = {.stderr_text = is_shared_ ? conduct.stderr_text : ""};
    }

private:
    std::string name_;
    bool is_shared_;
};

// Is linked with the olympiad's library, which only passes its calls on: `newgame`, and `move N1 L1`,
// answered by `N2 L2`. Every call is checked here. It moves first, in one process a game.
class MoveunProgram : public ProgramPlayer {
public:
    using ProgramPlayer::ProgramPlayer;

    void begin(const Position& start, Seat seat, std::uint64_t /*seed*/) override {
        if (seat != Seat::first) {
            throw std::invalid_argument("a moveun program can only move first");
        }
        start_process(Redirection::library, [&] {
            const fs::path pile_file = box_.scratch() / "game.in";
            fs::remove(pile_file);
            write_file(pile_file, fmt::format("{}\n", game_.size(start)));
            fs::permissions(pile_file, fs::perms::all);
        });
        has_begun_ = false;
    }

    std::optional<Move> ask(const Position& position, std::optional<Move> previous) override {
        if (!process_) {
            return std::nullopt;
        }
        if (previous) {
            answer(*previous);
        }
        while (const auto call = read_line()) {
            if (*call != "newgame") {
                return check_call(position, *call);
            }
            if (std::exchange(has_begun_, true)) {
                return reject(Verdict::illegal_move, Code::newgame_twice);
            }
        }
        return std::nullopt;
    }

    std::optional<Move> late_move(const Position& position) const override {
        const std::string call = process_ ? process_->late_line() : "";
        return legal_move(position, call.substr(call.rfind(' ') + 1));
    }

    void end(std::optional<Value> result, std::optional<Move> last_move, Conduct& conduct) override {
        if (!process_) {
            return;
        }
        conduct.usage = process_->monitor().usage();
        starter_->note(conduct.usage);
        conduct.read_nothing = process_->fault() && !has_begun_;
        // What it printed matters only if it lost, and stays in its buffers until it exits.
        if (result == Value::loss && !process_->fault()) {
            answer(last_move.value_or(0));
            process_->let_finish();
        }
        conduct.stderr_text = process_->take_stderr();
        stop_process();
    }

private:
    void answer(Move opponent_take) {
        process_->send(std::to_string(left_) + ' ' + std::to_string(opponent_take) + '\n');
    }

    std::optional<Move> check_call(const Position& position, std::string_view call) {
        constexpr std::string_view verb = "move ";
        const std::size_t gap = call.find(' ', verb.size());
        const auto pile = call.starts_with(verb) && gap != std::string_view::npos
                              ? parse_integer(call.substr(verb.size(), gap - verb.size()))
                              : std::nullopt;
        if (!pile) {
            return reject(Verdict::bad_output, Code::not_a_call, {{"output", excerpt(call)}});
        }
        if (!has_begun_) {
            return reject(Verdict::illegal_move, Code::move_before_newgame);
        }
        const std::int64_t chips = game_.size(position);
        if (*pile != chips) {
            return reject(Verdict::illegal_move, Code::false_pile, {{"passed", *pile}, {"pile", chips}});
        }
        const auto take = check_move(position, call.substr(gap + 1));
        left_ = chips - take.value_or(0);
        return take;
    }

    bool has_begun_ = false;
    std::int64_t left_ = 0;
};

class ReferencePlayer : public Player {
public:
    explicit ReferencePlayer(Strategy strategy) : strategy_(std::move(strategy)) {}

    void begin(const Position& /*start*/, Seat seat, std::uint64_t seed) override {
        random_ = Random(derive_seed(seed, name_of(seat)));
    }

    std::optional<Move> ask(const Position& position, std::optional<Move> /*previous*/) override {
        return strategy_(position, random_);
    }

private:
    Strategy strategy_;
    Random random_{0};
};

}  // namespace

std::unique_ptr<Player> make_player(const Game& game, const Contestant& contestant, const Limits& limits,
                                    SandboxMode sandbox, const Dialogue& dialogue) {
    if (const auto* player = std::get_if<StaffPlayer>(&contestant)) {
        return std::make_unique<StaffProgram>(game, *player, sandbox, dialogue);
    }
    const auto* program = std::get_if<Program>(&contestant);
    if (program == nullptr) {
        return std::make_unique<ReferencePlayer>(make_strategy(game, std::get<std::string>(contestant)));
    }
    if (program->channel == Channel::moveun) {
        return std::make_unique<MoveunProgram>(game, *program, limits, sandbox);
    }
    return std::make_unique<ProtocolProgram>(game, *program, limits, sandbox, dialogue);
}

}  // namespace arbiter
