#include "harness/grading/scenes.hpp"

#include "common/lists.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"

namespace arbiter {
namespace {

Scenes played_again(const GameRecord& record, const std::vector<std::string>& by_seat, std::size_t most) {
    const std::unique_ptr<Engine> engine = find_engine(record.engine->game, *record.engine->rules);
    const std::unique_ptr<Episode> episode = engine->begin(record.seed);
    Scenes all{engine->traits(), {{episode->frame()}}};
    const std::int64_t count = record.steps.size();
    const auto stride = static_cast<std::int64_t>(1 + count / most);
    const std::int64_t mistake = record.player().move_number;
    for (std::int64_t number = 1; const std::string& move : split(record.steps.moves, move_separator)) {
        const std::optional<Seat> mover = episode->mover();
        if (!mover || episode->read(move).move != move) {
            throw InputError("a recorded move is not legal in this release");
        }
        episode->play(move);
        if (number % stride == 0 || count - number < 20 || std::abs(number - mistake) <= 1) {
            all.scenes.push_back(
                {episode->frame(),
                 fmt::format("{} {}.", by_seat[number_of(*mover)], episode->describe_last_move()), number});
        }
        ++number;
    }
    return all;
}

Scenes as_shown(const GameRecord& record, const std::vector<std::string>& by_seat, std::size_t most) {
    constexpr std::int64_t most_named = 6;
    const EngineLog& log = *record.engine;
    const std::vector<std::string> moves = split(record.steps.moves, move_separator);
    Scenes all{.scenes = {{}}};
    const auto add = [&](std::vector<std::string> frame, std::int64_t number) {
        const std::int64_t from = std::max(all.scenes.back().move_number, number - most_named);
        std::vector<std::string> said;
        for (std::int64_t step = from; step < number; ++step) {
            said.push_back(fmt::format("{} answered {}.", by_seat[number_of(record.steps.seat_of(step))],
                                       excerpt(moves[step])));
        }
        all.scenes.push_back({std::move(frame), join(said, " "), number});
    };
    for (std::size_t place = 0; place < log.frames.size(); ++place) {
        if (place == 0 && log.frame_steps[0] == 0) {
            all.scenes[0].frame = split(log.frames[0], '\n');
        } else if (place % (1 + log.frames.size() / most) == 0 || place + 1 == log.frames.size()) {
            add(split(log.frames[place], '\n'), log.frame_steps[place]);
        }
    }
    const auto stride = static_cast<std::int64_t>(1 + moves.size() / most);
    while (all.scenes.back().move_number < std::ssize(moves)) {
        add(all.scenes.back().frame, std::min(all.scenes.back().move_number + stride, std::ssize(moves)));
    }
    return all;
}

}  // namespace

std::vector<std::string> names_by_seat(const GameRecord& record, const std::vector<std::string>& names) {
    const bool are_too_few = names.size() < record.seats.size();
    return mapped(all_seats(static_cast<int>(record.seats.size())), [&](Seat seat) {
        const std::size_t entrant = std::min<std::size_t>(record.at(seat).entrant, names.size() - 1);
        return are_too_few && entrant + 1 == names.size()
                   ? fmt::format("{} ({})", names.back(), name_of(seat))
                   : names[entrant];
    });
}

Scenes scenes_of(const GameRecord& record, const std::vector<std::string>& by_seat, std::size_t most) {
    return record.engine.value().rules ? played_again(record, by_seat, most)
                                       : as_shown(record, by_seat, most);
}

std::string describe_ending(const GameRecord& record, const std::vector<std::string>& by_seat) {
    std::vector<std::string> winners;
    std::vector<std::string> scores;
    bool are_just_results = true;
    for (std::size_t seat = 0; seat < by_seat.size(); ++seat) {
        const SeatRecord& own = record.seats[seat];
        if (own.result == Value::win) {
            winners.push_back(by_seat[seat]);
        }
        if (own.score) {
            scores.push_back((by_seat.size() > 1 ? by_seat[seat] + " " : "") + format_decimal(*own.score, 2));
            are_just_results = are_just_results && *own.score == (own.result == Value::win ? 1 : 0);
        }
    }
    const std::string result = !winners.empty()     ? join(winners, " and ") + " won."
                               : by_seat.size() > 1 ? "Nobody won."
                               : are_just_results   ? by_seat[0] + " lost."
                                                    : "The game is over.";
    return are_just_results
               ? result
               : fmt::format("{} Score{}: {}.", result, scores.size() > 1 ? "s" : "", join(scores, ", "));
}

}  // namespace arbiter
