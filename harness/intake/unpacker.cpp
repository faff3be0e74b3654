
#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "common/clutter.hpp"
#include "common/encoding.hpp"
#include "common/text.hpp"
#include "harness/intake/clean_copy.hpp"
#include "harness/intake/globs.hpp"

namespace arbiter {
namespace {

constexpr std::size_t most_archives = 100;

bool is_archive(const LoadedFile& file) {
    return without_archive_extension(file.name.filename()) != file.name.filename();
}

Unreadable too_many_archives() {
    return Unreadable{fmt::format("it has too many archives: the limits are {} in all, nested {} deep",
                                  most_archives, deepest_archive)};
}

std::string shown(const fs::path& name) {
    return printable(name.string());
}

// Counts intermediate archives too, so that nesting cannot multiply the work.
struct Budget {
    std::size_t archives = 0;
    std::size_t files = 0;
    Bytes size = 0;

    void spend(Bytes file_size) {
        size += file_size;
        if (++files > most_files || size > largest_submission) {
            throw too_large();
        }
    }
};

struct Unpacker {
    std::vector<LoadedFile> files;
    const std::vector<Language>& languages;
    const std::vector<std::string>& globs;
    std::vector<std::string>& repairs;
    std::string source = source_among(files, languages);
    std::set<fs::path> kept;  // archives that the program may read as they are

    bool source_mentions(const std::vector<std::string>& phrases) const {
        return std::ranges::any_of(
            phrases, [&](const std::string& phrase) { return source.find(phrase) != std::string::npos; });
    }

    bool source_quotes(const std::string& name) const { return has_quoted(source, name); }

    // A student's picks stand where staff have made none.
    void take_picks(Picks& picks) {
        const auto file = std::ranges::find(files, fs::path(picks_file), &LoadedFile::name);
        if (file == files.end()) {
            return;
        }
        for (const std::string& line : split(decode_text(file->content).text, '\n')) {
            if (const std::size_t colon = line.find(':'); colon != std::string::npos) {
                picks.try_emplace(std::string(trim(line.substr(0, colon))),
                                  std::vector{glob_for(std::string(trim(line.substr(colon + 1))))});
            }
        }
        files.erase(file);
    }

    // Some libraries add the ".zip" to a name themselves. Returns whether it is to be unpacked as well.
    bool keep_if_named(const LoadedFile& archive, const std::vector<LoadedFile>& content) {
        const std::string stem = without_archive_extension(archive.name.filename());
        if (!source_quotes(stem)) {
            return true;
        }
        kept.insert(archive.name);
        files.push_back(archive);
        return source_mentions({stem + "/"}) || std::ranges::any_of(content, [&](const LoadedFile& file) {
                   return is_code(file.name, languages) || *file.name.begin() == stem;
               });
    }

    // Whether a part of some glob matches `name` but not `instead`.
    bool is_named_by_glob(const std::string& name, const std::string& instead) const {
        return std::ranges::any_of(globs, [&](const std::string& glob) {
            return !glob.starts_with('!') &&
                   std::ranges::any_of(split(glob, '/'), [&](const std::string& part) {
                       return ::fnmatch(part.c_str(), name.c_str(), FNM_CASEFOLD) == 0 &&
                              ::fnmatch(part.c_str(), instead.c_str(), FNM_CASEFOLD) != 0;
                   });
        });
    }

    // For a Canvas download, whose files must be in upload order.
    void drop_copy_numbers() {
        std::map<std::string, std::vector<std::size_t>> versions;
        for (std::size_t at = 0; at < files.size(); ++at) {
            const std::string name = files[at].name;
            const std::string plain = files[at].name.has_parent_path() ? name : without_copy_number(name);
            const bool is_deliberate =
                plain != name && (is_named_by_glob(name, plain) || source_quotes(name));
            versions[is_deliberate ? name : plain].push_back(at);
        }
        for (const auto& [plain, places] : versions) {
            const auto has_name = [&](const fs::path& name) {
                return std::ranges::count(places, name, [&](std::size_t at) { return files[at].name; });
            };
            LoadedFile& latest = files[places.back()];
            // part-1.py and part-2.py may be two files, but no Java class has a hyphen in its name.
            if (has_name(plain) == 0 && has_name(latest.name) < std::ssize(places) &&
                !plain.ends_with(".java")) {
                continue;
            }
            for (const std::size_t at : places) {
                if (at != places.back()) {
                    repairs.push_back(fmt::format("{}: left out for the later upload {}",
                                                  shown(std::exchange(files[at].name, {})),
                                                  shown(latest.name)));
                }
            }
            if (latest.name != plain) {
                repairs.push_back(
                    fmt::format("{}: renamed to {}, as Canvas numbers a file that is handed in again",
                                shown(std::exchange(latest.name, plain)), shown(plain)));
            }
        }
        std::erase_if(files, [](const LoadedFile& file) { return file.name.empty(); });
    }

