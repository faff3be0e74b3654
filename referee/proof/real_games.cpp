#include "referee/proof/real_games.hpp"

#include <algorithm>

#include "common/lists.hpp"

namespace arbiter {
namespace {

constexpr double few_lines = 100'000;
// Of a proof with more lines than that, the smallest starts are still played out, up to this many.
constexpr double lines_of_small_starts = 500;
constexpr std::size_t sampled_games = 200;
constexpr std::size_t sampled_moves = 30'000;
// A program that gives the same answer this often, in new processes, is taken not to play by chance.
constexpr int same_answers = 6;

Line line_of(const GameOrder& order, std::span<const Turn> turns) {
    return {order, mapped(turns, &Turn::move)};
}

// The line after this game's, depth first: its last reply that has a next one is replaced by that.
std::optional<Line> next_line(const Game& game, const GameOrder& order, std::span<const Turn> turns) {
    for (; !turns.empty(); turns = turns.first(turns.size() - 1)) {
        if (turns.back().position.mover == order.seat) {
            continue;
        }
        const std::vector<Move> replies = game.legal_moves(turns.back().position);
        if (const auto next = std::ranges::find(replies, turns.back().move) + 1; next != replies.end()) {
            Line line = line_of(order, turns);
            line.moves.back() = *next;
            return line;
        }
    }
    return std::nullopt;
}

double lines_of(const std::vector<Start*>& starts) {
    double lines = 0;
    for (const Start* start : starts) {
        lines += start->subtree->lines;
    }
    return lines;
}

}  // namespace

GameRecord RealGames::play(Start& start, const Line& line, const LinePlayer::Options& options) {
    const bool is_compared = !answers_.varies() && !depends_on_history_;
    GameRecord record = lines_.play(line, options);
    ++count_;
    if (is_failure(record.player().verdict)) {
        start.game = record;
    }
    turns_ = turns_of(game_, record.start, record.steps.moves);
    if (const auto turn = is_compared ? answers_.first_disagreement(turns_, record.seat) : std::nullopt) {
        explain(record, *turn);
    }
    return record;
}

void RealGames::note_variation() {
    answers_.note_variation();
    throw Reconsider();
}

// The cause is chance, the answer's shared process, or the moves that came before.
void RealGames::explain(const GameRecord& record, std::size_t turn) {
    const GameOrder order{record.number, record.start, record.seat, record.seed};
    const Line line = line_of(order, std::span(turns_).first(turn));
    const Answer& first = answers_.known(turns_[turn].position.text);
    // A question that is out of order may take too long, which says nothing about the program's moves.
    if (!first.fault || !is_timeout(first.fault->verdict)) {
        const std::string path = moves_text(game_, line_of(order, std::span(turns_).first(turn + 1)).moves);
        const Answer second = answers_.ask(first.question, true);
        for (int tries = 1; tries < same_answers; ++tries) {
            const GameRecord again = lines_.ask(line, true);
            if (answers_.varies() || (again.steps.moves != path && !is_timeout(again.player().verdict)) ||
                !answers_.ask(first.question, true).is_like(second)) {
                note_variation();
            }
        }
        if (!second.is_like(first) && !first.shared) {
            note_variation();
        }
        if (!second.is_like(first) && !answers_.distrusts_shared()) {
            answers_.distrust_shared();
            throw Reconsider();
        }
    }
    if (!answers_.from_the_start()) {
        throw Reconsider(/*by_whole_lines=*/true);
    }
    depends_on_history_ = true;
}

void RealGames::play_every_line(const std::vector<Start*>& starts, Duration allowance) {
    const double expected = lines_of(starts);
    const Duration began = lines_.time();
    const std::int64_t before = count_;
    // The first games may fill the program's tables, so its speed is judged only after a while.
    const auto is_too_slow = [&] {
        const Duration spent = lines_.time() - began;
        const auto played = static_cast<double>(count_ - before);
        return played > 2 * few_lines ||
               (spent > allowance / 4 && spent * std::max(expected / played, 1.0) > allowance);
    };
    for (Start* start : starts) {
        std::optional<Line> line = Line{*start->order};
        while (line && !start->has_failed()) {
            if (is_too_slow()) {
                return;
            }
            const GameRecord record = play(*start, *line, {.replies = LinePlayer::Replies::first_legal});
            if (!start->has_failed() && !begins_with(record.steps.moves, moves_text(game_, line->moves))) {
                note_variation();
            }
            line = next_line(game_, *start->order, turns_);
        }
        start->is_played_out = !start->has_failed();
    }
}

// A program that varies plays equally often from every start, however long that takes, to keep its score
// steady.
void RealGames::play_sample(std::vector<Start*> starts, Duration allowance) {
    std::erase_if(starts, [](const Start* start) { return !start->is_open() || start->is_played_out; });
    Random(job_.play.games.front().seed).shuffle(starts);
    const Duration until = lines_.time() + allowance;
    std::size_t games = 0;
    std::size_t moves = 0;
    const auto is_enough = [&] {
        return games >= sampled_games || moves > sampled_moves || lines_.time() > until;
    };
    for (bool is_first_round = true; !starts.empty() && !is_enough(); is_first_round = false) {
        for (Start* start : starts) {
            if (!answers_.varies() && is_enough()) {
                return;
            }
            const GameRecord record =
                play(*start, {*start->order},
                     {.replies = LinePlayer::Replies::random, .decides_start = is_first_round});
            ++games;
            moves += turns_.size();
            if (answers_.varies()) {
                answers_.learn_from(record);
            }
            if (is_timeout(record.player().verdict)) {
                return;  // the costliest lines will show which starts take too long
            }
        }
        std::erase_if(starts, [](const Start* start) { return start->has_failed(); });
    }
}

void RealGames::check(std::vector<Start>& starts) {
    std::vector<Start*> open;
    for (Start& start : starts) {
        if (start.is_open()) {
            open.push_back(&start);
        }
    }
    const Duration allowance = std::min(job_.terms.line_budget, (job_.budget - lines_.budget_used()) / 2);
    std::vector<Start*> smallest = answers_.varies() ? std::vector<Start*>() : open;
    std::ranges::stable_sort(smallest, {}, [](const Start* start) { return start->subtree->lines; });
    const bool are_few = lines_of(smallest) <= few_lines;
    if (!are_few) {
        double lines = 0;
        std::erase_if(smallest, [&](const Start* start) {
            return (lines += start->subtree->lines) > lines_of_small_starts;
        });
    }
    play_every_line(smallest, allowance);
    play_sample(open, allowance / 4);
}

void RealGames::compare_other_games() {
    for (const RecordedLine& other : job_.other_games) {
        depends_on_history_ =
            depends_on_history_ ||
            answers_.first_disagreement(turns_of(game_, other.start, other.moves), other.seat);
    }
}

}  // namespace arbiter
