#include "harness/config/language.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/clutter.hpp"
#include "common/config_keys.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "common/yaml_file.hpp"

namespace arbiter {
namespace {

using Words = std::vector<std::string>;

const Words probe_placeholders = {"tool", "bin"};
const Words environment_placeholders = {"bin", "program", "scratch", "memory_mib"};
const Words build_placeholders = {"tool",    "bin",    "main",   "entry",  "sources",
                                  "folders", "output", "static", "scratch"};
const Words run_placeholders = {"tool", "bin", "main", "entry", "output", "program", "scratch", "memory_mib"};

void check_placeholders(const YamlNode& node, const std::string& word, const Words& known) {
    for (auto open = word.find('{'); open != std::string::npos; open = word.find('{', open + 1)) {
        const auto close = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", open + 1);
        if (close == std::string::npos || close == open + 1 || word[close] != '}') {
            continue;
        }
        const std::string name = word.substr(open + 1, close - open - 1);
        if (std::ranges::count(known, name) == 0) {
            node.fail("{{{}}} means nothing in \"{}\"; it may use {{{}}}", name, node.key(),
                      join(known, "}, {"));
        }
    }
}

Command read_command(const YamlNode& node, const Words& placeholders) {
    Command command = node.is_scalar()
                          ? node.blame([&] { return split_command(node.text(), Backslash::literal); })
                          : node.texts();
    for (const std::string& word : command) {
        check_placeholders(node, word, placeholders);
    }
    return command;
}

std::vector<Command> read_build(const YamlNode& node) {
    std::vector<YamlNode> steps = node.one_or_list();
    const auto is_one_word = [](const YamlNode& step) {
        return step.is_scalar() && step.text().find(' ') == std::string::npos;
    };
    // [gcc, -O2, ...] is one command, not several.
    if (!steps.empty() && is_one_word(steps.front())) {
        steps = {node};
    }
    std::vector<Command> commands;
    for (const YamlNode& step : steps) {
        if (Command command = read_command(step, build_placeholders); !command.empty()) {
            commands.push_back(std::move(command));
        }
    }
    return commands;
}

Words read_extensions(const YamlNode& node) {
    Words extensions;
    for (const std::string& written : node.texts()) {
        const auto start = written.find_first_not_of("*.");
        if (start == std::string::npos || written.find_first_of("./ ,", start) != std::string::npos) {
            node.fail("{} is not an extension; write a list such as [.rs]", excerpt(written));
        }
        extensions.push_back("." + lower_case(written.substr(start)));
    }
    return extensions;
}

// A relative path starts at the file in which it is written.
std::string read_path(const YamlNode& node, const std::string& text) {
    if (const char* home = std::getenv("HOME"); home != nullptr && text.starts_with("~/")) {
        return home + text.substr(1);
    }
    const std::string place = node.place();
    const fs::path file = fs::absolute(place.substr(0, place.rfind(':')));
    return (file.parent_path() / text).lexically_normal();
}

void read_toolchain(const ConfigMap& entry, Language& language) {
    if (const auto* node = entry.find("tool")) {
        const bool is_path = node->text().find('/') != std::string::npos;
        language.tool = is_path ? read_path(*node, node->text()) : node->text();
    }
    if (const auto* node = entry.find("locate")) {
        language.locate = read_command(*node, probe_placeholders);
    }
    if (const auto* node = entry.find("version")) {
        language.version = read_command(*node, probe_placeholders);
    }
    if (const auto* node = entry.find("imports")) {
        language.imports = read_command(*node, probe_placeholders);
    }
    if (const auto* node = entry.find("has_library")) {
        language.has_library = read_command(*node, {"tool", "bin", "library", "package"});
    }
    entry.read("static_libraries", language.static_libraries);
    if (const auto* node = entry.find("readable")) {
        language.readable = node->texts();
        for (std::string& pattern : language.readable) {
            pattern = pattern.starts_with("{bin}") ? pattern : read_path(*node, pattern);
        }
    }
    if (const auto* node = entry.find("environment")) {
        for (const YamlNode& variable : node->entries()) {
            check_placeholders(variable, variable.text(), environment_placeholders);
            language.environment[variable.key()] = variable.text();
        }
    }
}

void read_entry(const ConfigMap& entry, Language& language) {
    for (const auto& [key, text] : {std::pair{"package", &language.package},
                                    {"locate_marker", &language.locate_marker},
                                    {"flush_hint", &language.flush_hint},
                                    {"out_of_memory", &language.out_of_memory}}) {
        if (const auto* node = entry.find(key)) {
            *text = node->is_null() ? "" : node->text();
        }
    }
    if (const auto* node = entry.find("extensions")) {
        language.extensions = read_extensions(*node);
    }
    if (const auto* node = entry.find("headers")) {
        language.headers = read_extensions(*node);
    }
    if (const auto* node = entry.find("build")) {
        language.build = read_build(*node);
    }
    if (const auto* node = entry.find("run")) {
        language.run = read_command(*node, run_placeholders);
    }
    read_toolchain(entry, language);
    entry.read("syntax", language.syntax);
    entry.read("optional", language.is_optional);
    entry.read("main_markers", language.main_markers);
    entry.read("input_markers", language.input_markers);
    entry.read("import_markers", language.import_markers);
    entry.read("startup", language.startup);
    entry.read("time_factor", language.time_factor);
    entry.read("memory_allowance", language.memory_allowance);
}

void check_complete(const YamlNode& entry, const Language& language, const Words& known_names) {
    const auto need = [&](bool present, std::string_view key) {
        if (present) {
            return;
        }
        std::string message = fmt::format("the language \"{}\" needs \"{}\"", entry.key(), key);
        if (std::ranges::count(known_names, language.name) == 0) {
            message += "; " + did_you_mean(language.name, known_names,
                                           "those already known are " + join(known_names, ", "));
        }
        entry.fail(message);
    };
    need(!language.run.empty(), "run");
    if (language.syntax != Syntax::executable) {
        need(!language.tool.empty(), "tool");
        need(entry.find("extensions") != nullptr || std::ranges::count(known_names, language.name) > 0,
             "extensions");
    }
}

void merge_entries(const YamlNode& entries, std::vector<Language>& languages) {
    for (const YamlNode& entry : entries.entries()) {
        const std::string written = lower_case(entry.key());
        const std::string name = written == "c++" ? "cpp" : written;
        const Words known_names = mapped(languages, &Language::name);
        if (std::ranges::count(known_names, name) == 0) {
            languages.push_back({.name = name});
        }
        Language& language = *std::ranges::find(languages, name, &Language::name);
        read_entry({entry, language_keys()}, language);
        check_complete(entry, language, known_names);
        // The last to claim an extension has it, so a config can hand .py to another interpreter.
        for (Language& other : languages) {
            if (&other != &language) {
                std::erase_if(other.extensions, [&](const std::string& extension) {
                    return std::ranges::count(language.extensions, extension) > 0;
                });
            }
        }
    }
}

const Language* language_of(const std::string& file, const std::vector<Language>& languages,
                            Words Language::* extensions) {
    const std::string extension = lower_case(fs::path(file).extension().string());
    const auto found = std::ranges::find_if(languages, [&](const Language& language) {
        return std::ranges::count(language.*extensions, extension) > 0;
    });
    return found == languages.end() ? nullptr : &*found;
}

// "1.24.2rc1" gives 1, 24 and 2.
std::vector<std::int64_t> numbers_of(std::string_view version) {
    std::vector<std::int64_t> numbers;
    for (const std::string& part : split(version.substr(0, version.find_first_not_of("0123456789.")), '.')) {
        if (const auto number = parse_integer(part)) {
            numbers.push_back(*number);
        }
    }
    return numbers;
}

// One part of a pin, such as ">=1.20". Nothing if it is not one.
std::optional<bool> meets_bound(std::vector<std::int64_t> found, std::string_view bound) {
    const std::string_view sign = bound.substr(0, bound.find_first_not_of("<>=!~"));
    std::string_view version = bound.substr(sign.size());
    const bool is_equality = sign == "==" || sign == "!=";
    version.remove_suffix(is_equality && version.ends_with(".*") ? 2 : 0);
    std::vector<std::int64_t> wanted = numbers_of(version);
    const std::size_t given = wanted.size();
    if (given == 0 || !std::ranges::all_of(split(version, '.'), is_digits)) {
        return std::nullopt;
    }
    found.resize(std::max(found.size(), given));
    wanted.resize(found.size());
    const auto agreeing = static_cast<std::size_t>(std::ranges::mismatch(found, wanted).in1 - found.begin());
    const std::map<std::string_view, bool> results = {{"==", agreeing >= given},
                                                      {"!=", agreeing < given},
                                                      {"<", found < wanted},
                                                      {"<=", found <= wanted},
                                                      {">", found > wanted},
                                                      {">=", found >= wanted},
                                                      {"~=", found >= wanted && agreeing + 1 >= given}};
    return results.contains(sign) ? std::optional(results.at(sign)) : std::nullopt;
}

std::string without_spaces_at_signs(const std::string& written) {
    std::string text = join(split_words(written), " ");
    for (const std::string sign : {"<", ">", "=", "!", "~", ","}) {
        text = replace_all(replace_all(text, " " + sign, sign), sign + " ", sign);
    }
    return text;
}

Library read_library(const YamlNode& item, const std::string& text) {
    const std::size_t pin_start = std::min({text.find_first_of("<>!~"), text.find("=="), text.size()});
    const std::vector<std::string> parts = split(text.substr(0, pin_start), '=');
    const std::string pin = text.substr(pin_start);
    const auto is_name = [](const std::string& part) {
        return !part.empty() && std::isalpha(static_cast<unsigned char>(part[0])) != 0 &&
               lower_case(part).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-") ==
                   std::string::npos;
    };
    const auto is_bound = [](const std::string& bound) { return meets_bound({}, bound).has_value(); };
    if (parts.empty() || parts.size() > 2 || !std::ranges::all_of(parts, is_name) ||
        (!pin.empty() && !std::ranges::all_of(split(pin, ','), is_bound))) {
        item.fail(
            "libraries: expected a name such as numpy, numpy==1.24, numpy>=1.20,<2 or sklearn=scikit-learn, "
            "but found {}",
            excerpt(text));
    }
    return {parts.front(), parts.back(), item.place(), pin};
}

}  // namespace

bool meets_pin(std::string_view version, std::string_view pin) {
    const std::vector<std::int64_t> found = numbers_of(version);
    return pin.empty() ||
           (!found.empty() && std::ranges::all_of(split(pin, ','), [&](const std::string& bound) {
               return meets_bound(found, bound).value_or(false);
           }));
}

ConfigKeys language_keys() {
    using enum KeyType;
    return {
        {"extensions", texts, "Of its source files"},
        {"headers", texts, "Of files that are only included"},
        choice_key("syntax", "How source is read", {"plain", "c", "pascal", "java", "python", "executable"}),
        {"main_markers", texts, "Text in the file where a program starts"},
        {"input_markers", texts, "Text in a file that reads the input"},
        {"import_markers", texts, "Text on a line that names other files"},
        {"optional", boolean, "Whether a run goes on without the tool"},
        {"tool", text, "The compiler or interpreter"},
        {"package", text, "Named when the tool is missing"},
        {"locate", texts, "A command that prints the real tool"},
        {"locate_marker", text, "Text before the path that locate prints"},
        {"version", texts, "A command that identifies the toolchain"},
        {"imports", texts, "A command that prints the folders that programs import from"},
        {"has_library", texts, "A command that succeeds if {library} can be imported"},
        {"static_libraries", texts, "What static linking needs"},
        {"readable", texts, "Further paths that the tool may read"},
        {"environment", named_values, "Variables for building and playing"},
        {"build", texts, "A command, or a list of them"},
        {"run", texts, "The command that plays"},
        {"startup", duration, "CPU time allowed once a process"},
        {"time_factor", number, "Scales the time limits", 0.01, 1000},
        {"memory_allowance", size, "Added to the memory limit"},
        {"flush_hint", text, "How to flush"},
        {"out_of_memory", text, "What the runtime says when memory is refused"}};
}

std::vector<Language> load_languages(const YamlNode* overrides) {
    std::vector<Language> languages;
    merge_entries(load_yaml(data_directory() / "languages.yaml"), languages);
    if (overrides != nullptr) {
        merge_entries(*overrides, languages);
    }
    return languages;
}

std::vector<Language> for_staff(std::vector<Language> languages) {
    for (const Language& shipped : load_languages(nullptr)) {
        // The two commands must agree on what is built.
        if (Language& language = *std::ranges::find(languages, shipped.name, &Language::name);
            language.run != shipped.run) {
            language.run = shipped.run;
            language.build = shipped.build;
        }
    }
    return languages;
}

void read_libraries(const YamlNode& node, std::vector<Language>& languages) {
    for (const YamlNode& entry : node.entries()) {
        const auto language = std::ranges::find(languages, lower_case(entry.key()), &Language::name);
        if (language == languages.end() || language->has_library.empty()) {
            entry.fail("libraries: {} is not a language with a \"has_library\" command, as python is",
                       excerpt(entry.key()));
        }
        std::string last;
        for (const YamlNode& item : entry.one_or_list()) {
            std::string text = without_spaces_at_signs(item.text());
            // In [numpy>=1.20,<2], YAML takes the comma for the list's own.
            if (text.find_first_of("<>=!~") == 0 && !last.empty()) {
                text.insert(0, last + ",");
                language->libraries.pop_back();
            }
            language->libraries.push_back(read_library(item, text));
            last = text;
        }
    }
}

std::string wrapped_source_name(const std::string& file) {
    const std::string extension = lower_extension(file);
    fs::path name = fs::path(file).replace_extension(extension == ".ipynb" ? ".py" : "");
    return extension == ".ipynb" || extension == ".txt" ? name.replace_extension(lower_extension(name)) : "";
}

const Language* language_of_source(const std::string& file, const std::vector<Language>& languages) {
    return language_of(file, languages, &Language::extensions);
}

const Language* language_of_header(const std::string& file, const std::vector<Language>& languages) {
    return language_of(file, languages, &Language::headers);
}

}  // namespace arbiter
