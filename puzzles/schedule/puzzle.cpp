#include <fmt/core.h>

#include "common/config_keys.hpp"
#include "common/text.hpp"
#include "puzzles/schedule/schedule.hpp"

namespace arbiter {
namespace {

constexpr int usual_courses = 40;

void add_given_cases(const YamlNode& path, CaseList& cases) {
    for (const CaseList::File& file : cases.load_files(path)) {
        const schedule::Instance instance = schedule::read_instance(file.content);
        if (const auto answer = schedule::solve(instance); !answer || answer->impossible) {
            cases.warn(path, printable(file.file_name) +
                                 (answer ? " has no schedule, so only \"impossible\" passes"
                                         : " is too hard for the reference solver, so an answer of "
                                           "\"impossible\" will be a judge error"));
        }
        cases.add(path, file.name, {schedule::format_instance(instance)});
    }
}

void add_generated_cases(const ConfigMap& generate, CaseList& cases) {
    const int count = generate.get<int>("count");
    const int courses = generate.get("courses", usual_courses);
    const YamlNode* given = generate.find("impossible");
    const std::int64_t impossible = given != nullptr ? given->integer(0, count) : 0;
    PuzzleCase plan{.parameters = {{"courses", std::to_string(courses)}}};
    for (int number = 1; number <= count; ++number) {
        if (number > count - impossible) {
            plan.parameters["impossible"] = "true";
        }
        cases.add(generate.node(), fmt::format("plan {} of {} courses", number, courses), plan);
    }
}

schedule::Timetable solve_or_throw(const schedule::Instance& instance, const char* if_undecided) {
    if (auto answer = schedule::solve(instance)) {
        return std::move(*answer);
    }
    throw std::runtime_error(if_undecided);
}

class SchedulePuzzle final : public Puzzle {
public:
    std::string name() const override { return "course-schedule"; }

    ConfigKeys suite_keys() const override {
        return {{"instances", KeyType::texts, "Files or folders of degree plans"},
                map_key("generate", "Seeded degree plans",
                        {required({"count", KeyType::integer, "How many plans", 1, CaseList::most_cases}),
                         {"courses", KeyType::integer, "Courses in each", schedule::fewest_generated_courses,
                          schedule::most_courses},
                         {"impossible", KeyType::integer, "How many have no schedule", 0}})};
    }

    void read_cases(const ConfigMap& suite, CaseList& cases) const override {
        if (const YamlNode* instances = suite.find("instances")) {
            for (const YamlNode& path : instances->one_or_list()) {
                add_given_cases(path, cases);
            }
        }
        if (suite.find("generate") != nullptr) {
            add_generated_cases(suite.map("generate"), cases);
        }
    }

    std::string generate(const PuzzleCase& plan, std::uint64_t seed) const override {
        const auto given = plan.parameters.find("courses");
        const int courses = given != plan.parameters.end() ? std::stoi(given->second) : usual_courses;
        return schedule::format_instance(
            schedule::generate(seed, courses, plan.parameters.contains("impossible")));
    }

    Finding check(const PuzzleCase& plan, const std::string& text, std::string_view output) const override {
        const schedule::Instance instance = schedule::parse_instance(text);
        return schedule::check(instance, output, [&] {
            const char* undecided =
                "the program answered \"impossible\", and the reference solver cannot tell whether that is "
                "true";
            return plan.text.empty() ? !plan.parameters.contains("impossible")
                                     : !solve_or_throw(instance, undecided).impossible;
        });
    }

    std::string solve(const std::string& text) const override {
        const schedule::Instance instance = schedule::parse_instance(text);
        return schedule::format_answer(
            instance,
            solve_or_throw(instance, "the search gave up before it could tell whether there is a schedule"));
    }
};

}  // namespace

const Puzzle* schedule_puzzle() {
    static const SchedulePuzzle puzzle;
    return &puzzle;
}

}  // namespace arbiter
