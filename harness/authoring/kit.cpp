#include "harness/authoring/kit.hpp"

#include <yaml-cpp/yaml.h>

#include "common/text.hpp"
#include "harness/assignment/tests_task.hpp"
#include "harness/config/interfaces.hpp"
#include "harness/prepare/players.hpp"
#include "harness/prepare/prepare.hpp"
#include "harness/suites/kinds.hpp"

namespace arbiter {
namespace {

constexpr const char* list_name = ".arbiter-kit";
const std::string first_line = "# Try your program with: arbiter check assignment.yaml PROGRAM\n";

YAML::Node copy_of(const YamlNode& node, const std::vector<std::string>& without = {}) {
    if (node.is_scalar()) {
        return YAML::Node(node.text());
    }
    YAML::Node copy(node.is_map()    ? YAML::NodeType::Map
                    : node.is_list() ? YAML::NodeType::Sequence
                                     : YAML::NodeType::Null);
    for (const YamlNode& child : node.is_list() ? node.list() : node.entries()) {
        if (node.is_list()) {
            copy.push_back(copy_of(child));
        } else if (std::ranges::count(without, lower_case(child.key())) == 0) {
            copy[child.key()] = copy_of(child);
        }
    }
    return copy;
}

// Nothing that names a student or gives points, and no secret player.
YAML::Node open_tournament(const Config& config, const Task& task) {
    YAML::Node open =
        copy_of(task.source->at("tournament"), {"format", "include", "challengers", "seeds", "rounds", "sprt",
                                                "final", "pseudonym_secret", "points"});
    for (const std::string& name : task.tournament()->include) {
        if (!is_secret_player(config, name)) {
            open["include"].push_back(name);
        }
    }
    return open;
}

void add_open_tests(const Task& task, YAML::Node& root, std::vector<std::string>& left_out) {
    if (task.suites.front().hidden) {
        return;
    }
    if (hides_tests(std::get<TestsTask>(task.kind))) {
        left_out.push_back(fmt::format(
            "the task {}, since its support gives tests a visibility that hides them", task.name));
    } else {
        root["tasks"].push_back(copy_of(task.source->node()));
    }
}

std::string open_config(const Config& config, std::vector<std::string>& left_out) {
    YAML::Node root = copy_of(config.root, {"title", "secret", "teams", "players", "tasks"});
    root["title"] = config.title;
    for (const auto& [name, player] : config.players) {
        if (!is_secret_player(config, name)) {
            root["players"][name] = copy_of(player.node());
        }
    }
    for (const Task& task : config.tasks) {
        if (task.as<JudgeTask>() != nullptr) {
            left_out.push_back(
                fmt::format("the task {}, since a judge and its tests may give the answers away", task.name));
        }
        if (!task.has_program() || task.as<JudgeTask>() != nullptr) {
            continue;
        }
        if (task.as<TestsTask>() != nullptr) {
            add_open_tests(task, root, left_out);
            continue;
        }
        YAML::Node open = copy_of(task.source->node(), {"suites", "tournament"});
        for (const Suite& suite : task.suites) {
            if (suite.source && !suite.hidden &&
                (std::ranges::any_of(
                     opponents_in(suite.kind->opponent()),
                     [&](const std::string& name) { return is_secret_player(config, name); }) ||
                 is_secret_player(config, suite.zero_player))) {
                left_out.push_back(fmt::format("the suite {}, since a player in it has no \"share: true\"",
                                               suite_label(task, suite)));
            } else if (suite.source && !suite.hidden) {
                YAML::Node entry = copy_of(suite.source->node(), {"name", "hidden"});
                entry["name"] = suite.name;
                open["suites"].push_back(entry);
            }
        }
        if (task.tournament() != nullptr) {
            open["tournament"] = open_tournament(config, task);
        }
        if (std::as_const(open)["suites"] || task.tournament() != nullptr) {
            root["tasks"].push_back(open);
        }
    }
    if (!std::as_const(root)["tasks"]) {
        throw InputError("{} has no suite that students may run{}", config.path.string(),
                         left_out.empty() ? "" : "; left out is " + left_out.front());
    }
    return first_line + YAML::Dump(root) + "\n";
}

}  // namespace

Kit make_kit(const Config& config) {
    Kit kit;
    const Config whole = prepare_config(config, 1);  // it refuses inputs that hold secrets
    const std::string text = open_config(whole, kit.left_out);
    const std::vector<fs::path> open = prepare_config(parse_config(config.path, text), 1).inputs;
    const fs::path home = fs::absolute(config.path).lexically_normal().parent_path();
    for (const fs::path& input : open) {
        if (!is_within(input, home) || input == home) {
            throw InputError("{} does not lie below the config's folder, so a kit cannot hold it",
                             input.string());
        }
        for (auto& [name, bytes] : read_files(input)) {
            const fs::path path = fs::is_directory(input) ? input / name : input;
            kit.files[path.lexically_relative(home)] = std::move(bytes);
        }
    }
    kit.files["assignment.yaml"] = text;
    for (const std::string& line : whole.environment) {
        kit.files["assignment.yaml"] += "# Programs are graded with " + line + "\n";
    }
    return kit;
}

void write_kit(const Kit& kit, const fs::path& folder) {
    const bool has_list = fs::exists(folder / list_name);
    const std::vector<std::string> written = split(has_list ? read_file(folder / list_name) : "", '\n');
    // `init` writes a kit with no list.
    const bool is_from_init = !has_list && fs::is_regular_file(folder / "assignment.yaml") &&
                              read_file(folder / "assignment.yaml").starts_with(first_line);
    for (const auto& [name, bytes] : kit.files) {
        if (!is_from_init && fs::exists(folder / name) && std::ranges::count(written, name) == 0 &&
            (!fs::is_regular_file(folder / name) || read_file(folder / name) != bytes)) {
            throw InputError(
                "the kit would replace {}, which Arbiter did not write; move it, or give another folder",
                printable((folder / name).string()));
        }
    }
    for (const std::string& name : written) {
        if (!kit.files.contains(name) && is_within(folder / name, folder) &&
            fs::is_regular_file(folder / name)) {
            fs::remove(folder / name);
        }
    }
    std::string names;
    for (const auto& [name, bytes] : kit.files) {
        fs::create_directories((folder / name).parent_path());
        replace_file(folder / name, bytes);
        names += name + '\n';
    }
    replace_file(folder / list_name, names);
}

}  // namespace arbiter
