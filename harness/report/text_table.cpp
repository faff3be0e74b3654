// The table for a terminal: one row for each submission.

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/report/text_format.hpp"
#include "harness/roster/matching.hpp"
#include "harness/store/students.hpp"

namespace arbiter {
namespace {

// Widths are fixed before the first row, so that rows need not be held.
constexpr std::size_t widest_id = 40;
constexpr std::size_t narrowest_figure = 7;
constexpr std::size_t memory_width = 9;

std::vector<std::string> headings_of(const RunInfo& run) {
    std::vector<std::string> headings{"Submission", "Score"};
    for (const Task& task : run.tasks) {
        for (const Suite& suite : task.suites) {
            headings.push_back(on_one_line(short_label(run, task, suite)));
        }
    }
    headings.insert(headings.end(), {"CPU", "Wall", "Memory"});
    return headings;
}

std::vector<std::size_t> column_widths(const Gradebook& gradebook, const std::vector<std::string>& headings) {
    auto widths =
        mapped(headings, [](const std::string& text) { return std::max(text.size(), narrowest_figure); });
    widths.back() = memory_width;
    for (const std::string& id : gradebook.ids()) {
        const std::string who = with_name(id, load_standing(gradebook.record(), id).name);
        widths.front() = std::max(widths.front(), std::min(who.size(), widest_id));
    }
    return widths;
}

std::string format_row(const std::vector<std::string>& cells, const std::vector<std::size_t>& widths,
                       const std::string& notes) {
    std::string line = fmt::format("{:<{}}", cells.front(), widths.front());
    for (std::size_t column = 1; column < cells.size(); ++column) {
        line += fmt::format("  {:>{}}", cells[column], widths[column]);
    }
    return line + (notes.empty() ? "" : "  ") + notes + '\n';
}

std::vector<std::string> cells_of(const StudentResult& student) {
    std::vector<std::string> cells{on_one_line(with_name(student.submission.id, student.standing.name)),
                                   format_score(student.mark)};
    Usage peak;
    bool played = false;
    for (const SuiteResult& suite : student.suites) {
        cells.push_back(format_score(suite.mark));
        played = played || !suite.games.empty();
        peak = highest_of(peak, suite.tally.peak);
    }
    cells.insert(cells.end(),
                 {played ? format_duration(peak.cpu) : "-", played ? format_duration(peak.wall) : "-",
                  peak.memory > 0 ? format_bytes(peak.memory) : "-"});
    return cells;
}

}  // namespace

void write_text(const Gradebook& gradebook, std::ostream& out) {
    const RunInfo& run = gradebook.run();
    out << on_one_line(run.title) << "\n\n";
    const std::vector<std::string> headings = headings_of(run);
    const std::vector<std::size_t> widths = column_widths(gradebook, headings);
    out << format_row(headings, widths, "Notes");
    double max_score = 0;
    std::int64_t unscored = 0;
    std::int64_t absent = 0;
    SharedTroubles troubles;
    for (const std::string& id : gradebook.ids()) {
        const StudentResult student = gradebook.student(id);
        out << format_row(cells_of(student), widths, notes_on(student, run));
        troubles.add(id, troubles_of(student));
        max_score = student.mark.max_score;
        absent += student.standing.absent ? 1 : 0;
        unscored += student.mark.score ? 0 : 1;
    }
    out << fmt::format("\n{}{}. Scores are out of {}; CPU, wall time and memory are the most in one game.\n",
                       count_of(std::ssize(gradebook.ids()) - absent, "submission") +
                           (absent > 0 ? " and " + with_commas(absent) + " more on the roster" : ""),
                       unscored > 0 ? ", " + with_commas(unscored) + " without a score" : "",
                       format_decimal(max_score, 2))
        << fmt::format("Seed: {}. Sandbox: {}.\n", run.seed, on_one_line(run.sandbox));
    for (const auto& notices : {load_notices(gradebook.record()), troubles.lines()}) {
        for (const std::string& notice : notices) {
            out << on_one_line(notice) << '\n';
        }
    }
}

}  // namespace arbiter
