#include <unistd.h>

#include <iostream>
#include <sstream>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/cli/command.hpp"
#include "harness/console/progress.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/release.hpp"
#include "harness/report/tournament_reports.hpp"
#include "harness/store/out_folder.hpp"
#include "harness/store/students.hpp"

namespace arbiter {
namespace {

// Returns whether the students' feedback has to change.
bool change_release(const Arguments& arguments) {
    const bool release = arguments.has("release");
    if (release && arguments.has("withhold")) {
        throw InputError("--release and --withhold undo each other; give one of them");
    }
    if (!release && !arguments.has("withhold")) {
        return false;
    }
    const std::int64_t hidden = set_released(arguments.operands[0], release);
    say(hidden == 0 ? "This assignment has no hidden suite."
                    : (release ? "Released " : "Withheld ") + count_of(hidden, "hidden suite") + ".");
    return true;
}

Request read_request(const Arguments& arguments, const Format& format) {
    for (const char* flag : {"column", "all-columns", "all-rows", "out-of"}) {
        if (arguments.has(flag) && !format.is_gradebook) {
            throw InputError("--{} goes with --format canvas, moodle or brightspace", flag);
        }
    }
    if (arguments.has("only") && format.write_requested != write_gradescope) {
        throw InputError("--only goes with --format gradescope");
    }
    if (format.write == write_feedback_zip && ::isatty(STDOUT_FILENO) != 0) {
        throw InputError("--format feedback prints a zip file; send it to one, with > feedback.zip");
    }
    const std::optional<double> out_of = parse_number(arguments.value("out-of").value_or(""));
    if (arguments.has("out-of") && out_of.value_or(0) <= 0) {
        throw InputError("--out-of: give a number above 0, such as 100");
    }
    return {.column = arguments.value("column").value_or(""),
            .only = arguments.value("only").value_or(""),
            .all_columns = arguments.has("all-columns"),
            .all_rows = arguments.has("all-rows"),
            .out_of = out_of};
}

void write_requested(const Format& format, const Gradebook& gradebook, const Request& request) {
    std::ostringstream text;
    format.write_requested(gradebook, request, text);
    if (format.is_gradebook && ::access(gradebook.folder().c_str(), W_OK) == 0) {
        const fs::path zip = claim_file(gradebook.folder(), std::string(feedback_zip_name));
        stream_to_file(zip, [&](std::ostream& out) { write_feedback_zip(gradebook, out); });
        say("Feedback for upload: " + zip.string());
    }
    std::cout << text.view();
}

int report(const Arguments& arguments) {
    const Format& format = find_format(arguments.value("format").value_or("text"));
    const Request request = read_request(arguments, format);
    const bool release_changed = change_release(arguments);
    const Gradebook gradebook(arguments.operands[0]);
    for (const auto& [kind, document] : load_documents(gradebook.record())) {
        if (kind != "roster" && (format.is_gradebook || format.write == write_grades_csv)) {
            refuse_if_changed(kind, document);
        }
    }
    const bool has_grades = has_suites(gradebook.run().tasks);
    // The files come first, so that they are written even if stdout is closed early.
    if (release_changed || (gradebook.run().finished && ::access(gradebook.folder().c_str(), W_OK) == 0)) {
        for (const fs::path& file : write_all_reports(gradebook, Rewrite::missing)) {
            say("Made again: " + file.string());
        }
    }
    if (format.write == nullptr) {
        write_requested(format, gradebook, request);
    } else if (has_grades || format.write != write_text) {
        format.write(gradebook, std::cout);
    }
    if (format.write == write_text) {
        bool printed = false;
        for (const Lineup& lineup : load_lineups(gradebook.record())) {
            std::cout << (has_grades || std::exchange(printed, true) ? "\n" : "");
            write_standings_text(standings_of(TournamentState(gradebook.record(), lineup)), std::cout);
        }
    }
    std::cout.flush();
    if (!gradebook.run().finished) {
        say("The last run has not come to its end; what it has yet to grade is pending.");
    }
    return exit_done;
}

}  // namespace

Subcommand report_command() {
    return {.name = "report",
            .summary = "Print a run's results from its record",
            .operands = {"DIR"},
            .options = {{"format", "FORMAT", join(format_names(), ", ") + " (default: text)"},
                        {"column", "TITLE", "The column of the LMS's gradebook to fill in"},
                        {"all-columns", "",
                         "Keep the gradebook's other columns, as they were when it was exported"},
                        {"all-rows", "",
                         "Give every grade, and not just those that changed since the last export"},
                        {"out-of", "POINTS", "The column's maximum, where the gradebook does not say"},
                        {"only", "ID", "The submission that --format gradescope is about"},
                        {"release", "", "Show hidden suites in the students' feedback from now on"},
                        {"withhold", "", "Take hidden suites out of the feedback again"}},
            .example = "arbiter report results --format csv > grades.csv",
            .run = report,
            .activity = "Working out the report from the record"};
}

}  // namespace arbiter
