// The page and the text are two templates over one view, so they say the same.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/grading/causes.hpp"
#include "harness/grading/entries.hpp"
#include "harness/report/advice.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/game_views.hpp"
#include "harness/report/page.hpp"
#include "harness/report/release.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/report/text_format.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

// Each losing position is a mistake of its own, while faults with one cause are mostly one bug.
constexpr std::size_t replayed_mistakes = 3;
constexpr std::size_t listed_mistakes = 15;
constexpr std::size_t listed_faults = 3;

Json suite_view(const StudentResult& student, const SuiteResult& suite) {
    const Tally& tally = suite.tally;
    Json bars = Json::array();
    for (const auto& [verdict, count] : tally.verdicts) {
        bars.push_back({{"tone", tone_of(verdict)},
                        {"count", count},
                        {"words", fmt::format("{} {}", with_commas(count), name_of(verdict))}});
    }
    std::vector<std::string> remarks = remarks_on(student, suite);
    if (tally.close > 0) {
        remarks.push_back(count_of(tally.close, suite.task->unit()) + " came close to the time limit");
    }
    return {
        {"name", suite.suite->name},
        {"score", format_score(suite.mark)},
        {"max_score", format_decimal(suite.mark.max_score, 2)},
        {"marked", !suite.suite->kind->judges_only_faults()},
        {"status", suite.mark.status == Status::needs_review ? "" : status_label(suite.mark.status)},
        {"verdicts", verdict_counts(tally)},
        {"bars", bars},
        {"remarks", remarks},
        {"all_or_nothing", suite.suite->scoring == Scoring::all_or_nothing},
        {"usage", suite.games.empty()
                      ? ""
                      : fmt::format("At most {} of CPU time and {} in one {}. Limits: {}.",
                                    format_duration(tally.peak.cpu), format_bytes(tally.peak.memory),
                                    suite.task->unit(), describe_limits(*suite.task, suite.suite->limits))}};
}

class TaskView {
public:
    TaskView(const Gradebook& gradebook, const StudentResult& student, const Task& task)
        : gradebook_(gradebook), student_(student), task_(task) {}

    // Null where the student may see none of the task's suites.
    Json build() {
        Json view{{"name", task_.name},        {"unit", task_.unit()},    {"Unit", capitalised(task_.unit())},
                  {"problems", Json::array()}, {"causes", Json::array()}, {"games", Json::array()}};
        const SuiteResult* played = nullptr;
        for (const SuiteResult& suite : student_.suites) {
            if (suite.task == &task_) {
                view["suites"].push_back(suite_view(student_, suite));
                add_problem(
                    view["problems"],
                    {suite.mark.status, suite.for_student.empty() ? suite.mark.message : suite.for_student});
                if (suite.first_warning) {
                    view["again"].push_back(fmt::format(
                        "In {}, {} had to be run a second time, to be sure of the verdict. The first was {}",
                        suite.suite->name, count_of(suite.tally.replays, task_.unit()),
                        suite.first_warning->message));
                }
                add_telling_games(view["games"], suite);
                played = played == nullptr && !suite.games.empty() ? &suite : played;
            }
        }
        view["tournaments"] = tournament_views(gradebook_, student_, task_);
        const auto program = student_.programs.find(task_.name);
        if (program == student_.programs.end() && !view.contains("suites")) {
            return nullptr;
        }
        if (!view.contains("suites") && program->second.candidate.status != ProgramStatus::ready) {
            add_problem(view["problems"], mark_unplayed({}, &program->second, std::nullopt));
        }
        view["has_suites"] = view.contains("suites");
        for (const Cause& cause : causes_of(gradebook_, student_, task_)) {
            view["causes"].push_back(cause_view(cause));
        }
        if (played != nullptr && !shows_stderr_) {
            view["first_stderr"] =
                text_block(gradebook_.game(*played, played->games.front()).player().stderr_text);
        }
        if (program != student_.programs.end()) {
            const Candidate& candidate = program->second.candidate;
            view["sources"] = join(candidate.sources, ", ");
            view["language"] = candidate.language;
            view["notes"] = candidate.notes;
        }
        return view;
    }

private:
    static void add_problem(Json& problems, const Mark& mark) {
        // A judge error's message is about our machine, and is for staff.
        const Json problem{{"status", status_label(mark.status)},
                           {"is_log", mark.status == Status::build_error},
                           {"log", text_block(mark.status == Status::judge_error ? "" : mark.message)}};
        if (mark.status != Status::graded && std::ranges::find(problems, problem) == problems.end()) {
            problems.push_back(problem);
        }
    }

