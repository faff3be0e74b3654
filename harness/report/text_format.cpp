#include "harness/report/text_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/lists.hpp"
#include "common/text.hpp"

namespace arbiter {

std::string on_one_line(std::string_view text) {
    return replace_all(replace_all(printable(text), "\n", " "), "\t", " ");
}

// A compiler's first line is often only a heading.
std::string main_line(const std::string& message) {
    // The linker's last line, from collect2, only says that it failed.
    const std::size_t link =
        std::min(message.find("undefined reference to"), message.find("multiple definition of"));
    const std::vector<std::string> lines = split(
        trim(link == std::string::npos ? message : message.substr(link, message.find('\n', link) - link)),
        '\n');
    if (lines.empty()) {
        return "";
    }
    const auto error = std::ranges::find_if(lines, [](const std::string& line) {
        const std::string lower = lower_case(line);
        return lower.find("error:") != std::string::npos || lower.find("fatal:") != std::string::npos;
    });
    constexpr std::size_t longest = 200;
    std::string line = replace_all(printable(trim(error == lines.end() ? lines.front() : *error)), "\t", " ");
    if (line.size() <= longest) {
        return line;
    }
    std::size_t end = longest;
    while (!is_utf8(std::string_view(line).substr(0, end))) {
        --end;
    }
    return line.substr(0, end) + "...";
}

std::string format_score(const Mark& mark) {
    if (!mark.score) {
        return "-";
    }
    const std::string text = format_decimal(*mark.score, 2);
    const bool looks_full = *mark.score < mark.max_score && text == format_decimal(mark.max_score, 2);
    return looks_full ? format_decimal(std::max(0.0, mark.max_score - 0.01), 2) : text;
}

std::string short_label(const RunInfo& run, const Task& task, const Suite& suite) {
    return run.tasks.size() == 1 ? suite.name : suite_label(task, suite);
}

std::string_view status_label(Status status) {
    constexpr std::array words{"",
                               "Does not build",
                               "Not handed in",
                               "Not marked yet",
                               "Needs a look by staff",
                               "The grader failed, through no fault of the program"};
    return words.at(static_cast<std::size_t>(status));
}

std::string_view tone_of(Verdict verdict) {
    if (!is_failure(verdict)) {
        return name_of(verdict);
    }
    if (is_fault(verdict)) {
        return is_timeout(verdict) ? "late" : "fault";
    }
    return verdict == Verdict::outplayed || verdict == Verdict::wrong_answer ? "outplayed" : "unplayed";
}

std::string verdict_counts(const Tally& tally) {
    const auto describe = [](const auto& entry) {
        return fmt::format("{} {}", with_commas(entry.second), name_of(entry.first));
    };
    return join(mapped(tally.verdicts, describe), ", ");
}

std::string describe_limits(const Task& task, const Limits& limits) {
    return (limits.time ? format_duration(*limits.time) + " a " + task.unit() + ", " : "") +
           (limits.move_time ? format_duration(*limits.move_time) + " a move, " : "") +
           format_bytes(limits.memory);
}

std::vector<LabelRun> runs_of(const std::vector<std::string>& labels) {
    constexpr std::string_view equals = " = ";
    std::vector<LabelRun> runs;
    for (const std::string& label : labels) {
        const std::size_t at = label.find(equals);
        const auto number =
            at == std::string::npos ? std::nullopt : parse_integer(label.substr(at + equals.size()));
        const std::string stem = number ? label.substr(0, at + equals.size()) : label;
        if (number && !runs.empty() && runs.back().stem == stem &&
            runs.back().first == *number - runs.back().count) {
            ++runs.back().count;
        } else {
            runs.push_back({stem, number});
        }
    }
    return runs;
}

std::string list_starts(const std::vector<std::string>& labels) {
    constexpr std::size_t most_runs = 8;
    std::vector<std::string> parts;
    std::int64_t unlisted = std::ssize(labels);
    std::string stem;
    for (const LabelRun& run : runs_of(labels)) {
        if (parts.size() == most_runs) {
            break;
        }
        std::string part = std::exchange(stem, run.stem) == run.stem ? "" : run.stem;
        if (run.first) {
            part += std::to_string(*run.first);
        }
        if (run.count > 1) {
            part += fmt::format("{}{}", run.count == 2 ? ", " : " to ", *run.first + run.count - 1);
        }
        parts.push_back(part);
        unlisted -= run.count;
    }
    return join(parts, ", ") + (unlisted > 0 ? " and " + with_commas(unlisted) + " more" : "");
}

}  // namespace arbiter
