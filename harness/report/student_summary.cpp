// One student as the staff page shows them, hidden suites included.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/grading/causes.hpp"
#include "harness/grading/entries.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/page.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/report/summaries.hpp"
#include "harness/report/text_format.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

// A letter for the verdict, from "a", and how many games in a row had it: "a4b1a12".
std::string verdict_runs(const std::vector<GameRow>& games) {
    std::string runs;
    for (auto begin = games.begin(); begin != games.end();) {
        const auto end = std::find_if(begin, games.end(),
                                      [&](const GameRow& game) { return game.verdict != begin->verdict; });
        runs += fmt::format("{:c}{}", 'a' + static_cast<int>(begin->verdict), end - begin);
        begin = end;
    }
    return runs;
}

Json score_cell(const Mark& mark) {
    return {{"text", format_score(mark)}, {"value", mark.score ? format_decimal(*mark.score, 10) : ""}};
}

// "With 20 chips, took 1 in place of taking 2"
std::string describe_mistake(const Game* game, const Mistake& mistake) {
    const auto unexplained = [&] {
        return fmt::format("In {}, played {} in place of {}", mistake.position, mistake.played,
                           mistake.better);
    };
    try {
        const auto played = game != nullptr ? game->parse_move(mistake.played) : std::nullopt;
        const auto better = game != nullptr ? game->parse_move(mistake.better) : std::nullopt;
        if (!played || !better) {
            return unexplained();
        }
        if (has_board(game)) {
            return fmt::format("Here, {} in place of {}\n{}", game->describe_move(*played).did,
                               game->describe_move(*better).doing,
                               game->draw(game->parse_position(mistake.position)));
        }
        return fmt::format("{}, {} in place of {}",
                           capitalised(game->describe_position(game->parse_position(mistake.position))),
                           game->describe_move(*played).did, game->describe_move(*better).doing);
    } catch (const InputError&) {
        return unexplained();
    }
}

void add_failures(Json& summary, const Gradebook& gradebook, const StudentResult& student, const Task& task) {
    const std::string prefix = gradebook.run().tasks.size() > 1 ? task.name + ": " : "";
    std::size_t mistakes = 0;
    for (const Cause& cause : causes_of(gradebook, student, task)) {
        if (cause.verdict < Verdict::skipped) {
            summary["causes"].push_back(prefix + capitalised(cause.words));
        }
        if (const Example& first = cause.examples.front(); first.suite->game == nullptr) {
            if (const std::string notes = gradebook.game(*first.suite, *first.row).judge_notes;
                !notes.empty()) {
                summary["problems"].push_back({{"status", "The judge's notes on " + first.row->start},
                                               {"task", prefix.empty() ? "" : task.name},
                                               {"log", notes}});
            }
        }
        for (const Example& example : cause.examples) {
            if (example.mistake && mistakes++ < mistakes_per_summary) {
                summary["mistakes"].push_back(prefix +
                                              describe_mistake(example.suite->game, *example.mistake));
            }
        }
    }
}

void add_timing(Json& summary, const std::string& label, const StudentResult& student,
                const SuiteResult& suite) {
    double share = 0;
    for (const GameRow& game : suite.games) {
        share = std::max(share, game.verdict == Verdict::time_limit ? 0 : game.usage.time_share);
    }
    const bool slow = passed_with_more_time(student, suite) != nullptr;
    if (slow || suite.tally.close > 0) {
        summary["near"].push_back(
            {{"suite", label},
             {"share", slow ? std::max(share, 1.0) : share},
             {"words", slow ? std::string(correct_but_slow)
                            : fmt::format("{:.0f}% of the limit; {} close", 100 * share,
                                          count_of(suite.tally.close, suite.task->unit()))}});
    }
}

}  // namespace

Json summarise(const Gradebook& gradebook, const StudentResult& student) {
    const std::string& id = student.submission.id;
    Json summary{
        {"id", id},
        {"student_name", student.standing.name},
        {"link", student.standing.absent
                     ? ""
                     : fmt::format("../{}/{}.html", feedback_folder, url_escaped(file_stem(id)))},
        {"score", student.mark.score ? Json(*student.mark.score) : Json()},
        {"max_score", student.mark.max_score},
        {"cells", Json::array({score_cell(student.mark)})},
        {"anchor", "notes-" + url_escaped(file_stem(id))},
        {"review", student.mark.status == Status::needs_review || student.mark.status == Status::judge_error
                       ? headline(student)
                       : ""},
        {"troubles", troubles_of(student)},
        {"notes", notes_on(student, gradebook.run())}};
    for (const char* list : {"causes", "mistakes", "near", "problems"}) {
        summary[list] = Json::array();
    }
    std::vector<std::string> runs;
    std::optional<Duration> cpu;
    for (const SuiteResult& suite : student.suites) {
        summary["cells"].push_back(score_cell(suite.mark));
        runs.push_back(verdict_runs(suite.games));
        cpu = suite.games.empty() ? cpu : std::max(cpu.value_or(Duration()), suite.tally.peak.cpu);
        add_timing(summary, short_label(gradebook.run(), *suite.task, *suite.suite), student, suite);
        const Json problem{{"status", status_label(suite.mark.status)},
                           {"task", gradebook.run().tasks.size() > 1 ? suite.task->name : ""},
                           {"log", suite.mark.message},
                           {"is_log", suite.mark.status == Status::build_error}};
        Json& problems = summary["problems"];
        if (suite.mark.status != Status::graded && std::ranges::find(problems, problem) == problems.end()) {
            problems.push_back(problem);
        }
    }
    if (!student.submission.repairs.empty()) {
        summary["problems"].push_back(
            {{"status", "Mended"}, {"task", ""}, {"log", join(student.submission.repairs, "\n")}});
    }
    summary["cells"].push_back(
        {{"text", cpu ? format_duration(*cpu) : "-"}, {"value", cpu ? std::to_string(cpu->count()) : ""}});
    summary["runs"] = join(runs, ",");
    std::vector<std::string> languages;
    for (const Task& task : gradebook.run().tasks) {
        add_failures(summary, gradebook, student, task);
        const auto program = student.programs.find(task.name);
        if (program != student.programs.end() && !program->second.candidate.language.empty() &&
            std::ranges::count(languages, program->second.candidate.language) == 0) {
            languages.push_back(program->second.candidate.language);
        }
    }
    for (const Entry& entry : entries_of(gradebook, student)) {
        for (const Forfeits& forfeits : forfeits_of(entry)) {
            summary["causes"].push_back((gradebook.run().tasks.size() > 1 ? entry.lineup().task + ": " : "") +
                                        capitalised(forfeits.words) + ", in the tournament");
        }
        if (const std::string faults = describe_faults(entry.row()); !faults.empty()) {
            summary["notes"] =
                trim(summary["notes"].get<std::string>() + " [forfeits in the tournament: " + faults + "]");
        }
    }
    summary["language"] = join(languages, ", ");
    return summary;
}

}  // namespace arbiter
