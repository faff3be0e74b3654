#include "referee/cases/ruling.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "common/text.hpp"

namespace arbiter {
namespace {

enum KattisStatus { accepted = 42, rejected = 43 };
enum TestlibStatus { ok = 0, wrong = 1, badly_formed = 2, trailing_output = 4, points = 7, early_end = 8 };

constexpr std::string_view spaces = " \t\r\n\f\v";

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

// The number that the text begins with or, if it is to be `whole`, that it is.
std::optional<double> number_in(std::string_view text, bool whole = false) {
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc{} && std::isfinite(number) && (!whole || end == text.end())
               ? std::optional(number)
               : std::nullopt;
}

// What follows the label on the last line that begins with it.
std::optional<std::string> after_label(const std::string& text, const std::string& label) {
    const std::size_t at = ("\n" + text).rfind("\n" + label);
    return at == std::string::npos ? std::nullopt : std::optional(text.substr(at + label.size()));
}

// testlib's _pc(n) exits with status n, which is some other verdict's too. So only its words tell.
std::optional<std::string> partly_correct(const JudgeExit& end) {
    return after_label(end.stderr_text, "partially correct (");
}

double read_score(const JudgeTests& tests, std::string_view text, const Ruling& ruling) {
    const std::optional<double> score = number_in(trim(text));
    if (!score) {
        throw JudgeFailure("judge",
                           tests.judge.pass_score ? "gave no score to hold against pass_score"
                           : tests.gives_scores   ? "gave no score for the average"
                                                  : "gave a score that is no number",
                           ruling.for_staff);
    }
    if (tests.gives_scores && *score < 0) {
        throw JudgeFailure("judge", fmt::format("gave the score {}, but a failed test counts 0", *score),
                           ruling.for_staff);
    }
    return *score;
}

// `most` is what the score is out of, where the convention or the config says.
void apply_score(const JudgeTests& tests, std::string_view text, std::optional<double> most, Ruling& ruling,
                 bool is_cost = false) {
    const double score = read_score(tests, text, ruling);
    const std::optional<double>& pass_score = tests.judge.pass_score;
    if (tests.gives_scores) {
        ruling.share = score;
        if (!pass_score) {
            return;
        }
    }
    if (!most && (tests.gives_shares || !pass_score)) {
        throw JudgeFailure("judge",
                           "gave points, but the config has no pass_score to say how many pass, or no "
                           "max_score to say how many there are",
                           ruling.for_staff);
    }
    if (most && (score < 0 || (score > *most && !is_cost))) {
        throw JudgeFailure("judge", fmt::format("gave the score {}, which is not from 0 to {}", score, *most),
                           ruling.for_staff);
    }
    // Where less is better, all is counted down from the maximum.
    const auto merit = [&](double points) { return is_cost ? most.value_or(0) - points : points; };
    const double least = pass_score ? merit(*pass_score) : tests.gives_shares ? 0 : *most;
    if (merit(score) < least || (tests.gives_shares && merit(score) == 0)) {
        ruling.verdict = Verdict::wrong_answer;
        const bool has_bar = pass_score || !tests.gives_shares;
        ruling.too_low = {
            {"score", fmt::format("{}", score)},
            {"pass_score", !has_bar ? (is_cost ? "less" : "more")
                                    : fmt::format("{}{}", merit(least), is_cost ? " or less" : "")}};
    } else if (tests.gives_shares) {
        ruling.share = merit(score) / *most;
    }
}

// Takes the spaces at the start of the text, or else the word there.
std::string_view take_run(std::string_view& text, bool of_spaces) {
    const std::string_view run =
        text.substr(0, of_spaces ? text.find_first_not_of(spaces) : text.find_first_of(spaces));
    text.remove_prefix(run.size());
    return run;
}

struct Comparison {
    bool minds_case = false;
    bool minds_spaces = false;
    double relative = -1;
    double absolute = -1;

    explicit Comparison(const std::vector<std::string>& flags) {
        for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
            const std::string& name = *flag;
            const bool is_relative = name == "float_tolerance" || name == "float_relative_tolerance";
            const bool is_absolute = name == "float_tolerance" || name == "float_absolute_tolerance";
            const auto tolerance = (is_relative || is_absolute) && flag + 1 != flags.end()
                                       ? number_in(*++flag, true)
                                       : std::nullopt;
            if (tolerance) {
                relative = is_relative ? *tolerance : relative;
                absolute = is_absolute ? *tolerance : absolute;
            } else if (name == "case_sensitive" || name == "space_change_sensitive") {
                (name == "case_sensitive" ? minds_case : minds_spaces) = true;
            } else {
                throw JudgeFailure("default validator", "cannot read the flag " + excerpt(name), "");
            }
        }
    }

