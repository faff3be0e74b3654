#include "harness/plans/signs.hpp"

#include <algorithm>
#include <array>

#include "common/files.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

bool has_answered(const GameRecord& game, bool in_proof) {
    const Verdict verdict = game.player().verdict;
    if (!game.transcript.empty()) {
        return verdict == Verdict::pass || (verdict == Verdict::wrong_answer &&
                                            ("\n" + game.transcript).find("\n< ") != std::string::npos);
    }
    // A start that is proved has no moves.
    return game.steps.size() == 0 ? in_proof && verdict == Verdict::pass : game.steps.has(game.seat);
}

// A runner catches the error, so it may be in any test's message, or anywhere in the output.
std::string missing_library_in_tests(const GameRecord& run) {
    std::string text = run.judge_notes;
    for (const TestResult& test : run.test_run.value().tests) {
        text += "\n" + test.message;
    }
    std::vector<std::string> lines = split(text, '\n');
    // pytest quotes source, and has a heading that names no library.
    std::erase_if(lines, [](const std::string& line) {
        return mentions(line, "except |raises(|Error while importing");
    });
    return std::string(trim(missing_library_in(join(lines, "\n"))));
}

Signs signs_in(const GameRecord& game, bool in_proof) {
    if (game.test_run) {
        return {.answered = true, .lacked = missing_library_in_tests(game)};
    }
    const Conduct& player = game.player();
    const Verdict verdict = player.verdict;
    const Code code = player.reason ? player.reason->code : Code::verbatim;
    // These stop it at once, perhaps just before it would have read.
    const bool was_cut_short = code == Code::not_a_move || code == Code::unreadable ||
                               code == Code::unflushed || verdict == Verdict::illegal_move ||
                               verdict == Verdict::output_limit;
    return {.answered = has_answered(game, in_proof),
            .read_input = is_failure(verdict) && verdict < Verdict::skipped && code != Code::not_executable &&
                          (!player.read_nothing || was_cut_short),
            .waited = code == Code::waited_though_flushing,
            .unreadable = code == Code::printed_no_answer,
            .ran_out = verdict == Verdict::time_limit || verdict == Verdict::memory_limit,
            .starved = (verdict == Verdict::outplayed || game.engine) && player.usage.starved,
            .never_asked = code == Code::asked_no_leaf,
            .lacked = lack_in(player)};
}

}  // namespace

void Signs::add(const JobResult& result) {
    for (const GameRecord& game : result.games) {
        if (!answered || is_failure(game.player().verdict) || game.player().usage.starved) {
            add(signs_in(game, result.proof.has_value()));
        }
    }
}

void Signs::add(const Signs& other) {
    answered |= other.answered;
    read_input |= other.read_input;
    waited |= other.waited;
    unreadable |= other.unreadable;
    ran_out |= other.ran_out;
    starved |= other.starved;
    never_asked |= other.never_asked;
    lacked = std::max(lacked, other.lacked);  // whatever the order of the results
}

std::string lack_in(const Conduct& conduct) {
    if (conduct.verdict != Verdict::crash) {
        return "";
    }
    const std::string gap = sandbox_gap_in(conduct.stderr_text);
    return gap.empty() ? missing_library_in(last_unindented_line(conduct.stderr_text)) : gap;
}

std::string sandbox_gap_in(const std::string& text) {
    // Node names only its own function that reads /proc.
    const auto is_kernels = [](const std::string& word) {
        return word.starts_with("/proc/") || word.starts_with("/sys/") || word == "uv_resident_set_memory";
    };
    const auto is_temporary = [](const std::string& word) { return fs::path(word).parent_path() == "/tmp"; };
    for (const std::string& line : split(text, '\n')) {
        const std::string lower = lower_case(line);
        const std::vector<std::string> words =
            split_words(replace_all(replace_all(line, "'", " "), "\"", " "));
        const bool is_refused = mentions(lower, "permission denied|accessdenied|read-only file system");
        if (mentions(lower, "function not implemented") ||
            (is_refused && std::ranges::any_of(words, is_temporary)) ||
            ((is_refused || mentions(lower, "no such file")) && std::ranges::any_of(words, is_kernels))) {
            return printable(line.substr(0, 200));
        }
    }
    return "";
}

bool may_be_removed(const std::string& line) {
    // The last row is random.sample of a set.
    return mentions(line,
                    "AttributeError: module '|AttributeError: 'numpy.|was removed in the NumPy|"
                    "was removed from the ndarray|slices, not numpy.bool|'numpy.bool' object cannot be|"
                    "has an inhomogeneous shape|only 0-dimensional arrays can be converted|"
                    "Population must be a sequence");
}

std::string missing_library_in(const std::string& text) {
    constexpr std::size_t longest = 200;
    constexpr const char* not_installed =
        "ModuleNotFoundError|ImportError|No module named|Missing parentheses in call to 'print'|"
        "ClassNotFoundException|NoClassDefFoundError|UnsatisfiedLinkError|Cannot find module|Can't find unit|"
        "error while loading shared|cannot find -l|] Error 127|"
        "can't find crate|undeclared crate|unlinked crate|error[E0432]|error[E0658]|for `--edition` must be|"
        "cannot find package|no required module provides|missing go.sum entry|module requires Go|"
        "is not in GOROOT|is not in std|import statement outside a module";
    for (const std::string& line : split(text, '\n')) {
        const auto has = [&](const char* words) { return line.find(words) != std::string::npos; };
        const bool is_compilers = (has("fatal error: ") && has(": No such file")) ||
                                  (has("error: package ") && has("does not exist"));
        if (is_compilers || may_be_removed(line) || mentions(line, not_installed)) {
            return printable(line.substr(is_compilers ? line.find("error: ") + 7 : 0, longest));
        }
    }
    return "";
}

}  // namespace arbiter
