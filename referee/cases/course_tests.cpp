#include "referee/cases/course_tests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "referee/cases/interaction.hpp"
#include "referee/cases/ruling.hpp"
#include "referee/cases/test_results.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

constexpr Bytes largest_results = 8 * mebibyte;
// Added to the results' name by kits/tests/arbiter_pytest.py.
constexpr const char* plan_ending = ".planned";
// Left behind by either script in kits/tests.
constexpr const char* cut_short_file = ".arbiter/cut-short";

void lay_out(Box& box, const fs::path& results) {
    box.copy_to_scratch(fs::canonical(box.program().folder));
    // The support too may hold results, from a run of the instructor's.
    fs::remove_all(box.scratch() / results);
    fs::remove_all(box.scratch() / (results.string() + plan_ending));
    fs::path folder = box.scratch();
    for (const fs::path& part : results.parent_path()) {
        folder /= part;
        if (!fs::exists(folder) && fs::create_directory(folder)) {
            fs::permissions(folder, fs::perms::all);
        }
    }
}

// A link would be followed outside the sandbox.
std::optional<std::string> read_written(const Box& box, const fs::path& name) {
    fs::path path = box.scratch();
    for (const fs::path& part : name) {
        path /= part;
        if (fs::is_symlink(path)) {
            throw BadResults("is behind a link, and links are not followed");
        }
    }
    if (!fs::is_regular_file(path)) {
        return std::nullopt;
    }
    if (static_cast<Bytes>(fs::file_size(path)) > largest_results) {
        throw BadResults("is larger than " + format_bytes(largest_results));
    }
    return read_file(path);
}

std::optional<TestResults> read_results(const Box& box, const CourseTests& tests) {
    const std::optional<std::string> text = read_written(box, tests.results);
    if (!text) {
        return std::nullopt;
    }
    return tests.results.ends_with(".xml")
               ? read_junit(*text, split(read_written(box, tests.results + plan_ending).value_or(""), '\n'))
               : read_gradescope(*text, tests.points);
}

// Whether a Python trace, of all the files in the folder, was last in one of the student's. A file that it
// could not open may be one that we left out.
bool ends_in_students_file(const std::string& trace, const Box& box, const CourseTests& tests) {
    bool is_students = false;
    for (const std::string& line : split(trace, '\n')) {
        const std::size_t quote = line.find("File \"");
        const std::size_t begin = quote == std::string::npos ? 0 : quote + 6;
        const std::size_t end = line.find(begin == 0 ? ".py:" : ".py\"", begin);
        if (end == std::string::npos) {
            continue;
        }
        const fs::path file = (box.scratch_inside() / fs::path(line.substr(begin, end + 3 - begin)))
                                  .lexically_normal()
                                  .lexically_relative(box.scratch_inside());
        if (std::error_code absent;
            !file.string().starts_with('.') && fs::is_regular_file(box.program().folder / file, absent)) {
            is_students = std::ranges::count(tests.support, file.string()) == 0;
        }
    }
    return is_students && !mentions(trace, "FileNotFoundError|PermissionError");
}

std::string list_failures(const TestRun& run, Visibility up_to) {
    constexpr int most_listed = 50;
    std::vector<std::string> lines{run.output};
    int count = 0;
    for (const TestResult& test : run.tests) {
        if (test.failed && test.visibility <= up_to && ++count <= most_listed) {
            lines.push_back(fmt::format("{}: {} of {}", test.name.empty() ? "a test" : test.name,
                                        format_decimal(test.score, 2), format_decimal(test.most, 2)));
            lines.push_back(test.message.empty() ? "" : "    " + replace_all(test.message, "\n", "\n    "));
        }
    }
    lines.push_back(count > most_listed ? fmt::format("And {} more.", count - most_listed) : "");
    return lines_of(std::move(lines));
}

void give_verdict(GameRecord& record) {
    const TestRun& run = record.test_run.value();
    const double most = run.most - run.withheld;
    record.player().verdict = Verdict::pass;
    record.player().reason.reset();
    if (run.score < most - run.most * 1e-9) {
        const Parameters facts{{"score", format_decimal(run.score, 2)},
                               {"most", format_decimal(most, 2)},
                               {"count", std::ranges::count(run.tests, true, &TestResult::failed)},
                               {"total", std::ssize(run.tests)},
                               {"words", list_failures(run, Visibility::after_release)}};
        record.player().set_fault(Fault{Verdict::wrong_answer, {Code::tests_failed, facts}});
    }
}

