#include "referee/cases/judge.hpp"

#include <fmt/core.h>

#include <charconv>

#include "common/text.hpp"
#include "referee/play/sharing.hpp"
#include "referee/process/streams.hpp"

namespace arbiter {
namespace {

enum KattisStatus { accepted = 42, rejected = 43 };
enum TestlibStatus { ok = 0, wrong = 1, badly_formed = 2, trailing_output = 4, points = 7, early_end = 8 };

struct Ruling {
    Verdict verdict = Verdict::pass;
    std::string for_player;
    std::string for_staff;
    std::optional<double> low_score;
};

class JudgeFailure : public std::runtime_error {
public:
    JudgeFailure(std::string_view who, const std::string& what, std::string_view words)
        : std::runtime_error(
              fmt::format("the {} {}{}{}", who, what, words.empty() ? "" : ". It said: ", words)) {}
};

// The tests' files lie in the judge's scratch folder, and must not use up its room.
Limits limits_with_tests(const JudgeTests& tests, const std::vector<GameOrder>& orders) {
    Bytes largest = 0;
    for (const GameOrder& order : orders) {
        const JudgeTest& test = tests.tests.at(order.start);
        const auto size =
            fs::file_size(test.input_file) + (test.answer_file.empty() ? 0 : fs::file_size(test.answer_file));
        largest = std::max(largest, static_cast<Bytes>(size));
    }
    Limits limits = tests.judge.limits;
    limits.scratch += largest;
    return limits;
}

// Only a plain file is read: a link would be followed outside the judge's sandbox.
std::string feedback_in(const Box& box, const fs::path& name) {
    const fs::path folder = box.scratch() / "feedback";
    HeadAndTail text;
    if (fs::is_directory(fs::symlink_status(folder)) &&
        fs::is_regular_file(fs::symlink_status(folder / name))) {
        text.append(read_file(folder / name));
    }
    return std::string(trim(text.take()));
}

std::string lines_of(std::vector<std::string> parts) {
    std::erase(parts, "");
    return join(parts, "\n");
}

void copy_test_files(const Judge& judge, Box& box, const JudgeTest& test) {
    box.reset_scratch();
    box.copy_to_scratch(test.input_file, "test.in");
    if (test.answer_file.empty()) {
        write_file(box.scratch() / "test.ans", "");
        fs::permissions(box.scratch() / "test.ans", fs::perms{0644});
    } else {
        box.copy_to_scratch(test.answer_file, "test.ans");
    }
    if (judge.convention == Convention::kattis) {
        fs::create_directory(box.scratch() / "feedback");
        fs::permissions(box.scratch() / "feedback", fs::perms::all);
    }
}

// A case passes or fails, so a score is only compared with pass_score.
void apply_pass_score(const Judge& judge, std::string_view text, Ruling& ruling) {
    double score = 0;
    text = trim(text);
    if (std::from_chars(text.data(), text.data() + text.size(), score).ec != std::errc{}) {
        throw JudgeFailure("judge", "gave no score to hold against pass_score", ruling.for_staff);
    }
    if (!(score >= *judge.pass_score)) {
        ruling.verdict = Verdict::wrong_answer;
        ruling.low_score = score;
    }
}

Ruling kattis_ruling(const Judge& judge, const Box& box, const JudgeExit& end) {
    const std::string score = feedback_in(box, "score.txt");
    Ruling ruling{end.status == accepted ? Verdict::pass : Verdict::wrong_answer,
                  feedback_in(box, "teammessage.txt"),
                  lines_of({feedback_in(box, "judgemessage.txt"), feedback_in(box, "judgeerror.txt"),
                            score.empty() ? "" : "score: " + score, std::string(trim(end.stderr_text))})};
    if (!end.failure.empty()) {
        throw JudgeFailure("judge", end.failure, ruling.for_staff);
    }
    if (end.status != accepted && end.status != rejected) {
        throw JudgeFailure(
            "judge", fmt::format("exited with status {}, but only 42 accepts and 43 rejects", end.status),
            ruling.for_staff);
    }
    if (end.status == accepted && judge.pass_score) {
        apply_pass_score(judge, score, ruling);
    }
    return ruling;
}

Ruling testlib_ruling(const Judge& judge, const JudgeExit& end, std::string_view who) {
    Ruling ruling{.for_staff = std::string(trim(end.stderr_text))};
    if (!end.failure.empty()) {
        throw JudgeFailure(who, end.failure, ruling.for_staff);
    }
    // Python and Java end an uncaught exception with the status that testlib gives a wrong answer.
    for (const std::string_view trace : {"Traceback (most recent call last):", "Exception in thread \""}) {
        if (end.status == wrong &&
            ("\n" + ruling.for_staff).find("\n" + std::string(trace)) != std::string::npos) {
            throw JudgeFailure(who, "crashed", ruling.for_staff);
        }
    }
    constexpr std::string_view label = "points ";
    if (end.status == wrong) {
        ruling.verdict = Verdict::wrong_answer;
    } else if (end.status == badly_formed || end.status == trailing_output || end.status == early_end) {
        ruling.verdict = Verdict::bad_output;
    } else if (end.status == points && judge.pass_score) {
        const std::size_t at = ruling.for_staff.rfind(label, ruling.for_staff.rfind('\n') + 1);
        apply_pass_score(judge, at == std::string::npos ? "" : ruling.for_staff.substr(at + label.size()),
                         ruling);
    } else if (end.status != ok) {
        throw JudgeFailure(who,
                           end.status == points
                               ? "gave points, but the config has no pass_score to say how many pass"
                               : fmt::format("failed with status {}", end.status),
                           ruling.for_staff);
    }
    return ruling;
}

// Runs testlib's checker on what the interactor wrote.
Ruling check_output(const Judge& judge, Box& box, const fs::path& output) {
    if (!fs::is_regular_file(fs::symlink_status(output))) {
        throw JudgeFailure("judge", "wrote no output file for the checker", "");
    }
    box.copy_to_scratch(output, "test.out");
    const JudgeExit end = run_checker(box, {"{scratch}/test.in", "{scratch}/test.out", "{scratch}/test.ans"});
    return testlib_ruling(judge, end, "checker");
}

Fault fault_of(const Judge& judge, const Ruling& ruling) {
    Reason reason{ruling.verdict == Verdict::bad_output ? Code::unreadable : Code::rejected,
                  {{"words", lines_of({ruling.for_player, judge.show_messages ? ruling.for_staff : ""})}}};
    if (ruling.low_score) {
        reason.code = Code::score_too_low;
        reason.parameters["score"] = fmt::format("{}", *ruling.low_score);
        reason.parameters["pass_score"] = fmt::format("{}", *judge.pass_score);
    }
    return {ruling.verdict, reason};
}

}  // namespace

JudgeRunner::JudgeRunner(const JudgeTests& tests, const std::vector<GameOrder>& orders, SandboxMode sandbox)
    : judge_(tests.judge),
      tests_(tests.tests),
      sandbox_(sandbox),
      limits_(limits_with_tests(tests, orders)),
      interactor_(judge_.interactor),
      box_(sandbox, interactor_.program(), limits_) {
    if (judge_.checker) {
        checker_.emplace(*judge_.checker);
    }
}

bool JudgeRunner::run(Box& player, GameRecord& record) try {
    const JudgeTest& test = tests_.at(record.start);
    const bool is_kattis = judge_.convention == Convention::kattis;
    std::vector<std::string> arguments{"{scratch}/test.in",
                                       is_kattis ? "{scratch}/test.ans" : "{scratch}/test.out",
                                       is_kattis ? "{scratch}/feedback/" : "{scratch}/test.ans"};
    arguments.insert(arguments.end(), judge_.arguments.begin(), judge_.arguments.end());
    const auto has_no_objection = [&](int status) {
        return is_kattis ? status == accepted : status == ok || status == points;
    };
    copy_test_files(judge_, box_, test);
    const Interaction run = run_interaction(box_, arguments, player, has_no_objection);
    record.player = run.player;
    record.transcript = run.transcript;
    if (run.was_cut_off) {
        return false;
    }

    Ruling ruling =
        is_kattis ? kattis_ruling(judge_, box_, run.judge) : testlib_ruling(judge_, run.judge, "judge");
    // If the judge objected to what the player wrote, a fault of the player's came after that.
    const bool own_fault =
        run.player.reason && (run.judge_saw_end_of_input || has_no_objection(run.judge.status));
    const bool ended_well = !own_fault || (run.ended_cleanly && is_narrow_timeout(run.player));
    if (ended_well && ruling.verdict == Verdict::pass && checker_) {
        const std::string earlier = ruling.for_staff;
        Box box(sandbox_, checker_->program(), limits_);
        copy_test_files(judge_, box, test);
        ruling = check_output(judge_, box, box_.scratch() / "test.out");
        ruling.for_staff = lines_of({earlier, ruling.for_staff});
    }
    record.judge_notes = ruling.for_staff;
    if (!own_fault && ruling.verdict != Verdict::pass) {
        record.player.set_fault(fault_of(judge_, ruling));
    }
    return ended_well && ruling.verdict == Verdict::pass;
} catch (const JudgeFailure& failure) {
    throw std::runtime_error(fmt::format("on test {}, {}", record.start, failure.what()));
}

}  // namespace arbiter
