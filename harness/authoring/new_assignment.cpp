#include "harness/authoring/new_assignment.hpp"

#include <fcntl.h>

#include <ranges>
#include <vector>

#include "common/clutter.hpp"
#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/authoring/kit.hpp"
#include "harness/config/engines.hpp"
#include "harness/course/lateness.hpp"
#include "referee/sandbox/folders.hpp"

namespace arbiter {
namespace {

void add_folder(const fs::path& from, const fs::path& to, AssignmentFiles& files) {
    for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
        if (!is_clutter(entry.path().filename())) {
            files[to / entry.path().filename()] = read_file(entry);
        }
    }
}

void make_folders(const fs::path& folder, std::vector<fs::path>& made) {
    if (folder.empty() || fs::is_directory(folder)) {
        return;
    }
    make_folders(folder.parent_path(), made);
    if (fs::create_directory(folder)) {
        made.push_back(folder);
    }
}

}  // namespace

AssignmentFiles assignment_files(const std::string& game) {
    const fs::path starters = data_directory() / "kits" / "starters";
    const fs::path common = starters / "common";
    const fs::path own = starters / "games" / game;
    AssignmentFiles files{
        {"assignment.yaml", replace_all(read_file(common / "staff.yaml"), "@SECRET@", new_secret()) +
                                read_file(own / "assignment.yaml")},
        {"statement.md",
         read_file(own / "statement.md") + replace_all(read_file(common / "statement.md"), "@GAME@", game)},
    };
    add_folder(starters / "players" / trim(read_file(own / "starters.txt")), "starters", files);
    if (const fs::path engine = engines_folder() / game / "engine.py"; fs::exists(engine)) {
        files["engine.py"] = read_file(engine);
    }
    const TemporaryFolder draft;
    write_new_files(files, draft.path());
    for (auto& [name, bytes] : make_kit(parse_config(draft.path() / "assignment.yaml")).files) {
        files["students/" + name] = std::move(bytes);
    }
    add_folder(common / "samples", "samples", files);
    add_folder(own / "samples", "samples", files);
    files["samples/starter.py"] = "# expect: outplayed\n" + files.at("starters/player.py");
    return files;
}

AssignmentFiles course_files() {
    const fs::path own = data_directory() / "kits/starters/course";
    const std::string ai = read_file(data_directory() / "ai-assignment.yaml");
    AssignmentFiles files{{"course.yaml", read_file(own / "course.yaml")},
                          {"roster.csv", read_file(own / "roster.csv")},
                          {"ai/statement.md", read_file(own / "statement.md")},
                          {"ai/assignment.yaml",
                           "statement: statement.md\nstarters: starters\n" + ai.substr(ai.find("title:"))}};
    for (const char* folder : {"games", "csp"}) {
        add_folder(data_directory() / "kits/csc421" / folder, fs::path("ai/starters") / folder, files);
    }
    for (auto& [name, bytes] : assignment_files("connect-four")) {
        if (*name.begin() != "students") {
            files["cup" / name] = std::move(bytes);
        }
    }
    files["cup/assignment.yaml"] += read_file(own / "tournament.yaml");
    for (const int days : {0, 14, 17, 42}) {
        const std::string day = format_timestamp({present_time().clock + std::chrono::days(days)});
        files["course.yaml"] =
            replace_all(files["course.yaml"], fmt::format("@DAY {}@", days), day.substr(0, day.find(' ')));
    }
    return files;
}

void write_new_files(const AssignmentFiles& files, const fs::path& folder) {
    for (const auto& [name, content] : files) {
        std::error_code absent;
        if (fs::exists(fs::symlink_status(folder / name, absent))) {
            throw InputError("{} exists already, so nothing was written; give another folder",
                             (folder / name).string());
        }
    }
    std::vector<fs::path> made;
    for (const auto& [name, content] : files) {
        const fs::path path = folder / name;
        try {
            make_folders(path.parent_path(), made);
            const Descriptor file = open_file(path, O_WRONLY | O_CREAT | O_EXCL);
            made.push_back(path);
            write_all(file.get(), content, path);
        } catch (const std::system_error& error) {
            for (const fs::path& ours : std::views::reverse(made)) {
                std::error_code in_use;
                fs::remove(ours, in_use);
            }
            const bool blocked = error.code() == std::errc::file_exists;
            throw InputError("cannot write {}: {}; nothing was written", path.string(),
                             blocked ? "a file is in the way" : error.code().message());
        }
    }
}

}  // namespace arbiter
