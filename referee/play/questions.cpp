#include "referee/play/questions.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "games/fixed_depth.hpp"
#include "referee/play/review.hpp"
#include "referee/play/visits.hpp"

namespace arbiter {
namespace {

struct SearchAnswer {
    Move move = 0;
    std::optional<double> value;

    double worth_among(const std::vector<MoveWorth>& moves) const {
        return std::ranges::find(moves, move, &MoveWorth::move)->worth;
    }

    // Whether a search that found these worths could have given the move and, times `sign`, the value.
    bool fits(const std::vector<MoveWorth>& moves, int sign = 1) const {
        const double best = best_worth(moves);
        return worth_among(moves) == best && value.value_or(sign * best) == sign * best;
    }
};

std::optional<Reason> find_error(const Game& game, const Question& question, const SearchAnswer& answer,
                                 const std::vector<MoveWorth>& moves, const TreeSize& tree,
                                 const Visits& visits) {
    const auto spelt = [](double number) { return format_decimal(number, 6); };
    const MoveWorth best = std::ranges::max(moves, {}, &MoveWorth::worth);
    Parameters parameters{{"depth", question.depth}, {"best", spelt(best.worth)}};
    if (answer.worth_among(moves) != best.worth) {
        parameters.insert({{"did", game.describe_move(answer.move).did},
                           {"worth", spelt(answer.worth_among(moves))},
                           {"better", game.describe_move(best.move).doing}});
        return Reason{Code::not_the_best_move, parameters};
    }
    if (!answer.fits(moves)) {
        parameters["value"] = spelt(*answer.value);
        return Reason{Code::wrong_value, parameters};
    }
    if (!question.nodes) {
        return std::nullopt;
    }
    const std::int64_t limit = most_nodes(tree, *question.nodes);
    if (visits.nodes() == 0) {
        return Reason{Code::asked_no_leaf};
    }
    if (visits.nodes() > limit) {
        return Reason{Code::too_many_nodes,
                      {{"nodes", visits.nodes()}, {"limit", limit}, {"tree", tree.nodes}}};
    }
    if (!visits.proves_best(answer.move)) {
        return Reason{Code::unasked_leaves, {{"depth", question.depth}}};
    }
    return std::nullopt;
}

void judge_search(const Game& game, const Question& question, const SearchAnswer& answer,
                  const Visits& visits, GameRecord& record) {
    const Position position = game.parse_position(record.start);
    const int depth = question.depth;
    // A program that asks for no leaf can only have gone by the score.
    const auto search = [&](int levels, Leaves leaves = Leaves::asker) {
        return search_each_move(game, position, levels, leaves,
                                visits.nodes() > 0 ? visits.worth() : nullptr);
    };
    const std::vector<MoveWorth> moves = search(depth);
    const TreeSize tree = question.nodes ? tree_size(game, position, depth).value() : TreeSize();
    if (const auto error = find_error(game, question, answer, moves, tree, visits)) {
        record.player().set_fault(Fault{Verdict::wrong_answer, *error});
    }
    // A bug must explain the right answers too.
    const bool fits_rivals = answer.fits(search(depth, Leaves::rival));
    const std::string marks = marks_in(position);
    for (const auto& [bug, explains] :
         {std::pair(Code::does_not_prune,
                    answer.fits(moves) && question.nodes && visits.nodes() >= tree.leaves),
          {Code::value_for_rival, answer.value && answer.fits(moves, -1)},
          {Code::too_shallow, depth > 1 && answer.fits(search(depth - 1))},
          {Code::too_deep, answer.fits(search(depth + 1))},
          {Code::scores_for_rival, fits_rivals},
          {Code::scores_for_x, marks == "OX" ? fits_rivals : marks == "XO" && answer.fits(moves)},
          {Code::scores_for_leafs_mover, answer.fits(search(depth, Leaves::side_to_move))}}) {
        if (explains) {
            record.explanations.push_back(bug);
        }
    }
}

// The move, which in some games is several words, and up to two numbers after it.
Reading read_search(const Game& game, const Position& position, std::string_view answer,
                    SearchAnswer& found) {
    const std::vector<std::string> words = split_words(answer);
    const auto figures =
        words.begin() +
        std::min(std::ssize(words), std::ssize(split_words(game.format_move(game.legal_moves(position)[0]))));
    const std::string move = join({words.begin(), figures}, " ");
    if (answer != "resign" && (words.end() - figures > 2 || !game.parse_move(move) ||
                               !std::all_of(figures, words.end(), [](const auto& word) {
                                   return parse_number(word).has_value();
                               }))) {
        return {.fault =
                    Fault{Verdict::bad_output, {Code::not_a_search_answer, {{"output", excerpt(answer)}}}}};
    }
    found.value = figures == words.end() ? std::nullopt : parse_number(*figures);
    return read_move(game, position, move, found.move);
}

// Where its nodes count, a search may first ask for the worth of leaves.
Asking asking_for(const Question& question, Visits& visits, SearchAnswer& found) {
    const auto read = [&](const Game& game, const Position& position, std::string_view answer,
                          Move& move) -> Reading {
        if (question.nodes && (std::string(answer) + " ").starts_with("worth ")) {
            const std::optional<int> worth = visits.worth_after(answer.substr(answer.find('h') + 1));
            return worth
                       ? Reading{.reply = std::to_string(*worth)}
                       : Reading{.fault = Fault{Verdict::bad_output,
                                                {Code::not_a_line,
                                                 {{"output", excerpt(answer)}, {"depth", question.depth}}}}};
        }
        Reading reading = read_search(game, position, answer, found);
        move = found.move;
        return reading;
    };
    return {"search " + std::to_string(question.depth), question.nodes ? "leaves hidden" : "", read};
}

}  // namespace

Try ask_question(const Matchup& matchup, const GameOrder& order, const Question& question) {
    const Game& game = matchup.game;
    Visits visits(game, game.parse_position(order.start), question.depth, question.seed);
    SearchAnswer found;
    Try attempt =
        play_game(matchup, order, 1, question.depth > 0 ? asking_for(question, visits, found) : Asking());
    GameRecord& record = attempt.record;
    record.is_question = true;
    for (SeatRecord& seat : record.seats) {
        seat.score.reset();
    }
    if (record.player().verdict != Verdict::pass) {
        return attempt;
    }
    record.set_result(Value::draw);
    if (question.depth > 0) {
        judge_search(game, question, found, visits, record);
    } else if (game.value(game.parse_position(order.start)) == Value::loss) {
        record.player().verdict = Verdict::excused;
    } else {
        blame_mistake(game, record, false);
    }
    return attempt;
}

}  // namespace arbiter
