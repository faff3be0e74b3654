#include "harness/authoring/recorded_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/assignment/limits.hpp"
#include "harness/authoring/single_program.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/console/progress.hpp"
#include "harness/run/session.hpp"
#include "harness/suites/kinds.hpp"
#include "harness/tournament/state.hpp"
#include "referee/messages/messages.hpp"
#include "referee/rules/make_game.hpp"
#include "referee/sandbox/folders.hpp"

namespace arbiter {
namespace {

const SuiteResult& find_suite(const StudentResult& student, const std::string& label) {
    std::vector<std::string> labels;
    for (const SuiteResult& suite : student.suites) {
        labels.push_back(suite_label(*suite.task, *suite.suite));
        if (labels.back() == label) {
            return suite;
        }
    }
    throw InputError("this run has no suite {}; it has {}", excerpt(label),
                     labels.empty() ? "none" : join(labels, ", "));
}

RecordedGame find_suite_game(const Gradebook& gradebook, const std::vector<std::string>& parts) {
    const StudentResult student = gradebook.student(parts[0]);
    const std::string label = parts[1] + "/" + parts[2];
    const SuiteResult& result = find_suite(student, label);
    if (result.games.empty()) {
        throw InputError("{} has no games in {}: its status is {}", parts[0], label,
                         name_of(result.mark.status));
    }
    const auto row = std::ranges::find(result.games, parse_integer(parts[3]).value_or(0), &GameRow::number);
    if (row == result.games.end()) {
        throw InputError("{} has no game {}; its games are numbered 1 to {}", label, excerpt(parts[3]),
                         result.games.size());
    }
    const Suite& suite = *result.suite;
    const Task& task = *result.task;
    const GameRecord record = gradebook.game(result, *row);
    const GameOrder order{record.number, record.start, record.seat, record.seed,
                          lead_in_of(suite.lead_ins, record.start)};
    const bool is_proof = suite.kind->tries_every_reply();
    const auto* played = task.as<GameTask>();
    std::vector<std::string> names{parts[0], is_proof ? "the prover" : reference_id(suite.kind->opponent())};
    if (record.engine) {
        const std::vector<std::string> others = opponents_at(spec_of(task, suite), record.start);
        for (std::size_t next = 0; const SeatRecord& seat : record.seats) {
            names.resize(std::max<std::size_t>(names.size(), seat.entrant + 1));
            names[seat.entrant] = seat.entrant == 0 ? parts[0] : reference_id(others.at(next++));
        }
    }
    return {.task = task.name,
            .names = names,
            .record = record,
            .game = played != nullptr ? std::optional(spec_of(task, suite)) : std::nullopt,
            .job = [&task, &suite, order, id = parts[0]](
                       const auto& find) { return suite.kind->job(task, suite, find(id), {order}); },
            .is_proof = is_proof,
            .played = row->verdict != Verdict::skipped && row->verdict != Verdict::unsupported};
}

RecordedGame from_tournament(const TournamentGame& game) {
    std::map<std::string, std::string> keys;
    for (const Entrant& side : game.sides) {
        keys[side.id] = side.key;
    }
    return {.task = game.task,
            .names = mapped(game.sides, &Entrant::id),
            .record = game.record,
            .game = game.job.game,
            .job =
                [game](const auto& find) {
                    PlayJob job = game.job;
                    job.set_entrants(mapped(game.sides, [&](const Entrant& side) { return find(side.id); }));
                    return job;
                },
            .played = game.played,
            .program_keys = keys};
}

const Task& find_task(const RunInfo& run, const std::string& name) {
    const auto task = std::ranges::find(run.tasks, name, &Task::name);
    if (task == run.tasks.end()) {
        throw InputError("the game cannot be played: the last run's config has no task " + excerpt(name));
    }
    return *task;
}

bool is_still_there(const Program& program) {
    const std::string& first_word = program.command.at(0);
    return !program.has_lost_files() && fs::exists(replace_all(first_word, "{program}", program.folder));
}

// Only what decides a build is read, so the files that the config names need not exist any more.
Config build_settings(const RunInfo& run) {
    const YamlNode root = parse_yaml(run.config_text, run.config_path);
    return {.languages = load_languages(root.find("languages")),
            .build_limits = read_build_limits(root.find("build_limits"))};
}

Candidate stored_program(const Gradebook& gradebook, const RecordedGame& game, const Task& task,
                         const std::string& id) {
    const auto entry = load_program(gradebook.record(), id, task);
    if (!entry || entry->candidate.status != ProgramStatus::ready) {
        throw InputError("the game cannot be played: {} has no program that runs", id);
    }
    if (game.program_keys.contains(id) && game.program_keys.at(id) != entry->key) {
        throw InputError("the game cannot be played: a later run has replaced {}'s program", id);
    }
    return entry->candidate;
}

Candidate rebuild(const Gradebook& gradebook, const Task& task, const std::string& id, const fs::path& cache,
                  Executor& executor) {
    const Submission submission = load_submission(gradebook.record(), id);
    for (const std::string& file : submission.files) {
        if (!fs::exists(submission.folder / file)) {
            throw InputError("{}'s program is gone, and so is its source, {}", id,
                             (submission.folder / file).string());
        }
    }
    say(fmt::format("{}'s program is gone, so it is built again from the stored source.", id));
    return build_single_program(build_settings(gradebook.run()), submission, task, cache, executor);
}

}  // namespace

RecordedGame find_game(const Gradebook& gradebook, const std::string& id) {
    if (const auto game = find_tournament_game(gradebook.record(), std::string(trim(id)))) {
        return from_tournament(*game);
    }
    const std::vector<std::string> parts = split(trim(id), '/');
    if (parts.size() != 4) {
        throw InputError(
            "{} is not a game's id; one reads SUBMISSION/TASK/SUITE/NUMBER, like ada/pile/every-n/7, "
            "or in a tournament SUBMISSION/TASK/vs/OPPONENT/NUMBER",
            excerpt(id, 200));
    }
    return find_suite_game(gradebook, parts);
}

GameRecord play_again(const Gradebook& gradebook, const RecordedGame& game,
                      const std::optional<std::string>& sandbox, std::optional<Duration> time) {
    const Task& task = find_task(gradebook.run(), game.task);
    if (game.record.player().verdict == Verdict::unsupported) {
        const std::unique_ptr<Game> rules = game.game && !game.game->engine ? make_game(*game.game) : nullptr;
        throw InputError("the game cannot be played: " + message_of(rules.get(), game.record));
    }
    const DeferInterrupt defer;
    const TemporaryFolder cache;
    const auto entry = load_program(gradebook.record(), game.names.front(), task);
    const SandboxMode mode =
        choose_sandbox(sandbox.value_or(entry ? entry->sandbox : gradebook.run().sandbox)).mode;
    say(fmt::format("Sandbox: {}", name_of(mode)));
    const std::unique_ptr<Executor> executor = make_executor({.jobs = 1}, mode);

    const auto contestant = [&](const std::string& id) -> Contestant {
        if (id.starts_with(reference_prefix)) {
            return task.as<GameTask>()->reference(id.substr(reference_prefix.size()));
        }
        const Candidate stored = stored_program(gradebook, game, task, id);
        if (is_still_there(stored.program)) {
            return stored.program;
        }
        const Candidate rebuilt = rebuild(gradebook, task, id, cache.path() / "programs", *executor);
        if (rebuilt.key != stored.key) {
            say(fmt::format(
                "warning: this is not quite the program that {} was graded on: the stored source, "
                "the toolchain or its settings have changed since",
                id));
        }
        return rebuilt.program;
    };
    Job job = game.job(contestant);
    auto* proof = std::get_if<ProofJob>(&job);
    auto* cases = std::get_if<CaseJob>(&job);
    Limits& limits = proof != nullptr   ? proof->play.limits
                     : cases != nullptr ? cases->limits
                                        : std::get<PlayJob>(job).limits;
    for (std::optional<Duration>* limit : {&limits.time, &limits.move_time}) {
        *limit = *limit && time ? time : *limit;
    }
    return run_single_job(job, *executor).games.at(0);
}

}  // namespace arbiter
