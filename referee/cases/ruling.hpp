#pragma once

// What a judge's exit status and files say, in Kattis's convention or testlib's.

#include <fmt/core.h>

#include "referee/cases/interaction.hpp"

namespace arbiter {

struct Ruling {
    Verdict verdict = Verdict::pass;
    std::string for_player;
    std::string for_staff;
    std::optional<double> share;        // of the test's points, where the suite gives parts
    std::optional<Parameters> too_low;  // its score, and the one that passes
};

class JudgeFailure : public std::runtime_error {
public:
    JudgeFailure(std::string_view who, const std::string& what, std::string_view words)
        : std::runtime_error(
              fmt::format("the {} {}{}{}", who, what, words.empty() ? "" : ". It said: ", words)) {}
};

// Whether the judge has accepted what it saw, in whole or in part.
bool has_no_objection(Convention convention, const JudgeExit& end);

// These throw JudgeFailure.
Ruling kattis_ruling(const JudgeTests& tests, const Box& box, const JudgeExit& end);
Ruling testlib_ruling(const JudgeTests& tests, const JudgeExit& end, std::string_view who);

// What Kattis's default validator does: it compares the output with the answer, word by word.
Ruling compare_output(std::string_view output, std::string_view answer,
                      const std::vector<std::string>& flags);

// Without the empty ones.
std::string lines_of(std::vector<std::string> parts);

}  // namespace arbiter
