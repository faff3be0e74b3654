// The one suite of a task that runs a course's own tests.

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/assignment/key.hpp"
#include "harness/assignment/tests_task.hpp"
#include "harness/suites/stored_kind.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

class TestsSuite final : public StoredKind<CourseTests> {
public:
    void prepare(const Task& task, Suite& suite, Preparation& /*preparation*/) override {
        const auto& tests = std::get<TestsTask>(task.kind);
        settings = {tests.results, mapped(tests.support, &Files::value_type::first),
                    tests.results.ends_with(".json") ? suite.points : 0, !hides_tests(tests)};
    }

    // Any of Gradescope's tests may turn out to be.
    bool is_secret(const std::string& /*start*/) const override {
        return settings.results.ends_with(".json");
    }

    void add_to_key(Key& key) const override { key.add("out of", settings.points); }

    Job job(const Task& /*task*/, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        Program program = std::get<Program>(player);
        // Python must find our plugin, and nothing of the student's before its own modules.
        auto& environment = program.runtime.environment;
        std::vector<std::string> folders = split(environment["PYTHONPATH"], ':');
        std::erase(folders, "{program}");
        folders.emplace_back("{program}/.arbiter");
        environment["PYTHONPATH"] = join(folders, ":");
        environment["PYTEST_PLUGINS"] = "arbiter_pytest";
        return CaseJob{settings, program, suite.limits, games};
    }

    Mark mark(const Suite& suite, const Evidence& evidence) const override {
        if (!evidence.run || !evidence.run->test_run) {
            return SuiteKind::mark(suite, evidence);
        }
        if (evidence.run->player().verdict == Verdict::unsupported) {
            return {Status::needs_review,
                    message_of(nullptr, *evidence.run) +
                        "\nStaff can mend the cause and grade again, or give a \"score\" in the adjustments.",
                    std::nullopt, round_points(suite.points)};
        }
        const TestRun& run = *evidence.run->test_run;
        const double most = round_points(suite.points * (1 - run.withheld / run.most));
        const bool has_passed = evidence.run->player().verdict == Verdict::pass;
        return {Status::graded, "", has_passed ? most : round_points(suite.points * run.score / run.most),
                most};
    }
};

}  // namespace

SuiteType tests_suite_type() {
    return {"tests", make_kind<TestsSuite>};
}

}  // namespace arbiter