    // An archive's content goes where the archive was, or into a folder of its name if it would collide with
    // other files.
    void place(const fs::path& archive, std::vector<LoadedFile> content, bool is_alone) {
        std::set<fs::path> taken;
        std::set<std::pair<fs::path, std::string_view>> present;
        for (const LoadedFile& file : files) {
            taken.insert(file.name);
            present.emplace(file.name.filename(), file.content);
        }
        const auto is_source_file = [&](const LoadedFile& file) { return is_code(file.name, languages); };
        const bool adds_nothing = std::ranges::all_of(content, [&](const LoadedFile& file) {
            return present.contains({file.name.filename(), file.content});
        });
        if (adds_nothing && std::ranges::any_of(content, is_source_file)) {
            repairs.push_back(shown(archive) + ": left out, as its files are there already");
            return;
        }
        const std::string stem = without_archive_extension(archive.filename());
        const bool is_one_file = content.size() == 1 && content[0].name == stem;
        const bool collides = std::ranges::any_of(content, [&](const LoadedFile& file) {
            return taken.contains(archive.parent_path() / file.name);
        });
        const bool needs_folder = collides || (!is_one_file && (!is_alone || is_named_by_glob(stem, "")));
        const fs::path folder = needs_folder ? archive.parent_path() / stem : archive.parent_path();
        repairs.push_back(shown(archive) + ": unpacked" + (needs_folder ? " into " + shown(folder) : ""));
        for (LoadedFile& file : content) {
            files.push_back({folder / file.name, std::move(file.content)});
        }
    }

    // Returns whether an entry was refused.
    bool unpack_archives(const fs::path& scratch) {
        Budget budget;
        bool has_refused = false;
        for (const LoadedFile& file : files) {
            budget.spend(is_archive(file) ? 0 : std::ssize(file.content));
        }
        // An archive that the source names in quotes is the program's data, and stays packed.
        const auto stays = [&](const LoadedFile& file) {
            return !is_archive(file) || kept.contains(file.name) || source_quotes(file.name.filename());
        };
        for (int depth = 0;; ++depth) {
            source = depth == 0 ? source : source_among(files, languages);
            if (std::cmp_greater(std::ranges::count_if(files, is_archive), most_archives)) {
                throw too_many_archives();
            }
            const auto packed = std::ranges::stable_partition(files, stays);
            std::vector<LoadedFile> archives(std::make_move_iterator(packed.begin()),
                                             std::make_move_iterator(packed.end()));
            files.erase(packed.begin(), packed.end());
            if (archives.empty()) {
                return has_refused;
            }
            budget.archives += archives.size();
            if (depth == deepest_archive || budget.archives > most_archives) {
                throw too_many_archives();
            }
            for (const LoadedFile& archive : archives) {
                try {
                    const auto tree = open_inner_archive(archive.name.filename(), archive.content, scratch);
                    FileFinder inside(*tree);
                    inside.add_whole_tree();
                    for (const FoundFile& file : inside.files()) {
                        budget.spend(file.entry.size);
                    }
                    tree->prepare(inside.entries());
                    if (std::vector<LoadedFile> content = inside.load(languages);
                        keep_if_named(archive, content)) {
                        place(archive.name, std::move(content), archives.size() == 1);
                    }
                    for (const std::string& omission : inside.omissions()) {
                        repairs.push_back(shown(archive.name) + ": " + omission);
                    }
                    has_refused = has_refused || inside.has_refused();
                } catch (const Unreadable& error) {
                    throw Unreadable(fmt::format("cannot unpack {}: {}", shown(archive.name), error.what()));
                }
            }
        }
    }

    void drop_wrappers() {
        fs::path wrappers;
        while (!files.empty()) {
            const std::string top = *files.front().name.begin();
            const bool wraps_all = std::ranges::all_of(files, [&](const LoadedFile& file) {
                return file.name.has_parent_path() && *file.name.begin() == top;
            });
            const bool is_package =
                std::ranges::count(files, fs::path(top) / "__init__.py", &LoadedFile::name) > 0;
            if (!wraps_all || top == "src" || is_package || is_named_by_glob(top, "") ||
                source_mentions({top + "/", top + "\\", "import " + top, "from " + top, "package " + top})) {
                break;
            }
            for (LoadedFile& file : files) {
                file.name = file.name.string().substr(top.size() + 1);
            }
            wrappers /= top;
        }
        if (!wrappers.empty()) {
            repairs.push_back("removed the wrapper folder " + shown(wrappers));
        }
    }
};

}  // namespace

std::vector<LoadedFile> unpack_files(FileFinder& found, const std::vector<Language>& languages,
                                     const std::vector<std::string>& globs, const fs::path& scratch,
                                     Submission& submission) {
    Unpacker unpacker{found.load(languages), languages, globs, submission.repairs};
    std::ranges::copy(found.omissions(), std::back_inserter(submission.repairs));
    if (submission.origin.layout == Layout::canvas) {
        unpacker.drop_copy_numbers();
    }
    unpacker.take_picks(submission.picks);
    const bool has_refused = unpacker.unpack_archives(scratch) || found.has_refused();
    unpacker.drop_wrappers();
    unpacker.take_picks(submission.picks);
    if (unpacker.files.empty() && has_refused) {
        throw Unreadable("it holds only links, devices or paths that lead outside its folder");
    }
    return std::move(unpacker.files);
}

}  // namespace arbiter