    Json example_view(const Example& example) {
        const GameRecord record = gradebook_.game(*example.suite, *example.row);
        shows_stderr_ = shows_stderr_ || !record.player().stderr_text.empty();
        Json view = game_view(example.suite->game, record, {"You", "The opponent"});
        view["game"] = game_id(student_.submission.id, *example.suite, *example.row);
        view["others"] = example.games > 1 ? count_of(example.games - 1, "other " + task_.unit()) : "";
        if (example.suite->suite->kind->question().value_or(Question()).depth == 0) {
            view["command"] = repeating_command(example.suite->game, task_, *example.suite->suite,
                                                student_.programs.at(task_.name).candidate, record);
        }
        return view;
    }

    // Where no game need fail, these show how the program plays: its lowest and highest score, or a loss that
    // was only bad luck.
    void add_telling_games(Json& games, const SuiteResult& suite) {
        std::vector<const GameRow*> rows;
        for (const GameRow& row : suite.games) {
            if (row.verdict == (suite.summary.mean ? Verdict::pass : Verdict::excused)) {
                rows.push_back(&row);
            }
        }
        if (rows.empty() || task_.engine() == nullptr) {
            return;
        }
        const auto [lowest, highest] = std::ranges::minmax(
            rows, {}, [](const GameRow* row) { return row->score.value_or(Score()).own; });
        for (const GameRow* row :
             lowest->score == highest->score ? std::vector{lowest} : std::vector{lowest, highest}) {
            const GameRecord record = gradebook_.game(suite, *row);
            Json& view = games.emplace_back(game_view(nullptr, record, {"You", "The opponent"}));
            view["game"] = game_id(student_.submission.id, suite, *row);
            view["outcome"] =
                !suite.summary.mean
                    ? fmt::format("In {}, you lost {} to bad luck. Here is one", suite.suite->name,
                                  count_of(std::ssize(rows), "game"))
                    : fmt::format("Your {} score in {}: {}{}", row == lowest ? "lowest" : "highest",
                                  suite.suite->name, format_decimal(row->score.value_or(Score()).own, 2),
                                  record.seats.size() > 1 ? ", " + row->start : "");
        }
    }

    Json cause_view(const Cause& cause) {
        const bool mistakes = cause.examples.front().mistake.has_value();
        const std::size_t most_listed = mistakes && task_.engine() != nullptr ? 2 * replayed_mistakes
                                        : mistakes                            ? listed_mistakes
                                        : cause.verdict < Verdict::skipped    ? listed_faults
                                                                              : 1;
        const std::size_t listed = std::min(cause.examples.size(), most_listed);
        const auto suites = mapped(cause.suites, [](const SuiteResult* suite) { return suite->suite->name; });
        const auto places = std::ssize(cause.examples);
        const auto unlisted = places - static_cast<std::int64_t>(listed);
        Json view{
            {"heading", capitalised(cause.words)},
            {"verdict", name_of(cause.verdict)},
            {"tone", tone_of(cause.verdict)},
            {"extent", fmt::format("{} of {}{}", count_of(cause.games, task_.unit()), join(suites, ", "),
                                   mistakes ? ", in " + count_of(places, "position") : "")},
            {"advice",
             advice_on(gradebook_.game(*cause.examples.front().suite, *cause.examples.front().row).player())},
            {"starts",
             cause.starts.size() > 1 && task_.engine() == nullptr && !has_board(cause.suites.front()->game)
                 ? list_starts(cause.starts)
                 : ""},
            {"unlisted", mistakes && unlisted > 0 ? count_of(unlisted, "more position") : ""}};
        for (std::size_t place = 0; place < listed; ++place) {
            if (place < (mistakes ? replayed_mistakes : 1)) {
                view["examples"].push_back(example_view(cause.examples[place]));
            } else {
                const std::string& message = cause.examples[place].message;
                view["further"]["messages"].push_back(message.substr(0, message.find('\n')));
            }
        }
        return view;
    }

