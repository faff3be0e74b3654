#include "harness/store/keys.hpp"

#include <algorithm>

#include "games/registry.hpp"
#include "harness/assignment/key.hpp"
#include "harness/suites/suite_kind.hpp"

namespace arbiter {
namespace {

void add_limits(Key& key, const std::string& whose, const Limits& limits) {
    key.add(whose + "time", limits.time.value_or(Duration()).count(), 0);
    key.add(whose + "move time", limits.move_time.value_or(Duration()).count(), 0);
    key.add(whose + "idle", limits.idle.value_or(Duration()).count(), 0);
    key.add(whose + "setup", limits.setup.value_or(Duration()).count(), 0);
    key.add(whose + "memory", limits.memory, 256 * mebibyte);
    key.add(whose + "output", limits.output, mebibyte);
    key.add(whose + "scratch", limits.scratch, 64 * mebibyte);
    key.add(whose + "processes", limits.processes, 1);
    key.add(whose + "threads", limits.threads, 64);
}

// Takes a suite or a tournament.
void add_games(Key& key, const auto& games, std::uint64_t seed) {
    key.add("seed", seed).add_each("start", games.starts).add("repeat", games.repeat, 1);
    key.add("max timeouts", games.max_timeouts, 5);
    key.add("budget", games.budget.value_or(Duration()).count(), 0);
    add_limits(key, "", games.limits);
}

// An instructor's program counts by the digest of its source and toolchain, and not by where it lies.
void add_task(Key& key, const GameTask& task) {
    const GameSpec& game = task.game;
    key.add("game", game.name)
        .add("revision", task.revision, 1)
        .add("fresh process", task.fresh_process, false)
        .add("anytime", game.anytime, false);

    const RuleList defaults =
        !game.program && !game.engine && is_built_in(game.name) ? make_game(game.name)->rules() : RuleList();
    for (const auto& [rule, value] : game.rules) {
        if (std::ranges::count(defaults, std::pair(rule, value)) == 0) {
            key.add("rule", rule + "=" + value);
        }
    }
    if (game.program) {
        key.add("rules program", game.program->bundle.digest).add("solved", game.program->solved, false);
        key.add_each("request", game.program->requests);
    }
    if (const auto& engine = game.engine; engine && engine->program) {
        key.add("engine", engine->program->digest).add("seats", engine->seats);
        key.add("fault score", engine->fault_score ? fmt::format("{}", *engine->fault_score) : "");
        add_limits(key, "engine ", engine->limits);
    }
    if (const auto& tell = game.tell) {
        key.add_each("told", std::array{tell->played, tell->legal, tell->clock});
    }
}

void add_task(Key& key, const PuzzleTask& task) {
    key.add("puzzle", task.puzzle).add("revision", task.revision, 1);
}

void add_task(Key& key, const JudgeTask& task) {
    const Judge& judge = task.judge;
    key.add("convention", judge.convention == Convention::kattis ? "kattis" : "testlib");
    key.add("interactor", judge.interactor.digest)
        .add("checker", judge.checker ? judge.checker->digest : "", "");
    key.add_each("argument", judge.arguments).add("show messages", judge.show_messages, false);
    if (judge.pass_score) {
        key.add("pass score", *judge.pass_score);
    }
    key.add("interactive", judge.is_interactive, true);
    key.add("minimises", judge.minimises, false);
    add_limits(key, "judge ", judge.limits);
}

void add_task(Key& /*key*/, const ManualTask& /*task*/) {}

void add_task(Key& key, const TestsTask& task) {
    key.add_each("word", task.command).add("results", task.results);
    for (const auto& [name, bytes] : task.support) {
        key.add("support", name).add("digest", sha256(bytes));
    }
}

// A program is known by its key, and a reference player by its revision.
std::string identity_of(const Lineup& lineup, const Entrant& entrant) {
    if (const auto digest = lineup.rules.digests.find(entrant.id); digest != lineup.rules.digests.end()) {
        return entrant.id + "/" + digest->second;
    }
    const auto revision = lineup.rules.revisions.find(entrant.id);
    const bool is_revised = revision != lineup.rules.revisions.end() && revision->second != 1;
    return entrant.id + "/" + (is_revised ? std::to_string(revision->second) : entrant.key);
}

}  // namespace

std::string suite_key(const Task& task, const Suite& suite, std::uint64_t seed) {
    if (!task.has_program()) {
        return "";
    }
    Key key;
    key.add("suite", suite.kind->type_name);
    std::visit([&](const auto& kind) { add_task(key, kind); },
               suite.rules ? task_under(task, suite).kind : task.kind);
    add_games(key, suite, suite.seed.value_or(seed));
    for (const Seat seat : suite.seats) {
        key.add("seat", name_of(seat));
    }
    key.add("most games", suite.most_games, 0);
    key.add("by score", suite.scoring == Scoring::by_score, false)
        .add("max score", suite.max_score.value_or(0), 0.0);
    suite.kind->add_to_key(key);
    return key.hash();
}

std::string program_key(const Candidate& candidate, std::string_view sandbox) {
    const Program& program = candidate.program;
    // Raise it when the referee's own rules are mended: every program is then played again.
    constexpr int referee_revision = 3;
    return sha256(fmt::format("{} {} {} {} {} {} {}", candidate.key, candidate.interface, sandbox,
                              program.startup.count(), program.time_factor, program.memory_allowance,
                              referee_revision));
}

std::string games_key(const Lineup& lineup) {
    Key key;
    add_task(key, GameTask{lineup.game, lineup.revision, lineup.fresh_process});
    add_games(key, lineup.rules, lineup.seed);
    key.add("stage", lineup.stage, 1).add("spare", lineup.rules.spare, 0);
    key.add("same deals", has_same_deals(lineup), false);
    return fmt::format("tournament/{}{}", lineup.rules.sprt ? "sprt/" : "", key.hash());
}

std::string match_key(const Lineup& lineup, std::span<const int> sides, int meeting) {
    std::string text;
    for (const int side : sides) {
        text += identity_of(lineup, lineup.entrants[side]) + "/";
    }
    return sha256(text + std::to_string(meeting));
}

std::string lineup_key(const Lineup& lineup) {
    const Tournament& rules = lineup.rules;
    Key key;
    key.add("games", lineup.games_key)
        .add("format", static_cast<int>(rules.format))
        .add("rounds", rules.rounds)
        .add("by score", rules.rank_by == RankBy::score, false);
    key.add_each("challenger", rules.challengers).add_each("seeded", rules.seeds).add("prior", rules.prior);
    if (const auto& test = rules.sprt) {
        key.add_each("tested", std::array{test->candidate, test->baseline});
        key.add_each("bound", std::array{test->elo0, test->elo1, test->alpha, test->beta});
    }
    for (const Entrant& entrant : lineup.entrants) {
        key.add("entrant", identity_of(lineup, entrant)).add("absent", entrant.absent);
    }
    return key.hash();
}

std::string release_key(const Task& task, const Suite& suite, const std::string& suite_key) {
    return sha256(suite_label(task, suite) + " " + suite_key);
}

}  // namespace arbiter
