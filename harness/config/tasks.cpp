
#include "common/lists.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"
#include "games/rule_reader.hpp"
#include "harness/assignment/limits.hpp"
#include "harness/config/config.hpp"
#include "harness/config/engines.hpp"
#include "harness/config/interfaces.hpp"
#include "harness/config/readers.hpp"
#include "harness/suites/suite_kind.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

std::string read_word(const YamlNode& node, const std::string& text, std::string_view what) {
    if (text.empty() || text.find_first_of(" \t\n={}") != std::string::npos || printable(text) != text) {
        node.fail("{} must be one word with no \"=\" or braces, as it goes on the game line; not {}", what,
                  excerpt(text));
    }
    return text;
}

bool has_own_rules(const GameSpec& game) {
    return game.program || (game.engine && game.engine->program);
}

Rules read_rules(const YamlNode* node, const GameSpec& game) {
    Rules rules;
    for (const YamlNode& rule : node != nullptr ? node->entries() : std::vector<YamlNode>()) {
        if (has_own_rules(game)) {
            read_word(rule, rule.key(), "a rule's name");
            // Pacman's agents take arguments such as depth=2.
            read_word(rule, game.engine ? replace_all(rule.text(), "=", ":") : rule.text(), "a rule's value");
        }
        rules[rule.key()] = rule.text();
    }
    return rules;
}

// Blames the rule at fault if `owner` gives it, or else its rules.
Rules read_every_rule(const ConfigMap& owner, const Task& task, const Rules& others) {
    try {
        return rules_with(task, others);
    } catch (const RuleError& error) {
        const YamlNode* given = owner.find("rules");
        const YamlNode* rule = given != nullptr ? given->find(error.rule()) : nullptr;
        (rule != nullptr ? *rule : given != nullptr ? *given : owner.node()).fail(error.what());
    }
}

GameSpec read_built_in_game(const ConfigMap& task) {
    const YamlNode& name = task.at("game");
    const std::string& text = name.text();
    return {name.blame([&] { return name_and_rules(text).first; })};
}

GameSpec read_engines_game(const ConfigMap& task) {
    task.refuse({"rules_program"}, "does not go with an engine");
    const YamlNode& name = task.at("game");
    return {.name = read_word(name, std::string(trim(name.text())), "a game's name"),
            .engine = read_engine(task)};
}

GameSpec read_own_game(const ConfigMap& task) {
    const YamlNode& name = task.at("game");
    GameSpec spec{.name = read_word(name, std::string(trim(name.text())), "a game's name"),
                  .program = RulesProgram()};
    if (is_built_in(spec.name)) {
        name.fail("{} is a built-in game; give a game with a rules_program a name of its own",
                  excerpt(spec.name));
    }
    task.map("rules_program").read("timeout", spec.program->timeout);
    return spec;
}

void check_anytime(const Task& task) {
    const auto& played = std::get<GameTask>(task.kind);
    if (!played.fresh_process) {
        task.source->at("anytime").fail(
            "anytime does not go with \"fresh_process: false\", as a process is ended when its time is up");
    }
    const auto require_move_time = [](const YamlNode& place, const Limits& limits) {
        if (!limits.move_time) {
            place.fail("anytime needs a limit for each move, such as \"limits: {{move_time: {}}}\"", "1s");
        }
    };
    for (const Suite& suite : task.suites) {
        if (suite.kind->tries_every_reply()) {
            suite.source->at("prove").fail(
                "nothing can be proved with anytime, as a move then depends on the clock; play games "
                "instead");
        }
        if (suite.source) {
            require_move_time(suite.source->node(), suite.limits);
        }
    }
    if (played.tournament) {
        require_move_time(task.source->at("tournament"), played.tournament->limits);
    }
}

Judge read_judge(const ConfigMap& map) {
    Judge judge;
    if (map.find("package") != nullptr) {
        map.refuse({"program", "convention"}, "does not go with a package, which has its own");
    } else {
        map.at("convention");  // it has no default
        map.at("program");
    }
    map.read("convention", judge.convention);
    judge.limits = read_limits(
        map.map("limits"),
        {.time = 10s, .memory = gibibyte, .output = 64 * mebibyte, .processes = 32, .threads = 256},
        "a judge makes no moves; limit it with \"time\"");
    if (const YamlNode* arguments = map.find("arguments")) {
        judge.arguments = arguments->is_scalar() ? split_words(arguments->text()) : arguments->texts();
    }
    map.read("pass_score", judge.pass_score);
    map.read("show_messages", judge.show_messages);
    if (const YamlNode* checker = map.find("checker");
        checker != nullptr && judge.convention == Convention::kattis) {
        checker->fail("a checker belongs to the testlib convention");
    }
    return judge;
}

