#include "harness/intake/submission.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/compile/digest.hpp"
#include "harness/intake/clean_copy.hpp"
#include "harness/intake/unpacker.hpp"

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
        std::vector<std::string> ids;
        std::ranges::transform(handins, std::back_inserter(ids), &Handins::value_type::first);
        const auto nearest = nearest_word(id, ids);
        throw InputError(fmt::format("{}: no submission has the id {}{}", source.string(), excerpt(id),
                                     nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : ""));
    }
}

// Makes the submissions' copies. A read error becomes that submission's problem; a write error is thrown.
class Copier {
public:
    Copier(EntryTree& tree, const fs::path& workspace, const std::vector<Language>& languages,
           const IntakeOptions& options)
        : tree_(tree), workspace_(workspace), languages_(languages), options_(options) {
        // A different build of Arbiter may make different copies.
        settings_ = file_stamp("/proc/self/exe") + join(options.globs, "\n");
        for (const Language& language : languages) {
            settings_ += fmt::format("\n{} {} {}", static_cast<int>(language.syntax),
                                     join(language.extensions, ""), join(language.headers, ""));
        }
    }

    void add(const std::string& id, const Handin& handin) {
        Work work{.submission = {.id = id,
                                 .folder = workspace_ / id,
                                 .repairs = handin.repairs,
                                 .problem = handin.problem,
                                 .origin = handin.origin},
                  .found = FileFinder(tree_)};
        try {
            for (const DownloadEntry& part : handin.parts) {
                work.found.add(part);
            }
        } catch (const Unreadable& error) {
            work.submission.problem = error.what();
            work.found = FileFinder(tree_);
        }
        std::ranges::copy(work.found.omissions(), std::back_inserter(work.submission.repairs));
        work.inputs = inputs_of(work);
        const std::optional<Submission> earlier = options_.earlier ? options_.earlier(id) : std::nullopt;
        if (earlier && !earlier->stamp.empty() && earlier->folder == work.submission.folder &&
            earlier->stamp == stamp_of(work.inputs, *earlier)) {
            done_.push_back(*earlier);
            done_.back().origin = handin.origin;
        } else {
            waiting_.push_back(std::move(work));
        }
    }

    std::vector<Submission> finish() {
        std::vector<TreeEntry> wanted;
        for (const Work& work : waiting_) {
            std::ranges::copy(work.found.entries(), std::back_inserter(wanted));
        }
        tree_.prepare(wanted);
        for (Work& work : waiting_) {
            write_clean_copy(unpacked(work), languages_, work.submission);
            // No stamp after a problem, so that the next run tries again.
            work.submission.stamp =
                work.submission.problem.empty() ? stamp_of(work.inputs, work.submission) : "";
            done_.push_back(std::move(work.submission));
        }
        std::ranges::sort(done_, {}, &Submission::id);
        return std::move(done_);
    }

private:
    struct Work {
        Submission submission;
        FileFinder found;
        std::string inputs;  // all that the copy depends on; empty if a change could be missed
    };

    std::string inputs_of(const Work& work) const {
        std::string inputs = fmt::format("{}\n{}\n{}\n{}", settings_, name_of(work.submission.origin.layout),
                                         work.submission.problem, join(work.submission.repairs, "\n"));
        for (const FoundFile& file : work.found.files()) {
            if (file.entry.stamp.empty()) {
                return "";
            }
            inputs += '\0' + file.name.string() + '\0' + file.entry.path + '\0' + file.entry.stamp;
        }
        return inputs;
    }

    static std::string stamp_of(std::string inputs, const Submission& submission) {
        if (inputs.empty()) {
            return "";
        }
        inputs += file_stamp(submission.folder);
        for (const std::string& file : submission.files) {
            inputs += '\0' + file_stamp(submission.folder / file);
        }
        return sha256(inputs);
    }

    std::vector<LoadedFile> unpacked(Work& work) const {
        Submission& submission = work.submission;
        try {
            Unpacker unpacker(work.found.load(), languages_, options_.globs, submission.repairs);
            if (submission.origin.layout == Layout::canvas) {
                unpacker.drop_copy_numbers();
            }
            const bool has_refused = unpacker.unpack_archives(workspace_) || work.found.has_refused();
            unpacker.drop_wrappers();
            std::vector<LoadedFile> files = unpacker.take();
            if (files.empty() && has_refused) {
                throw Unreadable("it holds only links, devices or paths that lead outside its folder");
            }
            return files;
        } catch (const Unreadable& error) {
            submission.problem = error.what();
            return {};
        }
    }

    EntryTree& tree_;
    fs::path workspace_;
    const std::vector<Language>& languages_;
    const IntakeOptions& options_;
    std::string settings_;
    std::vector<Work> waiting_;
    std::vector<Submission> done_;
};

}  // namespace

CollectedClass collect_class(const fs::path& source, const fs::path& workspace,
                             const std::vector<Language>& languages, const IntakeOptions& options) {
    std::unique_ptr<EntryTree> tree;
    ClassList list;
    try {
        tree = open_source(source, workspace);
        list = list_class(*tree, source, languages, options.layout);
    } catch (const Unreadable& error) {
        throw InputError(fmt::format("{}: cannot read the submissions: {}", source.string(), error.what()));
    }
    check_known(options.only, list.handins, source);
    CollectedClass collected{.notices = std::move(list.notices)};
    Copier copier(*tree, fs::absolute(workspace), languages, options);
    for (const auto& [id, handin] : list.handins) {
        if (options.only.empty() || std::ranges::count(options.only, id) > 0) {
            copier.add(id, handin);
        } else {
            collected.passed_over.push_back({.id = id, .origin = handin.origin});
        }
    }
    collected.submissions = copier.finish();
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