struct Unmarked {
    std::string cause;
    std::string words;  // of the tests, so they may be secret
};

// Takes the results of a command that ended by itself. They may withhold its output.
std::optional<Unmarked> mark_run(const Box& box, const CourseTests& tests, GameRecord& record,
                                 bool& shows_output) try {
    const Conduct& conduct = record.player();
    const std::string ending = conduct.reason ? detail_of(conduct.reason.value()) : "ended";
    const std::optional<TestResults> results = read_results(box, tests);
    if (!results) {
        if (conduct.reason && ends_in_students_file(conduct.stderr_text, box, tests)) {
            return std::nullopt;
        }
        return Unmarked{fmt::format("the command {}, and wrote no {}", ending, tests.results),
                        last_unindented_line(conduct.stderr_text)};
    }
    const TestRun& run = results->run;
    shows_output = shows_output && results->shows_output;
    record.judge_notes = lines_of({list_failures(run, Visibility::hidden), record.judge_notes});
    if (read_written(box, cut_short_file)) {
        return Unmarked{"the command was cut short, so " + tests.results + " may lack some tests",
                        last_unindented_line(conduct.stderr_text)};
    }
    // With nothing earned, the number of tests does not matter.
    for (const std::string& gap : results->gaps) {
        if (run.score > 0 || !ends_in_students_file(gap, box, tests)) {
            return Unmarked{"some tests could not be loaded, so their number is not known",
                            printable(last_unindented_line(gap).substr(0, 300))};
        }
    }
    if (conduct.reason && run.score >= run.most) {
        return Unmarked{fmt::format("the command {}, though {} gives full marks", ending, tests.results)};
    }
    if (run.score < run.most && mentions(record.judge_notes, "Permission denied")) {
        return Unmarked{"a test met \"Permission denied\", which may be the sandbox's doing"};
    }
    record.test_run = run;
    give_verdict(record);
    return std::nullopt;
} catch (const BadResults& error) {
    return Unmarked{tests.results + " " + error.what()};
}

}  // namespace

void run_course_tests(Box& box, const CourseTests& tests, GameRecord& record) {
    lay_out(box, tests.results);
    run_alone(box, "", record);
    record.steps = {};  // a runner prints times, so no second try could be held to its output
    record.test_run.emplace();
    Conduct& conduct = record.player();
    record.judge_notes = lines_of({record.transcript, conduct.stderr_text});

    bool shows_output = tests.shows_output;
    std::optional<Unmarked> unmarked;
    const Reason reason = conduct.reason.value_or(Reason{Code::exit_status});
    if (reason.code == Code::exit_status || reason.code == Code::memory_refused) {
        unmarked = mark_run(box, tests, record, shows_output);
    } else if (!is_timeout(conduct.verdict) && reason.code != Code::too_much_memory &&
               reason.code != Code::too_much_output) {
        unmarked = Unmarked{"the command " + detail_of(reason)};
    }
    if (unmarked) {
        const Parameters facts{{"cause", printable(unmarked->cause)},
                               {"words", shows_output ? unmarked->words : ""}};
        conduct.set_fault(Fault{Verdict::unsupported, {Code::tests_unmarked, facts}});
    }
    if (!shows_output) {
        record.transcript.clear();
        conduct.stderr_text.clear();
    }
}

GameRecord with_visible_tests(GameRecord record) {
    TestRun& run = record.test_run.value();
    if (std::erase_if(run.tests,
                      [](const TestResult& test) { return test.visibility != Visibility::visible; }) == 0) {
        return record;
    }
    run = {.tests = std::move(run.tests), .most = run.most, .withheld = run.most};
    for (const TestResult& test : run.tests) {
        const double most = std::min(test.most, run.withheld);
        run.score += std::min(test.score, most);
        run.withheld -= most;
    }
    give_verdict(record);
    return record;
}

}  // namespace arbiter
