#include "referee/proof/answers.hpp"

namespace arbiter {
namespace {

constexpr int tries_at_a_line = 4;
// A mistake is a habit if it comes back in 4 of 16 tries.
constexpr int repeats_of_a_habit = 4;
constexpr int tries_for_a_habit = 16;

}  // namespace

Line Answers::question_for(const Place& place) const {
    // The program is told its true seat, so the game of one that moves second must begin with a move of the
    // opponent's. In an extra turn that is not the last move, and the whole line is played.
    const bool is_second = place.line.order.seat == Seat::second;
    Line shortcut{place.line.order};
    shortcut.order.start = is_second ? place.before.text : place.position.text;
    if (is_second) {
        shortcut.moves = {place.line.moves.back()};
    }
    return from_the_start_ || (is_second && place.before.mover == Seat::second) ? place.line : shortcut;
}

Answer Answers::ask(const Line& question, bool fresh) {
    const std::string path = moves_text(game_, question.moves);
    std::optional<std::string> departure;  // how a new process left the line
    for (int tries = 0; tries < tries_at_a_line; ++tries) {
        GameRecord record = lines_.ask(question, fresh || distrusts_shared_ || tries > 0);
        const Usage usage = record.player().usage;
        timeouts_ += is_timeout(record.player().verdict) ? 1 : 0;
        // The line may come from answers that memory shaped. Only two new processes that differ show chance.
        const bool is_timely = !is_timeout(record.player().verdict);  // time may run out at any move
        varies_ = varies_ || (departure && is_timely && record.steps.moves != *departure);
        if (begins_with(record.steps.moves, path)) {
            if (is_cut_short(record.player().verdict)) {
                return {.fault = std::make_unique<Conduct>(std::move(record.player())),
                        .usage = usage,
                        .question = question};
            }
            const auto move = game_.parse_move(record.steps.moves.substr(path.empty() ? 0 : path.size() + 1));
            return {.move = move, .usage = usage, .question = question, .shared = record.shared};
        }
        if (record.shared) {
            continue;
        }
        departure = record.steps.moves;
        if (is_cut_short(record.player().verdict)) {
            slips_.try_emplace(record.number, std::move(record));
            break;
        }
        if (blame_mistake(game_, record, terms_.strict)) {
            slips_.try_emplace(record.number, std::move(record));
        }
    }
    return {};
}

const Answer& Answers::at(const Place& place, const std::function<bool(const Answer&)>& fails) {
    auto found = answers_.find(place.position.text);
    if (found == answers_.end()) {
        if (std::ssize(answers_) >= terms_.max_positions) {
            throw Exhausted(/*of_budget=*/false);
        }
        found = answers_.emplace(place.position.text, ask(question_for(place), false)).first;
        unreached_ += found->second.move || found->second.fault ? 0 : 1;
    }
    Answer& answer = found->second;
    // Asking again would cost a time-out each time.
    if (varies_ && !answer.is_habit && fails(answer) &&
        !(answer.fault && is_timeout(answer.fault->verdict))) {
        test_habit(place, answer, fails);
    }
    return answer;
}

void Answers::distrust_shared() {
    distrusts_shared_ = true;
    std::erase_if(answers_,
                  [](const auto& answer) { return answer.second.shared && !answer.second.is_blamed; });
}

void Answers::test_habit(const Place& place, Answer& answer,
                         const std::function<bool(const Answer&)>& fails) {
    Answer sound;
    int repeats = 0;
    for (int tries = 0; tries < tries_for_a_habit && repeats < repeats_of_a_habit; ++tries) {
        if (Answer again = ask(answer.question, true); fails(again)) {
            ++repeats;
        } else if (again.move) {
            sound = std::move(again);
        }
    }
    answer.is_habit = repeats == repeats_of_a_habit || !sound.move;
    if (!answer.is_habit) {
        if (!answer.is_blamed && !answer.shared) {
            Line line = place.line;
            if (answer.move) {
                line.moves.push_back(*answer.move);
            }
            GameRecord slip = record_of(line, answer);
            slip.warnings.push_back({{Code::failure_not_repeated}});
            slips_.try_emplace(line.order.number, std::move(slip));
        }
        answer = std::move(sound);
    }
}

std::optional<std::size_t> Answers::first_disagreement(const std::vector<Turn>& turns, Seat seat) const {
    for (std::size_t made = 0; made < turns.size(); ++made) {
        const auto& [position, move] = turns[made];
        const auto found = position.mover == seat ? answers_.find(position.text) : answers_.end();
        if (found != answers_.end() &&
            (found->second.move ? found->second.move != move : !!found->second.fault)) {
            return made;
        }
    }
    return std::nullopt;
}

void Answers::learn_from(const GameRecord& lost) {
    const std::optional<Mistake>& mistake = lost.player().mistake;
    const auto found = mistake ? answers_.find(mistake->position) : answers_.end();
    if (found != answers_.end() && found->second.move && !found->second.is_habit) {
        found->second.move = game_.parse_move(mistake->played);
        found->second.is_blamed = true;
    }
}

GameRecord Answers::record_of(const Line& line, const Answer& answer) const {
    GameRecord record = blank_record(line.order);
    for (const auto& [position, move] : turns_of(game_, record.start, moves_text(game_, line.moves))) {
        record.steps.add(position.mover, game_.format_move(move));
    }
    record.player().usage = answer.usage;
    if (answer.fault) {
        record.player() = *answer.fault;
        record.player().move_number = std::ssize(line.moves) + 1;
    } else {
        blame_mistake(game_, record, terms_.strict);
    }
    return record;
}

}  // namespace arbiter
