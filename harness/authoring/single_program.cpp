#include "harness/authoring/single_program.hpp"

#include "common/clutter.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/executor/scheduler.hpp"
#include "harness/intake/entry_tree.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {
namespace {

// Copies links as links, so that only intake decides which files count.
struct Copier {
    fs::path program;
    fs::path target;
    std::size_t files = 0;
    Bytes size = 0;

    void copy(const fs::path& from, const fs::path& to) {
        throw_if_interrupted();
        const fs::file_status status = fs::symlink_status(from);
        if (fs::is_symlink(status)) {
            fs::copy_symlink(from, to);
        } else if (fs::is_directory(status)) {
            copy_folder(from, to);
        } else if (fs::is_regular_file(status)) {
            size += static_cast<Bytes>(fs::file_size(from));
            if (++files > most_files || size > largest_submission) {
                throw InputError("{} is too large: a program may have {} files, and {} in all",
                                 program.string(), most_files, format_bytes(largest_submission));
            }
            fs::copy_file(from, to);
        }
    }

    void copy_folder(const fs::path& from, const fs::path& to) {
        fs::create_directory(to);
        for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
            const fs::path& path = entry.path();
            std::error_code no_folder;
            const bool is_foreign = is_within(target, path) || fs::exists(path / lock_name, no_folder) ||
                                    (is_part_of_venv(path.filename()) && fs::exists(from / "pyvenv.cfg"));
            // Intake drops the other clutter, unless the source names it.
            if (!is_foreign && (!is_clutter(path.filename()) || fs::is_regular_file(path, no_folder))) {
                copy(path, to / path.filename());
            }
        }
    }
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
        Copier{program, class_folder}.copy(real, class_folder / name);
    } catch (const fs::filesystem_error& error) {
        if (error.code() == std::errc::no_space_on_device) {
            throw;
        }
        throw InputError("cannot read {}: {}", error.path1().string(), error.code().message());
    }
}

JobResult run_single_job(const Job& job, Executor& executor) {
    const bool builds = std::holds_alternative<BuildJob>(job);
    Progress progress(builds ? "Building" : "Playing", 1, builds ? "program" : "game");
    std::optional<JobResult> result;
    std::unique_ptr<Plan> plan =
        std::make_unique<OneJobPlan>(job, [&](const JobResult& done) { result = done; });
    run_plans([&] { return std::move(plan); }, executor, progress);
    if (!result.value().error.empty()) {
        throw std::runtime_error("judge error: " + result->error);
    }
    return *result;
}

Candidate build_single_program(const Config& config, const Submission& submission, const Task& task,
                               const fs::path& cache, Executor& executor) {
    return Builder(config, cache).build_now(submission, task, submission.id, [&](const BuildJob& job) {
        return run_single_job(job, executor).build.value();
    });
}

}  // namespace arbiter
