#include "harness/cli/command.hpp"

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

namespace po = boost::program_options;

constexpr unsigned help_width = 100;

po::options_description described(const Subcommand& command) {
    po::options_description description("Options", help_width);
    for (const Option& option : command.options) {
        if (option.value.empty()) {
            description.add_options()(option.name.c_str(), option.help.c_str());
        } else {
            description.add_options()(option.name.c_str(), po::value<std::string>()->value_name(option.value),
                                      option.help.c_str());
        }
    }
    description.add_options()("help,h", "show this help");
    return description;
}

[[noreturn]] void refuse(const Subcommand& command, const std::string& problem) {
    throw InputError("{}; see `arbiter {} --help`", problem, command.name);
}

std::vector<po::option> read_words(const Subcommand& command, const std::vector<std::string>& words) {
    const po::options_description description = described(command);
    try {
        // No abbreviations: one that works today would break when an option is added.
        return po::command_line_parser(words)
            .options(description)
            .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
            .run()
            .options;
    } catch (const po::unknown_option& error) {
        const auto known = mapped(command.options, [](const Option& option) { return "--" + option.name; });
        const auto nearest = nearest_word(error.get_option_name(), known);
        refuse(command, "unknown option " + excerpt(error.get_option_name()) +
                            (nearest ? " (did you mean " + *nearest + "?)" : ""));
    } catch (const po::error& error) {
        refuse(command, error.what());
    }
}

void check(const Subcommand& command, const Arguments& arguments) {
    const std::size_t given = arguments.operands.size();
    if (given < command.operands.size()) {
        refuse(command, command.operands[given] + " is missing");
    }
    if (given > command.operands.size()) {
        refuse(command, excerpt(arguments.operands[command.operands.size()]) + " is one argument too many");
    }
    for (std::size_t index = 0; index < given; ++index) {
        if (arguments.operands[index].empty()) {
            refuse(command, command.operands[index] + " is empty");
        }
    }
    for (const Option& option : command.options) {
        const std::vector<std::string> values = arguments.values(option.name);
        if (values.size() > 1 && !option.repeatable) {
            refuse(command, "--" + option.name + " is given more than once");
        }
        if (std::ranges::count(values, "") > 0) {
            refuse(command, "--" + option.name + " is empty");
        }
    }
}

}  // namespace

std::vector<std::string> Arguments::values(const std::string& name) const {
    return has(name) ? options.at(name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::value(const std::string& name) const {
    const std::vector<std::string> given = values(name);
    return given.empty() ? std::nullopt : std::optional(given.front());
}

std::optional<std::int64_t> Arguments::integer(const std::string& name, std::int64_t least,
                                               std::int64_t most) const {
    const std::optional<std::string> text = value(name);
    if (!text) {
        return std::nullopt;
    }
    const std::optional<std::int64_t> number = parse_integer(*text);
    if (!number || *number < least || *number > most) {
        throw InputError("--{}: {} is not a whole number from {} to {}", name, excerpt(*text),
                         with_commas(least), with_commas(most));
    }
    return number;
}

Arguments parse_arguments(const Subcommand& command, const std::vector<std::string>& words) {
    Arguments arguments;
    for (const po::option& option : read_words(command, words)) {
        auto& values = option.position_key >= 0 ? arguments.operands : arguments.options[option.string_key];
        values.insert(values.end(), option.value.begin(), option.value.end());
    }
    if (!arguments.has("help")) {
        check(command, arguments);
    }
    return arguments;
}

std::string help_for(const Subcommand& command) {
    std::ostringstream help;
    help << "Usage: arbiter " << command.name;
    for (const std::string& operand : command.operands) {
        help << ' ' << operand;
    }
    help << " [options]\n\n"
         << command.summary << ".\n\n"
         << described(command) << "\nExample:\n  " << command.example << '\n';
    return help.str();
}

}  // namespace arbiter
