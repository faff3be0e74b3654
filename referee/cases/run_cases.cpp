#include "referee/cases/run_cases.hpp"

#include "common/encoding.hpp"
#include "common/text.hpp"
#include "referee/cases/course_tests.hpp"
#include "referee/cases/interaction.hpp"
#include "referee/cases/judge.hpp"
#include "referee/play/second_try.hpp"
#include "referee/play/series.hpp"
#include "referee/process/ticker.hpp"
#include "referee/supervisor/process.hpp"

namespace arbiter {
namespace {

std::optional<Fault> fault_of(const Finding& finding, std::string_view output) {
    if (!finding.no_answer.empty()) {
        const Code code = trim(output).empty() ? Code::printed_nothing : Code::printed_no_answer;
        return Fault{Verdict::bad_output, {code, {{"sought", finding.no_answer}}}};
    }
    if (finding.broken.empty()) {
        return std::nullopt;
    }
    const Parameters found{{"count", std::ssize(finding.broken)},
                           {"findings", printable(join(finding.broken, "; "))}};
    return Fault{Verdict::wrong_answer, {Code::wrong_answer, found}};
}

// Gives the player the instance on stdin, and checks what it has printed when it ends. Returns whether it
// ended cleanly with a right answer, in time or not.
bool run_puzzle(Box& player, const PuzzleCases& cases, GameRecord& record) {
    const Puzzle* puzzle = find_puzzle(cases.puzzle);
    if (puzzle == nullptr) {
        throw std::runtime_error("there is no puzzle named " + excerpt(cases.puzzle));
    }
    const PuzzleCase& given = cases.cases.at(record.start);
    const std::string instance = given.text.empty() ? puzzle->generate(given, record.seed) : given.text;
    const std::optional<std::string> bytes = run_alone(player, instance, record);
    if (!bytes) {
        return false;
    }
    const std::string output = piped_text(*bytes);
    const std::optional<Fault> wrong = fault_of(puzzle->check(given, instance, output), output);
    record.player().set_fault(record.player().reason ? std::nullopt : wrong);
    return !wrong;
}

}  // namespace

JobResult run_cases(const CaseJob& job, SandboxMode sandbox) {
    Box box(sandbox, job.player, job.limits);
    std::optional<JudgeRunner> judge;
    if (const auto* tests = std::get_if<JudgeTests>(&job.cases)) {
        judge.emplace(*tests, job.games, sandbox);
    }
    bool was_right = false;
    const auto attempt = [&](const GameOrder& order) {
        GameRecord record{.number = order.number, .start = order.start, .seed = order.seed};
        box.reset_scratch();
        try {
            if (const auto* tests = std::get_if<CourseTests>(&job.cases)) {
                run_course_tests(box, *tests, record);
            } else {
                was_right = judge ? judge->run(box, record)
                                  : run_puzzle(box, std::get<PuzzleCases>(job.cases), record);
            }
        } catch (const ExecError& error) {
            record.player().set_fault(fault_of_exec(job.player, error));
        } catch (const Terminated&) {
            throw;
        } catch (const std::exception& error) {
            throw BrokenGame(error.what(), record.steps.moves, 0);
        }
        record.set_result(record.player().verdict == Verdict::pass ? Value::win : Value::loss);
        return record;
    };
    JobResult result = play_in_order(job.games, job.early_end, [&](const GameOrder& order) {
        GameRecord record = attempt(order);
        // Only the time gets a second try, and never the answer.
        if (was_right && is_narrow_timeout(record.player())) {
            const Warning warning = warning_of(Code::rerun_near_limit, record.player(), record.seat);
            record = attempt(order);
            record.warnings = {warning};
        }
        return record;
    });
    for (GameRecord& record : result.games) {
        record.steps = {};  // its output was there only to hold a second try to
    }
    return result;
}

}  // namespace arbiter
