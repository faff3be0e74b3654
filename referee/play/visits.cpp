#include "referee/play/visits.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace arbiter {

std::optional<int> Visits::worth_after(std::string_view moves) {
    Position position = root_;
    std::vector<Move> line;
    lines_.insert(line);
    std::string text;  // in some games a move is several words
    for (const std::string& word : split_words(moves)) {
        text += (text.empty() ? "" : " ") + word;
        if (const std::optional<Move> move = game_->parse_move(text)) {
            if (position.outcome || std::ssize(line) == depth_ || game_->objection(position, *move)) {
                return std::nullopt;
            }
            position = game_->apply(position, line.emplace_back(*move));
            lines_.insert(line);
            text.clear();
        }
    }
    asked_.insert(position.text);
    const auto worth = static_cast<int>(worth_(position));
    return text.empty() ? std::optional(position.mover == root_.mover ? worth : -worth) : std::nullopt;
}

bool Visits::proves_best(Move move) const {
    const auto search = [&](double unasked) {
        return search_each_move(*game_, root_, depth_, Leaves::asker, [&](const Position& leaf) {
            return asked_.contains(leaf.text) ? worth_(leaf) : leaf.mover == root_.mover ? unasked : -unasked;
        });
    };
    constexpr double beyond_any = 1000;
    const std::vector<MoveWorth> at_worst = search(-beyond_any);
    return std::ranges::find(at_worst, move, &MoveWorth::move)->worth == best_worth(search(beyond_any));
}

}  // namespace arbiter
