#include "harness/serve/setting.hpp"

#include <sstream>

#include "common/clutter.hpp"
#include "common/digest.hpp"
#include "common/encoding.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/authoring/kit.hpp"
#include "harness/authoring/practice.hpp"
#include "harness/compile/builder.hpp"
#include "harness/console/progress.hpp"
#include "harness/prepare/prepare.hpp"
#include "harness/prepare/reach.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/zip_writer.hpp"
#include "harness/roster/enrolment.hpp"
#include "harness/roster/roster.hpp"
#include "harness/store/keys.hpp"
#include "harness/suites/preparation.hpp"
#include "referee/rules/make_game.hpp"

namespace arbiter {
namespace {

std::string zipped_kit(const Config& config) try {
    std::ostringstream bytes;
    ZipWriter zip(bytes);
    for (const auto& [name, content] : make_kit(config).files) {
        zip.add(name, content);
    }
    zip.finish();
    return std::move(bytes).str();
} catch (const InputError& error) {
    say(fmt::format("warning: there is no kit to download: {}", error.what()));
    return "";
}

// The ids are those that `grade` gives to students who have handed nothing in.
void read_people(const ServeOptions& options, const std::vector<Task>& tasks, Setting& setting) {
    Documents documents;
    for (const auto& [kind, path] : options.documents) {
        documents[kind] = read_document(path);
    }
    const Enrolment enrolment = enrol_class({}, documents, tasks);
    std::map<std::int64_t, RosterStudent> rows;
    for (const RosterStudent& student : read_roster(documents.at("roster")).students) {
        rows[student.lines.front()] = student;
    }
    std::map<std::string, std::vector<std::string>> groups;
    for (const auto& [id, standing] : enrolment.standings) {
        const RosterStudent& row = rows.at(standing.roster_lines.front());
        if (id == staff_id || file_stem(id) != id || is_clutter(id) || id.starts_with(reference_prefix)) {
            throw InputError("{}:{}: {} cannot be a student's id on the server", documents.at("roster").path,
                             row.lines.front(), excerpt(id));
        }
        setting.people[id] = {standing.name, {id}};
        groups[row.group].push_back(id);
        for (const std::string& alias : row.ids) {
            const auto [entry, is_new] = setting.aliases.emplace(lower_case(alias), id);
            entry->second = is_new || entry->second == id ? id : "";
        }
    }
    groups.erase("");
    for (const auto& [group, ids] : groups) {
        for (const std::string& id : ids) {
            setting.people[id].team = ids;
        }
    }
    if (setting.deadlines = enrolment.deadlines; setting.deadlines) {
        setting.deadlines->is_late("", time_text(0), "");  // it refuses a deadline that has no zone
    }
}

}  // namespace

const Task* Setting::ladder_task() const {
    const auto task =
        std::ranges::find_if(config.tasks, [](const Task& each) { return each.tournament() != nullptr; });
    return task == config.tasks.end() ? nullptr : &*task;
}

const Task* Setting::game_task() const {
    const auto task =
        std::ranges::find_if(config.tasks, [](const Task& each) { return each.as<GameTask>() != nullptr; });
    return task == config.tasks.end() ? nullptr : &*task;
}

Setting load_setting(const ServeOptions& options) try {
    const Config parsed = parse_config(options.config);
    const Config whole = prepare_config(parsed, options.seed);
    std::vector<fs::path> own =
        mapped(options.documents, [](const auto& document) { return document.second; });
    own.push_back(options.out);
    std::vector<std::string> readable;
    for (const Language& language : whole.languages) {
        std::ranges::copy(readable_with(probe_toolchain(language)), std::back_inserter(readable));
    }
    check_reach(whole, own, readable);
    Setting setting{.config = practice_part(whole), .kit = zipped_kit(parsed), .inputs = whole.inputs};
    end_rules_programs();
    std::string facts = whole.text + options.sandbox;
    for (const Task& task : setting.config.tasks) {
        facts += to_msgpack(task.kind);
        for (const Suite& suite : task.suites) {
            facts += suite_key(task, suite, options.seed);
        }
    }
    setting.digest = sha256(facts);
    if (const YamlNode* statement = whole.root.find("statement")) {
        Preparation paths{.folder = fs::absolute(whole.path).parent_path()};
        setting.statement = decode_text(read_file(paths.input(*statement))).text;
    }
    read_people(options, whole.tasks, setting);
    return setting;
} catch (...) {
    end_rules_programs();
    throw;
}

std::string stamp_of_files(const ServeOptions& options, std::vector<fs::path> inputs) {
    inputs.push_back(options.config);
    for (const auto& [kind, path] : options.documents) {
        inputs.push_back(path);
    }
    std::string stamp;
    std::error_code ignored;
    for (std::size_t next = 0; next < inputs.size(); ++next) {
        const fs::path path = inputs[next];
        stamp += fmt::format("{} {};", fs::file_size(path, ignored),
                             fs::last_write_time(path, ignored).time_since_epoch().count());
        if (!fs::is_symlink(path, ignored)) {
            inputs.insert(inputs.end(), fs::directory_iterator(path, ignored), fs::directory_iterator());
        }
    }
    return stamp;
}

std::string time_text(std::time_t time) {
    return format_timestamp(
        {std::chrono::local_seconds(std::chrono::seconds(time)), std::chrono::minutes(0)});
}

}  // namespace arbiter
