#pragma once

// Numbers, messages and labels as every report prints them.

#include "harness/store/inputs.hpp"
#include "harness/suites/mark.hpp"

namespace arbiter {

// Printable, with spaces for line ends and tabs.
std::string on_one_line(std::string_view text);

// A message's first error line, or else its first line; printable and cut short.
std::string main_line(const std::string& message);

// For people: two decimals, but never rounded up to full marks. "-" where there is no score.
std::string format_score(const Mark& mark);

// The suite's name, with its task's where the assignment has several.
std::string short_label(const RunInfo& run, const Task& task, const Suite& suite);

// "Does not build". Empty for a graded mark.
std::string_view status_label(Status status);

// The colour that stands for a verdict on a page: pass, excused, outplayed, fault, late or unplayed.
std::string_view tone_of(Verdict verdict);

// "1,984 pass, 13 excused"
std::string verdict_counts(const Tally& tally);

// "1 s a game, 256 MiB"
std::string describe_limits(const Task& task, const Limits& limits);

// Labels that count up by one: "N = 4", "N = 5" and "N = 6" are {"N = ", 4, 3}.
struct LabelRun {
    std::string stem;
    std::optional<std::int64_t> first;  // none where the stem is the whole label
    std::int64_t count = 1;
};

std::vector<LabelRun> runs_of(const std::vector<std::string>& labels);

// "N = 4, 6, 7, 9 to 12 and 1,970 more"
std::string list_starts(const std::vector<std::string>& labels);

}  // namespace arbiter
