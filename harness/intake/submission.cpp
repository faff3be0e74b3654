#include "harness/intake/submission.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "common/text.hpp"
#include "harness/intake/clean_copy.hpp"

namespace arbiter {
namespace {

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
    std::string inputs = fmt::format("{}\n{}\n{}\n{}\n{}\n{}", settings, name_of(submission.origin.layout),
                                     submission.problem, join(submission.repairs, "\n"),
                                     join(found.omissions(), "\n"), to_json_text(submission.picks));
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

PendingCopy find_files(const Work& work, EntryTree& tree, const fs::path& workspace,
                       const std::string& settings) {
    Submission submission{.id = work.id,
                          .folder = workspace / work.id,
                          .repairs = work.repairs,
                          .problem = work.problem,
                          .origin = work.origin,
                          .picks = work.picks};
    FileFinder found(tree);
    try {
        for (const DownloadEntry& part : work.parts) {
            found.add(part);
        }
    } catch (const Unreadable& error) {
        submission.problem = error.what();
        found = FileFinder(tree);
    }
    std::string inputs = inputs_of(submission, found, settings);
    return {std::move(submission), std::move(found), std::move(inputs)};
}

// A read error becomes the submission's problem; a write error is thrown.
Submission make_copy(PendingCopy copy, const fs::path& workspace, const std::vector<Language>& languages,
                     const std::vector<std::string>& globs) {
    Submission& submission = copy.submission;
    std::vector<LoadedFile> files;
    const std::size_t stamped = copy.found.files().size();
    try {
        files = unpack_files(copy.found, languages, globs, workspace, submission);
    } catch (const Unreadable& error) {
        submission.problem = error.what();
    }
    write_clean_copy(std::move(files), languages, submission);
    // No stamp after a problem, so that the next run tries again, nor where `inputs` lacks some of the files.
    submission.stamp = submission.problem.empty() && copy.found.files().size() == stamped
                           ? stamp_of(copy.inputs, submission)
                           : "";
    return std::move(submission);
}

}  // namespace

std::vector<Submission> copy_work(EntryTree& tree, const std::vector<Work>& work,
                                  const CopyOptions& options) {
    const fs::path copies = fs::absolute(options.workspace);
    const std::string settings = settings_of(options.languages, options.globs);
    std::vector<Submission> submissions;
    std::vector<PendingCopy> pending;
    std::vector<TreeEntry> wanted;
    for (const Work& own : work) {
        PendingCopy copy = find_files(own, tree, copies, settings);
        const Submission* earlier = options.earlier != nullptr && options.earlier->contains(own.id)
                                        ? &options.earlier->at(own.id)
                                        : nullptr;
        if (earlier != nullptr && !earlier->stamp.empty() && earlier->folder == copy.submission.folder &&
            earlier->stamp == stamp_of(copy.inputs, *earlier)) {
            submissions.emplace_back(*earlier).origin = own.origin;
        } else {
            std::ranges::copy(copy.found.entries(), std::back_inserter(wanted));
            pending.push_back(std::move(copy));
        }
    }
    tree.prepare(wanted);
    for (PendingCopy& copy : pending) {
        submissions.push_back(make_copy(std::move(copy), copies, options.languages, options.globs));
    }
    std::ranges::sort(submissions, {}, &Submission::id);
    return submissions;
}

std::vector<Submission> collect_submissions(const fs::path& source, const fs::path& workspace,
                                            const std::vector<Language>& languages,
                                            const std::vector<std::string>& only) {
    const Download download = open_download(source, workspace, languages, std::nullopt);
    check_known(only, download.list.handins, source);
    std::vector<Work> work;
    for (const auto& [id, handin] : download.list.handins) {
        if (only.empty() || std::ranges::count(only, id) > 0) {
            work.push_back(work_of(id, handin, handin.uploads.size() - 1));
        }
    }
    return copy_work(*download.tree, work, {workspace, languages});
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
