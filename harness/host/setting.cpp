#include "harness/host/setting.hpp"

#include <sstream>

#include "common/digest.hpp"
#include "common/encoding.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "games/registry.hpp"
#include "harness/authoring/kit.hpp"
#include "harness/authoring/practice.hpp"
#include "harness/course/lateness.hpp"
#include "harness/intake/entry_tree.hpp"
#include "harness/prepare/prepare.hpp"
#include "harness/prepare/reach.hpp"
#include "harness/report/markdown.hpp"
#include "harness/report/zip_writer.hpp"
#include "harness/store/keys.hpp"
#include "harness/suites/preparation.hpp"

namespace arbiter {
namespace {

std::string zipped_kit(const Config& config, std::vector<std::string>& warnings) try {
    std::ostringstream bytes;
    ZipWriter zip(bytes);
    for (const auto& [name, content] : make_kit(config).files) {
        zip.add(name, content);
    }
    zip.finish();
    return std::move(bytes).str();
} catch (const InputError& error) {
    warnings.push_back(fmt::format("there is no kit to download: {}", error.what()));
    return "";
}

std::vector<std::string> hand_opponents(const Task* task) {
    if (task == nullptr) {
        return {};
    }
    std::vector<std::string> names{"random", "greedy", "minimax:4"};
    const EngineSpec* engine = task->engine();
    if (engine != nullptr && engine->seats == 1) {
        return {nobody_else};
    }
    if (engine != nullptr) {
        names =
            engine->program ? std::vector<std::string>() : find_engine(task->subject())->traits().strategies;
        names.emplace_back("random");
    }
    for (const auto& [name, player] : task->as<GameTask>()->players) {
        if (task->tournament() != nullptr && std::ranges::count(task->tournament()->include, name) > 0) {
            names.push_back(name);
        }
    }
    names.push_back(own_program);
    return names;
}

// Another build of Arbiter may judge or word things otherwise.
std::string digest_of_rules(const Config& visible, const WorkerOptions& options) {
    std::string facts = visible.text + options.sandbox + file_stamp("/proc/self/exe");
    for (const Task& task : visible.tasks) {
        facts += to_msgpack(task.kind);
        for (const Suite& suite : task.suites) {
            facts += suite_key(task, suite, options.seed);
        }
    }
    return sha256(facts).substr(0, 16);
}

}  // namespace

const Task* ladder_task(const Config& config) {
    const auto task =
        std::ranges::find_if(config.tasks, [](const Task& each) { return each.tournament() != nullptr; });
    return task == config.tasks.end() ? nullptr : &*task;
}

const Task* game_task(const Config& config) {
    const auto task =
        std::ranges::find_if(config.tasks, [](const Task& each) { return each.as<GameTask>() != nullptr; });
    return task == config.tasks.end() ? nullptr : &*task;
}

std::pair<Setting, Config> load_setting(const WorkerOptions& options) {
    const Config parsed = parse_config(options.config);
    const Config whole = prepare_config(parsed, options.seed);
    std::vector<fs::path> own(options.documents.begin(), options.documents.end());
    own.emplace_back(options.out);
    std::vector<std::string> readable;
    for (const Language& language : whole.languages) {
        std::ranges::copy(readable_with(probe_toolchain(language)), std::back_inserter(readable));
    }
    check_reach(whole, own, readable);
    Config visible = practice_part(whole);
    Setting setting{
        .identity = identity_of(whole.path, whole.title, whole.tasks),
        .digest = digest_of_rules(visible, options),
        .config_digest = sha256(whole.text),
        .teams = whole.teams,
        .tasks = briefs_of(whole.tasks),
        .languages = whole.languages,
        .environment = whole.environment,
        .has_ladder = ladder_task(visible) != nullptr,
        .opponents = hand_opponents(game_task(visible)),
        .seats = game_task(visible) != nullptr ? game_task(visible)->as<GameTask>()->game.seats() : 0,
        .warnings = whole.warnings,
        .inputs = {whole.inputs.begin(), whole.inputs.end()}};
    setting.kit = zipped_kit(parsed, setting.warnings);
    if (const YamlNode* statement = whole.root.find("statement")) {
        Preparation paths{.folder = fs::absolute(whole.path).parent_path()};
        setting.statement = html_of_markdown(decode_text(read_file(paths.input(*statement))).text);
    }
    return {std::move(setting), std::move(visible)};
}

std::string progress_of(const Course& course) {
    return fmt::format("{} {}", course.attempts.size(), course.last_change);
}

std::string rules_for(const Attempt& attempt, const Course& course, const Setting& setting) {
    const Picks picks = picks_for(course, attempt);
    return setting.digest + (picks.empty() ? "" : to_json_text(picks));
}

void read_rules(Course& course, const Briefs& tasks) {
    course.adjustments = read_adjustments(course, tasks);
    // The server's times have a zone, so each deadline is refused here unless it has one.
    days_late_at(course, mapped(course.people, [](const auto& person) { return person.first; }),
                 present_time());
    if (const auto& policy = course.adjustments.late; policy && !policy->due) {
        throw InputError("{}: late: give \"due\", since the server knows when each student hands in",
                         policy->place);
    }
}

}  // namespace arbiter
