#include "harness/similarity/given.hpp"

#include "common/clutter.hpp"
#include "common/error.hpp"
#include "common/serialize.hpp"
#include "harness/compile/contents.hpp"
#include "harness/config/interfaces.hpp"
#include "harness/similarity/code_files.hpp"
#include "harness/suites/preparation.hpp"

namespace arbiter {
namespace {

std::optional<Config> recorded_config(const RunInfo& run) try {
    return parse_config(run.config_path, run.config_text);
} catch (const InputError&) {
    return std::nullopt;
}

std::string stored_starters(const Database& record) {
    return record.text("SELECT value FROM run WHERE name = 'starters'");
}

}  // namespace

void save_starters(Database& record, const Config& config) {
    Files starters;
    if (const YamlNode* node = config.root.find("starters")) {
        const fs::path path = Preparation{.folder = fs::absolute(config.path).parent_path()}.input(*node);
        const bool is_folder = fs::is_directory(path);
        for (const fs::path& file : is_folder
                                        ? std::vector<fs::path>(fs::recursive_directory_iterator(path), {})
                                        : std::vector{path}) {
            if (syntax_of_file(file, config.languages) && fs::is_regular_file(file) &&
                static_cast<Bytes>(fs::file_size(file)) <= most_source) {
                // A notebook is kept as its code, without the outputs.
                const std::string name = file.lexically_relative(path.parent_path());
                const bool is_notebook = lower_extension(name) == ".ipynb";
                starters[is_notebook ? name + ".py" : name] = code_in(name, read_file(file));
            }
        }
    }
    record.run("REPLACE INTO run VALUES ('starters', ?)", {to_json_text(starters)});
}

bool lacks_starters(const Database& record, const RunInfo& run) {
    const std::optional<Config> config =
        stored_starters(record).empty() ? recorded_config(run) : std::nullopt;
    return config && config->root.find("starters") != nullptr;
}

std::vector<Language> recorded_languages(const RunInfo& run) {
    const std::optional<Config> config = recorded_config(run);
    return config ? config->languages : load_languages(nullptr);
}

std::vector<GramHash> given_grams(const Database& record, const Task& task,
                                  const std::set<std::string>& interfaces,
                                  const std::vector<Language>& languages) {
    std::vector<GramHash> hashes;
    const auto add = [&](const Files& files) {
        for (const auto& [name, bytes] : files) {
            if (const std::optional<Syntax> syntax = syntax_of_file(name, languages)) {
                std::ranges::transform(grams_of(code_in(name, bytes), *syntax), std::back_inserter(hashes),
                                       &Gram::hash);
            }
        }
    };
    if (const std::string starters = stored_starters(record); !starters.empty()) {
        add(from_json_text<Files>(starters));
    }
    const fs::path kits = data_directory() / "kits";
    if (const auto* played = task.as<GameTask>()) {
        add(played->support);
        if (played->glue) {
            add(played->glue->files);
            add(read_files(kits / "glue"));
        }
    }
    for (const std::string& name : interfaces) {
        for (const fs::path& folder : {kits / name, kits / "interfaces" / name}) {
            if (!name.empty() && fs::is_directory(folder)) {
                add(read_files(folder));
            }
        }
    }
    sort_and_drop_repeats(hashes);
    return hashes;
}

}  // namespace arbiter
