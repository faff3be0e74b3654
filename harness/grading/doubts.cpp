#include "harness/grading/doubts.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "harness/compile/choose_program.hpp"

namespace arbiter {
namespace {

struct Doubt {
    std::string cause;
    std::string remedy;
    std::string advice = "Staff will look at it. If you can mend it, hand it in again.";  // for the student
};

// Nothing where it is a name that the student's own module lacks.
std::optional<Doubt> doubt_about_lack(const std::string& lacked, const Candidate& candidate) {
    if (!sandbox_gap_in(lacked).empty()) {
        return Doubt{"it needs something that the sandbox does not offer: " + lacked,
                     "try it with another --sandbox"};
    }
    if (mentions(lacked, "Missing parentheses")) {
        return Doubt{
            "it is written for Python 2: " + lacked, "convert it, as 2to3 does, and grade again",
            "Programs run under Python 3, where print needs brackets. Mend that, and hand it in again."};
    }
    if (!may_be_removed(lacked)) {
        return lacked.empty()
                   ? std::nullopt
                   : std::optional(
                         Doubt{"it needs something that is not installed or was not handed in: " + lacked,
                               "install it and grade again",
                               "Check the spelling, and that you handed in every file. If it is a library "
                               "that the course allows, tell staff."});
    }
    const bool is_own = std::ranges::any_of(candidate.sources, [&](const std::string& file) {
        return lacked.find("module '" + fs::path(file).stem().string() + "'") != std::string::npos;
    });
    const std::string versions = join(candidate.versions, ", ");
    return is_own ? std::nullopt
                  : std::optional(Doubt{
                        fmt::format("it uses something that is not there with {}: {}", versions, lacked),
                        "install the version that the course uses, and grade again",
                        "Check that line. If it works on your machine, the version here may have "
                        "removed what it uses, so use the replacement, or tell staff."});
}

std::vector<std::string> passed_over(const Submission& submission, const Candidate& candidate) {
    std::vector<std::string> names = candidate.passed_over;
    if (!submission.origin.earlier_attempt.empty()) {
        names.push_back(submission.origin.earlier_attempt);
    }
    return names;
}

// `signs` is null for a program that was never played.
std::optional<Doubt> doubt_about(const Task& task, const Candidate& candidate, const Signs* signs,
                                 const std::vector<std::string>& others, const std::string& last_words) {
    const bool is_puzzle = task.as<PuzzleTask>() != nullptr;
    const std::string failure = candidate.status == ProgramStatus::missing
                                    ? "we found no program for this task"
                                : signs == nullptr               ? "it does not build"
                                : task.as<GameTask>() != nullptr ? "it never made a legal move"
                                                                 : "it gave no answer that we could read";
    if (!candidate.resembles.empty()) {
        return Doubt{failure + ", and looks like code for " + candidate.resembles,
                     "grade it through that framework"};
    }
    if (!others.empty()) {
        return Doubt{failure + ", and we passed over " + list_names(others),
                     "pick the real program with \"files\" or an \"attempt\" in the adjustments",
                     "If we ran the wrong file, hand in just your program."};
    }
    if (signs == nullptr) {
        return std::nullopt;
    }
    if (signs->unreadable) {
        return Doubt{"it printed something, but no answer that we could read",
                     "read its output in the feedback"};
    }
    if (!signs->read_input && !last_words.empty()) {
        return Doubt{"it crashed as it started: " + last_words,
                     candidate.has_glue ? "see whether that is the program's own fault"
                                        : "see whether it is written for another framework, and name that as "
                                          "the task's \"interface\"",
                     "Mend that, and hand it in again. If it runs for you, tell staff."};
    }
    // A puzzle's solver may have the instance built in.
    if ((!signs->read_input || candidate.reads_no_input) && !(is_puzzle && signs->ran_out)) {
        return Doubt{
            failure + ", and never read its input",
            "see whether it is written for another framework, and name that as the task's \"interface\""};
    }
    if (signs->waited && !candidate.knows_protocol) {
        return Doubt{failure + ", and seems to wait for another protocol than ours",
                     "see what it is written for"};
    }
    return std::nullopt;
}

void withdraw_score(SuiteResult& suite, const Doubt& doubt, const Candidate& candidate,
                    const std::vector<std::string>& others) {
    std::vector<std::string> lines{doubt.cause};
    if (!candidate.sources.empty()) {
        lines.push_back(fmt::format("Run: {}, as {}. Not run: {}.", list_names(candidate.sources),
                                    candidate.language,
                                    others.empty() ? "no other program" : list_names(others)));
    }
    suite.for_student = capitalised(doubt.cause) + "\n" + doubt.advice +
                        (suite.mark.message.empty() ? "" : "\n" + suite.mark.message);
    lines.push_back("Staff can " + doubt.remedy +
                    ", or give a \"score\" in the adjustments. \"doubtful: zero\" in the config grades all "
                    "such programs as they ran.");
    if (!suite.mark.message.empty()) {
        lines.push_back(suite.mark.message);
    }
    suite.undoubted = suite.mark.status;
    suite.mark = {Status::needs_review, join(lines, "\n"), std::nullopt, suite.mark.max_score};
}

// A suite quotes only its own games, since another may be hidden. A tournament's points have no starts.
Signs own_signs(const SuiteResult& suite, const Placing& placing) {
    if (suite.trial != 0) {
        return suite.summary.signs.value_or(Signs());
    }
    return suite.suite->starts.empty() ? Signs{.starved = placing.starved, .lacked = placing.lacked}
                                       : Signs();
}

}  // namespace

void review_doubtful(std::span<SuiteResult> suites, const Submission& submission, const Candidate& candidate,
                     const std::optional<Signs>& signs, const Placing& placing) {
    const std::vector<std::string> others = passed_over(submission, candidate);
    const bool is_unplayable =
        candidate.status == ProgramStatus::build_error || candidate.status == ProgramStatus::missing;
    for (SuiteResult& suite : suites) {
        if (!suite.mark.score || suite.passed()) {
            continue;
        }
        const Signs own = own_signs(suite, placing);
        const std::string lacked = is_unplayable ? missing_library_in(candidate.message) : own.lacked;
        if (const auto lack = doubt_about_lack(lacked, candidate)) {
            withdraw_score(suite, *lack, candidate, others);
        } else if (own.never_asked) {
            withdraw_score(suite,
                           {"its search fits the score, but it asked for no leaf's worth, so its nodes "
                            "cannot be counted",
                            "have the statement or the glue take the leaves' worths from the referee"},
                           candidate, others);
        } else if (candidate.reads_clock && suite.mark.score < suite.mark.max_score && own.starved) {
            withdraw_score(suite,
                           {"it reads the wall clock, and lost games in which a busy machine kept it waiting",
                            "play it again on a quiet machine, with --force and --only"},
                           candidate, others);
        } else if (is_unplayable || (signs && !signs->answered)) {
            if (const auto doubt = doubt_about(*suite.task, candidate, is_unplayable ? nullptr : &*signs,
                                               others, suite.first_failure.value_or(GameNote()).last_words)) {
                withdraw_score(suite, *doubt, candidate, others);
            }
        }
    }
}

}  // namespace arbiter
