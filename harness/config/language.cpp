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
        language.has_library = read_command(*node, {"tool", "bin", "library"});
    }
    entry.read("static_libraries", language.static_libraries);
    if (const auto* node = entry.find("readable")) {
        language.readable = node->texts();
        for (std::string& pattern : language.readable) {
            pattern = read_path(*node, pattern);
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

}  // namespace

ConfigKeys language_keys() {
    using enum KeyType;
    return {
        {"extensions", texts, "Of its source files"},
        {"headers", texts, "Of files that are only included"},
        choice_key("syntax", "How source is read", {"plain", "c", "pascal", "java", "python", "executable"}),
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
        for (const YamlNode& item : entry.one_or_list()) {
            const std::vector<std::string> parts = split(trim(item.text()), '=');
            const auto is_name = [](const std::string& part) {
                return !part.empty() && std::isalpha(static_cast<unsigned char>(part[0])) != 0 &&
                       lower_case(part).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-") ==
                           std::string::npos;
            };
            if (parts.empty() || parts.size() > 2 || !std::ranges::all_of(parts, is_name)) {
                item.fail("libraries: expected a name such as numpy, or sklearn=scikit-learn, but found {}",
                          excerpt(item.text()));
            }
            language->libraries.push_back({parts.front(), parts.back(), item.place()});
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
