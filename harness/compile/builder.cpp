// The cache holds KEY/, a built program, or KEY.refused, the compiler's output. Each appears by one rename,
// so a kill leaves at most a draft-PID-KEY/, which the next run clears. No file holds the cache's path.

#include "harness/compile/builder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/compile/frameworks/framework.hpp"
#include "harness/compile/interfaces/interface.hpp"
#include "harness/compile/precompiled_header.hpp"
#include "harness/compile/recipe.hpp"

namespace arbiter {
namespace {

constexpr fs::perms readable_by_all = fs::perms{0755};

std::string key_of(const Recipe& recipe, const Toolchain& toolchain, const Submission& submission) {
    std::string facts;
    const auto add = [&](const std::vector<std::string>& words) {
        for (const std::string& word : words) {
            facts += fmt::format("{}:{}", word.size(), word);
        }
        facts += '\n';
    };
    const Language& language = *recipe.language;
    add({language.name, std::string(recipe.interface->name), toolchain.status.version, toolchain.stamp,
         toolchain.links_statically ? "static" : "dynamic", recipe.main, recipe.entry});
    add({fmt::format("{} {} {}", language.startup.count(), language.time_factor, language.memory_allowance),
         language.flush_hint, language.out_of_memory});
    for (const auto& words : {language.run, recipe.compiled, recipe.wrapper, recipe.flags, recipe.data_files,
                              recipe.run_options, recipe.arguments}) {
        add(words);
    }
    std::ranges::for_each(language.build, add);
    for (const auto& [name, value] : language.environment) {
        add({"environment", name, value});
    }
    for (const auto& [name, text] : recipe.texts) {
        add({"text", name, sha256(text)});
    }
    for (const auto& [name, original] : recipe.copies) {
        add({"copy", name, sha256(read_file(submission.folder / original))});
    }
    return sha256(facts);
}

void write_sources(const Recipe& recipe, const Submission& submission, const fs::path& folder) {
    const auto place = [&](const std::string& name) {
        fs::create_directories((folder / name).parent_path());
        return folder / name;
    };
    fs::create_directories(folder / kit_folder);
    for (const auto& [name, text] : recipe.texts) {
        write_file(place(name), text);
    }
    for (const auto& [name, original] : recipe.copies) {
        fs::copy_file(submission.folder / original, place(name));
    }
    fs::permissions(folder, readable_by_all);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        fs::permissions(entry, readable_by_all);
    }
}

void clear_abandoned_drafts(const fs::path& cache) {
    for (const fs::directory_entry& entry : fs::directory_iterator(cache)) {
        const std::vector<std::string> parts = split(entry.path().filename().string(), '-');
        const auto owner = static_cast<pid_t>(
            parts.size() == 3 && parts[0] == "draft" ? parse_integer(parts[1]).value_or(0) : 0);
        if (owner > 0 && ::kill(owner, 0) != 0 && errno == ESRCH) {
            std::error_code still_in_use;
            fs::remove_all(entry, still_in_use);
        }
    }
}

}  // namespace

Builder::Builder(const Config& config, const fs::path& cache, bool retries_failures)
    : languages_(config.languages), limits_(config.build_limits), retries_failures_(retries_failures) {
    fs::create_directories(cache);
    fs::permissions(cache, readable_by_all, fs::perm_options::add);
    clear_abandoned_drafts(cache);
    cache_ = fs::canonical(cache);
    header_ = std::make_unique<PrecompiledHeader>(draft_folder("header"));
}

Builder::~Builder() = default;

fs::path Builder::draft_folder(const std::string& key) const {
    return cache_ / fmt::format("draft-{}-{}", ::getpid(), key);
}

const Toolchain& Builder::toolchain_for(const Language& language, const Submission& submission) {
    if (!toolchains_.contains(language.name)) {
        toolchains_[language.name] = probe_toolchain(language);
    }
    const Toolchain& toolchain = toolchains_[language.name];
    if (!toolchain.status.problem.empty()) {
        throw InputError("the submission \"{}\" is in {}, but {}; {}", submission.id, language.name,
                         toolchain.status.problem, toolchain.status.remedy);
    }
    return toolchain;
}

Candidate Builder::examine(const Submission& submission, const Task& task) {
    const Recipe recipe = plan_recipe(submission, task, languages_);
    Candidate candidate{.status = recipe.status,
                        .message = recipe.message,
                        .sources = recipe.originals,
                        .notes = recipe.notes};
    if (recipe.status != ProgramStatus::ready) {
        return candidate;
    }
    const Toolchain& toolchain = toolchain_for(*recipe.language, submission);
    candidate.language = recipe.language->name;
    candidate.interface = recipe.interface->name;
    candidate.key = key_of(recipe, toolchain, submission);
    candidate.program = make_program(recipe, toolchain);
    candidate.program.folder = cache_ / candidate.key;
    if (fs::exists(candidate.program.folder)) {
        apply_findings(candidate);
    } else if (fs::exists(failure_file(candidate.key)) &&
               (!retries_failures_ || failed_now_.contains(candidate.key))) {
        candidate.status = ProgramStatus::build_error;
        candidate.message = read_file(failure_file(candidate.key));
    } else {
        candidate.needs_build = true;
    }
    return candidate;
}

BuildJob Builder::begin_build(const Candidate& candidate, const Submission& submission, const Task& task) {
    const Recipe recipe = plan_recipe(submission, task, languages_);
    const Toolchain& toolchain = toolchain_for(*recipe.language, submission);
    BuildJob job = make_build_job(recipe, toolchain, limits_);
    header_->add_to(job, recipe, toolchain);
    const fs::path draft = draft_folder(candidate.key);
    fs::remove_all(draft);
    job.sources = draft / "sources";
    job.output = draft / "output";
    write_sources(recipe, submission, job.sources);
    fs::permissions(draft, readable_by_all);
    return job;
}

void Builder::finish_build(Candidate& candidate, const BuildResult& result) {
    const fs::path draft = draft_folder(candidate.key);
    if (!result.built) {
        candidate.status = ProgramStatus::build_error;
        candidate.message =
            trim(result.log).empty() ? "the compiler failed without a word" : trim(result.log);
        // Failures from a limit or a full disk are not cached: fixing the cause does not change the key.
        if (!result.hit_limit && result.log.find("No space left on device") == std::string::npos) {
            replace_file(failure_file(candidate.key), candidate.message);
            failed_now_.insert(candidate.key);
        }
    } else {
        if (!fs::exists(cache_ / candidate.key)) {
            fs::rename(draft / "output", cache_ / candidate.key);
        }
        apply_findings(candidate);
    }
    candidate.needs_build = false;
    fs::remove_all(draft);
}

std::optional<std::string> why_unsupported(const Candidate& candidate, const Task& task,
                                           const std::string& start, Seat seat) {
    if (candidate.interface.empty()) {
        return std::nullopt;
    }
    const Interface& interface = interface_named(candidate.interface);
    const std::optional<std::string> why = interface.why_unplayable(task);
    return why || interface.why_unsupported == nullptr ? why : interface.why_unsupported(task, start, seat);
}

}  // namespace arbiter
