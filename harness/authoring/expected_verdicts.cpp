#include "harness/authoring/expected_verdicts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/encoding.hpp"
#include "common/error.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

constexpr std::string_view keyword = "expect:";
constexpr std::string_view opening_marks = " \t#/*{(-;%!\"'";
constexpr std::string_view closing_marks = " \t/*})\"'";

std::vector<std::string> outcome_names() {
    std::vector<std::string> names{"pass"};
    for (int verdict = static_cast<int>(Verdict::outplayed); verdict < static_cast<int>(Verdict::judge_error);
         ++verdict) {
        names.emplace_back(name_of(static_cast<Verdict>(verdict)));
    }
    for (const Status status : {Status::build_error, Status::missing, Status::needs_review}) {
        names.emplace_back(name_of(status));
    }
    return names;
}

[[noreturn]] void refuse_unknown(std::string_view kind, const std::string& word,
                                 const std::vector<std::string>& known) {
    throw InputError("unknown {} {}; {}", kind, excerpt(word),
                     did_you_mean(word, known, "expected one of " + join(known, ", ")));
}

// What follows the keyword, where the line is a comment that begins with it.
std::optional<std::string> declared_in(std::string_view line) {
    const std::size_t start = line.find_first_not_of(opening_marks);
    if (start == std::string_view::npos || trim(line.substr(0, start)).empty() ||
        lower_case(line.substr(start, keyword.size())) != keyword) {
        return std::nullopt;
    }
    std::string text = replace_all(std::string(line.substr(start + keyword.size())), ",", " ");
    text.erase(text.find_last_not_of(closing_marks) + 1);
    text = join(split_words(text), " ");
    for (const std::string sign : {"=", "|"}) {
        text = replace_all(replace_all(text, " " + sign, sign), sign + " ", sign);
    }
    return text;
}

std::set<std::string> read_outcomes(const std::string& text) {
    const std::vector<std::string> known = outcome_names();
    std::set<std::string> outcomes;
    for (const std::string& word : text.empty() ? std::vector{text} : split(text, '|')) {
        const std::string name = replace_all(lower_case(word), "-", "_");
        if (std::ranges::count(known, name) == 0) {
            refuse_unknown("verdict", word, known);
        }
        outcomes.insert(name);
    }
    return outcomes;
}

// A name as one word of a declaration: "Small piles" is small-piles.
std::string as_word(const std::string& name) {
    std::string word = lower_case(name);
    std::ranges::replace_if(
        word, [](char letter) { return letter == ' ' || letter == ',' || letter == '='; }, '-');
    return word;
}

// The labels of the suites that `scope` names; an empty one names them all.
std::set<std::string> suites_named(const std::string& scope, const std::vector<Task>& tasks) {
    std::set<std::string> named;
    std::vector<std::string> known;
    for (const Task& task : tasks) {
        for (const Suite& suite : task.suites) {
            const std::string label = suite_label(task, suite);
            known.push_back(as_word(tasks.size() == 1 ? suite.name : label));
            if (scope.empty() || lower_case(scope) == as_word(suite.name) ||
                lower_case(scope) == as_word(label)) {
                named.insert(label);
            }
        }
    }
    if (named.empty()) {
        refuse_unknown("suite", scope, known);
    }
    return named;
}

Declaration parse_declaration(const std::string& text, const std::vector<Task>& tasks) {
    if (text.empty()) {
        throw InputError("nothing follows \"expect:\"");
    }
    Declaration declaration{.text = text};
    Expectation rest{.suites = suites_named("", tasks)};
    for (const std::string& word : split_words(text)) {
        const std::size_t equals = word.find('=');
        if (equals == std::string::npos) {
            if (!std::exchange(rest.allowed, read_outcomes(word)).empty()) {
                throw InputError("two verdicts name no suite; to allow either, write them like crash|quit");
            }
            continue;
        }
        const std::string scope = word.substr(0, equals);
        declaration.expectations.push_back(
            {scope, suites_named(scope, tasks), read_outcomes(word.substr(equals + 1))});
        for (const std::string& label : declaration.expectations.back().suites) {
            if (rest.suites.erase(label) == 0) {
                throw InputError("the suite {} is named twice", label);
            }
        }
    }
    if (rest.allowed.empty()) {
        rest.allowed = {"pass"};
    }
    if (!rest.suites.empty()) {
        declaration.expectations.push_back(std::move(rest));
    } else if (!rest.allowed.contains("pass")) {
        throw InputError("every suite is named, so none is left for {}", *rest.allowed.begin());
    }
    return declaration;
}

