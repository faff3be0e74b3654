#include <algorithm>
#include <set>

#include "harness/run/steps.hpp"
#include "harness/suites/suite_kind.hpp"
#include "harness/tournament/state.hpp"
#include "referee/play/review.hpp"
#include "referee/rules/make_game.hpp"

namespace arbiter {
namespace {

// A game that the program did not win.
struct Setback {
    std::string start;
    Seat seat;
    Value result;
    Verdict verdict;
    const Limits* limits;
    std::function<GameRecord()> load;
    const Suite* suite = nullptr;  // null in a tournament, which has the task's rules
};

bool has_less_of_anything(const Limits& one, const Limits& another) {
    return has_less_time(one, another) || one.memory < another.memory || one.output < another.output ||
           one.scratch < another.scratch || one.processes < another.processes ||
           one.threads < another.threads;
}

std::optional<Trial> finished_trial(const Database& record, const std::string& program_key, const Task& task,
                                    const Suite& suite) {
    auto trial = find_trial(record, program_key, load_suite_key(record, task, suite));
    return trial && trial->finished ? trial : std::nullopt;
}

// The game as the proof judges it, if it fails there.
std::optional<GameRecord> as_refutation(const Game& game, const Setback& setback, const Suite& proof) {
    if (setback.verdict == Verdict::unsupported) {
        return std::nullopt;
    }
    const bool breaks_rules =
        setback.verdict == Verdict::illegal_move || setback.verdict == Verdict::bad_output;
    if (is_fault(setback.verdict)
            ? !breaks_rules && has_less_of_anything(*setback.limits, proof.limits)
            : setback.result >= value_for(game, game.parse_position(setback.start), setback.seat)) {
        return std::nullopt;
    }
    GameRecord record = setback.load();
    record.at(other(record.seat)).conduct.reset();
    record.warnings.clear();
    if (!is_fault(setback.verdict)) {
        record.player().verdict = Verdict::pass;
        judge_result(game, record);
    }
    return record;
}

void refute_trial(Database& record, const Trial& trial, const Task& task, const Suite& proof,
                  const std::vector<Setback>& setbacks, const std::function<void()>& before_change) {
    const std::vector<GameRow> rows = load_games(record, trial.id);
    std::map<std::pair<std::string, Seat>, std::int64_t> holding;
    for (const GameRow& row : rows) {
        if (!is_failure(row.verdict)) {
            holding[{row.start, row.seat}] = row.number;
        }
    }
    std::unique_ptr<Game> game;
    std::vector<GameRecord> refutations;
    for (const Setback& setback : setbacks) {
        if (const auto start = holding.find({setback.start, setback.seat}); start != holding.end()) {
            game = game ? std::move(game) : make_game(spec_of(task, proof));
            if (auto refutation = as_refutation(*game, setback, proof)) {
                refutation->number = start->second;
                refutations.push_back(std::move(*refutation));
                holding.erase(start);
            }
        }
    }
    if (refutations.empty()) {
        return;
    }
    TrialSummary summary = summary_of(load_trial(record, trial.id));
    ProofSummary& outcome = summary.proof.value();
    const std::int64_t failures =
        std::get<std::int64_t>(outcome.statement.parameters["failed"]) + std::ssize(refutations);
    if (outcome.outcome != ProofOutcome::incomplete) {
        outcome.outcome = ProofOutcome::refuted;
        outcome.statement = {Code::refuted, {{"starts", std::ssize(rows)}}};
    }
    outcome.statement.parameters["failed"] = failures;
    record.transaction([&] {
        before_change();
        replace_games(record, trial.id, refutations, summary);
    });
}

// Until a hidden suite is released, students see the proof as it would be without its games.
void refute(Database& record, const std::string& program_key, const Task& task,
            const std::vector<Setback>& setbacks) {
    for (const Suite& suite : task.suites) {
        const auto trial = !setbacks.empty() && suite.kind->tries_every_reply()
                               ? finished_trial(record, program_key, task, suite)
                               : std::nullopt;
        if (!trial) {
            continue;
        }
        std::vector<Setback> open;
        std::vector<Setback> hidden;
        for (const Setback& setback : setbacks) {
            if (setback.suite != nullptr ? have_same_rules(*setback.suite, suite) : !suite.rules) {
                (setback.suite != nullptr && setback.suite->hidden ? hidden : open).push_back(setback);
            }
        }
        const std::string open_key = without_hidden_games(load_suite_key(record, task, suite));
        if (const auto shown = find_trial(record, program_key, open_key)) {
            refute_trial(record, *shown, task, suite, open, [] {});
        }
        refute_trial(record, *trial, task, suite, open, [] {});
        refute_trial(record, *trial, task, suite, hidden, [&] { copy_trial(record, trial->id, open_key); });
    }
}

// A proof's failures may have been put together from answers, and never played.
bool has_whole_games(const Suite& suite) {
    return !suite.kind->tries_every_reply() && !suite.kind->question();
}

bool has_proof(const Task& task) {
    return std::ranges::any_of(task.suites,
                               [](const Suite& suite) { return suite.kind->tries_every_reply(); });
}

std::vector<Setback> setbacks_of(const TournamentState& event, std::size_t entrant) {
    const Lineup& lineup = event.lineup();
    std::vector<Setback> setbacks;
    for (const Match& match : event.matches()) {
        const auto side = std::ranges::find(match.sides, static_cast<int>(entrant)) - match.sides.begin();
        for (std::int64_t index = 0; side < 2 && index < std::ssize(match.games); ++index) {
            if (const Outcome& game = match.games[index];
                game.batch >= 0 && game.sides[side].half_points < 2) {
                setbacks.push_back(
                    {lineup.rules.starts[start_number(lineup, index)],
                     index % 2 == side ? Seat::first : Seat::second,
                     static_cast<Value>(game.sides[side].half_points - 1), game.sides[side].verdict,
                     &lineup.rules.limits, [&event, &match, index, side] {
                         return seen_by(game_in(event, match, index).record, static_cast<int>(side));
                     }});
            }
        }
    }
    return setbacks;
}

}  // namespace

void refute_by_suites(Session& session, const std::string& id) {
    Database& record = session.record();
    for (const Task& task : session.config().tasks) {
        const auto program = has_proof(task) ? load_program(record, id, task) : std::nullopt;
        if (!program) {
            continue;
        }
        std::vector<Setback> setbacks;
        for (const Suite& suite : task.suites) {
            const auto trial = finished_trial(record, program->key, task, suite);
            for (const GameRow& row : trial&& has_whole_games(suite) ? load_games_not_won(record, trial->id)
                                                                     : std::vector<GameRow>()) {
                setbacks.push_back({row.start, row.seat, row.result.value(), row.verdict, &suite.limits,
                                    [&record, id = trial->id, row] { return load_game(record, id, row); },
                                    &suite});
            }
        }
        refute(record, program->key, task, setbacks);
    }
}

void refute_by_tournaments(Session& session) {
    const RunInfo run = load_run(session.record());
    for (const Lineup& lineup : load_lineups(session.record())) {
        const auto task = std::ranges::find(run.tasks, lineup.task, &Task::name);
        if (task == run.tasks.end() || !has_proof(*task) || task->tournament() == nullptr ||
            (lineup.stage == 1 && make_lineup(session.record(), run, *task).games_key != lineup.games_key)) {
            continue;
        }
        const TournamentState event(session.record(), lineup);
        for (std::size_t entrant = 0; entrant < lineup.entrants.size(); ++entrant) {
            refute(session.record(), lineup.entrants[entrant].key, *task, setbacks_of(event, entrant));
        }
    }
}

std::vector<RecordedLine> other_games(const Database& record, const std::string& program_key,
                                      const Task& task, const Suite& suite) {
    const std::set<std::string> starts(suite.starts.begin(), suite.starts.end());
    std::vector<RecordedLine> lines;
    for (const Suite& other : task.suites) {
        if (const auto trial = finished_trial(record, program_key, task, other);
            trial && has_whole_games(other) && have_same_rules(other, suite) &&
            (suite.hidden || !other.hidden)) {
            for (const GameRow& row : load_games(record, trial->id)) {
                if (row.verdict == Verdict::pass && starts.contains(row.start)) {
                    lines.push_back({row.start, row.seat, load_game(record, trial->id, row).steps.moves});
                }
            }
        }
    }
    return lines;
}

}  // namespace arbiter
