#include "harness/authoring/lone_program.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "harness/intake/clean_copy.hpp"
#include "harness/intake/clutter.hpp"
#include "harness/run/exposure.hpp"
#include "harness/run/interrupt.hpp"
#include "harness/run/scheduler.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {
namespace {

// Copies entries as they are, links too, so that intake alone decides what counts.
class Copier {
public:
    Copier(fs::path program, fs::path target) : program_(std::move(program)), target_(std::move(target)) {}

    void copy(const fs::path& from, const fs::path& to) {
        throw_if_interrupted();
        const fs::file_status status = fs::symlink_status(from);
        if (fs::is_symlink(status)) {
            fs::copy_symlink(from, to);
        } else if (fs::is_directory(status)) {
            copy_folder(from, to);
        } else if (fs::is_regular_file(status)) {
            size_ += static_cast<Bytes>(fs::file_size(from));
            if (++files_ > most_files || size_ > largest_submission) {
                throw InputError(fmt::format("{} is too large: a program may have {} files, and {} in all",
                                             program_.string(), most_files,
                                             format_bytes(largest_submission)));
            }
            fs::copy_file(from, to);
        }
    }

private:
    void copy_folder(const fs::path& from, const fs::path& to) {
        fs::create_directory(to);
        for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
            const fs::path& path = entry.path();
            std::error_code no_folder;
            const bool is_foreign = is_within(target_, path) || fs::exists(path / lock_name, no_folder) ||
                                    fs::exists(path / "pyvenv.cfg", no_folder);
            if (!is_foreign && !is_clutter(path.filename())) {
                copy(path, to / path.filename());
            }
        }
    }

    fs::path program_;
    fs::path target_;
    std::size_t files_ = 0;
    Bytes size_ = 0;
};

class OneJob final : public Plan {
public:
    OneJob(Job job, std::optional<JobResult>& result) : job_({.job = std::move(job)}), result_(result) {}

    std::optional<PlannedJob> next() override { return std::exchange(job_, std::nullopt); }
    void take(std::int64_t /*id*/, const JobResult& result) override { result_ = result; }
    bool done() const override { return result_.has_value(); }

private:
    std::optional<PlannedJob> job_;
    std::optional<JobResult>& result_;
};

}  // namespace

void make_class_of_one(const fs::path& program, const fs::path& class_folder) {
    fs::create_directories(class_folder);
    try {
        const fs::path real = fs::canonical(program);
        const bool is_folder = fs::is_directory(real);
        if (!is_folder && !fs::is_regular_file(real)) {
            throw InputError(program.string() + " is neither a plain file nor a folder");
        }
        std::string name = (is_folder ? real : program).filename();
        if (is_folder && (name.empty() || is_clutter(name))) {
            name = "program";
        } else if (!is_folder && (is_clutter(name) || is_document(name))) {
            throw InputError(program.string() +
                             ": the grader takes a file of this name for a document, a backup or a hidden "
                             "file, and passes it over; give the program's source");
        }
        Copier(program, class_folder).copy(real, class_folder / name);
    } catch (const fs::filesystem_error& error) {
        if (error.code() == std::errc::no_space_on_device) {
            throw;
        }
        throw InputError(fmt::format("cannot read {}: {}", error.path1().string(), error.code().message()));
    }
}

JobResult run_alone(const Job& job, Executor& executor) {
    const bool builds = std::holds_alternative<BuildJob>(job);
    Progress progress(builds ? "Building" : "Playing", 1, builds ? "program" : "game");
    std::optional<JobResult> result;
    std::unique_ptr<Plan> plan = std::make_unique<OneJob>(job, result);
    run_plans([&] { return std::move(plan); }, executor, progress);
    if (!result.value().error.empty()) {
        throw std::runtime_error("judge error: " + result->error);
    }
    return *result;
}

Candidate build_alone(const Config& config, const Submission& submission, const Task& task,
                      const fs::path& cache, Executor& executor) {
    if (!submission.problem.empty()) {
        throw InputError(fmt::format("{} cannot be run: {}", submission.id, submission.problem));
    }
    Builder builder(config, cache);
    Candidate candidate = builder.examine(submission, task);
    if (candidate.status == ProgramStatus::ready && candidate.needs_build) {
        const BuildJob job = builder.begin_build(candidate, submission, task);
        builder.finish_build(candidate, run_alone(job, executor).build.value());
    }
    if (candidate.status == ProgramStatus::build_error) {
        throw InputError(fmt::format("{} does not build:\n{}", submission.id, candidate.message));
    }
    if (candidate.status != ProgramStatus::ready) {
        throw InputError(fmt::format("{} cannot be run: {}", submission.id, candidate.message));
    }
    return candidate;
}

}  // namespace arbiter
