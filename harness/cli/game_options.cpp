#include "harness/cli/game_options.hpp"

#include "common/error.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"
#include "harness/assignment/limits.hpp"
#include "harness/prepare/staff_program.hpp"

namespace arbiter {

std::vector<Option> with_game_options(std::vector<Option> others) {
    others.push_back({"rule", "NAME=VALUE", "a rule of the game; may be repeated", true});
    others.push_back({"rules-program", "PATH", "the source of the rules of a game that is not built in"});
    return others;
}

Rules read_rule_flags(const Arguments& arguments) {
    Rules rules;
    for (const std::string& rule : arguments.values("rule")) {
        const std::vector<std::string> sides = split(rule, '=');
        if (sides.size() != 2) {
            throw InputError("--rule: write {} as NAME=VALUE", excerpt(rule));
        }
        if (!rules.emplace(trim(sides[0]), trim(sides[1])).second) {
            throw InputError("--rule: {} is given more than once", excerpt(sides[0]));
        }
    }
    return rules;
}

GameSpec read_game(const Arguments& arguments) {
    GameSpec spec{arguments.operands[0], read_rule_flags(arguments)};
    if (const auto path = arguments.value("rules-program")) {
        if (std::error_code unreadable; !fs::exists(*path, unreadable)) {
            throw InputError("--rules-program: there is no file or folder {}", excerpt(*path, 200));
        }
        const Config config{.languages = load_languages(nullptr), .build_limits = read_build_limits(nullptr)};
        std::vector<fs::path> inputs;
        spec.program = RulesProgram{build_staff_program(fs::canonical(*path), config, inputs)};
        return spec;
    }
    const auto [name, rules] = name_and_rules(spec.name, spec.rules);
    spec = {name, Rules(rules.begin(), rules.end())};
    complete_engine(spec);
    return spec;
}

}  // namespace arbiter
