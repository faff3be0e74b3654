// Gradescope's results.json, for one submission. What is at the top is shown to the student at once, so it
// holds nothing of a withheld suite; Gradescope hides the total itself while any test waits for publication.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ostream>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/release.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/report/text_format.hpp"

namespace arbiter {
namespace {

using OrderedJson = nlohmann::ordered_json;

std::string output_of(const StudentResult& student, const SuiteResult& suite) {
    std::vector<std::string> lines = remarks_on(student, suite);
    if (!suite.games.empty()) {
        lines.insert(lines.begin(), verdict_counts(suite.tally));
    }
    if (suite.mark.status != Status::graded) {
        // A judge error's message is about our machine, and is for staff.
        lines.push_back(
            fmt::format("{}{}", name_of(suite.mark.status),
                        suite.mark.status == Status::judge_error
                            ? ""
                            : ": " + (suite.for_student.empty() ? suite.mark.message : suite.for_student)));
    } else if (suite.first_failure) {
        lines.push_back(fmt::format("First failure, {}: {}", name_of(suite.first_failure->verdict),
                                    suite.first_failure->message));
    }
    return printable(join(lines, "\n"));
}

OrderedJson test_json(const Gradebook& gradebook, const StudentResult& student, const SuiteResult& suite) {
    OrderedJson test{{"name", suite_label(*suite.task, *suite.suite)}};
    if (suite.mark.score) {
        test["score"] = *suite.mark.score;
        test["status"] = suite.passed() ? "passed" : "failed";
    }
    test["max_score"] = suite.mark.max_score;
    const bool withheld = is_withheld(gradebook, *suite.task, *suite.suite);
    test["output"] = output_of(student, suite);
    test["visibility"] = withheld ? "after_published" : "visible";
    return test;
}

OrderedJson withheld_tests_json(const SuiteResult& suite, const Mark& shown) {
    OrderedJson test{{"name", suite_label(*suite.task, *suite.suite) + ", the rest"},
                     {"max_score", round_points(suite.mark.max_score - shown.max_score)},
                     {"visibility", "after_published"}};
    if (suite.mark.score && shown.score) {
        test["score"] = round_points(*suite.mark.score - *shown.score);
    }
    return test;
}

}  // namespace

void write_gradescope(const Gradebook& gradebook, const Request& request, std::ostream& out) {
    if (request.only.empty() && gradebook.ids().size() != 1) {
        throw InputError(
            "Gradescope takes one submission's results, and this run has {}; name one with --only ID",
            with_commas(std::ssize(gradebook.ids())));
    }
    const StudentResult student =
        gradebook.student(request.only.empty() ? gradebook.ids().front() : request.only);
    const auto is_unscored = [](const SuiteResult& suite) {
        return !suite.mark.score && suite.task->has_program();
    };
    std::string warning;
    if (!student.mark.score && std::ranges::any_of(student.suites, is_unscored)) {
        warning =
            "This is not a grade: the submission could not be scored automatically. Please tell the "
            "course's staff.\n\n";
    }
    OrderedJson results = OrderedJson::object();
    if (student.mark.score) {
        results["score"] = *student.mark.score;
    }
    results["output"] = warning + feedback_text(gradebook, student);
    // Otherwise Gradescope takes it for HTML.
    results["output_format"] = "text";
    results["test_output_format"] = "text";
    results["stdout_visibility"] = "hidden";
    results["tests"] = OrderedJson::array();
    const StudentResult shown = visible_part(gradebook, student);
    for (const SuiteResult& suite : student.suites) {
        // Staff mark those on Gradescope itself, and a test without a score would void the others.
        if (suite.task->has_program() || suite.mark.score) {
            const auto open = std::ranges::find(shown.suites, suite.suite, &SuiteResult::suite);
            results["tests"].push_back(open != shown.suites.end() ? test_json(gradebook, shown, *open)
                                                                  : test_json(gradebook, student, suite));
            // Gradescope shows the total unless a test waits for publication.
            if (open != shown.suites.end() && open->mark.max_score < suite.mark.max_score) {
                results["tests"].push_back(withheld_tests_json(suite, open->mark));
            }
        }
    }
    out << results.dump(2, ' ', true, OrderedJson::error_handler_t::replace) << '\n';
}

}  // namespace arbiter