    const Gradebook& gradebook_;
    const StudentResult& student_;
    const Task& task_;
    bool shows_stderr_ = false;
};

Json student_view(const Gradebook& gradebook, const StudentResult& whole) {
    const StudentResult student = visible_part(gradebook, whole);
    Json tasks = Json::array();
    for (const Task& task : gradebook.run().tasks) {
        if (Json view = TaskView(gradebook, student, task).build(); !view.is_null()) {
            tasks.push_back(std::move(view));
        }
    }
    const auto has_excused = [](const SuiteResult& suite) {
        return suite.tally.count(Verdict::excused) > 0 && suite.task->engine() == nullptr;
    };
    return {
        {"title", gradebook.run().title},
        {"id", student.submission.id},
        {"student_name", student.standing.name},
        {"adjustments", capitalised(join(adjustments_of(student), "; "))},
        {"adjusted", student.mark.score != student.automatic.score},
        {"shown", !tasks.empty()},
        {"marked", std::ranges::any_of(
                       student.suites,
                       [](const SuiteResult& suite) { return !suite.suite->kind->judges_only_faults(); })},
        {"score", student.mark.score ? format_score(student.mark) : ""},
        {"max_score", format_decimal(student.mark.max_score, 2)},
        {"flawless", !student.suites.empty() && std::ranges::all_of(student.suites, &SuiteResult::passed) &&
                         std::ranges::all_of(entries_of(gradebook, student),
                                             [](const Entry& entry) { return entry.row().forfeits == 0; })},
        {"excused", std::ranges::any_of(student.suites, has_excused)},
        {"several_tasks", tasks.size() > 1},
        {"tasks", tasks},
        {"repairs", student.submission.repairs}};
}

}  // namespace

std::string feedback_text(const Gradebook& gradebook, const StudentResult& student) {
    return render_template("student.txt", student_view(gradebook, student));
}

FeedbackFiles feedback_files(const Gradebook& gradebook, const StudentResult& student) {
    const Json view = student_view(gradebook, student);
    std::ostringstream html;
    write_page({.title = student.submission.id + ": " + gradebook.run().title,
                .body = "student.html",
                .scripts = {"replay.js"}},
               view, html);
    return {std::move(html).str(), render_template("student.txt", view)};
}

std::string feedback_body(const Gradebook& gradebook, const StudentResult& student, const std::string& name) {
    Json view = student_view(gradebook, student);
    view.update({{"id", name}, {"is_hosted", true}});
    return render_template("student.html", view);
}

std::string file_stem(const std::string& id) {
    constexpr std::size_t longest = 250;
    constexpr std::size_t kept = 40;
    constexpr std::size_t digits = 16;
    // An id that looks like a hashed name is hashed too, so that no two students can share a file.
    const bool looks_hashed = id.size() > digits && id[id.size() - digits - 1] == '~';
    if (!id.empty() && id.size() <= longest && id[0] != '.' && !looks_hashed && printable(id) == id &&
        id.find_first_of("/\n\t") == std::string::npos) {
        return id;
    }
    std::string stem = id.substr(0, kept);
    std::ranges::replace_if(stem, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
    return stem + "~" + sha256(id).substr(0, digits);
}

}  // namespace arbiter
