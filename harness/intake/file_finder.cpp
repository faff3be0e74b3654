#include "harness/intake/file_finder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "common/clutter.hpp"
#include "common/encoding.hpp"
#include "common/text.hpp"
#include "harness/intake/clean_copy.hpp"
#include "harness/intake/unicode_names.hpp"

namespace arbiter {
namespace {

using Kind = TreeEntry::Kind;

constexpr std::size_t most_listed = 20;
constexpr std::size_t longest_path = 1024;

Unreadable cannot_read(const fs::path& name, const Unreadable& cause) {
    return Unreadable{fmt::format("cannot read {}: {}", printable(name.string()), cause.what())};
}

std::vector<std::string> first_few(std::vector<std::string> items, std::string_view of_the_rest) {
    if (items.size() > most_listed) {
        items[most_listed - 1] = fmt::format("{} more{}", items.size() - most_listed + 1, of_the_rest);
        items.resize(most_listed);
    }
    return items;
}

}  // namespace

void FileFinder::add(const DownloadEntry& part) {
    root_ = part.entry.path;
    if (part.entry.kind == Kind::link) {
        throw Unreadable("the entry is a link, and links are not followed; put a copy in its place");
    }
    if (part.entry.kind == Kind::folder) {
        walk(part.entry.path, part.name.file.empty() ? "" : clean_name(part.name.file), 0);
    } else if (is_clutter(part.name.file)) {
        clutter_.push_back({part.entry, part.name.file});
    } else {
        add_entry(part.entry, part.name.file, 0);
    }
}

void FileFinder::walk(const std::string& folder, const fs::path& prefix, int depth) {
    if (depth > deepest_folder) {
        throw Unreadable(fmt::format("its folders are nested more than {} deep", deepest_folder));
    }
    if (++folders_ > most_files) {
        throw too_large();
    }
    std::vector<TreeEntry> entries;
    try {
        entries = tree_->list(folder);
    } catch (const Unreadable& error) {
        throw cannot_read(prefix.empty() ? fs::path(folder).filename() : prefix, error);
    }
    if (std::ranges::count(entries, "pyvenv.cfg", &TreeEntry::name) > 0) {
        venvs_.push_back(printable((prefix / "pyvenv.cfg").string()) + " and its Python virtual environment");
        std::erase_if(entries, [](const TreeEntry& entry) { return is_part_of_venv(entry.name); });
    }
    for (const TreeEntry& entry : entries) {
        if (entry.kind != Kind::outside && is_clutter(entry.name)) {
            clutter_.push_back({entry, prefix / entry.name});
        } else {
            add_entry(entry, prefix / entry.name, depth);
        }
    }
}

void FileFinder::add_entry(const TreeEntry& entry, const fs::path& name, int depth) {
    switch (entry.kind) {
        case Kind::folder:
            return walk(entry.path, name, depth + 1);
        case Kind::outside:
            return refuse(name, "a path that leads outside its folder");
        case Kind::special:
            return refuse(name, "not a plain file");
        case Kind::link:
            if (const std::optional<TreeEntry> target = tree_->follow(entry, root_)) {
                return add_entry(*target, name, depth);
            }
            return refuse(name, "a link that is not followed");
        case Kind::file:
            break;
    }
    if (files_.size() == most_files || entry.size > largest_submission - size_) {
        throw too_large();
    }
    if (printable(name.string()).size() > longest_path) {
        throw Unreadable(
            fmt::format("the path {} is longer than {} bytes", excerpt(name.string()), longest_path));
    }
    size_ += entry.size;
    files_.push_back({entry, name});
}

void FileFinder::refuse(const fs::path& name, std::string_view what) {
    refusals_.push_back(fmt::format("{}: left out, as it is {}", printable(name.string()), what));
}

std::vector<std::string> FileFinder::omissions() const {
    std::vector<std::string> omissions = first_few(refusals_, " such entries were left out");
    std::vector<std::string> clutter = venvs_;
    for (const FoundFile& file : clutter_) {
        clutter.push_back(printable(file.name.string()));
    }
    if (!clutter.empty()) {
        omissions.push_back("left out as clutter: " + join(first_few(clutter, ""), ", "));
    }
    return omissions;
}

std::string source_among(const std::vector<LoadedFile>& files, const std::vector<Language>& languages) {
    std::string source;
    for (const LoadedFile& file : files) {
        if (is_code(file.name, languages) || is_code(wrapped_source_name(file.name), languages)) {
            source += decode_text(file.content).text + "\n";
        }
    }
    return source;
}

std::vector<LoadedFile> FileFinder::load(const std::vector<Language>& languages) {
    std::vector<LoadedFile> loaded;
    const auto load_the_rest = [&] {
        for (const FoundFile& file : std::span(files_).subspan(loaded.size())) {
            try {
                loaded.push_back({file.name, tree_->read(file.entry)});
            } catch (const Unreadable& error) {
                throw cannot_read(file.name, error);
            }
        }
    };
    load_the_rest();
    const std::string source = clutter_.empty() ? "" : source_among(loaded, languages);
    std::map<std::string, bool> is_used{{".arbiter", false}, {".git", false}, {"__pycache__", false}};
    for (const FoundFile& file : std::exchange(clutter_, {})) {
        const auto [name, is_new] = is_used.try_emplace(file.name.filename());
        name->second =
            is_new ? is_used.size() < most_listed * 10 && has_quoted(source, name->first) : name->second;
        name->second ? add_entry(file.entry, file.name, 0) : clutter_.push_back(file);
    }
    if (files_.size() > loaded.size()) {
        const std::vector<TreeEntry> all = entries();
        tree_->prepare({all.begin() + std::ssize(loaded), all.end()});
        load_the_rest();
    }
    return loaded;
}

}  // namespace arbiter
