#include "referee/cases/test_results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "common/text.hpp"
#include "referee/process/streams.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

std::string abridged(std::string_view text) {
    HeadAndTail kept(600);
    kept.append(trim(text));
    return kept.take();
}

std::string test_name(const std::string& name) {
    return replace_all(printable(name.substr(0, 200)), "\n", " ");
}

// By the words of pytest, unittest and JUnit.
bool is_gap(const std::string& name, const std::string& message) {
    return mentions(name,
                    "_FailedTest|ModuleSkipped|_ErrorHolder|setUpClass|setUpModule|initializationError") ||
           message == "collection failure" || message == "collection skipped" ||
           mentions(message, "Failed to import test module");
}

void add_junit_case(const pugi::xml_node& test, std::set<std::string>& names, TestResults& results) {
    const std::string group = test.attribute("classname").value();
    const std::string name = test_name((group.empty() ? "" : group + ".") + test.attribute("name").value());
    const pugi::xml_node fault = test.find_child([](const pugi::xml_node& child) {
        const std::string_view tag = child.name();
        return tag == "failure" || tag == "error" || tag == "skipped";
    });
    const std::string message = fault.attribute("message").value();
    // pytest leaves a nameless entry where it was stopped, and a second one for a test that fails twice.
    if (name.empty() || (!names.insert(name).second && message.starts_with("failed on teardown"))) {
        return;
    }
    const bool is_skipped = std::string_view(fault.name()) == "skipped" ||
                            std::string_view(test.attribute("status").value()) == "notrun";
    const bool failed = is_skipped || !fault.empty();
    const bool stands_for_more = failed && is_gap(name, message);
    const std::string words =
        message.empty() || (stands_for_more && !fault.text().empty()) ? fault.text().get() : message;
    if (stands_for_more) {
        results.gaps.push_back(words);
    }
    results.run.tests.push_back(
        {name, failed ? 0.0 : 1.0, 1, failed, abridged((is_skipped ? "skipped. " : "") + words)});
}

std::string text_in(const Json& owner, const char* key) {
    const auto found = owner.find(key);
    return found != owner.end() && found->is_string() ? found->get<std::string>() : "";
}

// Gradescope takes a number in quotes too.
std::optional<double> amount_in(const Json& owner, const char* key) {
    const auto found = owner.find(key);
    if (found == owner.end() || found->is_null()) {
        return std::nullopt;
    }
    const auto amount = found->is_number() ? found->get<double>() : parse_number(text_in(owner, key));
    if (!amount || *amount < 0 || *amount > 1e12) {
        throw BadResults(fmt::format("has a {} that is negative, huge or no number", key));
    }
    return amount;
}

void check_score(double score, double most) {
    if (score > most * (1 + 1e-9)) {
        throw BadResults(
            fmt::format("gives a score of {} out of {}", format_decimal(score, 6), format_decimal(most, 6)));
    }
}

Visibility visibility_in(const Json& owner, const char* key, Visibility usual) {
    const std::string word = text_in(owner, key);
    if (word == "after_due_date" || word == "after_published") {
        return Visibility::after_release;
    }
    return word.empty() ? usual : word == "visible" ? Visibility::visible : Visibility::hidden;
}

TestResult gradescope_test(const Json& test, Visibility usual) {
    if (!test.is_object()) {
        throw BadResults("has a test that is no object");
    }
    const std::optional<double> most = amount_in(test, "max_score");
    const std::string status = text_in(test, "status");
    const double score = amount_in(test, "score").value_or(status == "passed" ? most.value_or(0) : 0);
    check_score(score, most.value_or(score));
    const bool failed = score < most || status == "failed";
    return {test_name(text_in(test, "name")),
            score,
            most.value_or(0),
            failed,
            failed ? abridged(text_in(test, "output")) : "",
            visibility_in(test, "visibility", usual)};
}

}  // namespace

TestResults read_junit(const std::string& text, const std::vector<std::string>& planned) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size()); !parsed) {
        throw BadResults(fmt::format("is not XML ({}, at byte {})", parsed.description(), parsed.offset));
    }
    TestResults results;
    std::set<std::string> names;
    for (const pugi::xpath_node& test : document.select_nodes("/descendant::testcase")) {
        add_junit_case(test.node(), names, results);
    }
    TestRun& run = results.run;
    if (planned.empty() && document.document_element().attribute("tests").as_ullong() > run.tests.size()) {
        throw BadResults("counts more tests than it lists");
    }
    while (run.tests.size() < planned.size()) {
        run.tests.push_back(
            {test_name(planned[run.tests.size()]), 0, 1, true, "the run ended before this test did"});
    }
    if (run.tests.empty()) {
        throw BadResults("lists no test");
    }
    run.score = static_cast<double>(std::ranges::count(run.tests, false, &TestResult::failed));
    run.most = static_cast<double>(run.tests.size());
    return results;
}

TestResults read_gradescope(const std::string& text, double points) {
    const Json root = Json::parse(text, nullptr, false);
    if (!root.is_object()) {
        throw BadResults("is not a JSON object");
    }
    const Json none = Json::array();
    const Json& tests = root.contains("tests") ? root.at("tests") : none;
    if (!tests.is_array()) {
        throw BadResults("has \"tests\" that are no list");
    }
    const Visibility usual = visibility_in(root, "visibility", Visibility::visible);
    const std::optional<double> stated_score = amount_in(root, "score");
    const std::optional<double> stated_most = amount_in(root, "max_score");
    TestResults results{.shows_output =
                            visibility_in(root, "stdout_visibility", usual) == Visibility::visible};
    TestRun& run = results.run;
    double weights = 0;
    for (const Json& entry : tests) {
        const TestResult& test = run.tests.emplace_back(gradescope_test(entry, usual));
        run.score += test.score;
        weights += test.most;
        results.shows_output = results.shows_output && test.visibility == Visibility::visible;
        if (const std::string output = text_in(entry, "output");
            !stated_most && test.most == 0 && is_gap(test.name, output)) {
            results.gaps.push_back(output);
        }
    }
    const auto has_score = [](const Json& test) { return amount_in(test, "score").has_value(); };
    if (!stated_score && results.gaps.empty() && std::ranges::none_of(tests, has_score)) {
        throw BadResults("gives no score");
    }
    run.score = stated_score.value_or(run.score);
    run.most = stated_most.value_or(weights > 0 ? weights : points);
    check_score(run.score, run.most);
    if (run.most == 0) {
        throw BadResults("has nothing to earn");
    }
    if (usual == Visibility::visible) {
        run.output = abridged(text_in(root, "output"));
    } else if (run.tests.empty()) {
        run.tests.push_back({"the whole", run.score, run.most, run.score < run.most, "", usual});
    }
    return results;
}

}  // namespace arbiter
