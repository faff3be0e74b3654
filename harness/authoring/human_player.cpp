#include "harness/authoring/human_player.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "common/encoding.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/authoring/game_text.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/console/progress.hpp"
#include "harness/grading/scenes.hpp"
#include "referee/engine/engine_game.hpp"
#include "referee/engine/relay.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/game_loop.hpp"
#include "referee/play/review.hpp"
#include "referee/process/ticker.hpp"
#include "referee/rules/make_game.hpp"
#include "referee/sandbox/box.hpp"

namespace arbiter {
namespace {

constexpr int poll_interval_ms = 50;
constexpr std::size_t longest_line = 4096;
constexpr std::size_t most_listed_moves = 16;

// Unbuffered, and retried when the referee's timer signal interrupts it.
void show(const std::string& text) {
    write_all(STDOUT_FILENO, printable(text), "standard output");
}

std::string picture_of(const Game& game, const Position& position) {
    return "\n" + indented(game.draw(position), 4) + "\n";
}

std::string list_moves(std::vector<std::string> moves) {
    if (moves.size() > most_listed_moves) {
        moves = {moves[0], moves[1], "...", moves.back()};
    }
    return moves.empty() ? "" : " (" + join(moves, ", ") + ")";
}

class HumanPlayer final : public FalliblePlayer {
public:
    bool has_left() const { return has_left_; }

    std::optional<std::string_view> ask(const View& view) override {
        show("\n" + indented(view.picture(), 4) + "\n");
        prompt_ =
            fmt::format("Your move{}: ", list_moves(view.legal ? view.legal() : std::vector<std::string>()));
        return read_move();
    }

    std::optional<std::string_view> object_to(const Fault& fault) override {
        const std::optional<std::string> objection = objection_in(fault, answer_);
        has_left_ = !objection || is_leaving();
        if (has_left_) {
            return std::nullopt;
        }
        show(*objection + "\n");
        return read_move();
    }

private:
    bool is_leaving() const { return lower_case(answer_) == "quit" || lower_case(answer_) == "q"; }

    std::optional<std::string_view> read_move() {
        for (answer_.clear(); answer_.empty();) {
            show(prompt_);
            const std::optional<std::string> line = read_line();
            if (!line || ::isatty(STDIN_FILENO) == 0) {
                show("\n");
            }
            answer_ = line.value_or("quit");
        }
        has_left_ = lower_case(answer_) == "quit";
        return has_left_ ? std::nullopt : std::optional<std::string_view>(answer_);
    }

    // Nothing at the end of the input.
    std::optional<std::string> read_line() {
        while (!at_end_ && unread_.find('\n') == std::string::npos) {
            throw_if_interrupted();
            pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
            if (::poll(&input, 1, poll_interval_ms) > 0) {
                const std::string bytes = (input.revents & POLLNVAL) != 0 ? "" : read_some(STDIN_FILENO);
                at_end_ = bytes.empty();
                unread_ = unread_.substr(0, longest_line) + bytes;
            }
        }
        if (unread_.empty()) {
            return std::nullopt;
        }
        const std::string line = unread_.substr(0, unread_.find('\n'));
        unread_.erase(0, line.size() + 1);
        return std::string(trim(decode_text(line).text));
    }