void read_kind(const ConfigMap& map, Task& task) {
    const std::vector<std::string> game_keys{
        "game",     "rules",         "rules_program", "tournament", "interface",  "depth",
        "function", "fresh_process", "tell",          "adapter",    "driver",     "support",
        "cannot",   "anytime",       "engine",        "seats",      "fault_score"};
    task.interface = "protocol";
    if (map.find("puzzle") != nullptr) {
        map.refuse(game_keys, "does not go with a puzzle");
        map.refuse({"judge"}, "does not go with a puzzle");
        const Puzzle& puzzle = *find_puzzle(map.get<std::string>("puzzle"));
        task.kind = PuzzleTask{puzzle.name(), puzzle.revision()};
    } else if (map.find("judge") != nullptr) {
        map.refuse(game_keys, "does not go with a judge");
        task.kind = JudgeTask{read_judge(map.map("judge"))};
    } else {
        GameSpec game = map.find("engine") != nullptr          ? read_engines_game(map)
                        : map.find("rules_program") != nullptr ? read_own_game(map)
                                                               : read_built_in_game(map);
        if (!game.engine) {
            map.refuse({"seats", "fault_score"}, "is only for a task with an \"engine\"");
        }
        if (const YamlNode* tell = map.find("tell")) {
            game.tell = tell->blame([&] { return parse_tell(tell->texts()); });
        }
        map.read("anytime", game.anytime);
        task.kind = GameTask{game, has_own_rules(game) ? 1 : game_revision(game.name),
                             map.get("fresh_process", true)};
        std::get<GameTask>(task.kind).game.rules = read_every_rule(map, task, {});
        complete_engine(std::get<GameTask>(task.kind).game);
        task.interface = read_interface(map);
        task.interface = task.interface.empty() ? interface_of_engine(task) : task.interface;
        task.depth = map.get<int>("depth");
        task.function = trim(map.get<std::string>("function"));
    }
}

std::vector<RubricItem> read_rubric(const YamlNode& rubric) {
    std::vector<RubricItem> items;
    for (const YamlNode& entry : rubric.entries()) {
        const YamlNode* was = entry.is_map() ? entry.map({"points", "was"}).find("was") : nullptr;
        items.push_back({entry.key(), (entry.is_map() ? entry.at("points") : entry).number(),
                         was != nullptr ? was->text() : ""});
        if (was != nullptr && rubric.find(was->text()) != nullptr) {
            was->fail("was: the rubric still has an item {}", excerpt(was->text()));
        }
    }
    return items;
}

Task read_manual_task(const YamlNode& node, NameReader& names) {
    for (const YamlNode& entry : node.entries()) {
        if (std::ranges::count(split_words("name manual points rubric anonymous files"),
                               lower_case(entry.key())) == 0) {
            entry.fail(
                entry.key() +
                " does not go with \"manual: true\": such a task has a name, points or a rubric, files "
                "and anonymous only");
        }
    }
    const YamlNode* rubric = node.find("rubric");
    const ManualTask manual{rubric != nullptr ? read_rubric(*rubric) : std::vector<RubricItem>(),
                            node.find("anonymous") != nullptr && node.at("anonymous").boolean()};
    double earned = 0;
    for (const RubricItem& item : manual.rubric) {
        earned += std::max(item.points, 0.0);
    }
    if (earned > 0 && node.find("points") != nullptr) {
        node.at("points").fail("points: the rubric's items give the task's points, so leave this out");
    }
    return {
        .name = names.read(node, "manual"),
        .kind = manual,
        .files = node.find("files") != nullptr ? read_globs(node.at("files")) : std::vector<std::string>(),
        .suites = {{.name = "marks",
                    .kind = make_suite_kind("staff-mark"),
                    .points = earned > 0 ? earned : read_points(node.at("points"))}}};
}

}  // namespace

Rules rules_with(const Task& task, const Rules& others) {
    const GameSpec& game = std::get<GameTask>(task.kind).game;
    Rules rules = read_rules(task.source->find("rules"), game);
    for (const auto& other : others) {
        // A built-in game matches names in any letter case.
        std::erase_if(rules, [&](const auto& rule) {
            return has_own_rules(game) ? rule.first == other.first
                                       : lower_case(rule.first) == lower_case(other.first);
        });
    }
    rules.insert(others.begin(), others.end());
    if (has_own_rules(game)) {
        return rules;
    }
    const RuleList every_rule = name_and_rules(game.name, rules).second;
    return {every_rule.begin(), every_rule.end()};
}

