#include "harness/authoring/engine_check.hpp"

#include "common/lists.hpp"
#include "common/random.hpp"
#include "common/serialize.hpp"
#include "common/text.hpp"
#include "harness/console/interrupt.hpp"

namespace arbiter {
namespace {

constexpr int games_tried = 12;
const std::vector<std::string> odd_answers{"nonsense", "-1",    "0",  "99999999999", "1.5",
                                           "nan",      "1 2 3", "[]", "{}",          "null"};

class EngineTrial {
public:
    EngineTrial(GameSpec game, Executor& executor) : game_(std::move(game)), executor_(executor) {}

    // The entrants are by seat. An error is left in `error`.
    std::optional<GameRecord> play(const std::vector<Contestant>& seats, std::uint64_t seed) {
        PlayJob job{.game = game_, .games = {{.start = game_.name, .seed = seed}}, .contest = true};
        job.set_entrants(seats);
        JobResult result;
        // A game that breaks down names the cause only once it gets no further than before.
        while (result.games.empty() && result.error.empty()) {
            job.games[0].earlier = result.breakdown.value_or(Breakdown());
            executor_.submit(0, job);
            std::optional<Finished> finished;
            while (!(finished = executor_.wait(std::chrono::milliseconds(100)))) {
                throw_if_interrupted();
            }
            result = std::move(finished->result);
        }
        error = result.error.substr(0, result.error.find('\n'));
        return result.games.empty() ? std::nullopt : std::optional(result.games[0]);
    }

    std::string error;

private:
    GameSpec game_;
    Executor& executor_;
};

std::vector<Contestant> scripts_of(const GameRecord& game) {
    std::vector<Script> scripts(game.seats.size());
    for (std::int64_t step = 0; const std::string& move : split(game.steps.moves, move_separator)) {
        scripts[number_of(game.steps.seat_of(step++))].answers.push_back(move);
    }
    return {scripts.begin(), scripts.end()};
}

std::string course_of(const GameRecord& game) {
    return game.steps.seats + game.steps.moves + join(game.engine->frames, "\n") +
           to_json_text(mapped(game.seats, &SeatRecord::score));
}

std::optional<std::string> check_repeats(EngineTrial& trial, const GameRecord& game) {
    const std::optional<GameRecord> again = trial.play(scripts_of(game), game.seed);
    if (again && course_of(*again) == course_of(game)) {
        return std::nullopt;
    }
    return "The same seed and the same answers gave two different games, so students would not meet the same "
           "luck. Draw "
           "all chance from game.seed, and keep nothing from one game to the next.";
}

std::optional<std::string> check_seed_is_secret(EngineTrial& /*trial*/, const GameRecord& game) {
    if (join(game.engine->frames, "\n").find(std::to_string(game.seed)) == std::string::npos) {
        return std::nullopt;
    }
    return "A frame shows the seed, and students see frames.";
}

// Each seat in turn gives the answer in place of its first or its middle one.
void for_each_departure(const GameRecord& game, const std::string& answer,
                        const std::function<void(std::size_t seat, const std::vector<Contestant>&)>& visit) {
    for (std::size_t seat = 0; seat < game.seats.size(); ++seat) {
        for (const bool is_first : {true, false}) {
            std::vector<Contestant> scripts = scripts_of(game);
            std::vector<std::string>& own = std::get<Script>(scripts[seat]).answers;
            if (!own.empty()) {
                own.resize(is_first ? 0 : own.size() / 2);
                own.push_back(answer);
                visit(seat, scripts);
            }
        }
    }
}

std::optional<std::string> check_odd_answers(EngineTrial& trial, const GameRecord& game) {
    std::optional<std::string> found;
    for (const std::string& answer : odd_answers) {
        for_each_departure(game, answer, [&](std::size_t seat, const std::vector<Contestant>& scripts) {
            if (!found && !trial.play(scripts, game.seed)) {
                found = fmt::format(
                    "When seat {} answered {}, {}. Such a student would get no score; give `legal`, or call "
                    "game.reject.",
                    seat, excerpt(answer), trial.error);
            }
        });
    }
    return found;
}

std::optional<std::string> check_faults(EngineTrial& trial, const GameRecord& game) {
    std::optional<std::string> found;
    for_each_departure(game, "resign", [&](std::size_t seat, const std::vector<Contestant>& scripts) {
        const std::optional<GameRecord> cut = found ? game : trial.play(scripts, game.seed);
        if (!cut) {
            found = fmt::format("When seat {} resigned, {}.", seat, trial.error);
        } else if (cut->seats[seat].score > game.seats[seat].score && game.seats[seat].score) {
            found =
                fmt::format("Seat {} scored {} by resigning, and {} by playing on. A fault must never pay.",
                            seat, *cut->seats[seat].score, *game.seats[seat].score);
        }
    });
    return found;
}

}  // namespace

bool lists_legal_moves(const Task& task, Executor& executor) {
    EngineTrial trial(spec_of(task, task.suites.front()), executor);
    return trial.play(std::vector<Contestant>(task.engine()->seats, "random"), 0).has_value();
}

std::vector<std::string> check_engine(const Task& task, const Suite& suite,
                                      const std::vector<GameRecord>& lines, Executor& executor) {
    const GameSpec spec = spec_of(task, suite);
    EngineTrial trial(spec, executor);
    std::vector<std::string> breaks;
    std::vector<GameRecord> games;
    while (std::ssize(games) < games_tried) {
        auto game = trial.play(std::vector<Contestant>(spec.seats(), "random"), Random(games.size()).next());
        if (!game) {
            break;
        }
        games.push_back(std::move(*game));
    }
    if (!trial.error.empty() && !mentions(trial.error, "only where the engine gives the legal moves")) {
        breaks.push_back("With random moves, " + trial.error + ".");
    }
    std::ranges::copy(lines, std::back_inserter(games));
    for (const auto& find : {check_repeats, check_seed_is_secret, check_faults, check_odd_answers}) {
        for (const GameRecord& game : std::span(games).first(
                 std::min<std::size_t>(games.size(), find == check_odd_answers ? 1 : SIZE_MAX))) {
            if (const std::optional<std::string> broken = find(trial, game)) {
                breaks.push_back(*broken);
                break;
            }
        }
    }
    return breaks;
}

}  // namespace arbiter