    std::string prompt_;
    std::string answer_;
    std::string unread_;
    bool at_end_ = false;
    bool has_left_ = false;
};

std::string describe_ending(const Game& game, const HumanGame& match, GameRecord record) {
    if (is_fault(record.opponent()->verdict)) {
        return "\nYou win by forfeit.\n" + describe_conduct(match.name, *record.opponent(),
                                                            message_of(&game, record, other(record.seat)));
    }
    std::string text = record.result() == Value::win    ? "You win"
                       : record.result() == Value::draw ? "It is a draw"
                                                        : "You lose";
    text += record.score() ? ", " + describe_score(*record.score()) + ".\n" : ".\n";
    if (game.solved()) {
        judge_result(game, record);
        if (record.player().verdict == Verdict::excused) {
            text += record.result() == Value::loss ? "Against best play, this start cannot be saved.\n"
                                                   : "Best play would have beaten you from this start.\n";
        }
        text += indented(message_of(&game, record), 0);
    } else if (record.result() == Value::loss) {
        judge_result(game, record, Value::draw);
        review(game, record);
        text += record.player().mistake && !record.player().mistake->is_estimate
                    ? indented(message_of(&game, record), 0)
                    : "";
    }
    const std::string& words = record.opponent()->stderr_text;
    return text +
           (trim(words).empty() ? "" : fmt::format("stderr of {}:\n{}", match.name, indented(words, 4)));
}

void play_under_engine(const HumanGame& match) {
    const EngineGame game(match.game, match.sandbox);
    const bool watches = match.game.seats() == 1 && !match.name.empty();
    HumanPlayer human;
    std::vector<std::unique_ptr<Player>> others;
    const Players players = mapped(all_seats(match.game.seats()), [&](Seat seat) -> Player* {
        if (seat == match.order.seat && !watches) {
            return &human;
        }
        return others
            .emplace_back(
                make_player(game.built_in(), match.opponent, match.limits, match.sandbox, match.game))
            .get();
    });
    if (!watches) {
        show(fmt::format("{}.{} Typing quit leaves the game.\n", match.game.name,
                         others.empty() ? ""
                                        : fmt::format(" You move {}, against {}.", name_of(match.order.seat),
                                                      match.name)));
    }
    const Ticker ticker;
    std::optional<LossCause> loss;
    const GameRecord record = game.play(players, match.order, loss).record;
    throw_if_interrupted();
    if (human.has_left()) {
        show("You left the game.\n");
        return;
    }
    const std::vector<std::string> names = names_by_seat(record, {watches ? match.name : "You", match.name});
    if (watches) {
        show(draw_scenes(record, names, Length::whole));
    } else {
        const auto [traits, scenes] = scenes_of(record, names, 1);
        show(fmt::format("\n{}\n{}\n", indented(draw_frame(traits, scenes.back().frame), 4),
                         describe_ending(record, names)));
    }
    show(loss ? capitalised(loss->words) + ".\n" : "");
    for (const Seat seat : all_seats(match.game.seats())) {
        if (const Conduct& conduct = *record.at(seat).conduct;
            conduct.reason || !conduct.stderr_text.empty()) {
            show(describe_conduct(names[number_of(seat)], conduct, message_of(nullptr, record, seat)));
        }
    }
}

void play_here(const HumanGame& match) {
    enter_sandbox(match.sandbox);
    if (match.game.engine) {
        play_under_engine(match);
        return;
    }
    const std::unique_ptr<Game> made = make_game(match.game, match.sandbox);
    const Game& game = *made;
    HumanPlayer human;
    const auto opponent = make_player(&game, match.opponent, match.limits, match.sandbox, match.game);
    Position reached = game.parse_position(match.order.start);
    const Move example = game.legal_moves(reached).at(0);
    show(fmt::format("{}, {}. You move {}, against {}.\nType {} for {}, and so on; quit leaves the game.\n",
                     game.name(), game.describe_start(reached), name_of(match.order.seat), match.name,
                     game.format_move(example), game.describe_move(example).doing));

    const Matchup matchup{game, human, *opponent, [&](Seat mover, const Position& position, Move move) {
                              reached = game.apply(position, move);
                              if (mover != match.order.seat) {
                                  show(fmt::format("{} {}.\n", match.name, game.describe_move(move).did));
                              }
                          }};
    const Ticker ticker;
    const GameRecord record = play_game(matchup, match.order).record;
    throw_if_interrupted();
    if (human.has_left()) {
        show("You left the game.\n");
    } else {
        show((reached.outcome ? picture_of(game, reached) : "") + describe_ending(game, match, record));
    }
}

[[noreturn]] void play_and_exit(const HumanGame& match) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
        play_here(match);
        end_engine_process();
        ::_exit(0);
    } catch (const Interrupted&) {
        ::_exit(interrupted_status);
    } catch (const std::exception& error) {
        say(error.what());
        ::_exit(1);
    }
}

// A process cannot leave its namespaces, and the caller still has a temporary folder to remove.
void play_in_child(const HumanGame& match) {
    const pid_t child = ::fork();
    if (child < 0) {
        throw_errno("cannot start the game");
    }
    if (child == 0) {
        play_and_exit(match);
    }
    int status = 0;
    try {
        while (::waitpid(child, &status, WNOHANG) == 0) {
            throw_if_interrupted();
            ::poll(nullptr, 0, poll_interval_ms);
        }
    } catch (const Interrupted&) {
        ::kill(child, SIGKILL);
        ::waitpid(child, &status, 0);
        throw;
    }
    throw_if_interrupted();
    if (status != 0) {
        throw std::runtime_error("the game could not be played to its end");
    }
}

}  // namespace

void play_against_human(const HumanGame& match) {
    match.sandbox == SandboxMode::namespaces ? play_in_child(match) : play_here(match);
}

}  // namespace arbiter
