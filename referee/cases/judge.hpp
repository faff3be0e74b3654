#pragma once

#include "referee/cases/interaction.hpp"
#include "referee/sandbox/folders.hpp"

namespace arbiter {

// Runs a job's judge, in Kattis's convention or testlib's, in a box of its own.
class JudgeRunner {
public:
    JudgeRunner(const JudgeTests& tests, const std::vector<GameOrder>& orders, SandboxMode sandbox);

    // Runs the test that the record's start names, and fills the record in. Returns whether the player ended
    // cleanly and was accepted, in time or not. Throws ExecError where the player cannot be started, and
    // std::runtime_error where the judge fails.
    bool run(Box& player, GameRecord& record);

private:
    bool interact(Box& player, const JudgeTest& test, const std::vector<std::string>& arguments,
                  GameRecord& record);
    bool validate(Box& player, const JudgeTest& test, const std::vector<std::string>& arguments,
                  GameRecord& record);

    const Judge& judge_;
    const JudgeTests& tests_;
    SandboxMode sandbox_;
    Limits limits_;
    std::optional<ExtractedBundle> interactor_;
    std::optional<ExtractedBundle> checker_;
    std::optional<Box> box_;  // none for the default validator
};

}  // namespace arbiter
