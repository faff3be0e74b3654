#include "harness/prepare/staff_program.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "common/clutter.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/compile/builder.hpp"
#include "harness/intake/clean_copy.hpp"
#include "referee/jobs/run_job.hpp"
#include "referee/process/ticker.hpp"
#include "referee/sandbox/folders.hpp"

namespace arbiter {
namespace {

// A lone file comes with the headers and modules beside it, in case it uses them.
std::vector<fs::path> files_of(const fs::path& path, const std::vector<Language>& languages) {
    std::vector<fs::path> files;
    if (fs::is_directory(path)) {
        for (fs::recursive_directory_iterator entry(path), end; entry != end; ++entry) {
            if (is_clutter(entry->path().filename())) {
                entry.disable_recursion_pending();
            } else if (entry->is_regular_file()) {
                files.push_back(*entry);
            }
        }
    } else {
        const Language* language = language_of_source(path, languages);
        for (const fs::directory_entry& entry : fs::directory_iterator(path.parent_path())) {
            const bool is_kin =
                language != nullptr && (language_of_source(entry.path(), languages) == language ||
                                        language_of_header(entry.path(), languages) != nullptr);
            if (entry.path() == path ||
                (is_kin && entry.is_regular_file() && !is_clutter(entry.path().filename()))) {
                files.push_back(entry);
            }
        }
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace

std::optional<fs::path> own_cache() {
    const char* caches = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    const fs::path base = caches != nullptr && *caches == '/' ? caches
                          : home != nullptr && *home == '/'   ? fs::path(home) / ".cache"
                                                              : "";
    const fs::path folder = base / "arbiter";
    std::error_code error;
    if (!base.empty()) {
        fs::create_directories(folder, error);
        fs::permissions(folder, fs::perms::owner_all, error);
    }
    return base.empty() || error || ::access(folder.c_str(), W_OK) != 0 ? std::nullopt
                                                                        : std::optional(folder);
}

Bundle build_staff_program(const fs::path& path, const Config& config, std::vector<fs::path>& inputs,
                           Task task) {
    const TemporaryFolder temporary;
    const bool is_folder = fs::is_directory(path);
    Submission submission{.id = printable(path.filename().string()), .folder = temporary.path() / "sources"};
    task.has_scripts =
        is_folder && (fs::is_regular_file(path / "build") || fs::is_regular_file(path / "run"));
    const std::vector<fs::path> paths = files_of(path, config.languages);
    std::vector<LoadedFile> files;
    Bytes size = 0;
    for (const fs::path& file : paths) {
        size += static_cast<Bytes>(fs::file_size(file));
        if (paths.size() > most_files || size > largest_submission) {
            throw InputError("{}: {}", printable(path.string()), too_large().what());
        }
        files.push_back({file.lexically_relative(is_folder ? path : path.parent_path()), read_file(file)});
    }
    const std::vector<std::string> names = write_clean_copy(std::move(files), config.languages, submission);
    std::map<std::string, fs::path> originals;
    for (std::size_t place = 0; place < paths.size(); ++place) {
        originals[names[place]] = paths[place];
        if (paths[place] == path) {
            task.files = {names[place]};
        }
    }

    Builder builder({.languages = for_staff(config.languages), .build_limits = config.build_limits},
                    own_cache().value_or(temporary.path()) / "programs");
    const Candidate candidate =
        builder.build_now(submission, task, printable(path.string()), [](const BuildJob& job) {
            const Ticker ticker;
            return run_build(job, SandboxMode::none);
        });
    if (task.has_scripts && !fs::exists(fs::path(candidate.program.folder) / "run")) {
        throw InputError("{}: its script \"build\" left no file \"run\"", printable(path.string()));
    }
    for (const std::string& source : candidate.sources) {
        if (!is_folder && originals.contains(source) && originals[source] != path) {
            inputs.push_back(originals[source]);
        }
    }
    Bundle bundle{.program = candidate.program, .digest = candidate.key};
    bundle.program.runtime.hidden.clear();
    const fs::path folder = std::exchange(bundle.program.folder, {});
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            bundle.files[entry.path().lexically_relative(folder)] = read_file(entry);
        }
    }
    return bundle;
}

}  // namespace arbiter
