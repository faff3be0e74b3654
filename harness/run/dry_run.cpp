#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/compile/interfaces/interface.hpp"
#include "harness/console/progress.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/roster/matching.hpp"
#include "harness/run/folders.hpp"
#include "harness/run/steps.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {
namespace {

std::vector<std::string> describe(const Submission& submission, const Config& config) {
    if (!submission.problem.empty()) {
        return {"needs_review: " + submission.problem};
    }
    std::vector<std::string> lines{"files: " +
                                   (submission.files.empty() ? "none" : join(submission.files, ", "))};
    for (const Task& task : config.tasks) {
        if (!task.has_program()) {
            continue;
        }
        const Recipe recipe = plan_recipe(submission, task, config.languages);
        const std::string_view status = names_of(recipe.status).at(static_cast<std::size_t>(recipe.status));
        lines.push_back(recipe.status == ProgramStatus::ready
                            ? fmt::format("{}: {}, {} interface, from {}", task.name, recipe.language->name,
                                          recipe.interface->name, join(recipe.originals, ", "))
                            : fmt::format("{}: {}: {}", task.name, status, recipe.message));
        for (const std::string& note : recipe.notes) {
            lines.push_back("  " + note);
        }
    }
    return lines;
}

void write_class(const TakenClass& taken, const Config& config, std::ostream& out) {
    for (const Submission& submission : taken.submissions) {
        const CourseStanding& standing = taken.enrolment.standings.at(submission.id);
        std::vector<std::string> lines = describe(submission, config);
        if (!standing.submitted.empty()) {
            lines.insert(lines.begin(), "handed in: " + standing.submitted);
        }
        for (const std::string& repair : submission.repairs) {
            lines.push_back("mended: " + repair);
        }
        std::ranges::copy(describe_adjustments(standing), std::back_inserter(lines));
        out << printable(with_name(submission.id, standing.name) + "\n    " + join(lines, "\n    ")) << '\n';
    }
    out << '\n' << count_of(std::ssize(taken.submissions), "submission") << ". Nothing was run.\n";
    for (const std::string& notice : taken.enrolment.notices) {
        out << printable(notice) << '\n';
    }
}

}  // namespace

void dry_run(const Config& config, const RunOptions& options, std::ostream& out) {
    const Descriptor lock = claim_out(options);
    // The sources of a run must stay those that were graded.
    const bool has_record = fs::exists(options.out / record_name);
    const fs::path sources = own_folder(options, has_record ? dry_sources_folder : sources_folder);
    const TakenClass taken = take_class(config, options, sources);
    if (options.only.empty()) {
        prune_copies(sources, mapped(taken.submissions, &Submission::id));
    }
    write_class(taken, config, out);
    out.flush();
    say("Cleaned sources: " + (options.out / sources.filename()).string());
}

}  // namespace arbiter