std::optional<SuiteRules> read_suite_rules(const ConfigMap& suite, const Task& task) {
    const GameSpec& game = std::get<GameTask>(task.kind).game;
    const Rules given = read_rules(suite.find("rules"), game);
    const Rules all = given.empty() ? game.rules : read_every_rule(suite, task, given);
    return all == game.rules ? std::nullopt : std::optional(SuiteRules{given, all});
}

std::vector<std::string> read_globs(const YamlNode& files) {
    std::vector<std::string> globs;
    for (const YamlNode& item : files.one_or_list()) {
        const std::string glob = replace_all(std::string(trim(item.text())), "\\", "/");
        const std::string path = glob.substr(glob.starts_with('!') ? 1 : 0);
        if (path.empty() || path == "/" || ("/" + path + "/").find("/../") != std::string::npos) {
            item.fail("files: {} is not a pattern for files inside a submission, such as \"nim.*\"",
                      excerpt(item.text()));
        }
        globs.push_back(glob);
    }
    return globs;
}

ConfigKeys task_keys() {
    using enum KeyType;

    const ConfigKey program = required({"program", text, "Its source or executable"});
    return ConfigKeys{
               name_key(),
               {.name = "game",
                .help = "A shipped game, or a name for a rules program's or an engine's",
                .choices = every_game_name()},
               {"rules", named_values, "The game's rules"},
               map_key("rules_program", "A program that knows the rules",
                       {program,
                        {"timeout", duration, "The longest wait for an answer"},
                        {"solve_up_to", integer, "The most positions to search", 0, 1'000'000}},
                       map_or_value),
               choice_key("puzzle", "A puzzle instead of a game", mapped(all_puzzles(), &Puzzle::name)),
               map_key("judge", "An external judge instead of a game",
                       {{"program", text, program.help},
                        choice_key("convention", "Whose interface it follows", {"kattis", "testlib"}),
                        {"package", text, "The folder of a Kattis problem, in place of those two"},
                        {"checker", text, "testlib's checker"},
                        {"arguments", texts, "Added to its command"},
                        limits_key(),
                        {"pass_score", number, "The least score that passes"},
                        {"show_messages", boolean, "Show students what it writes for staff"}}),
               tests_key(),
               {"hidden", boolean, "Keeps a task with tests from students until released"},
               {"manual", boolean, "Marked by staff"},
               points_key("For a task that has tests, or that staff mark"),
               {"rubric", named_values, "For such a task: each item's name and its points"},
               {"anonymous", boolean, "Its markers do not see whose work it is"},
               limits_key(),
               {"files", texts, "Globs that pick this task's program"},
               {"fresh_process", boolean, "With false, one process plays a block of games"},
               {"anytime", boolean, "When a move's time is up, play the move that the program has published"},
               max_timeouts_key(),
               map_key("suites", "The lines of the grade", every_suite_key(), list_of_maps),
               map_key("tournament", "The class's programs play each other", tournament_keys()),
               {"depth", integer, "How far a framework's search looks", 1, 1000},
               {"tell", texts, "More lines for the program: played, legal, clock"}} +
           interface_keys() + engine_keys();
}

Task read_task(const YamlNode& node, NameReader& names) {
    if (const YamlNode* manual = node.find("manual"); manual != nullptr && manual->boolean()) {
        return read_manual_task(node, names);
    }
    if (node.find("tests") != nullptr && node.find("suites") == nullptr) {
        return read_tests_task(node, names);
    }
    Task task{.source = std::make_shared<ConfigMap>(node, task_keys())};
    const ConfigMap& map = *task.source;
    map.refuse({"tests", "hidden"}, "belongs to a suite, or to a task with \"tests\" and no suites");
    map.refuse({"points"}, "belongs to a suite, or to a task with \"manual: true\"");
    read_kind(map, task);
    task.name = names.read(node, task.subject());
    if (const YamlNode* files = map.find("files")) {
        task.files = read_globs(*files);
    }
    // A suite's own time limit may be the only one, so the default comes last.
    task.limits = read_limits_of(map, task, usual_limits_under_engine(task));
    const bool has_tournament = map.find("tournament") != nullptr;
    if (!has_tournament || map.find("suites") != nullptr) {
        read_suites(task);
    }
    if (has_tournament) {
        read_tournament(task);
    } else if (task.suites.empty()) {
        map.at("suites").fail("a task needs at least one suite{}",
                              task.as<GameTask>() != nullptr ? ", or a tournament" : "");
    }
    if (map.get<bool>("anytime")) {
        check_anytime(task);
    }
    task.limits = with_default_time(task.limits);
    return task;
}

}  // namespace arbiter
