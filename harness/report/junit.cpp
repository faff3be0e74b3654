// JUnit XML: a <testsuite> for each submission, and in it a <testcase> for each suite.

#include <fmt/core.h>

#include <ostream>
#include <pugixml.hpp>

#include "common/text.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/report/text_format.hpp"

namespace arbiter {
namespace {

// XML has no way to write U+FFFE and U+FFFF.
std::string xml_text(std::string_view bytes) {
    return replace_all(replace_all(printable(bytes), "\uFFFE", R"(\xEF\xBF\xBE)"), "\uFFFF",
                       R"(\xEF\xBF\xBF)");
}

void add_attribute(pugi::xml_node element, const char* name, std::string_view value) {
    element.append_attribute(name) = xml_text(value).c_str();
}

// The element that says what went wrong; empty if nothing did.
std::string_view outcome_of(const SuiteResult& suite) {
    if (suite.mark.status == Status::pending) {
        return "skipped";
    }
    if (!suite.mark.score) {
        return "error";
    }
    return suite.mark.status != Status::graded || suite.first_failure ? "failure" : "";
}

std::string seconds_in(Duration duration) {
    return fmt::format("{:.3f}", std::chrono::duration<double>(duration).count());
}

void add_test_case(pugi::xml_node parent, const StudentResult& student, const SuiteResult& suite) {
    pugi::xml_node test = parent.append_child("testcase");
    add_attribute(test, "classname", student.submission.id);
    add_attribute(test, "name", suite_label(*suite.task, *suite.suite));
    add_attribute(test, "time", seconds_in(suite.tally.cpu));
    if (const std::string outcome(outcome_of(suite)); !outcome.empty()) {
        const bool played = suite.mark.status == Status::graded;
        const std::string& message = played ? suite.first_failure->message : suite.mark.message;
        const pugi::xml_node problem = test.append_child(outcome.c_str());
        if (outcome != "skipped") {
            add_attribute(problem, "type",
                          played ? name_of(suite.first_failure->verdict) : name_of(suite.mark.status));
        }
        add_attribute(problem, "message", main_line(message));
        problem.text() = xml_text(message).c_str();
    }
    std::vector<std::string> lines = remarks_on(student, suite);
    lines.insert(lines.begin(), fmt::format("{} of {} points{}{}", format_score(suite.mark),
                                            format_decimal(suite.mark.max_score, 2),
                                            suite.games.empty() ? "" : ": ", verdict_counts(suite.tally)));
    test.append_child("system-out").text() = xml_text(join(lines, "\n")).c_str();
}

}  // namespace

void write_junit(const Gradebook& gradebook, std::ostream& out) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("testsuites");
    add_attribute(root, "name", gradebook.run().title);
    for (const std::string& id : gradebook.ids()) {
        const StudentResult student = gradebook.student(id);
        pugi::xml_node tests = root.append_child("testsuite");
        std::map<std::string_view, int> outcomes;
        Duration cpu{};
        for (const SuiteResult& suite : student.suites) {
            ++outcomes[outcome_of(suite)];
            cpu += suite.tally.cpu;
            add_test_case(tests, student, suite);
        }
        add_attribute(tests, "name", id);
        tests.append_attribute("tests") = student.suites.size();
        tests.append_attribute("failures") = outcomes["failure"];
        tests.append_attribute("errors") = outcomes["error"];
        tests.append_attribute("skipped") = outcomes["skipped"];
        add_attribute(tests, "time", seconds_in(cpu));
    }
    document.save(out, "  ");
}

}  // namespace arbiter
