#include "harness/config/engines.hpp"

#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/assignment/limits.hpp"

namespace arbiter {
namespace {

std::vector<std::string> shipped_engine_names() {
    std::vector<std::string> names;
    for (const fs::directory_entry& folder : fs::directory_iterator(engines_folder())) {
        if (fs::exists(folder.path() / "engine.yaml")) {
            names.push_back(folder.path().filename());
        }
    }
    std::ranges::sort(names);
    return names;
}

YamlNode terms_of_shipped(const std::string& name) {
    return name.empty() ? YamlNode() : load_yaml(engines_folder() / name / "engine.yaml");
}

Limits limits_in(const YamlNode* node, const Limits& inherited) {
    return read_limits({node != nullptr ? *node : YamlNode(), limits_key().keys}, inherited, "");
}

}  // namespace

ConfigKeys engine_keys() {
    using enum KeyType;
    return {map_key("engine", "A program that runs the game",
                    {required({.name = "program",
                               .help = "Its source, or the name of a shipped one",
                               .choices = shipped_engine_names()}),
                     limits_key()},
                    map_or_value),
            {"seats", integer, "How many play in an engine's game", 1, most_seats},
            {"fault_score", number, "What a seat scores whose fault ends the game", -1e12, 1e12}};
}

EngineSpec read_engine(const ConfigMap& task) {
    using namespace std::chrono_literals;
    const ConfigMap map = task.map("engine");
    const std::string name = lower_case(trim(map.at("program").text()));
    EngineSpec engine{.program = Bundle(),
                      .shipped = std::ranges::count(shipped_engine_names(), name) > 0 ? name : ""};
    const YamlNode shipped = terms_of_shipped(engine.shipped);
    const Limits usual{.time = 10s,
                       .idle = 5s,
                       .memory = gibibyte,
                       .output = 256 * mebibyte,
                       .processes = 32,
                       .threads = 256};
    engine.limits = read_limits(map.map("limits"), limits_in(shipped.find("engine_limits"), usual),
                                "an engine makes no moves; limit it with \"time\"");
    if (const YamlNode* seats = shipped.find("seats")) {
        engine.seats = static_cast<int>(seats->integer());
        if (task.get("seats", engine.seats) != engine.seats) {
            task.at("seats").fail("the engine {} has {}", name, count_of(engine.seats, "seat"));
        }
    } else if (task.find("seats") == nullptr) {
        task.at("engine").fail("say how many play in this engine's game, such as \"seats: 2\"");
    }
    task.read("seats", engine.seats);
    if (const YamlNode* score = shipped.find("fault_score")) {
        engine.fault_score = score->number();
    }
    task.read("fault_score", engine.fault_score);
    return engine;
}

fs::path engines_folder() {
    return data_directory() / "kits/engines";
}

YamlNode shipped_engine(const Task& task) {
    return terms_of_shipped(task.engine() != nullptr ? task.engine()->shipped : "");
}

std::string interface_of_engine(const Task& task) {
    const YamlNode shipped = shipped_engine(task);
    return shipped.find("interface") != nullptr ? shipped.at("interface").text() : "";
}

Limits usual_limits_under_engine(const Task& task) {
    const ConfigMap own = task.source->map("limits");
    const YamlNode shipped = shipped_engine(task);
    return own.find("time") != nullptr || own.find("move_time") != nullptr
               ? Limits()
               : limits_in(shipped.find("limits"), {});
}

}  // namespace arbiter
