#include "harness/grading/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/grading/doubts.hpp"
#include "harness/store/schema.hpp"
#include "harness/store/students.hpp"
#include "referee/cases/course_tests.hpp"
#include "referee/messages/messages.hpp"
#include "referee/rules/make_game.hpp"

namespace arbiter {
namespace {

// A program can write its input anywhere, and a judge may quote it.
GameRecord concealed(GameRecord test) {
    if (test.test_run) {
        return with_visible_tests(std::move(test));
    }
    test.transcript = "This test is secret, so what was read and written is not shown.";
    test.judge_message.clear();
    std::vector<Conduct*> conducts{&test.player()};
    for (Warning& warning : test.warnings) {
        conducts.push_back(&warning.attempt);
    }
    for (Conduct* conduct : conducts) {
        conduct->stderr_text.clear();
        if (conduct->reason) {
            conduct->reason->parameters.erase("words");
            conduct->reason->parameters["output"] = "something";
        }
    }
    return test;
}

}  // namespace

std::string game_id(const std::string& submission, const SuiteResult& suite, const GameRow& game) {
    return fmt::format("{}/{}/{}/{}", submission, suite.task->name, suite.suite->name, game.number);
}

Gradebook::Gradebook(const fs::path& folder) : Gradebook(open_record_to_read(folder)) {}

Gradebook::Gradebook(Database record)
    : folder_(record.path().parent_path()),
      record_(std::move(record)),
      run_(load_run(record_)),
      ids_(student_ids(record_)) {}

StudentResult Gradebook::student(const std::string& id, const IsUnreleased& is_unreleased) const {
    StudentResult student{.standing = load_standing(record_, id)};
    student.submission = student.standing.absent ? Submission{.id = id} : load_submission(record_, id);
    for (const Task& task : run_.tasks) {
        if (const std::optional<ProgramEntry> program = load_program(record_, id, task)) {
            student.programs.emplace(task.name, *program);
        }
        for (const Suite& suite : task.suites) {
            student.suites.push_back(suite_result(student, task, suite, is_unreleased));
        }
        if (run_.reviews_doubts && student.programs.contains(task.name)) {
            review_task(student, task);
        }
    }
    student.automatic = total_of(mapped(student.suites, &SuiteResult::mark));
    student.mark = adjusted(student);
    return student;
}

Event::Event(const Database& record, const Lineup& lineup)
    : state(record, lineup),
      standings(standings_of(state)),
      names(lineup.entrants.size()),
      places(names.size()) {
    std::map<std::string, int> uses;
    for (std::size_t place = 0; place < names.size(); ++place) {
        const Standing& row = standings.rows[place];
        const std::string& team = lineup.entrants[row.entrant].team;
        const std::string name = !row.pseudonym.empty() ? row.pseudonym
                                 : team.empty()         ? load_standing(record, row.id).name
                                                        : team;
        ++uses[names[row.entrant] = printable(name.empty() ? row.id : name)];
        places[row.entrant] = place;
    }
    for (const Standing& row : standings.rows) {
        names[row.entrant] +=
            uses[names[row.entrant]] > 1 && row.pseudonym.empty() ? " (" + printable(row.id) + ")" : "";
    }
}

const std::list<Event>& Gradebook::events() const {
    if (!events_) {
        const std::vector<Lineup> lineups = load_lineups(record_);
        events_.emplace();
        for (const Lineup& lineup : lineups) {
            events_->emplace_back(record_, lineup).suffix =
                (std::ranges::count(lineups, 1, &Lineup::stage) > 1 ? "-" + lineup.task : "") +
                (lineup.stage > 1 ? "-final" : "");
        }
    }
    return *events_;
}

GameRecord Gradebook::game(const SuiteResult& suite, const GameRow& row) const {
    GameRecord record = load_game(record_, suite.trial, row);
    return suite.conceals && suite.suite->kind->is_secret(row.start) ? concealed(std::move(record)) : record;
}

const Game* Gradebook::game_of(const Task& task, const Suite& suite) const {
    const auto* played = task.as<GameTask>();
    if (played == nullptr || played->game.engine) {
        return nullptr;
    }
    const auto [game, is_new] =
        games_.try_emplace({task.name, suite.rules ? suite.rules->all : played->game.rules});
    try {
        if (is_new) {
            game->second = make_game(spec_of(task, suite));
        }
    } catch (const InputError&) {
        return nullptr;
    }
    return game->second.get();
}

SuiteResult Gradebook::suite_result(const StudentResult& student, const Task& task, const Suite& suite,
                                    const IsUnreleased& is_unreleased) const {
    const std::string& id = student.submission.id;
    const auto found = student.programs.find(task.name);
    const ProgramEntry* program = found != student.programs.end() ? &found->second : nullptr;
    // A program whose build has left the cache is still the program that was played.
    const bool playable = !student.standing.absent && program != nullptr &&
                          program->candidate.status == ProgramStatus::ready && program->error.empty();
    const std::string key = load_suite_key(record_, task, suite);
    std::optional<Trial> trial = playable ? find_trial(record_, program->key, key) : std::nullopt;
    if (trial && is_unreleased &&
        std::ranges::any_of(task.suites, [&](const Suite& other) { return is_unreleased(task, other); })) {
        trial = find_trial(record_, program->key, without_hidden_games(key)).value_or(*trial);
    }

    SuiteResult result{
        .task = &task, .suite = &suite, .conceals = is_unreleased && is_unreleased(task, suite)};
    Evidence evidence{.unplayed = student.standing.absent ? mark_absent(suite, student.standing)
                                                          : mark_unplayed(suite, program, trial),
                      .placing = [&] { return placing(student, task); }};
    if (const auto mark = student.standing.marks.find(task.name); mark != student.standing.marks.end()) {
        evidence.staff_mark = mark->second.score;
    }
    if (trial && trial->finished) {
        add_games(result, id, *trial);
    }
    result.mark = mark_of(result, evidence);
    if (evidence.staff_mark && student.standing.outdated.contains(task.name)) {
        result.mark = mark_outdated(id, result.mark.max_score);
    }
    if (!result.games.empty()) {
        add_first_failure(result, id);
    }
    return result;
}

Mark Gradebook::mark_of(SuiteResult& result, Evidence evidence) const {
    const Suite& suite = *result.suite;
    if (result.trial == 0) {
        return suite.kind->mark(suite, evidence);
    }
    if (!suite.zero_player.empty() && !zeros_.contains(&suite)) {
        const auto trial = find_trial(record_, suite.zero_key, load_suite_key(record_, *result.task, suite));
        if (!trial || !trial->finished) {
            return mark_unplayed(suite, nullptr, trial);
        }
        const TrialSummary summary = summary_of(*trial);
        zeros_[&suite] =
            summary.mean
                ? summary.mean->values
                : std::vector{summary.rate ? summary.rate->value
                                           : share_passed(suite, tally_of(load_games(record_, trial->id)))};
    }
    result.zero = suite.zero_player.empty() ? suite.zero_at : zeros_.at(&suite).front();
    if (const auto& mean = result.summary.mean; mean && !suite.zero_player.empty()) {
        result.zero = mean_of(std::span(zeros_.at(&suite)).first(mean->values.size()), mean->terms.best);
    }
    evidence.zero = result.zero;
    if (result.task->as<TestsTask>() != nullptr) {
        evidence.run = game(result, result.games.at(0));
    }
    evidence.tally = &result.tally;
    evidence.summary = result.summary;
    return suite.kind->mark(suite, evidence);
}

Mark Gradebook::reference_mark(const std::string& name, const Task& task, const Suite& suite) const {
    SuiteResult result{.task = &task, .suite = &suite};
    if (const auto trial = find_trial(record_, reference_id(name), load_suite_key(record_, task, suite));
        trial && trial->finished) {
        add_games(result, reference_id(name), *trial);
    }
    return mark_of(result, {});
}

// Its suites are the last of the student's so far.
void Gradebook::review_task(StudentResult& student, const Task& task) const {
    const std::span suites = std::span(student.suites).last(task.suites.size());
    std::optional<Signs> signs;
    const auto add = [&](const std::optional<Signs>& more) {
        if (more) {
            (signs ? *signs : signs.emplace()).add(*more);
        }
    };
    for (const SuiteResult& suite : suites) {
        add(suite.summary.signs);
    }
    const bool is_placed =
        task.tournament() != nullptr &&
        std::ranges::any_of(task.suites, [](const Suite& suite) { return suite.starts.empty(); });
    const Placing place = is_placed ? placing(student, task).value_or(Placing()) : Placing();
    if (!signs) {
        add(place.signs);
    }
    review_doubtful(suites, student.submission, student.programs.at(task.name).candidate, signs, place);
}

void Gradebook::add_games(SuiteResult& result, const std::string& id, const Trial& trial) const {
    result.game = game_of(*result.task, *result.suite);
    result.trial = trial.id;
    result.games = load_games(record_, trial.id);
    // The verdict would tell of the tests that are not shown.
    if (result.conceals && result.task->as<TestsTask>() != nullptr) {
        result.games.at(0).verdict = game(result, result.games.at(0)).player().verdict;
    }
    result.tally = tally_of(result.games);
    if (result.task->as<JudgeTask>() != nullptr) {
        result.tally.short_of_cpu = 0;  // its wall time includes the judge's
    }
    result.summary = summary_of(trial);
    if (result.conceals) {
        std::erase_if(result.summary.judge_messages,
                      [&](const auto& test) { return result.suite->kind->is_secret(test.first); });
        if (auto& signs = result.summary.signs; signs && !signs->lacked.empty()) {
            signs->lacked = "a library";
        }
    }
    const auto warned =
        std::ranges::find_if(result.games, [](const GameRow& row) { return row.warnings > 0; });
    if (warned != result.games.end()) {
        result.first_warning = {game_id(id, result, *warned), warned->verdict,
                                warnings_of(result.game, game(result, *warned)).at(0)};
    }
}

void Gradebook::add_first_failure(SuiteResult& result, const std::string& id) const {
    const auto failed = std::ranges::find_if(
        result.games, [&](const GameRow& row) { return result.counts_against(row.verdict); });
    if (failed != result.games.end()) {
        const GameRecord record = game(result, *failed);
        result.first_failure = {
            game_id(id, result, *failed), failed->verdict, message_of(result.game, record),
            failed->verdict == Verdict::crash ? last_unindented_line(record.player().stderr_text) : ""};
    }
}

std::optional<Placing> Gradebook::placing(const StudentResult& student, const Task& task) const {
    if (!placings_.contains(task.name)) {
        placings_[task.name] = read_placings(record_, run_, task);
    }
    const std::optional<Placings>& placings = placings_[task.name];
    return placings ? std::optional(placings->at(student.entrant())) : std::nullopt;
}

}  // namespace arbiter
