#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "common/clutter.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/authoring/engine_check.hpp"
#include "harness/authoring/expected_verdicts.hpp"
#include "harness/authoring/game_text.hpp"
#include "harness/authoring/single_program.hpp"
#include "harness/cli/class_run.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/console/progress.hpp"
#include "harness/intake/unicode_names.hpp"
#include "harness/report/text_format.hpp"
#include "referee/sandbox/folders.hpp"

namespace arbiter {
namespace {

using Declarations = std::map<std::string, Declaration>;

// Names every faulty declaration at once, before anything is built.
Declarations read_declarations(const Config& config, const RunOptions& options, const fs::path& workspace) {
    Declarations declarations;
    std::vector<std::string> problems;
    for (const Submission& sample :
         collect_submissions(options.submissions, workspace, config.languages, options.only)) {
        try {
            declarations[sample.id] = read_declaration(sample, config.tasks);
        } catch (const InputError& error) {
            problems.emplace_back(error.what());
        }
    }
    if (!problems.empty()) {
        throw InputError(join(problems, "\n"));
    }
    return declarations;
}

// A Kattis package sorts its samples into folders by their verdicts. This copies them into one class.
Declarations gather_kattis_samples(const Config& config, const fs::path& submissions,
                                   const fs::path& class_folder) {
    Declarations declarations;
    for (const fs::directory_entry& folder : fs::directory_iterator(submissions)) {
        const std::string name = folder.path().filename();
        const std::optional<Declaration> declaration = kattis_declaration(name, config.tasks);
        if (!declaration) {
            if (!is_clutter(name)) {
                say(printable(name) +
                    " is left out: it is not a folder with the name of one of Kattis's verdicts.");
            }
            continue;
        }
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            const fs::path& sample = entry.path();
            if (!is_clutter(sample.filename()) && !is_document(sample)) {
                const std::string id = clean_name(name + "-" + sample.filename().string());
                make_class_of_one(sample, class_folder / id);
                declarations[id] = *declaration;
            }
        }
    }
    return declarations;
}

// Returns how many samples did not get what they declare.
std::int64_t print_findings(const Gradebook& gradebook, const Declarations& declarations) {
    std::size_t width = 0;
    for (const auto& [id, declaration] : declarations) {
        width = std::max(width, id.size());
    }
    std::int64_t failed = 0;
    for (const auto& [id, declaration] : declarations) {
        const StudentResult sample = gradebook.student(id);
        const std::vector<std::string> mismatches = find_mismatches(declaration, sample);
        failed += mismatches.empty() ? 0 : 1;
        std::cout << printable(fmt::format("{:<4}  {:<{}}  {:>6}  {}\n{}", mismatches.empty() ? "ok" : "FAIL",
                                           id, width, format_score(sample.mark), declaration.text,
                                           indented(join(mismatches, "\n"), 8)));
    }
    std::cout << fmt::format("\n{} of {} as declared.\n", std::ssize(declarations) - failed,
                             count_of(std::ssize(declarations), "sample"));
    return failed;
}

bool has_own_engine(const Task& task) {
    return task.engine() != nullptr && task.engine()->program && !task.suites.empty();
}

// A few whole games of the samples.
std::vector<GameRecord> sample_games(const Gradebook& gradebook, const Task& task, const Suite& suite) {
    std::vector<GameRecord> games;
    for (const std::string& id : gradebook.ids()) {
        for (const SuiteResult& result : gradebook.student(id).suites) {
            if (result.task->name == task.name && result.suite->name == suite.name && !result.games.empty() &&
                result.games.front().verdict <= Verdict::outplayed) {
                games.push_back(gradebook.game(result, result.games.front()));
            }
        }
    }
    return games;
}

// Returns how many things the instructor's engines break.
std::int64_t print_engine_checks(const Gradebook& gradebook, const Config& config, Executor& executor) {
    std::int64_t count = 0;
    for (const Task& task : config.tasks) {
        if (!has_own_engine(task)) {
            continue;
        }
        std::set<std::string> breaks;
        for (const Suite& suite : task.suites) {
            if (&suite == &*std::ranges::find_if(task.suites, std::bind_front(have_same_rules, suite))) {
                std::ranges::move(check_engine(task, suite, sample_games(gradebook, task, suite), executor),
                                  std::inserter(breaks, breaks.end()));
            }
        }
        count += std::ssize(breaks);
        std::cout << printable(fmt::format(
            "\n{}  the engine of {}{}\n{}", breaks.empty() ? "ok  " : "FAIL", task.name,
            breaks.empty() ? " plays a seed alike each time, takes odd answers, and pays for no fault" : "",
            indented(join({breaks.begin(), breaks.end()}, "\n"), 8)));
    }
    return count;
}

// What is there for the taking, whatever the samples earn.
void print_no_skill(const Gradebook& gradebook, const RunOptions& options) {
    std::vector<std::string> lines;
    const auto add = [&](const Task& task, const std::string& who, const auto& score_in) {
        std::vector<std::string> parts;
        double score = 0;
        double most = 0;
        for (const Suite& suite : task.suites) {
            const double earned = suite.starts.empty() ? 0 : score_in(suite);
            score += earned;
            most += suite.starts.empty() ? 0 : suite.points;
            if (earned > 0) {
                parts.push_back(format_decimal(earned, 2) + " in " + suite.name);
            }
        }
        if (most > 0) {
            lines.push_back(fmt::format("  {}, {}: {} of {}{}\n", task.name, who, format_decimal(score, 2),
                                        format_decimal(most, 2),
                                        parts.empty() ? "" : " (" + join(parts, ", ") + ")"));
        }
    };
    for (const Task& task : gradebook.run().tasks) {
        for (const auto& [of_task, name] : options.references) {
            if (of_task == task.name) {
                add(task, name, [&, &player = name](const Suite& suite) {
                    return gradebook.reference_mark(player, task, suite).score.value_or(0);
                });
            }
        }
        if (task.as<PuzzleTask>() != nullptr) {
            add(task, "a known answer, printed", [](const Suite& suite) {
                return suite.hidden || suite.kind->draws(suite) ? 0 : suite.points;
            });
        }
    }
    if (!lines.empty()) {
        std::cout << printable("\nWith no skill, a program would earn:\n" + join(lines, ""));
    }
}

int verify(const Arguments& arguments) {
    const TemporaryFolder temporary;
    RunOptions options = read_practice_options(arguments, temporary.path() / "run");
    const Config config = prepare_for_grading(parse_config(arguments.operands[0]), options);
    if (!has_suites(config.tasks)) {
        throw InputError(config.path.string() + " has no suites, so there is nothing to verify");
    }
    const DeferInterrupt defer;
    const auto executor = make_executor({.jobs = 1}, choose_sandbox(options.sandbox).mode);
    for (const Task& task : config.tasks) {
        if (task.as<GameTask>() != nullptr && (!has_own_engine(task) || lists_legal_moves(task, *executor))) {
            for (const char* name : {"first-legal", "last-legal", "random"}) {
                options.references.emplace_back(task.name, name);
            }
        }
    }
    Declarations declarations;
    if (fs::is_directory(options.submissions / "accepted") &&
        fs::exists(options.submissions / "../problem.yaml")) {
        declarations = gather_kattis_samples(config, options.submissions, temporary.path() / "class");
        options.submissions = temporary.path() / "class";
        options.students.layout = Layout::plain;
        std::erase_if(declarations, [&](const auto& each) {
            return !options.only.empty() && std::ranges::count(options.only, each.first) == 0;
        });
    } else {
        declarations = read_declarations(config, options, temporary.path() / "samples");
    }
    Session session(config, options);
    const int judge_errors = run_practice(session, Tidy::nothing);

    const Gradebook gradebook(options.out);
    std::int64_t failed = print_findings(gradebook, declarations);
    failed += print_engine_checks(gradebook, config, *executor);
    print_no_skill(gradebook, options);
    return exit_status(judge_errors, "The run ended with {}, so it verifies nothing.", failed > 0);
}

}  // namespace

Subcommand verify_command() {
    return {.name = "verify",
            .summary = "Check that each sample program gets what its \"expect:\" comment declares",
            .operands = {"CONFIG", "SUBMISSIONS"},
            .options = practice_flags({"jobs", "seed", "only", "sandbox"}),
            .example = "arbiter verify configs/nim.yaml submissions/nim",
            .run = verify};
}

}  // namespace arbiter
