#include "harness/assignment/task.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/random.hpp"
#include "games/registry.hpp"

namespace arbiter {

const Tournament* Task::tournament() const {
    const auto* game = as<GameTask>();
    return game != nullptr && game->tournament ? &*game->tournament : nullptr;
}

const EngineSpec* Task::engine() const {
    const auto* played = as<GameTask>();
    return played != nullptr && played->game.engine ? &*played->game.engine : nullptr;
}

std::string Task::subject() const {
    struct Name {
        std::string operator()(const GameTask& task) const { return task.game.name; }
        std::string operator()(const PuzzleTask& task) const { return task.puzzle; }
        std::string operator()(const JudgeTask& /*task*/) const { return "judged"; }
        std::string operator()(const ManualTask& /*task*/) const { return "manual"; }
        std::string operator()(const TestsTask& /*task*/) const { return "tests"; }
    };
    return std::visit(Name(), kind);
}

std::string Task::unit() const {
    if (as<TestsTask>() != nullptr) {
        return "run";
    }
    return as<GameTask>() != nullptr || !has_program() ? "game" : "test";
}

void complete_engine(GameSpec& spec) {
    if (const auto engine = spec.program || (spec.engine && spec.engine->program)
                                ? nullptr
                                : find_engine(spec.name, spec.rules)) {
        spec.engine = {.seats = engine->traits().seats, .fault_score = engine->traits().least_score};
    }
}

GameSpec spec_of(const Task& task, const Suite& suite) {
    GameSpec spec = std::get<GameTask>(task.kind).game;
    if (suite.rules) {
        spec.rules = suite.rules->all;
        if (spec.program) {
            spec.program->solved = suite.rules->solved;
            spec.program->requests = suite.rules->requests;
        }
        complete_engine(spec);
    }
    return spec;
}

Task task_under(const Task& task, const Suite& suite) {
    Task under = task;
    under.suites.clear();
    std::get<GameTask>(under.kind).game = spec_of(task, suite);
    return under;
}

bool have_same_rules(const Suite& one, const Suite& another) {
    return one.rules && another.rules ? one.rules->all == another.rules->all : !one.rules && !another.rules;
}

bool has_suites(const std::vector<Task>& tasks) {
    return std::ranges::any_of(tasks, [](const Task& task) { return !task.suites.empty(); });
}

std::string suite_label(const Task& task, const Suite& suite) {
    return task.name + "/" + suite.name;
}

bool has_less_time(const Limits& one, const Limits& another) {
    return std::ranges::any_of(
        std::array{&Limits::time, &Limits::move_time, &Limits::idle, &Limits::setup}, [&](auto limit) {
            return (one.*limit).value_or(Duration::max()) < (another.*limit).value_or(Duration::max());
        });
}

std::int64_t game_count(const Suite& suite) {
    return suite.most_games > 0 ? suite.most_games
                                : std::ssize(suite.starts) * std::ssize(suite.seats) * suite.repeat;
}

GameOrder game_order(const Suite& suite, std::int64_t number, std::uint64_t run_seed) {
    const std::int64_t cycle = std::ssize(suite.starts) * std::ssize(suite.seats);
    const std::int64_t repeat = suite.most_games > 0 ? (number - 1) / cycle : (number - 1) % suite.repeat;
    const std::int64_t pairing = suite.most_games > 0 ? (number - 1) % cycle : (number - 1) / suite.repeat;
    const Seat seat = suite.seats[pairing % std::ssize(suite.seats)];
    const std::string& start = suite.starts.at(pairing / std::ssize(suite.seats));
    return {.number = number,
            .start = start,
            .seat = seat,
            .seed = derive_seed(suite.seed.value_or(run_seed),
                                fmt::format("{}/{}/{}", start, name_of(seat), repeat)),
            .lead_in = lead_in_of(suite.lead_ins, start)};
}

}  // namespace arbiter
