// JUnit XML: a <testsuite> for each submission, and in it a <testcase> for each suite.

#include <fmt/core.h>

#include <ostream>

#include "common/text.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/report/text_format.hpp"

namespace arbiter {
namespace {

// For an attribute or an element. XML has no way to write U+FFFE and U+FFFF.
std::string xml(std::string_view bytes) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> escapes{{
        {"&", "&amp;"},
        {"<", "&lt;"},
        {">", "&gt;"},
        {"\"", "&quot;"},
        {"\n", "&#10;"},
        {"\t", "&#9;"},
        {"\xEF\xBF\xBE", R"(\xEF\xBF\xBE)"},
        {"\xEF\xBF\xBF", R"(\xEF\xBF\xBF)"},
    }};
    std::string text = printable(bytes);
    for (const auto& [from, to] : escapes) {
        text = replace_all(std::move(text), from, to);
    }
    return text;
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

std::string test_case(const StudentResult& student, const SuiteResult& suite) {
    std::string text =
        fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{}\">\n", xml(student.submission.id),
                    xml(suite_label(*suite.task, *suite.suite)), seconds_in(suite.tally.cpu));
    if (const std::string_view outcome = outcome_of(suite); !outcome.empty()) {
        const bool played = suite.mark.status == Status::graded;
        const std::string& message = played ? suite.first_failure->message : suite.mark.message;
        const std::string_view type =
            played ? name_of(suite.first_failure->verdict) : name_of(suite.mark.status);
        text += fmt::format("      <{0}{1} message=\"{2}\">{3}</{0}>\n", outcome,
                            outcome == "skipped" ? "" : fmt::format(" type=\"{}\"", type),
                            xml(main_line(message)), xml(message));
    }
    std::vector<std::string> lines = remarks_on(student, suite);
    lines.insert(lines.begin(), fmt::format("{} of {} points{}{}", format_score(suite.mark),
                                            format_decimal(suite.mark.max_score, 2),
                                            suite.games.empty() ? "" : ": ", verdict_counts(suite.tally)));
    return text + fmt::format("      <system-out>{}</system-out>\n    </testcase>\n", xml(join(lines, "\n")));
}

}  // namespace

void write_junit(const Gradebook& gradebook, std::ostream& out) {
    out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"" << xml(gradebook.run().title)
        << "\">\n";
    for (const std::string& id : gradebook.ids()) {
        const StudentResult student = gradebook.student(id);
        std::map<std::string_view, int> outcomes;
        std::string cases;
        Duration cpu{};
        for (const SuiteResult& suite : student.suites) {
            ++outcomes[outcome_of(suite)];
            cpu += suite.tally.cpu;
            cases += test_case(student, suite);
        }
        out << fmt::format(
            "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" "
            "time=\"{}\">\n"
            "{}  </testsuite>\n",
            xml(id), student.suites.size(), outcomes["failure"], outcomes["error"], outcomes["skipped"],
            seconds_in(cpu), cases);
    }
    out << "</testsuites>\n";
}

}  // namespace arbiter
