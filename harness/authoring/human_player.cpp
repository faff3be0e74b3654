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

std::string list_moves(const Game& game, const Position& position) {
    const std::vector<Move> moves = game.legal_moves(position);
    const auto text = [&](Move move) { return game.format_move(move); };
    if (moves.size() > most_listed_moves) {
        return fmt::format("{}, {}, ..., {}", text(moves[0]), text(moves[1]), text(moves.back()));
    }
    return join(mapped(moves, text), ", ");
}

class HumanPlayer final : public Player {
public:
    explicit HumanPlayer(const Game& game) : game_(game) {}

    bool has_left() const { return has_left_; }

    void begin(const Seating& seating) override { seat_ = seating.seat; }

    std::optional<std::string_view> ask(const View& view) override {
        const Position position{.text = std::string(view.text), .mover = seat_};
        show(picture_of(game_, position));
        while (true) {
            show(fmt::format("Your move ({}): ", list_moves(game_, position)));
            const std::optional<std::string> line = read_line();
            if (!line || ::isatty(STDIN_FILENO) == 0) {
                show("\n");
            }
            const std::optional<Move> move = line ? game_.parse_move(*line) : std::nullopt;
            const auto objection =
                move ? game_.objection(position, *move) : "type a move from the list, or quit";
            if (!objection) {
                return answer_ = game_.format_move(*move);
            }
            if (!line || lower_case(*line) == "quit" || lower_case(*line) == "q") {
                has_left_ = true;
                return std::nullopt;
            }
            if (!line->empty()) {
                show(fmt::format("{} is not {}: {}.\n", excerpt(*line), move ? "allowed" : "a move",
                                 *objection));
            }
        }
    }

private:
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

    const Game& game_;
    Seat seat_ = Seat::first;
    std::string answer_;
    std::string unread_;
    bool at_end_ = false;
    bool has_left_ = false;
};

std::string describe_ending(const Game& game, const HumanGame& match, GameRecord record) {
    if (is_fault(record.opponent()->verdict)) {
        return "\nYou win by forfeit.\n" +
               describe_conduct(match.name, *record.opponent(), opponent_message_of(game, record));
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

void play_here(const HumanGame& match) {
    enter_sandbox(match.sandbox);
    const std::unique_ptr<Game> made = make_game(match.game, match.sandbox);
    const Game& game = *made;
    HumanPlayer human(game);
    const auto opponent = make_player(game, match.opponent, match.limits, match.sandbox, match.game);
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