    bool are_alike(std::string_view word, std::string_view meant) const {
        if (const auto number = number_in(meant, true); number && std::max(relative, absolute) >= 0) {
            const auto given = number_in(word, true);
            return given && std::abs(*given - *number) <= std::max(absolute, relative * std::abs(*number));
        }
        return minds_case ? word == meant : lower_case(word) == lower_case(meant);
    }
};

}  // namespace

std::string lines_of(std::vector<std::string> parts) {
    std::erase(parts, "");
    return join(parts, "\n");
}

bool has_no_objection(Convention convention, const JudgeExit& end) {
    return convention == Convention::kattis ? end.status == accepted
                                            : end.status == ok || end.status == points || partly_correct(end);
}

Ruling kattis_ruling(const JudgeTests& tests, const Box& box, const JudgeExit& end) {
    const std::string score = feedback_in(box, "score.txt");
    const std::string multiplier = feedback_in(box, "score_multiplier.txt");
    Ruling ruling{end.status == accepted ? Verdict::pass : Verdict::wrong_answer,
                  feedback_in(box, "teammessage.txt"),
                  lines_of({feedback_in(box, "judgemessage.txt"), feedback_in(box, "judgeerror.txt"),
                            score.empty() ? "" : "score: " + score, std::string(trim(end.stderr_text))})};
    const auto has = [&](const char* name) {
        return fs::exists(fs::symlink_status(box.scratch() / "feedback" / name));
    };
    const std::string failure =
        !end.failure.empty() ? end.failure
        : end.status != accepted && end.status != rejected
            ? fmt::format("exited with status {}, but only 42 accepts and 43 rejects", end.status)
        : has("nextpass.in") ? "wrote nextpass.in, but Arbiter runs no multi-pass problems"
        : has("score.txt") && has("score_multiplier.txt") ? "wrote both score.txt and score_multiplier.txt"
                                                          : "";
    if (!failure.empty()) {
        throw JudgeFailure("judge", failure, ruling.for_staff);
    }
    if (end.status == accepted && has("score_multiplier.txt")) {
        apply_score(tests, multiplier, 1, ruling);
    } else if (end.status == accepted && (tests.judge.pass_score || tests.gives_scores ||
                                          (has("score.txt") && (tests.gives_shares || tests.max_score)))) {
        apply_score(tests, score, tests.max_score, ruling, tests.judge.minimises);
    }
    return ruling;
}

Ruling testlib_ruling(const JudgeTests& tests, const JudgeExit& end, std::string_view who) {
    Ruling ruling{.for_staff = std::string(trim(end.stderr_text))};
    if (!end.failure.empty()) {
        throw JudgeFailure(who, end.failure, ruling.for_staff);
    }
    // Python and Java end an uncaught exception with the status that testlib gives a wrong answer.
    for (const char* trace : {"Traceback (most recent call last):", "Exception in thread \""}) {
        if (end.status == wrong && after_label(ruling.for_staff, trace)) {
            throw JudgeFailure(who, "crashed", ruling.for_staff);
        }
    }
    // Its other messages may quote the player, who must not be able to forge these words.
    if (const auto part = partly_correct(end); part && number_in(*part) == end.status) {
        apply_score(tests, *part, tests.max_score.value_or(100), ruling);
    } else if (end.status == wrong) {
        ruling.verdict = Verdict::wrong_answer;
    } else if (end.status == badly_formed || end.status == trailing_output || end.status == early_end) {
        ruling.verdict = Verdict::bad_output;
    } else if (end.status == points) {
        apply_score(tests, after_label(ruling.for_staff, "points ").value_or(""), tests.max_score, ruling);
    } else if (end.status != ok) {
        throw JudgeFailure(who, fmt::format("failed with status {}", end.status), ruling.for_staff);
    }
    return ruling;
}

Ruling compare_output(std::string_view output, std::string_view answer,
                      const std::vector<std::string>& flags) {
    const Comparison comparison(flags);
    for (std::int64_t count = 1; !output.empty() || !answer.empty(); ++count) {
        if (take_run(output, true) != take_run(answer, true) && comparison.minds_spaces) {
            return {Verdict::wrong_answer,
                    fmt::format("the spaces before word {} differ from the answer's", count)};
        }
        const std::string_view word = take_run(output, false);
        if (const std::string_view meant = take_run(answer, false); !comparison.are_alike(word, meant)) {
            return {Verdict::wrong_answer,
                    fmt::format("word {} is {}", count, word.empty() ? "missing" : excerpt(word)),
                    "the answer has " + (meant.empty() ? "no more" : excerpt(meant))};
        }
    }
    return {};
}

}  // namespace arbiter
