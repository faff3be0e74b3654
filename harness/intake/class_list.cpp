#include "harness/intake/class_list.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "common/clutter.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/intake/unicode_names.hpp"
#include "referee/protocol/job.hpp"

namespace arbiter {
namespace {

using Kind = TreeEntry::Kind;
using Entries = std::vector<TreeEntry>;

constexpr std::string_view gradescope_metadata = "submission_metadata.yml";

Entries list_level(EntryTree& tree, const std::string& folder) {
    Entries entries = tree.list(folder);
    std::erase_if(entries, [](const TreeEntry& entry) {
        const bool is_readme = entry.kind != Kind::folder && is_document(entry.name) &&
                               lower_case(fs::path(entry.name).stem().string()) == "readme";
        return entry.kind != Kind::outside && (is_readme || is_clutter(entry.name));
    });
    return entries;
}

void drop_outside_paths(Entries& entries, std::vector<std::string>& notices) {
    std::erase_if(entries, [&](const TreeEntry& entry) {
        if (entry.kind == Kind::outside) {
            notices.push_back(printable(entry.name) + " is left out, as it leads outside the download.");
        }
        return entry.kind == Kind::outside;
    });
}

// An index, a roster or the like, beside an LMS's entries.
bool is_staff_file(const TreeEntry& entry) {
    static const std::set<std::string> extensions{".html", ".csv", ".tsv", ".xlsx", ".txt", ".yml", ".yaml"};
    return entry.kind == Kind::file &&
           (is_document(entry.name) || extensions.contains(lower_extension(entry.name)));
}

std::optional<LmsName> read_entry(Layout layout, const TreeEntry& entry) {
    const bool is_flat = layout == Layout::canvas || layout == Layout::blackboard;
    std::optional<LmsName> name = read_lms_name(layout, entry.name);
    if (!name || entry.kind == Kind::outside ||
        (!is_flat && name->file.empty() && entry.kind != Kind::folder)) {
        return std::nullopt;
    }
    return name;
}

// Canvas's file names have no fixed marker, and ada_2025_10_final.py fits their pattern too. So most entries
// must fit, with one name for each id, and with numbers that do not look like dates.
bool is_canvas(const Entries& entries) {
    std::map<std::string, std::string> students;
    std::set<std::int64_t> uploads;
    std::size_t fitting = 0;
    std::size_t others = 0;
    bool has_canvas_ids = false;
    for (const TreeEntry& entry : entries) {
        const std::optional<LmsName> name = read_entry(Layout::canvas, entry);
        if (!name) {
            others += is_staff_file(entry) ? 0 : 1;
            continue;
        }
        if (students.emplace(name->id, name->student).first->second != name->student) {
            return false;
        }
        ++fitting;
        uploads.insert(name->upload);
        const bool is_year = name->id.size() == 4 && name->id.starts_with("20");
        has_canvas_ids = has_canvas_ids || (entry.kind == Kind::file && (name->late || name->upload > 99 ||
                                                                         (name->id.size() > 2 && !is_year)));
    }
    return has_canvas_ids && fitting > others && (students.size() > 1 || uploads.size() == fitting);
}

Layout detect_layout(const Entries& entries) {
    const auto has = [&](Layout layout) {
        return std::ranges::any_of(
            entries, [&](const TreeEntry& entry) { return read_entry(layout, entry).has_value(); });
    };
    for (const Layout layout : {Layout::moodle, Layout::blackboard, Layout::brightspace}) {
        if (has(layout)) {
            return layout;
        }
    }
    if (has(Layout::gradescope) && std::ranges::count(entries, gradescope_metadata, &TreeEntry::name) > 0) {
        return Layout::gradescope;
    }
    return is_canvas(entries) ? Layout::canvas : Layout::plain;
}

// Descends into a single top folder if it holds an LMS download, or if the class is an archive, which usually
// has such a folder. Otherwise a single folder is one student's submission.
Entries unwrapped(EntryTree& tree, const Entries& top, bool is_archive, std::vector<std::string>& notices) {
    constexpr int most_wrappers = 3;
    Entries level = top;
    Entries plain = top;
    std::string wrapper;
    for (int depth = 0; depth < most_wrappers && detect_layout(level) == Layout::plain; ++depth) {
        if (level.size() != 1 || level[0].kind != Kind::folder) {
            break;
        }
        const std::string folder = level[0].path;
        try {
            level = list_level(tree, folder);
        } catch (const Unreadable&) {
            return top;
        }
        if (is_archive && level.size() > 1) {
            plain = level;
            wrapper = folder;
        }
    }
    if (detect_layout(level) != Layout::plain) {
        return level;
    }
    if (!wrapper.empty()) {
        notices.push_back(fmt::format("Each entry in the archive's folder {} is read as one submission.",
                                      printable(wrapper)));
    }
    return plain;
}

std::string plain_id(const TreeEntry& entry, const std::vector<Language>& languages) {
    if (entry.kind == Kind::folder) {
        return clean_name(entry.name);
    }
    const fs::path name = without_archive_extension(entry.name);
    const std::string extension = lower_extension(name);
    const bool is_known = language_of_source(name, languages) != nullptr || extension == ".exe" ||
                          extension == ".sh" || extension == ".out" || extension == ".bin";
    return clean_name((is_known ? name.stem() : name).string());
}

void add_plain(const TreeEntry& entry, const std::string& id, const fs::path& source, Handins& handins) {
    const std::string place = printable((source / entry.path).string());
    const DownloadEntry part{entry, {.file = entry.kind == Kind::folder ? "" : entry.name}};
    const Handin handin{.uploads = {Upload{{part}}}};
    if (const auto [earlier, is_new] = handins.emplace(id, handin); !is_new) {
        const std::vector<DownloadEntry>& parts = earlier->second.uploads.back().parts;
        throw InputError("{} and {} both have the id \"{}\"; rename or remove one",
                         parts.empty() ? "a receipt" : printable((source / parts[0].entry.path).string()),
                         place, id);
    }
}

std::unique_ptr<EntryTree> open_source(const fs::path& source, const fs::path& workspace) {
    std::error_code error;
    if (fs::is_directory(source, error)) {
        return open_folder(source);
    }
    if (::access(source.c_str(), R_OK) != 0) {
        throw Unreadable(std::generic_category().message(errno));
    }
    try {
        if (fs::is_regular_file(source, error)) {
            return open_archive(source, workspace);
        }
    } catch (const Unreadable&) {
        if (without_archive_extension(source) != source) {
            throw;
        }
    }
    throw Unreadable("this is a file, not a folder or an archive of submissions");
}

// Throws Unreadable if the root of the tree cannot be listed.
ClassList list_class(EntryTree& tree, const fs::path& source, const std::vector<Language>& languages,
                     std::optional<Layout> layout) {
    ClassList list;
    Entries entries = list_level(tree, "");
    drop_outside_paths(entries, list.notices);
    const bool is_archive = !fs::is_directory(source);
    if (layout != Layout::plain || is_archive) {
        entries = unwrapped(tree, entries, is_archive, list.notices);
        drop_outside_paths(entries, list.notices);
    }
    const Layout found = layout.value_or(detect_layout(entries));

    std::vector<DownloadEntry> named;
    Entries unrecognised;
    for (const TreeEntry& entry : entries) {
        if (std::optional<LmsName> name = read_entry(found, entry)) {
            named.push_back({entry, std::move(*name)});
        } else if (found == Layout::plain || !is_staff_file(entry)) {
            unrecognised.push_back(entry);
        } else if (entry.name != "index.html" && entry.name != gradescope_metadata) {
            list.notices.push_back(printable(entry.name) + " is left out, as it is no student's.");
        }
    }
    const auto metadata = std::ranges::find(entries, gradescope_metadata, &TreeEntry::name);
    list.handins = found == Layout::gradescope && metadata != entries.end()
                       ? gradescope_handins(named, tree, *metadata, source, list.notices)
                       : lms_handins(found, std::move(named), tree);
    if (found != Layout::plain) {
        list.notices.insert(list.notices.begin(),
                            fmt::format("Read as a {} download from {}.", name_of(found),
                                        count_of(std::ssize(list.handins), "student")));
    }
    if (std::ranges::any_of(list.handins,
                            [](const auto& each) { return each.second.origin.is_anonymous_canvas(); })) {
        list.notices.emplace_back(anonymous_canvas_notice);
    }
    std::set<std::string> taken;
    std::ranges::transform(unrecognised, std::inserter(taken, taken.end()),
                           [&](const TreeEntry& entry) { return plain_id(entry, languages); });
    for (const TreeEntry& entry : unrecognised) {
        // ada.ipynb and ada.py.txt are "ada", unless another entry is.
        const std::string inner = wrapped_source_name(entry.name);
        const bool is_wrapped = entry.kind == Kind::file && language_of_source(inner, languages) != nullptr;
        const std::string stem = clean_name(fs::path(inner).stem().string());
        const std::string id = is_wrapped && taken.insert(stem).second ? stem : plain_id(entry, languages);
        add_plain(entry, id, source, list.handins);
        if (found != Layout::plain) {
            list.notices.push_back(
                fmt::format("{} is not named as {} would, and is read as the submission \"{}\".",
                            printable(entry.name), name_of(found), id));
        }
    }
    if (const auto reserved = list.handins.lower_bound(reference_id(""));
        reserved != list.handins.end() && reserved->first.starts_with(reference_prefix)) {
        throw InputError("{}: ids that start with \"ref:\" are kept for reference players; rename it",
                         (source / reserved->first).string());
    }
    if (list.handins.empty()) {
        throw InputError(source.string() + ": holds no submissions");
    }
    return list;
}

}  // namespace

Download open_download(const fs::path& source, const fs::path& workspace,
                       const std::vector<Language>& languages, std::optional<Layout> layout) try {
    Download download{open_source(source, workspace)};
    download.list = list_class(*download.tree, source, languages, layout);
    return download;
} catch (const Unreadable& error) {
    throw InputError("{}: cannot read the submissions: {}", source.string(), error.what());
}

void check_known(const std::vector<std::string>& only, const Handins& handins, const fs::path& source) {
    for (const std::string& id : only) {
        if (handins.contains(id)) {
            continue;
        }
        const auto nearest = nearest_word(id, mapped(handins, &Handins::value_type::first));
        throw InputError("{}: no submission has the id {}{}", source.string(), excerpt(id),
                         nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : "");
    }
}

}  // namespace arbiter
