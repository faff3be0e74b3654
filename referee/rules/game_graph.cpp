#include "referee/rules/game_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "games/rule_reader.hpp"

namespace arbiter {
namespace {

constexpr std::size_t longest_move = 64;
constexpr std::int64_t longest_game = 100'000;
constexpr std::size_t most_remembered = 2'000'000;  // more than any search that a config allows

}  // namespace

void GameGraph::refuse(const std::string& request, const std::string& answer, std::string_view expected) {
    program_.fail(fmt::format("answered {} with {}{}", excerpt(request), excerpt(answer, 200),
                              is_error(answer) ? "" : fmt::format(", but {}", expected)));
}

void GameGraph::refuse_cycle(const Node& again) {
    program_.fail(
        fmt::format("lets position {} come round again, so a game need not end; make a count of moves "
                    "part of the position, and end the game at a limit",
                    excerpt(*again.text)));
}

void GameGraph::check_position(const std::string& request, const std::string& answer) {
    if (answer.empty() || is_error(answer) || printable(answer) != answer) {
        refuse(request, answer, "a position is a line of printable text");
    }
}

void GameGraph::learn_positions(const std::vector<std::string>& texts) {
    constexpr std::string_view verb = "outcome ";
    std::vector<std::string> requests;
    for (const std::string& text : texts) {
        if (!nodes_.contains(text)) {
            requests.push_back(std::string(verb) + text);
        }
    }
    const std::vector<std::string> answers = program_.ask(requests);
    for (std::size_t place = 0; place < requests.size(); ++place) {
        const std::string answer = lower_case(answers[place]);
        Node learnt;
        for (const Value value : {Value::win, Value::draw, Value::loss}) {
            learnt.outcome = answer == name_of(value) ? value : learnt.outcome;
        }
        if (!learnt.outcome && answer != "none") {
            refuse(requests[place], answers[place], "an outcome is win, loss, draw or none");
        }
        const auto entry = nodes_.emplace(requests[place].substr(verb.size()), learnt).first;
        entry->second.text = &entry->first;
    }
}

// Every public method begins here, so no node is in use when the cache is cleared.
GameGraph::Node& GameGraph::node(const std::string& text) {
    if (const auto found = nodes_.find(text); found != nodes_.end() && nodes_.size() <= most_remembered) {
        return found->second;
    }
    if (nodes_.size() > most_remembered) {
        nodes_.clear();
        line_end_ = nullptr;
    }
    if (text.empty() || text.find('\n') != std::string::npos) {
        throw InputError(excerpt(text) + " is not a position");
    }
    learn_positions({text});
    return nodes_.at(text);
}

void GameGraph::learn_moves(Node& from) {
    if (from.outcome || !from.moves.empty()) {
        return;
    }
    const std::string request = "moves " + *from.text;
    const std::string answer = program_.ask({request}).front();
    std::vector<Move> moves;
    for (const std::string& word : split_words(answer)) {
        const std::optional<Move> move = move_of(word);
        if (!move) {
            refuse(request, answer,
                   fmt::format("a move is one printable word of at most {} bytes", longest_move));
        }
        moves.push_back(*move);
    }
    if (moves.empty() || is_error(answer)) {
        refuse(request, answer, "a position whose outcome is none must have a move");
    }
    if (std::set(moves.begin(), moves.end()).size() < moves.size()) {
        refuse(request, answer, "no move may be listed twice");
    }
    from.next.resize(moves.size());
    from.again.resize(moves.size());
    from.moves = std::move(moves);
}

void GameGraph::learn_next(Node& from, std::size_t first, std::size_t last) {
    if (std::all_of(from.next.data() + first, from.next.data() + last, std::identity())) {
        return;
    }
    const auto requests_for = [&](std::string_view verb) {
        std::vector<std::string> requests;
        for (std::size_t place = first; place < last; ++place) {
            requests.push_back(fmt::format("{} {} {}", verb, word_of(from.moves[place]), *from.text));
        }
        return requests;
    };
    if (has_extra_turns_) {
        const std::vector<std::string> requests = requests_for("next");
        const std::vector<std::string> answers = program_.ask(requests);
        for (std::size_t place = 0; place < answers.size(); ++place) {
            from.again[first + place] = lower_case(answers[place]) == "same";
            if (!from.again[first + place] && lower_case(answers[place]) != "other") {
                refuse(requests[place], answers[place], "the answer to next is same or other");
            }
        }
    }
    const std::vector<std::string> requests = requests_for("apply");
    const std::vector<std::string> texts = program_.ask(requests);
    for (std::size_t place = 0; place < texts.size(); ++place) {
        check_position(requests[place], texts[place]);
    }
    learn_positions(texts);
    for (std::size_t place = 0; place < texts.size(); ++place) {
        from.next[first + place] = &nodes_.at(texts[place]);
    }
}

Position GameGraph::start(std::optional<std::int64_t> n) {
    const std::string request = n ? fmt::format("start {}", *n) : "start";
    const std::string answer = program_.ask({request}).front();
    check_position(request, answer);
    Position first = position(answer);
    if (first.outcome) {
        refuse(request, answer, "the game is over in that position");
    }
    return first;
}

Position GameGraph::position(const std::string& text) {
    return {text, node(text).outcome};
}

const std::vector<Move>& GameGraph::moves(const std::string& text) {
    Node& from = node(text);
    learn_moves(from);
    return from.moves;
}

// Finds cycles in a game too large to search, by marking the positions of consecutive moves.
void GameGraph::check_for_cycle(Node& from, Node& to) {
    if (line_end_ != &from) {
        from.line = ++lines_;
        line_length_ = 0;
    }
    line_end_ = nullptr;
    if (to.line == lines_) {
        refuse_cycle(to);
    }
    if (++line_length_ > longest_game) {
        program_.fail(fmt::format("lets a game go on for more than {} moves", with_commas(longest_game)));
    }
    to.line = lines_;
    line_end_ = &to;
}

Position GameGraph::apply(const Position& position, Move move) {
    Node& from = node(position.text);
    learn_moves(from);
    const std::size_t place = std::ranges::find(from.moves, move) - from.moves.begin();
    if (place == from.moves.size()) {
        program_.fail(
            fmt::format("no longer has the move {} in {}", excerpt(word_of(move)), excerpt(position.text)));
    }
    if (from.next[place] == nullptr) {
        learn_next(from, place, place + 1);
    }
    Node& to = *from.next[place];
    check_for_cycle(from, to);
    return {*to.text, to.outcome, from.again[place] ? position.mover : other(position.mover)};
}

std::int64_t GameGraph::size(const std::string& text) {
    Node& here = node(text);
    if (!here.size) {
        const std::string request = "size " + text;
        const std::string answer = program_.ask({request}).front();
        if (is_error(answer)) {
            learn_moves(here);
            here.size = std::ssize(here.moves);
        } else if (here.size = parse_integer(answer); !here.size) {
            refuse(request, answer, "a size is a whole number");
        }
    }
    return *here.size;
}

std::string GameGraph::picture(const std::string& text) {
    const std::string answer = program_.ask({"draw " + text}).front();
    return printable(is_error(answer) ? text : replace_all(answer, "\\n", "\n")) + "\n";
}

Score GameGraph::score(const std::string& text) {
    Node& here = node(text);
    if (!here.score) {
        const std::string request = "score " + text;
        const std::string answer = program_.ask({request}).front();
        const auto points = mapped(split_words(answer), parse_halves);
        if (points.size() != 2 || !points[0] || !points[1]) {
            refuse(request, answer,
                   "a score is two numbers, whole or ending in .5: the points of the side to move, and its "
                   "rival's");
        }
        const Score score{*points[0], *points[1]};
        if (here.outcome && score.margin() != 0 &&
            here.outcome != (score.margin() > 0 ? Value::win : Value::loss)) {
            refuse(request, answer,
                   fmt::format("the outcome there is a {}, and the side with more points must win",
                               name_of(*here.outcome)));
        }
        here.score = score;
    }
    return *here.score;
}

double GameGraph::evaluation(const std::string& text) {
    Node& here = node(text);
    if (!here.evaluation) {
        const std::string request = "evaluate " + text;
        const std::string answer = program_.ask({request}).front();
        if (here.evaluation = parse_number(answer); !here.evaluation) {
            refuse(request, answer, "an evaluation is one number");
        }
    }
    return *here.evaluation;
}

std::vector<std::string> GameGraph::grid(const std::string& text) {
    const std::string request = "grid " + text;
    const std::string answer = program_.ask({request}).front();
    std::vector<std::string> rows = split_words(answer);
    if (rows.empty() || is_error(answer) ||
        std::ranges::any_of(answer, [](char letter) { return letter < ' ' || letter > '~'; }) ||
        std::ranges::count(rows, rows[0].size(), std::ranges::size) != std::ssize(rows)) {
        refuse(
            request, answer,
            "a grid is rows of equal length, with spaces between them and an ASCII character for each cell");
    }
    return rows;
}

std::optional<Move> GameGraph::move_of(std::string_view word) {
    if (word.empty() || word.size() > longest_move || word.find_first_of(" \t\n") != std::string_view::npos ||
        printable(word) != word) {
        return std::nullopt;
    }
    const auto [entry, is_new] = numbers_.emplace(word, std::ssize(words_));
    if (is_new) {
        words_.emplace_back(word);
    }
    return entry->second;
}

// It wins as soon as it can, and otherwise plays on as long as it can; the first of equal moves is taken.
GameGraph::Solution GameGraph::best_of(const Node& from) {
    const auto merit = [](const Solution& one) {
        return std::pair(one.value, one.value == Value::win ? -one.length : one.length);
    };
    Solution best{.value = from.outcome.value_or(Value::loss)};
    for (std::size_t place = 0; place < from.moves.size(); ++place) {
        const Solution& reply = *from.next[place]->solution;
        const Solution option{from.again[place] ? reply.value : opposite(reply.value), from.moves[place],
                              reply.length + 1};
        best = place == 0 || merit(option) > merit(best) ? option : best;
    }
    return best;
}

// Depth first, on a stack of its own, as games can be long. False once more than `room` positions were met.
// With `recount`, those that an earlier search solved are met again.
bool GameGraph::search(Node& root, std::int64_t& room, bool recount) {
    std::vector<std::pair<Node*, std::size_t>> path;
    const auto enter = [&](Node& here) {
        if (here.left == searches_ || (here.solution && !recount)) {
            return;
        }
        if (here.entered == searches_) {
            refuse_cycle(here);
        }
        here.entered = searches_;
        --room;
        learn_moves(here);
        learn_next(here, 0, here.moves.size());
        path.emplace_back(&here, 0);
    };
    for (enter(root); !path.empty() && room >= 0;) {
        auto& [here, tried] = path.back();
        if (tried < here->next.size()) {
            enter(*here->next[tried++]);
        } else {
            here->solution = best_of(*here);
            here->left = searches_;
            path.pop_back();
        }
    }
    return room >= 0;
}

GameGraph::Solution GameGraph::solve(const std::string& text) {
    Node& root = node(text);
    if (!root.solution) {
        std::int64_t room = most_remembered;
        ++searches_;
        if (!search(root, room, false)) {
            program_.fail(fmt::format("has too many positions after {} to solve", excerpt(text)));
        }
    }
    return *root.solution;
}

bool GameGraph::has_at_most(const std::vector<std::string>& starts, std::int64_t most) {
    ++searches_;
    return std::ranges::all_of(starts,
                               [&](const std::string& text) { return search(node(text), most, true); });
}

}  // namespace arbiter
