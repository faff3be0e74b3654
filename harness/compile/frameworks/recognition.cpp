#include "harness/compile/frameworks/recognition.hpp"

#include <fnmatch.h>
#include <regex.h>

#include "common/text.hpp"
#include "common/yaml_file.hpp"

namespace arbiter {
namespace {

// POSIX's, since std::regex overflows the stack on a long line.
bool has_match(const SourceFile& file, const std::string& pattern) {
    static std::map<std::string, std::shared_ptr<regex_t>> compiled;
    std::shared_ptr<regex_t>& regex = compiled[pattern];
    if (!regex) {
        auto made = std::make_unique<regex_t>();
        if (::regcomp(made.get(), pattern.c_str(), REG_EXTENDED | REG_NEWLINE | REG_NOSUB) != 0) {
            throw InputError("{} is not a pattern; is the task's \"function\" a name?",
                             excerpt(pattern, 200));
        }
        regex.reset(made.release(), [](regex_t* old) { ::regfree(std::unique_ptr<regex_t>(old).get()); });
    }
    return ::regexec(regex.get(), file.text.c_str(), 0, nullptr, 0) == 0;
}

// The patterns for the names that the course gives the student's file, the likeliest first.
std::vector<std::string> usual_names(const YamlNode& entry) {
    return entry.find("file") != nullptr ? entry.at("file").texts() : std::vector<std::string>();
}

bool is_named(const SourceFile& file, const std::string& pattern) {
    return ::fnmatch(pattern.c_str(), base_name(file.name).c_str(), FNM_CASEFOLD) == 0;
}

// A program that reads input may be a player itself, so it is adapted only if it clearly uses the framework.
bool is_adaptable(const SourceFile& file, const SourceList& picked, const YamlNode& entry) {
    const bool has_sign = entry.find("sign") != nullptr && has_match(file, entry.at("sign").text());
    const bool has_name = std::ranges::any_of(usual_names(entry),
                                              [&](const std::string& name) { return is_named(file, name); });
    return has_sign || std::ranges::none_of(picked, [&](const SourceFile* user) {
               return user->outline.may_read_input && (&file == user || is_used(file, {user})) &&
                      (!has_name || has_match(*user, "stdin|fileinput"));
           });
}

}  // namespace

const YamlNode& other_interfaces() {
    static const YamlNode table = load_yaml(data_directory() / "kits/interfaces.yaml");
    return table;
}

std::string function_for(const ShippedInterface& shipped, const Task& task) {
    const YamlNode* usual = shipped.entry.find("function");
    return task.function.empty() && usual != nullptr ? usual->text() : task.function;
}

bool is_written_for(const ShippedInterface& shipped, const SourceList& files, const Task& task) {
    return std::ranges::all_of(shipped.entry.at("defines").texts(), [&](const std::string& written) {
        const std::string pattern = replace_all(written, "{function}", function_for(shipped, task));
        return std::ranges::any_of(files, [&](const SourceFile* file) {
            return (shipped.glue.is_driver || file->language->syntax == Syntax::python) &&
                   has_match(*file, pattern);
        });
    });
}

SourceList files_for(const ShippedInterface& shipped, const SourceList& picked, const Task& task) {
    SourceList files = picked;
    const auto fits = [&](const SourceFile* file) { return is_written_for(shipped, {file}, task); };
    std::erase_if(files, [&](const SourceFile* file) {
        return file->language->syntax != Syntax::python ||
               (task.interface.empty() && !(fits(file) && is_adaptable(*file, picked, shipped.entry)));
    });
    for (const std::string& name : usual_names(shipped.entry)) {
        prefer(files, [&](const SourceFile* file) { return fits(file) && is_named(*file, name); });
    }
    prefer(files, fits);
    prefer(files, [](const SourceFile* file) { return file->read_from.empty(); });
    return files;
}

void narrow_to_speakers(std::vector<SourceFile>& sources, const Interface& interface, const Task& task) {
    const SourceList all = pointers_to(sources);
    SourceList mains = picked_sources(all);
    std::erase_if(mains, [](const SourceFile* file) { return file->outline.is_main == IsMain::no; });
    if (interface.shipped == nullptr || mains.size() > most_main_files) {
        return;
    }
    SourceList speakers = mains;
    prefer(speakers, [&](const SourceFile* main) {
        return is_written_for(*interface.shipped, with_dependencies(*main, all), task);
    });
    for (const std::string& name : usual_names(interface.shipped->entry)) {
        prefer(speakers, [&](const SourceFile* main) { return is_named(*main, name); });
    }
    std::set<const SourceFile*> others(mains.begin(), mains.end());
    for (const SourceFile* speaker : speakers) {
        for (const SourceFile* part : with_dependencies(*speaker, all)) {
            others.erase(part);
        }
    }
    for (SourceFile& file : sources) {
        file.is_picked = file.is_picked && !others.contains(&file);
    }
}

std::string resemblance(const SourceList& picked, const Task& task, const Interface* used) {
    if (std::ranges::any_of(picked, parses_turn) ||
        (used != nullptr && used->shipped != nullptr && is_written_for(*used->shipped, picked, task))) {
        return "";
    }
    for (const ShippedInterface& shipped : shipped_interfaces()) {
        if (is_written_for(shipped, picked, task)) {
            return fmt::format("{} (interface: {})", shipped.entry.at("course").text(), shipped.name);
        }
    }
    for (const YamlNode& other : other_interfaces().at("others").entries()) {
        if (task.interface != "adapter" && task.interface != "driver" &&
            std::ranges::any_of(picked,
                                [&](const SourceFile* file) { return has_match(*file, other.text()); })) {
            return other.key() + ", which needs an \"adapter\" or a \"driver\"";
        }
    }
    return "";
}

}  // namespace arbiter
