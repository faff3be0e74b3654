#include "harness/prepare/players.hpp"

#include "common/digest.hpp"
#include "common/encoding.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "common/text.hpp"
#include "harness/assignment/limits.hpp"
#include "harness/compile/contents.hpp"
#include "harness/compile/interfaces/interface.hpp"
#include "harness/prepare/staff_program.hpp"
#include "referee/process/child.hpp"
#include "referee/sandbox/folders.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

Glue read_glue(const fs::path& path, bool is_driver, const Config& config, Preparation& preparation) {
    Glue glue{.is_driver = is_driver, .files = read_files(path)};
    std::vector<SourceFile> sources;
    for (auto& [name, bytes] : glue.files) {
        if (auto source = supplied_source(name, bytes, config.languages)) {
            if (mentions(source->text, "exit(86)|halt(86)|return 86;")) {
                throw InputError(
                    "{} exits with status 86, which would count as the student's crash; have it print "
                    "the line \"arbiter: failed\" and its words",
                    printable(name));
            }
            bytes = source->text;
            source->is_supplied = false;
            sources.push_back(std::move(*source));
        }
    }
    const Choice choice = choose_program(sources);
    const Syntax syntax = choice.files.empty() ? Syntax::executable : choice.files.front()->language->syntax;
    if (is_driver && syntax != Syntax::python) {
        return {.is_driver = true, .built = build_staff_program(path, config, preparation.inputs)};
    }
    if (syntax != Syntax::python && syntax != Syntax::java && syntax != Syntax::c) {
        throw InputError(choice.files.empty() && !sources.empty()
                             ? choice.problem
                             : "an adapter is source in Python, Java, C or C++");
    }
    glue.main = choice.files.front()->name;
    glue.setup = is_driver ? std::nullopt : std::optional<Duration>(2s);
    return glue;
}

// A script that starts it, and that changes when it does.
std::string script_for(const std::vector<std::string>& words) {
    return fmt::format("#!/bin/sh\n# {}\nexec {}\n", sha256(read_file(words[0])),
                       join(mapped(words, shell_word), " "));
}

}  // namespace

std::vector<std::string> installed_command(const YamlNode& node) {
    std::vector<std::string> words =
        node.is_scalar() ? node.blame([&] { return split_command(node.text()); }) : node.texts();
    std::optional<fs::path> path = words.empty() ? std::nullopt : find_program(words[0]);
    path = path || words.empty() ? path : find_program("/usr/games/" + words[0]);
    if (!path || !is_system_path(fs::canonical(*path))) {
        node.fail("{} is not among the system's programs; give any other as \"program\"",
                  excerpt(words.empty() ? "" : words[0], 200));
    }
    words[0] = *path;
    return words;
}

void prepare_glue(const ConfigMap& map, const Config& config, Preparation& preparation, GameTask& played) {
    for (const char* kind : {"adapter", "driver"}) {
        if (const YamlNode* node = map.find(kind)) {
            const fs::path path = preparation.input(*node);
            played.glue =
                node->blame([&] { return read_glue(path, node == map.find("driver"), config, preparation); });
            played.glue->tell = played.game.tell.value_or(Tell{true, true, true});
        }
    }
    if (const YamlNode* cannot = map.find("cannot")) {
        played.cannot =
            mapped(cannot->one_or_list(), [](const YamlNode& item) { return item.choice(abilities); });
        if (played.game.anytime && std::ranges::count(played.cannot, "openings") > 0) {
            cannot->fail(
                "glue that cannot take openings does not go with anytime, under which a new process "
                "takes over in the middle of a game");
        }
    }
    for (const YamlNode& item :
         map.find("support") != nullptr ? map.at("support").one_or_list() : std::vector<YamlNode>()) {
        const fs::path path = preparation.input(item);
        for (auto& [name, bytes] : item.blame([&] { return read_files(path); })) {
            played.support[fs::is_directory(path) ? (path.filename() / name).string() : name] =
                std::move(bytes);
        }
    }
}

bool is_secret_player(const Config& config, const std::string& name) {
    const auto found = config.players.find(strategy_name(name));
    return found != config.players.end() && !found->second.get<bool>("share");
}

bool takes_openings(const std::string& interface, const Task& task) {
    return !why_unable(interface, task, {{"any start", "any moves"}});
}

std::optional<std::string> why_built_for_other_rules(const std::string& interface, const Task& task,
                                                     const Suite& suite) {
    if (!suite.rules || interface.empty() || interface_named(interface).entry() == nullptr) {
        return std::nullopt;
    }
    const YamlNode* game = interface_named(interface).game_of(task);
    const YamlNode* built_in = game != nullptr ? game->find("arguments") : nullptr;
    for (const std::string& rule : built_in != nullptr ? built_in->texts() : std::vector<std::string>()) {
        if (suite.rules->all.at(rule) != std::get<GameTask>(task.kind).game.rules.at(rule)) {
            return fmt::format(
                "a {} program is built for its task's {}, so this suite needs a task of its own", interface,
                rule);
        }
    }
    return std::nullopt;
}

StaffPlayer build_player(const std::string& name, const Task& task, const Suite& suite,
                         const LeadIns& lead_ins, const Config& config, Preparation& preparation) {
    const ConfigMap& map = config.players.at(name);
    const auto& played = std::get<GameTask>(task.kind);
    Task own{.kind = GameTask{.game = played.game, .support = played.support},
             .interface = read_interface(map),
             .function = map.get<std::string>("function")};
    auto& terms = std::get<GameTask>(own.kind);
    if (own.interface.empty() && map.find("program") != nullptr) {
        own.interface = task.interface;
        own.function = map.get("function", task.function);
        own.depth = task.depth;
        terms.glue = played.glue;
        terms.cannot = played.cannot;
    }
    own.interface = own.interface.empty() ? "protocol" : own.interface;
    terms.game.tell.reset();
    // It may be one of the course's own files, such as a baseline.
    if (const YamlNode* program = map.find("program")) {
        terms.support.erase(fs::path(program->text()).filename());
    }
    prepare_glue(map, config, preparation, terms);
    const Interface& interface = interface_named(own.interface);
    for (const auto& why :
         {interface.why_unplayable(task_under(own, suite)),
          why_built_for_other_rules(own.interface, own, suite), why_unable(own.interface, own, lead_ins)}) {
        if (why || interface.channel != Channel::protocol) {
            throw InputError("{} cannot play here: {}", name,
                             why.value_or("its interface cannot move second"));
        }
    }
    StaffPlayer player{.name = name,
                       .limits = read_limits(map.map("limits"), {.memory = gibibyte}, ""),
                       .is_shared = map.get<bool>("share")};
    if (!player.limits.time && !player.limits.move_time) {
        player.limits.move_time = 10s;
    }
    own.limits = player.limits;
    if (played.players.contains(name)) {
        return played.players.at(name);
    }
    const TemporaryFolder folder;
    const YamlNode* command = map.find("command");
    if (command != nullptr) {
        write_file(folder.path() / "command", script_for(installed_command(*command)));
    }
    const fs::path path =
        command != nullptr ? folder.path() / "command" : preparation.input(map.at("program"));
    player.bundle =
        map.node().blame([&] { return build_staff_program(path, config, preparation.inputs, own); });
    return player;
}

std::string digest_of(const StaffPlayer& player) {
    return sha256(
        fmt::format("{} {} {}", player.bundle.digest, player.is_shared, to_json_text(player.limits)));
}

}  // namespace arbiter
