// From the command line's files to a class, before anything is recorded or run.

#include <fmt/core.h>

#include "common/lists.hpp"
#include "harness/run/session.hpp"
#include "harness/store/out_folder.hpp"
#include "harness/store/schema.hpp"
#include "harness/store/students.hpp"

namespace arbiter {
namespace {

struct Earlier {
    std::map<std::string, Submission> submissions;
    Documents documents;
};

Earlier read_earlier(const Config& config, const fs::path& out) {
    Earlier earlier;
    // This also refuses a foreign or newer record before any file is touched.
    if (const auto record = fs::exists(out / record_name) ? find_record(out) : std::nullopt) {
        const RunInfo run = load_run(*record);
        check_same_assignment(identity_of(run.config_path, run.title, run.tasks), config, out);
        for (const std::string& id : submission_ids(*record)) {
            earlier.submissions[id] = load_submission(*record, id);
        }
        earlier.documents = load_documents(*record);
    }
    return earlier;
}

Documents current_documents(Documents documents, const ClassOptions& options) {
    for (const std::string& kind : options.forgotten) {
        documents.erase(kind);
    }
    for (const auto& [kind, path] : options.documents) {
        documents[kind] = read_document(path);
    }
    for (const auto& [kind, document] : documents) {
        refuse_if_changed(kind, document);
    }
    return documents;
}

}  // namespace

TakenClass take_class(const Config& config, const RunOptions& options, const fs::path& workspace) {
    Earlier earlier = read_earlier(config, options.out);
    TakenClass taken{.documents = current_documents(std::move(earlier.documents), options.students)};

    IntakeOptions intake{.only = options.only, .layout = options.students.layout};
    for (const Task& task : config.tasks) {
        intake.globs.insert(intake.globs.end(), task.files.begin(), task.files.end());
    }
    intake.earlier = [&](const std::string& id) {
        const auto found = earlier.submissions.find(id);
        return found == earlier.submissions.end() ? std::nullopt : std::optional(found->second);
    };
    intake.regroup = [&](ClassList& list) { apply_groups(taken.documents, list); };
    CollectedClass collected = collect_class(options.submissions, workspace, config.languages, intake);

    // Those whom --only leaves out stay as they were recorded, and are not missing for having no record.
    std::map<std::string, Submission> known =
        options.only.empty() ? decltype(known)() : std::move(earlier.submissions);
    for (const Submission& submission : collected.passed_over) {
        known.emplace(submission.id, submission);
    }
    for (const Submission& submission : collected.submissions) {
        known[submission.id] = submission;
    }
    const auto everyone = mapped(known, [](const auto& entry) { return entry.second; });
    taken.enrolment = enrol_class(everyone, taken.documents, config.tasks);
    taken.enrolment.notices.insert(taken.enrolment.notices.begin(), collected.notices.begin(),
                                   collected.notices.end());
    taken.submissions = std::move(collected.submissions);
    return taken;
}

}  // namespace arbiter
