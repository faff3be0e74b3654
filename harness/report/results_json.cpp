// results.json, written one submission at a time.

#include <nlohmann/json.hpp>
#include <ostream>

#include "common/text.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/store/students.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr int results_format = 1;

double seconds_in(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

void add_mark(OrderedJson& json, const Mark& mark) {
    json["status"] = name_of(mark.status);
    if (mark.status != Status::graded) {
        json["message"] = mark.message;
    }
    json["score"] = mark.score ? OrderedJson(*mark.score) : OrderedJson();
    json["max_score"] = mark.max_score;
}

OrderedJson note_json(const std::optional<GameNote>& note) {
    return note ? OrderedJson{{"game", note->game},
                              {"verdict", name_of(note->verdict)},
                              {"message", note->message}}
                : OrderedJson();
}

OrderedJson usage_json(const Tally& tally) {
    return {
        {"cpu_seconds", seconds_in(tally.cpu)},          {"wall_seconds", seconds_in(tally.wall)},
        {"max_cpu_seconds", seconds_in(tally.peak.cpu)}, {"max_wall_seconds", seconds_in(tally.peak.wall)},
        {"max_time_share", tally.peak.time_share},       {"peak_memory_bytes", tally.peak.memory},
        {"games_close_to_limit", tally.close},           {"games_short_of_cpu", tally.short_of_cpu}};
}

OrderedJson suite_json(const SuiteResult& suite) {
    OrderedJson json{{"task", suite.task->name}, {"name", suite.suite->name}};
    add_mark(json, suite.mark);
    json["verdicts"] = OrderedJson::object();
    for (const auto& [verdict, count] : suite.tally.verdicts) {
        json["verdicts"][std::string(name_of(verdict))] = count;
    }
    json["first_failure"] = note_json(suite.first_failure);
    json["hidden"] = suite.suite->hidden;
    if (suite.task->as<TestsTask>() != nullptr) {
        json["caveat"] = own_process_caveat;
    }
    json["warnings"] = suite.tally.replays;
    json["first_warning"] = note_json(suite.first_warning);
    json["close_to_limit"] = suite.tally.close > 0;
    json["process_per_game"] =
        suite.task->as<GameTask>() == nullptr || suite.task->as<GameTask>()->fresh_process;
    json["usage"] = suite.games.empty() ? OrderedJson() : usage_json(suite.tally);
    if (const auto& rate = suite.summary.rate) {
        json["rate"] = {{"value", rate->value}, {"low", rate->low},         {"high", rate->high},
                        {"games", rate->games}, {"settled", rate->settled}, {"repeats", rate->repeats}};
        if (rate->counted) {
            json["rate"]["counted"] = *rate->counted;
            json["rate"]["exact"] = rate->is_exact;
        }
    }
    if (const auto& mean = suite.summary.mean) {
        json["mean"] = {{"value", mean->value},        {"low", mean->interval.low},
                        {"high", mean->interval.high}, {"games", mean->values.size()},
                        {"settled", mean->settled},    {"interval", mean->range ? "betting" : "none"}};
    }
    if (suite.summary.proof) {
        json["proof"] = {{"outcome", name_of(suite.summary.proof->outcome)},
                         {"statement", statement_of(*suite.summary.proof)},
                         {"positions", suite.summary.proof->positions},
                         {"cpu_seconds", seconds_in(suite.summary.proof->cpu)},
                         {"remarks", remarks_of(*suite.summary.proof)}};
    }
    return json;
}

void add_standing(OrderedJson& json, const StudentResult& student) {
    const CourseStanding& standing = student.standing;
    json["name"] = standing.name;
    json["automatic_score"] = student.automatic.score ? OrderedJson(*student.automatic.score) : OrderedJson();
    json["submitted"] = standing.submitted.empty() ? OrderedJson() : OrderedJson(standing.submitted);
    json["late"] = standing.late;
    json["days_late"] = standing.days_late;
    json["late_penalty"] = standing.penalty;
    json["override"] = standing.override_score ? OrderedJson(*standing.override_score) : OrderedJson();
    json["task_overrides"] = standing.task_scores;
    json["bonus"] = standing.bonus;
    json["group"] = student.submission.origin.team;
    json["extension"] = standing.extension;
    json["reason"] = reasons_in(standing);
    json["not_on_roster"] = standing.off_roster;
    json["identical_to"] = standing.twins;
    json["identical_count"] = standing.twin_count;
}

OrderedJson student_json(const StudentResult& student) {
    OrderedJson json{{"id", student.submission.id}};
    add_mark(json, student.mark);
    add_standing(json, student);
    json["suites"] = OrderedJson::array();
    for (const SuiteResult& suite : student.suites) {
        json["suites"].push_back(suite_json(suite));
        if (const auto mark = student.standing.marks.find(suite.task->name);
            mark != student.standing.marks.end()) {
            json["suites"].back()["comment"] = mark->second.comment;
            json["suites"].back()["details"] = mark->second.details;
        }
    }
    json["programs"] = OrderedJson::array();
    for (const auto& [task, program] : student.programs) {
        json["programs"].push_back({{"task", task},
                                    {"language", program.candidate.language},
                                    {"interface", program.candidate.interface},
                                    {"files", program.candidate.sources},
                                    {"notes", program.candidate.notes},
                                    {"sandbox", program.sandbox}});
    }
    json["repairs"] = student.submission.repairs;
    return json;
}

// Escaped to ASCII, which reads the same in any encoding and holds no terminal's control codes.
std::string dump(const OrderedJson& json) {
    return json.dump(2, ' ', true, OrderedJson::error_handler_t::replace);
}

}  // namespace

std::string result_json(const StudentResult& student) {
    return dump(student_json(student));
}

void write_json(const Gradebook& gradebook, std::ostream& out) {
    const RunInfo& run = gradebook.run();
    const std::string head = dump({{"format", results_format},
                                   {"title", run.title},
                                   {"seed", run.seed},
                                   {"sandbox", {{"mode", run.sandbox}, {"layers", run.layers}}},
                                   {"warnings", run.warnings},
                                   {"notices", load_notices(gradebook.record())}});
    out << head.substr(0, head.rfind('\n')) << ",\n  \"submissions\": [";
    std::string_view separator;
    for (const std::string& id : gradebook.ids()) {
        out << std::exchange(separator, ",")
            << replace_all("\n" + result_json(gradebook.student(id)), "\n", "\n    ");
    }
    out << "\n  ]\n}\n";
}

}  // namespace arbiter
