// Each folder has a mark, a link whose text is its attempt's key. It is made before the folder and removed
// after it, so an entry with no mark is someone else's.

#include "harness/host/export.hpp"

#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/course/standing.hpp"

namespace arbiter {
namespace {

// The export must not take the room that the next attempt needs.
constexpr std::uintmax_t room_for_attempts = 32 * mebibyte;

void set_mark(const fs::path& mark, const fs::path& draft, const std::string& text) {
    fs::remove_all(draft);
    fs::create_symlink(text, draft);
    fs::rename(draft, mark);
}

void export_one(const fs::path& folder, const std::string& id, const Attempt* attempt, const Ledger& ledger) {
    const fs::path target = folder / export_folder / id;
    const fs::path mark = folder / export_folder / marks_of_export / id;
    const fs::path draft = folder / drafts_folder / export_folder;
    if (!fs::is_symlink(mark) && (attempt == nullptr || fs::exists(target))) {
        if (attempt != nullptr) {
            throw InputError("{} is in the way, and Arbiter did not write it", target.string());
        }
        return;
    }
    if (attempt != nullptr && fs::exists(target) && fs::read_symlink(mark) == attempt->key) {
        return;
    }
    if (fs::exists(target)) {
        fs::remove_all(draft);
        fs::rename(target, draft);
        fs::remove_all(draft);
    }
    if (attempt == nullptr) {
        fs::remove(mark);
        return;
    }
    if (fs::space(folder).available < room_for_attempts) {
        throw InputError("the disk has less than {} free", format_bytes(room_for_attempts));
    }
    set_mark(mark, draft, attempt->key);
    for (const auto& [name, bytes] : ledger.files_of(attempt->number)) {
        fs::create_directories((draft / name).parent_path());
        write_file(draft / name, bytes);
    }
    fs::rename(draft, target);
}

}  // namespace

std::string update_export(const fs::path& folder, const Ledger& ledger, const Course& course,
                          const std::optional<std::vector<std::string>>& keys) try {
    const fs::path marks = folder / export_folder / marks_of_export;
    fs::create_directories(marks);
    std::map<std::string, const Attempt*> wanted;  // by id
    for (auto mark = keys ? fs::directory_iterator() : fs::directory_iterator(marks); mark != end(mark);
         ++mark) {
        wanted[mark->path().filename()] = nullptr;
    }
    for (const auto& [key, person] : course.people) {
        if (!person.has_left && (!keys || std::ranges::count(*keys, key) > 0)) {
            wanted[person.id] = which_counts(course, key).attempt;
        }
    }
    std::string problem;
    for (const auto& [id, attempt] : wanted) {
        try {
            export_one(folder, id, attempt, ledger);
        } catch (const std::runtime_error& error) {
            problem = fmt::format("{} lacks the work of {}: {}", export_folder, id, error.what());
            fs::remove_all(folder / drafts_folder / export_folder);
        }
    }
    return problem;
} catch (const std::system_error& error) {
    return fmt::format("{} cannot be written: {}", export_folder, error.what());
}

}  // namespace arbiter
