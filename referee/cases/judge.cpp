#include "referee/cases/judge.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "referee/cases/ruling.hpp"
#include "referee/play/second_try.hpp"
#include "referee/process/streams.hpp"

namespace arbiter {
namespace {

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

// Runs testlib's checker on what the interactor wrote.
Ruling check_output(const JudgeTests& tests, Box& box, const fs::path& output) {
    if (!fs::is_regular_file(fs::symlink_status(output))) {
        throw JudgeFailure("judge", "wrote no output file for the checker", "");
    }
    box.copy_to_scratch(output, "test.out");
    const JudgeExit end = run_checker(box, {"{scratch}/test.in", "{scratch}/test.out", "{scratch}/test.ans"});
    return testlib_ruling(tests, end, "checker");
}

// A fault of the player's own comes before the judge's verdict.
void record_ruling(const JudgeTests& tests, const Ruling& ruling, bool has_own_fault, GameRecord& record) {
    const Judge& judge = tests.judge;
    record.judge_notes = ruling.for_staff;
    const std::string words = lines_of({ruling.for_player, judge.show_messages ? ruling.for_staff : ""});
    if (has_own_fault) {
        return;
    }
    if (ruling.verdict == Verdict::pass) {
        if (tests.gives_scores && !ruling.share) {
            throw JudgeFailure("judge", "gave no score for the average", ruling.for_staff);
        }
        record.judge_message = words;
        record.at(record.seat).score = ruling.share;
        return;
    }
    Reason reason{ruling.too_low                          ? Code::score_too_low
                  : ruling.verdict == Verdict::bad_output ? Code::unreadable
                                                          : Code::rejected,
                  ruling.too_low.value_or(Parameters())};
    reason.parameters["words"] = words;
    record.player().set_fault(Fault{ruling.verdict, reason});
}

}  // namespace

JudgeRunner::JudgeRunner(const JudgeTests& tests, const std::vector<GameOrder>& orders, SandboxMode sandbox)
    : judge_(tests.judge), tests_(tests), sandbox_(sandbox), limits_(limits_with_tests(tests, orders)) {
    if (!judge_.interactor.program.command.empty()) {
        Program program = interactor_.emplace(judge_.interactor).program();
        program.runtime.environment["PYTHONUNBUFFERED"] = "1";
        box_.emplace(sandbox, std::move(program), limits_);
    }
    if (judge_.checker) {
        checker_.emplace(*judge_.checker);
    }
}

bool JudgeRunner::run(Box& player, GameRecord& record) try {
    const JudgeTest& test = tests_.tests.at(record.start);
    std::vector<std::string> arguments;
    if (box_) {
        copy_test_files(judge_, *box_, test);
        const bool is_kattis = judge_.convention == Convention::kattis;
        arguments = {"{scratch}/test.in", is_kattis ? "{scratch}/test.ans" : "{scratch}/test.out",
                     is_kattis ? "{scratch}/feedback/" : "{scratch}/test.ans"};
    }
    arguments.insert(arguments.end(), judge_.arguments.begin(), judge_.arguments.end());
    arguments.insert(arguments.end(), test.arguments.begin(), test.arguments.end());
    return judge_.is_interactive ? interact(player, test, arguments, record)
                                 : validate(player, test, arguments, record);
} catch (const JudgeFailure& failure) {
    throw std::runtime_error(fmt::format("on test {}, {}", record.start, failure.what()));
}

bool JudgeRunner::validate(Box& player, const JudgeTest& test, const std::vector<std::string>& arguments,
                           GameRecord& record) {
    const std::optional<std::string> output = run_alone(player, read_file(test.input_file), record);
    if (!output) {
        return false;
    }
    if (!box_ && test.answer_file.empty()) {
        throw JudgeFailure("default validator", "has no .ans file to compare with", "");
    }
    const Ruling ruling = box_ ? kattis_ruling(tests_, *box_, run_checker(*box_, arguments, *output))
                               : compare_output(*output, read_file(test.answer_file), arguments);
    record_ruling(tests_, ruling, record.player().reason.has_value(), record);
    return ruling.verdict == Verdict::pass;
}

bool JudgeRunner::interact(Box& player, const JudgeTest& test, const std::vector<std::string>& arguments,
                           GameRecord& record) {
    const auto is_content = [&](const JudgeExit& end) { return has_no_objection(judge_.convention, end); };
    const Interaction run = run_interaction(*box_, arguments, player, record.steps.moves, is_content);
    record.player() = run.player;
    record.transcript = run.transcript;
    if (run.was_cut_off) {
        return false;
    }

    Ruling ruling = judge_.convention == Convention::kattis ? kattis_ruling(tests_, *box_, run.judge)
                                                            : testlib_ruling(tests_, run.judge, "judge");
    // If the judge objected to what the player wrote, a fault of the player's came after that.
    const bool own_fault = run.player.reason && (run.judge_saw_end_of_input || is_content(run.judge));
    const bool ended_well = !own_fault || (run.ended_cleanly && is_narrow_timeout(run.player));
    if (ended_well && ruling.verdict == Verdict::pass && checker_) {
        const Ruling earlier = ruling;
        Box box(sandbox_, checker_->program(), limits_);
        copy_test_files(judge_, box, test);
        ruling = check_output(tests_, box, box_->scratch() / "test.out");
        ruling.for_staff = lines_of({earlier.for_staff, ruling.for_staff});
        if (earlier.share) {
            ruling.share = std::min(*earlier.share, ruling.share.value_or(*earlier.share));
        }
    }
    record_ruling(tests_, ruling, own_fault, record);
    return ended_well && ruling.verdict == Verdict::pass;
}

}  // namespace arbiter
