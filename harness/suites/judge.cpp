// A suite of an external judge's tests.

#include "common/text.hpp"
#include "harness/assignment/key.hpp"
#include "harness/suites/average.hpp"
#include "harness/suites/kattis_package.hpp"
#include "harness/suites/starts.hpp"
#include "harness/suites/stored_kind.hpp"

namespace arbiter {
namespace {

ConfigKeys judge_suite_keys(const Task& task) {
    if (task.as<JudgeTask>() == nullptr) {
        return {};
    }
    return {repeat_key(most_games_in_a_suite / CaseList::most_cases),
            {"tests", KeyType::texts, "Files or folders of an external judge's tests"},
            {"max_score", KeyType::number, "What the judge's score for one test is out of", 1e-9}};
}

// Its answer is the file of the same name beside it.
JudgeTest read_test(const fs::path& input, std::vector<fs::path>& inputs) {
    JudgeTest test{.input_file = fs::canonical(input)};
    for (const char* extension : {".ans", ".a", ".out", ".ANS", ".OUT"}) {
        const fs::path answer = fs::path(input).replace_extension(extension);
        if (test.answer_file.empty() && answer != input && fs::is_regular_file(answer)) {
            test.answer_file = fs::canonical(answer);
            if (inputs.back() == input) {
                inputs.push_back(answer);
            }
        }
    }
    test.digest =
        sha256(read_file(input)) + sha256(test.answer_file.empty() ? "" : read_file(test.answer_file));
    return test;
}

ConfigKeys judge_average_keys(const Task& task) {
    ConfigKeys keys = judge_suite_keys(task);
    std::erase_if(keys, [](const ConfigKey& key) { return key.name == "max_score"; });
    return keys.empty() ? keys : keys + average_keys();
}

class JudgeSuite : public StoredKind<std::map<std::string, JudgeTest>> {
public:
    void parse(const Task& task, Suite& suite) override {
        SuiteKind::parse(task, suite);
        suite.source->read("max_score", suite.max_score);
    }

    void prepare(const Task& task, Suite& suite, Preparation& preparation) override {
        const fs::path package = std::get<JudgeTask>(task.kind).package;
        const bool takes_all = !package.empty() && suite.source->find("tests") == nullptr;
        for (const YamlNode& item :
             (takes_all ? task.source->map("judge").at("package") : suite.source->at("tests"))
                 .one_or_list()) {
            try {
                for (const auto& [name, file] :
                     takes_all ? tests_in_package(item, package) : preparation.files_at(item, {".in"})) {
                    JudgeTest& test = settings[add_case(item, name, suite)] =
                        read_test(file, preparation.inputs);
                    test.arguments = package.empty() ? test.arguments : validator_arguments(package, file);
                }
            } catch (const std::system_error& error) {
                item.fail(printable(error.what()));
            }
        }
        if (suite.starts.empty()) {
            suite.source->node().fail("this suite has nothing to run; give it \"tests\"");
        }
    }

    bool is_secret(const std::string& start) const override {
        return settings.contains(start) && mentions(settings.at(start).input_file, "/data/secret/");
    }

    // Where the files lie decides nothing.
    void add_to_key(Key& key) const override {
        for (const auto& [name, test] : settings) {
            key.add("test", name).add("digest", test.digest).add_each("argument", test.arguments);
        }
    }

    Job job(const Task& task, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        JudgeTests tests{
            std::get<JudgeTask>(task.kind).judge, {}, suite.scoring == Scoring::by_score, suite.max_score};
        for (const GameOrder& order : games) {
            tests.tests[order.start] = settings.at(order.start);
        }
        return CaseJob{tests, std::get<Program>(player), suite.limits, games, {suite.max_timeouts}};
    }
};

// Its tests are a fixed list, so all are run.
class JudgeAverageSuite final : public JudgeSuite {
public:
    void parse(const Task& task, Suite& suite) override {
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): the parent reads `max_score`, and a mean has none
        SuiteKind::parse(task, suite);
        terms_ = read_average(suite, 0, true);
        terms_.is_sampled = false;
    }

    void prepare(const Task& task, Suite& suite, Preparation& preparation) override {
        JudgeSuite::prepare(task, suite, preparation);
        terms_.least = game_count(suite);
        if (task.as<JudgeTask>()->judge.minimises && terms_.sign > 0) {
            suite.source->at("average").fail("a lower score is better here, so give a zero_at above average");
        }
    }

    std::string save() const override { return to_msgpack(Stored{settings, terms_}); }
    void load(std::string_view bytes) override {
        auto stored = from_msgpack<Stored>(bytes);
        settings = std::move(stored.tests);
        terms_ = stored.terms;
    }

    void add_to_key(Key& key) const override {
        JudgeSuite::add_to_key(key);
        arbiter::add_to_key(key, terms_);
    }

    Job job(const Task& task, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        Job job = JudgeSuite::job(task, suite, player, games);
        std::get<JudgeTests>(std::get<CaseJob>(job).cases).gives_scores = true;
        return job;
    }

    std::unique_ptr<TrialPlan> plan(TrialSetup setup) const override {
        return make_suite_plan(std::move(setup), terms_);
    }

    double bar() const override { return terms_.bar; }

    Mark mark(const Suite& suite, const Evidence& evidence) const override {
        return mark_average(*this, suite, evidence, terms_);
    }

private:
    struct Stored {
        std::map<std::string, JudgeTest> tests;
        AverageTerms terms;

        FIELDS(tests, terms)
    };

    AverageTerms terms_;
};

}  // namespace

SuiteType judge_average_suite_type() {
    return {"judge-average", make_kind<JudgeAverageSuite>, judge_average_keys, "average",
            "a suite with an average"};
}

SuiteType judge_suite_type() {
    return {"judge", make_kind<JudgeSuite>, judge_suite_keys};
}

}  // namespace arbiter
