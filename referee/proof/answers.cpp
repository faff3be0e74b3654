#include "referee/proof/answers.hpp"

#include "common/lists.hpp"
#include "common/text.hpp"
#include "referee/play/series.hpp"

namespace arbiter {
namespace {

constexpr std::size_t sample_size = 200;
constexpr int tries_at_a_line = 4;

}  // namespace

Answers::Answers(const Game& game, const ProofJob& job, LinePlayer& lines, bool from_the_start)
    : game_(game),
      terms_(job.terms),
      lines_(lines),
      from_the_start_(from_the_start),
      random_(job.play.games.empty() ? 0 : job.play.games.front().seed) {}

Answer Answers::ask(const Line& line) {
    const std::string path = moves_text(game_, line.moves);
    const std::string path_and_more = path.empty() ? path : path + move_separator;
    for (int tries = 0; tries < tries_at_a_line; ++tries) {
        GameRecord record = lines_.play_into(line);
        const Usage usage = record.player.usage;
        timeouts_ += is_timeout(record.player.verdict) ? 1 : 0;
        const bool answered = record.moves.size() > path.size() && record.moves.starts_with(path_and_more);
        if (is_fault(record.player.verdict) && (answered || record.moves == path)) {
            return {.fault = std::make_unique<Conduct>(std::move(record.player)), .usage = usage};
        }
        if (answered) {
            return {.move = game_.parse_move(record.moves.substr(path_and_more.size())), .usage = usage};
        }
        // It left a line that it had played before, or faulted where it had not.
        varies_ = true;
        if (is_fault(record.player.verdict) || blame_mistake(game_, record, terms_.strict)) {
            failed_games_.try_emplace(record.number, std::move(record));
            break;
        }
    }
    return {};
}

const Answer& Answers::at(const Position& position, const Position& before, const Line& line) {
    if (const auto found = answers_.find(position.text); found != answers_.end()) {
        return found->second;
    }
    if (const bool has_room = std::ssize(answers_) < terms_.max_positions;
        !has_room || lines_.cpu() > terms_.budget) {
        throw Exhausted(/*of_budget=*/has_room);
    }
    // The program is told its true seat, so the game of one that moves second must begin with a move of the
    // opponent's. In an extra turn that is not the last move, and the whole line is played.
    const bool is_second = line.order.seat == Seat::second;
    Line shortcut{line.order};
    shortcut.order.start = is_second ? before.text : position.text;
    if (is_second) {
        shortcut.moves = {line.moves.back()};
    }
    const Line& asked = from_the_start_ || (is_second && before.mover == Seat::second) ? line : shortcut;
    const Answer& answer = answers_.emplace(position.text, ask(asked)).first->second;
    if (answer.move) {
        keep_for_sample(position, asked);
    } else if (!answer.fault) {
        ++unreached_;
    }
    return answer;
}

// Reservoir sampling: every position has the same chance, though their number is not known in advance.
void Answers::keep_for_sample(const Position& position, const Line& line) {
    if (sample_.size() < sample_size) {
        sample_.push_back({position, line});
    } else if (const auto place = random_.below(answers_.size()); place < sample_size) {
        sample_[place] = {position, line};
    }
}

bool Answers::ask_again() {
    lines_.use_new_process();
    random_.shuffle(sample_);
    const Duration enough = lines_.cpu() + terms_.budget / 10;
    bool worse = false;
    for (const auto& [position, line] : sample_) {
        Answer& first = answers_.at(position.text);
        Answer second = ask(line);
        // Out of order, a solver that builds on its earlier work may be slow. Real games judge that.
        if (second.fault && is_timeout(second.fault->verdict)) {
            break;
        }
        varies_ = varies_ || second.move != first.move;
        if (second.fault || (second.move && value_of_move(game_, position, *second.move) <
                                                value_of_move(game_, position, *first.move))) {
            first = std::move(second);
            worse = true;
        }
        if (lines_.cpu() > enough) {
            break;
        }
    }
    return worse;
}

void Answers::compare(const GameRecord& record) {
    Position position = game_.parse_position(record.start);
    for (const std::string& text : split(record.moves, move_separator)) {
        const Move move = game_.parse_move(text).value();
        if (const auto found = position.mover == record.seat ? answers_.find(position.text) : answers_.end();
            found != answers_.end()) {
            varies_ = varies_ || found->second.move != move;
        }
        position = game_.apply(position, move);
    }
}

GameRecord LinePlayer::play(const Line& line, std::int64_t most_moves) {
    if (fresh_process_) {
        use_new_process();
    }
    line_ = line.moves;
    const auto follow = [this](Seat /*mover*/, const Position& /*position*/, Move move) {
        ahead_ = !ahead_.empty() && ahead_.front() == move ? ahead_.subspan(1) : std::span<const Move>();
    };
    GameRecord record = play_with_retries({game_, *program_, *this, follow}, line.order, most_moves);
    record.opponent.reset();
    cpu_ += record.player.usage.cpu;
    return record;
}

GameRecord LinePlayer::play_out(const Line& line, bool strict) {
    GameRecord record = play(line, -1);
    judge_result(game_, record);
    if (strict && record.player.verdict == Verdict::pass) {
        blame_mistake(game_, record, true);
    }
    return record;
}

std::string moves_text(const Game& game, const std::vector<Move>& moves) {
    return join(mapped(moves, [&](Move move) { return game.format_move(move); }), {&move_separator, 1});
}

}  // namespace arbiter
