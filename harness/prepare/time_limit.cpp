#include "harness/prepare/time_limit.hpp"

#include <cmath>

#include "common/clutter.hpp"
#include "common/text.hpp"
#include "harness/assignment/key.hpp"
#include "harness/prepare/staff_program.hpp"
#include "harness/suites/suite_kind.hpp"
#include "referee/jobs/run_job.hpp"
#include "referee/sandbox/folders.hpp"

namespace arbiter {
namespace {

// It is kept, since a limit that wavered would have the class played again.
Duration longest_time(const Task& task, Suite suite, const Bundle& accepted) {
    Key key;
    suite.kind->add_to_key(key.add("accepted", accepted.digest));
    const std::optional<fs::path> cache = own_cache();
    const fs::path kept = cache.value_or("") / (key.hash() + ".time");
    if (const auto time = cache && fs::exists(kept) ? parse_integer(read_file(kept)) : std::nullopt) {
        return Duration(*time);
    }
    suite.limits.time = std::chrono::minutes(1);
    std::vector<GameOrder> tests;
    for (std::int64_t number = 1; number <= game_count(suite); number += suite.repeat) {
        tests.push_back(game_order(suite, number, 0));
    }
    const ExtractedBundle files(accepted);
    const JobResult result = run_job(suite.kind->job(task, suite, files.program(), tests), SandboxMode::none);
    Duration longest{};
    for (const GameRecord& test : result.games) {
        longest = std::max(longest, test.player().usage.cpu);
    }
    if (result.games.size() < tests.size() || std::ranges::any_of(result.games, [](const GameRecord& test) {
            return is_fault(test.player().verdict);
        })) {
        throw InputError("it does not get through the tests");
    }
    if (cache) {
        replace_file(kept, std::to_string(longest.count()));
    }
    return longest;
}

}  // namespace

void derive_time_limits(Task& task, const Config& config) {
    if (std::ranges::all_of(task.suites, [](const Suite& suite) { return suite.limits.time.has_value(); })) {
        return;
    }
    const JudgeTask& judged = std::get<JudgeTask>(task.kind);
    const std::string advice = "; give the task a limit, as in \"limits: {time: 2s}\"";
    std::optional<Duration> slowest;
    std::error_code absent;
    for (const fs::path& path :
         fs::directory_iterator(fs::path(judged.package) / "submissions/accepted", absent)) {
        try {
            if (std::vector<fs::path> used; !is_clutter(path.filename()) && !is_document(path)) {
                const Bundle accepted = build_staff_program(path, config, used);
                for (const Suite& suite : task.suites) {
                    slowest = std::max(slowest.value_or(Duration()), longest_time(task, suite, accepted));
                }
            }
        } catch (const InputError& error) {
            throw InputError("problem.yaml has no time_limit, and {} cannot be timed{}. The cause: {}",
                             printable(path.string()), advice, error.what());
        }
    }
    if (!slowest) {
        throw InputError("problem.yaml has no time_limit, and there is no accepted submission to time{}",
                         advice);
    }
    for (Suite& suite : task.suites) {
        suite.limits.time = suite.limits.time.value_or(
            std::max(std::chrono::ceil<std::chrono::seconds>(*slowest * judged.time_multiplier),
                     std::chrono::seconds(1)));
    }
}

}  // namespace arbiter
