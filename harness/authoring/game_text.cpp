#include "harness/authoring/game_text.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "common/text.hpp"
#include "harness/grading/scenes.hpp"
#include "referee/play/turns.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t longest_whole_game = 42;  // a full board of Connect Four
constexpr std::int64_t moves_of_context = 3;
constexpr int picture_margin = 8;

std::string_view verb_for(Value value) {
    return value == Value::win ? "wins" : value == Value::draw ? "draws" : "loses";
}

std::string describe_value(const Game& game, const Position& position, Move move, bool is_mistake) {
    const Value held = game.value(position);
    const Value left = value_of_move(game, position, move);
    if (left == held) {
        return fmt::format("  [{}]", name_of(left));
    }
    return fmt::format("  [{}]  {}{} {}", name_of(left), is_mistake ? "<-- THE MISTAKE: " : "but ",
                       game.describe_move(game.best_move(position)).doing, verb_for(held));
}

std::string describe_mistake_found(const Mistake& mistake) {
    return mistake.is_estimate
               ? fmt::format("  <-- by a short search's estimate, {} was better", mistake.better)
               : fmt::format("  <-- THE MISTAKE: {} was better", mistake.better);
}

}  // namespace

std::string indented(std::string_view text, int columns) {
    std::string lines;
    for (const std::string& line : split(text.substr(0, text.find_last_not_of('\n') + 1), '\n')) {
        lines += fmt::format("{:{}}{}\n", "", columns, line);
    }
    return lines;
}

std::string draw_moves(const Game& game, const GameRecord& record, const SideNames& names, Length length) {
    const std::vector<Turn> turns = turns_of(game, record.start, record.steps.moves);
    const std::int64_t count = std::ssize(turns);
    const std::int64_t mistake = record.player().mistake ? record.player().mistake->move_number : 0;
    const auto is_shown = [&](std::int64_t number) {
        return length == Length::whole || count <= longest_whole_game || number <= moves_of_context ||
               number > count - moves_of_context || std::abs(number - mistake) <= moves_of_context;
    };

    std::string text =
        game.solved() ? "In brackets: what each move is worth to its maker under best play.\n\n" : "";
    const Position start = game.parse_position(record.start);
    if (const std::string marks = game.picture(start).marks; !marks.empty()) {
        const bool is_first = record.seat == Seat::first;
        text += fmt::format("{} is {}, and {} is {}.\n\n", names.player, marks[is_first ? 0 : 1],
                            names.opponent, marks[is_first ? 1 : 0]);
    }
    std::int64_t left_out = 0;
    for (std::int64_t number = 1; number <= count; ++number) {
        const auto& [position, move] = turns[number - 1];
        if (is_shown(number)) {
            if (left_out > 0) {
                text +=
                    fmt::format("   ... {} left out; --all shows every move\n\n", count_of(left_out, "move"));
            }
            const bool players_move = position.mover == record.seat;
            text += indented(game.draw(position), picture_margin);
            text += fmt::format("{:>5}.  {} {}{}\n\n", number, players_move ? names.player : names.opponent,
                                game.describe_move(move).did,
                                game.solved()       ? describe_value(game, position, move, number == mistake)
                                : number == mistake ? describe_mistake_found(*record.player().mistake)
                                                    : "");
        }
        left_out = is_shown(number) ? 0 : left_out + 1;
    }
    return text +
           indented(game.draw(turns.empty() ? start : game.apply(turns.back().position, turns.back().move)),
                    picture_margin);
}

std::string draw_scenes(const GameRecord& record, const std::vector<std::string>& names, Length length) {
    const auto [traits, scenes] = scenes_of(record, names, SIZE_MAX);
    const std::optional<Mistake>& mistake = record.player().mistake;
    const std::int64_t count = std::ssize(scenes);
    std::string text;
    bool is_skipping = false;
    for (std::int64_t place = 0; const auto& [frame, words, number] : scenes) {
        const bool is_shown = length == Length::whole || count <= longest_whole_game ||
                              place <= moves_of_context || place >= count - moves_of_context ||
                              (mistake && std::abs(number - mistake->move_number) <= moves_of_context);
        ++place;
        if (!std::exchange(is_skipping, !is_shown) && !is_shown) {
            text += "   ... --all shows every move\n\n";
        }
        if (is_shown && !words.empty()) {
            text += fmt::format(
                "{:>5}.  {}{}\n", number, words,
                mistake && mistake->move_number == number ? describe_mistake_found(*mistake) : "");
        }
        text += is_shown && !frame.empty() ? indented(draw_frame(traits, frame), picture_margin) + "\n" : "";
    }
    return text + describe_ending(record, names) + "\n";
}

std::string describe_conduct(const std::string& name, const Conduct& conduct, const std::string& message) {
    std::string text = fmt::format("{}: {}", name, name_of(conduct.verdict));
    if (conduct.usage.memory > 0) {
        text += fmt::format(" ({} of CPU, {})", format_duration(conduct.usage.cpu),
                            format_bytes(conduct.usage.memory));
    }
    text += "\n" + indented(message, 2);
    if (!trim(conduct.stderr_text).empty()) {
        text += "  stderr:\n" + indented(conduct.stderr_text, 4);
    }
    return text;
}

}  // namespace arbiter