std::optional<std::string> find_mismatch(const Expectation& expectation, const StudentResult& sample) {
    std::set<std::string> seen;
    std::string evidence;
    for (const SuiteResult& suite : sample.suites) {
        const std::string label = suite_label(*suite.task, *suite.suite);
        if (!expectation.suites.contains(label)) {
            continue;
        }
        std::set<std::string> failures = failures_in(suite);
        // Games are skipped after time-outs, so the sample need only declare the time-outs.
        if (failures.size() > 1) {
            failures.erase(std::string(name_of(Verdict::skipped)));
        }
        if (evidence.empty() && !std::ranges::includes(expectation.allowed, failures)) {
            const std::string& message =
                suite.first_failure ? suite.first_failure->message : suite.mark.message;
            evidence = fmt::format("\n{}: {}", label, trim(message));
        }
        seen.merge(failures);
    }
    if (seen.empty()) {
        seen = {"pass"};
    }
    const std::set<std::string>& wanted =
        expectation.required.empty() ? expectation.allowed : expectation.required;
    if (std::ranges::includes(expectation.allowed, seen) &&
        std::ranges::find_first_of(seen, wanted) != seen.end()) {
        return std::nullopt;
    }
    return fmt::format("expected {}{}, but got {}{}", join({wanted.begin(), wanted.end()}, " or "),
                       expectation.scope.empty() ? "" : " in " + expectation.scope,
                       join({seen.begin(), seen.end()}, " and "), evidence);
}

}  // namespace

Declaration read_declaration(const Submission& sample, const std::vector<Task>& tasks) {
    if (!sample.problem.empty()) {
        throw InputError("sample {}: {}", sample.id, sample.problem);
    }
    std::optional<Declaration> declaration;
    std::string first_place;
    for (const std::string& file : sample.files) {
        int number = 0;
        for (const std::string& line : split(decode_text(read_file(sample.folder / file)).text, '\n')) {
            ++number;
            const std::optional<std::string> text = declared_in(line);
            if (!text) {
                continue;
            }
            const std::string place = fmt::format("{}:{}", file, number);
            try {
                if (declaration) {
                    throw InputError("a second declaration; the first is at " + first_place);
                }
                declaration = parse_declaration(*text, tasks);
                first_place = place;
            } catch (const InputError& error) {
                throw InputError("sample {}: {}: {}", sample.id, place, error.what());
            }
        }
    }
    if (!declaration) {
        throw InputError(
            "sample {}: nothing says what it should get; give its source a comment line like "
            "\"expect: pass\"",
            sample.id);
    }
    return *declaration;
}

std::optional<Declaration> kattis_declaration(const std::string& folder, const std::vector<Task>& tasks) {
    const std::string wrong = "wrong_answer|bad_output";
    const std::string slow = "time_limit|no_reply";
    const std::string crashed = "crash|memory_limit|output_limit";
    const std::string any = join({wrong, slow, crashed}, "|");
    // What is required, and what is allowed.
    const std::map<std::string, std::pair<std::string, std::string>> folders{
        {"accepted", {"pass", "pass"}},
        {"wrong_answer", {wrong, wrong}},
        {"time_limit_exceeded", {slow, slow + "|" + wrong}},
        {"run_time_error", {crashed, any}},
        {"brute_force", {slow + "|" + crashed, slow + "|" + crashed}},
        {"rejected", {any, any}},
        {"partially_accepted", {any, any}}};
    const auto found = folders.find(folder);
    if (found == folders.end()) {
        return std::nullopt;
    }
    const auto& [required, allowed] = found->second;
    return Declaration{folder,
                       {{"", suites_named("", tasks), read_outcomes(allowed), read_outcomes(required)}}};
}

std::vector<std::string> find_mismatches(const Declaration& declaration, const StudentResult& sample) {
    std::vector<std::string> mismatches;
    for (const Expectation& expectation : declaration.expectations) {
        if (auto mismatch = find_mismatch(expectation, sample)) {
            mismatches.push_back(std::move(*mismatch));
        }
    }
    return mismatches;
}

std::set<std::string> failures_in(const SuiteResult& suite) {
    std::set<std::string> failures;
    for (const auto& [verdict, count] : suite.tally.verdicts) {
        if (suite.counts_against(verdict)) {
            failures.emplace(name_of(verdict));
        }
    }
    if (const Status status = suite.undoubted.value_or(suite.mark.status);
        failures.empty() && status != Status::graded && status != Status::pending) {
        failures.emplace(name_of(status));
    }
    // It fell short, though no one game failed.
    if (failures.empty() && suite.mark.score && suite.mark.score < suite.mark.max_score &&
        (suite.suite->scoring == Scoring::by_score || suite.summary.mean || suite.summary.rate)) {
        failures.emplace(suite.task->as<GameTask>() != nullptr ? "outplayed" : "wrong_answer");
    }
    return failures;
}

}  // namespace arbiter
