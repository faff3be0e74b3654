#include "harness/store/out_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {
namespace {

constexpr const char* list_name = ".arbiter-files";

// Earlier releases kept no list, so all in a folder of theirs is taken to be ours.
std::vector<std::string> own_names(const fs::path& folder) {
    std::error_code absent;
    if (fs::exists(folder / list_name, absent)) {
        return split(read_file(folder / list_name), '\n');
    }
    std::vector<std::string> names;
    if (std::ranges::any_of(std::array<std::string_view, 3>{lock_name, record_name, "serve.db"},
                            [&](std::string_view name) { return fs::exists(folder / name, absent); })) {
        for (const fs::path& entry : fs::directory_iterator(folder)) {
            names.push_back(entry.filename());
        }
    }
    return names;
}

void refuse_foreign(const fs::path& folder, std::string_view name, const std::vector<std::string>& own) {
    if (std::error_code absent;
        fs::exists(fs::symlink_status(folder / name, absent)) && std::ranges::count(own, name) == 0) {
        throw InputError(
            "this would overwrite {}, which Arbiter did not write; move it, or give another --out",
            printable((folder / name).string()));
    }
}

void add_names(const fs::path& folder, std::vector<std::string> own,
               const std::vector<std::string_view>& names) {
    const std::size_t before = own.size();
    for (const std::string_view name : names) {
        if (std::ranges::count(own, name) == 0) {
            own.emplace_back(name);
        }
    }
    if (own.size() > before) {
        replace_file(folder / list_name, join(own, "\n"));
    }
}

}  // namespace

Descriptor claim_folder(const fs::path& folder, const std::vector<std::string_view>& taken,
                        const std::vector<std::string_view>& wanted) {
    if (struct stat status{}; ::stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode)) {
        const char* home = std::getenv("HOME");
        const bool is_common =
            (status.st_mode & S_ISVTX) != 0 || (home != nullptr && is_within(home, folder));
        if (status.st_uid != ::geteuid() || (is_common && (status.st_mode & 077) != 0)) {
            throw InputError(
                "cannot write in {}: it {}, and results are for their owner alone; give a new folder as "
                "--out",
                printable(folder.string()),
                is_common ? "must stay open to others" : "belongs to another user");
        }
    }
    const std::vector<std::string> own = own_names(folder);
    for (const auto* names : {&taken, &wanted}) {
        std::ranges::for_each(*names, [&](std::string_view name) { refuse_foreign(folder, name, own); });
    }
    Descriptor lock = lock_folder(folder);
    fs::permissions(folder, fs::perms::owner_all);
    add_names(folder, own, taken);
    return lock;
}

fs::path claim_file(const fs::path& folder, const std::string& name) {
    const std::string top = *fs::path(name).begin();
    const std::vector<std::string> own = own_names(folder);
    refuse_foreign(folder, top, own);
    if (fs::exists(folder / list_name)) {
        add_names(folder, own, {top});
    }
    return folder / name;
}

Identity identity_of(const fs::path& config_path, const std::string& title, const std::vector<Task>& tasks) {
    return {fs::absolute(config_path), title, mapped(tasks, &Task::name)};
}

void check_same_assignment(const Identity& earlier, const Config& config, const fs::path& folder) {
    std::error_code absent;
    const bool is_same_file = fs::equivalent(earlier.config_path, config.path, absent);
    const bool has_moved = !fs::exists(earlier.config_path, absent);
    // A config with no title goes by its file's name, which many share.
    const bool has_same_title =
        earlier.title == config.title && (is_same_file || has_moved || config.root.find("title") != nullptr);
    const bool shares_a_task = std::ranges::any_of(
        config.tasks, [&](const Task& task) { return std::ranges::count(earlier.tasks, task.name) > 0; });
    if (std::ranges::count(std::array{is_same_file, has_same_title, shares_a_task}, true) < 2) {
        throw InputError(
            "{} holds the results of another assignment, {} from {}; give another --out. If it is the same "
            "one, "
            "change only one of its file, its title and its tasks' names at a time",
            printable(folder.string()), excerpt(earlier.title), printable(earlier.config_path));
    }
}

}  // namespace arbiter
