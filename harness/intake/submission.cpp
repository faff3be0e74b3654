#include "harness/intake/submission.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/intake/clean_copy.hpp"

namespace arbiter {
namespace {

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

struct PendingCopy {
    Submission submission;
    FileFinder found;
    std::string inputs;  // all that the copy depends on; empty if a change could be missed
};

std::string settings_of(const std::vector<Language>& languages, const std::vector<std::string>& globs) {
    // A different build of Arbiter may make different copies.
    std::string settings = file_stamp("/proc/self/exe") + join(globs, "\n");
    for (const Language& language : languages) {
        settings += fmt::format("\n{} {} {}", static_cast<int>(language.syntax),
                                join(language.extensions, ""), join(language.headers, ""));
    }
    return settings;
}

std::string inputs_of(const Submission& submission, const FileFinder& found, const std::string& settings) {
    std::string inputs = fmt::format("{}\n{}\n{}\n{}", settings, name_of(submission.origin.layout),
                                     submission.problem, join(submission.repairs, "\n"));
    for (const FoundFile& file : found.files()) {
        if (file.entry.stamp.empty()) {
            return "";
        }
        inputs += '\0' + file.name.string() + '\0' + file.entry.path + '\0' + file.entry.stamp;
    }
    return inputs;
}

std::string stamp_of(std::string inputs, const Submission& submission) {
    if (inputs.empty()) {
        return "";
    }
    inputs += file_stamp(submission.folder);
    for (const std::string& file : submission.files) {
        inputs += '\0' + file_stamp(submission.folder / file);
    }
    return sha256(inputs);
}

PendingCopy find_files(const std::string& id, const Handin& handin, EntryTree& tree,
                       const fs::path& workspace, const std::string& settings) {
    Submission submission{.id = id,
                          .folder = workspace / id,
                          .repairs = handin.repairs,
                          .problem = handin.problem,
                          .origin = handin.origin};
    FileFinder found(tree);
    try {
        for (const DownloadEntry& part : handin.parts) {
            found.add(part);
        }
    } catch (const Unreadable& error) {
        submission.problem = error.what();
        found = FileFinder(tree);
    }
    std::ranges::copy(found.omissions(), std::back_inserter(submission.repairs));
    std::string inputs = inputs_of(submission, found, settings);
    return {std::move(submission), std::move(found), std::move(inputs)};
}

// A read error becomes the submission's problem; a write error is thrown.
Submission make_copy(PendingCopy copy, const fs::path& workspace, const std::vector<Language>& languages,
                     const std::vector<std::string>& globs) {
    Submission& submission = copy.submission;
    std::vector<LoadedFile> files;
    try {
        files = unpack_files(copy.found, languages, globs, workspace, submission);
    } catch (const Unreadable& error) {
        submission.problem = error.what();
    }
    write_clean_copy(std::move(files), languages, submission);
    // No stamp after a problem, so that the next run tries again.
    submission.stamp = submission.problem.empty() ? stamp_of(copy.inputs, submission) : "";
    return std::move(submission);
}

}  // namespace

CollectedClass collect_class(const fs::path& source, const fs::path& workspace,
                             const std::vector<Language>& languages, const IntakeOptions& options) {
    if (std::error_code absent; fs::exists(source / behind_file, absent)) {
        throw InputError(
            "{} lacks an attempt that counts, which the server could not write there; make room on the disk, "
            "and let the server run",
            source.string());
    }
    std::unique_ptr<EntryTree> tree;
    ClassList list;
    try {
        tree = open_source(source, workspace);
        list = list_class(*tree, source, languages, options.layout);
    } catch (const Unreadable& error) {
        throw InputError("{}: cannot read the submissions: {}", source.string(), error.what());
    }
    if (options.regroup) {
        options.regroup(list);
    }
    check_known(options.only, list.handins, source);
    CollectedClass collected{.notices = std::move(list.notices)};
    const fs::path copies = fs::absolute(workspace);
    const std::string settings = settings_of(languages, options.globs);
    std::vector<PendingCopy> pending;
    std::vector<TreeEntry> wanted;
    for (const auto& [id, handin] : list.handins) {
        if (!options.only.empty() && std::ranges::count(options.only, id) == 0) {
            collected.passed_over.push_back({.id = id, .origin = handin.origin});
            continue;
        }
        PendingCopy copy = find_files(id, handin, *tree, copies, settings);
        const std::optional<Submission> earlier = options.earlier ? options.earlier(id) : std::nullopt;
        if (earlier && !earlier->stamp.empty() && earlier->folder == copy.submission.folder &&
            earlier->stamp == stamp_of(copy.inputs, *earlier)) {
            collected.submissions.emplace_back(*earlier).origin = handin.origin;
        } else {
            std::ranges::copy(copy.found.entries(), std::back_inserter(wanted));
            pending.push_back(std::move(copy));
        }
    }
    tree->prepare(wanted);
    for (PendingCopy& copy : pending) {
        collected.submissions.push_back(make_copy(std::move(copy), copies, languages, options.globs));
    }
    std::ranges::sort(collected.submissions, {}, &Submission::id);
    return collected;
}

std::vector<Submission> collect_submissions(const fs::path& source, const fs::path& workspace,
                                            const std::vector<Language>& languages,
                                            const std::vector<std::string>& only) {
    return collect_class(source, workspace, languages, {.only = only}).submissions;
}

void prune_copies(const fs::path& workspace, const std::vector<std::string>& ids) {
    fs::create_directories(workspace);
    const std::set<std::string> kept(ids.begin(), ids.end());
    for (const fs::path& copy : std::vector<fs::path>(fs::directory_iterator(workspace), {})) {
        if (!kept.contains(copy.filename())) {
            fs::remove_all(copy);
        }
    }
}

}  // namespace arbiter
