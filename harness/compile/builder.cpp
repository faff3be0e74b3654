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
#include "harness/compile/frameworks/glue.hpp"
#include "harness/compile/hidden_files.hpp"
#include "harness/compile/interfaces/interface.hpp"
#include "harness/compile/precompiled_header.hpp"
#include "harness/compile/recipe.hpp"
#include "referee/sandbox/mode.hpp"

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
    std::ranges::for_each(recipe.commands.value_or(language.build), add);
    for (const auto& [name, value] : language.environment) {
        add({"environment", name, value});
    }
    if (recipe.has_glue || recipe.driver) {
        const Tell tell = recipe.tell.value_or(Tell());
        add({fmt::format("{} {} {} {} {}", recipe.tell.has_value(), tell.played, tell.legal, tell.clock,
                         recipe.setup.value_or(Duration()).count())});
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

void set_build_error(Candidate& candidate, const std::string& log) {
    const bool is_own = !candidate.has_glue || has_error_in(log, candidate.sources);
    candidate.status = is_own ? ProgramStatus::build_error : ProgramStatus::needs_review;
    candidate.message =
        (is_own ? "" : "it does not build, and the error may be in the course's own files\n") + log;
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
    : languages_(config.languages),
      limits_(config.build_limits),
      retries_failures_(retries_failures),
      staff_commands_(config.staff_commands) {
    for (const Task& task : config.tasks) {
        if (task.has_program()) {
            claims_.push_back(task.files);
        }
    }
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
        // A player of the staff's may be run by a shell or an interpreter that programs need too.
        const Toolchain& made = toolchains_[language.name];
        std::vector<fs::path> commands = staff_commands_;
        std::erase_if(commands, [&](const fs::path& command) {
            std::error_code missing;
            return std::ranges::any_of(
                std::array<fs::path, 3>{"/bin/sh", made.status.path,
                                        made.bin / fs::path(language.run.front()).filename()},
                [&](const fs::path& needed) { return fs::equivalent(command, needed, missing); });
        });
        hidden_[language.name] = files_to_hide(readable_with(made), commands);
    }
    const Toolchain& toolchain = toolchains_[language.name];
    if (!toolchain.status.problem.empty() && !language.is_optional) {
        throw InputError("the submission \"{}\" is in {}, but {}; {}", submission.id, language.name,
                         toolchain.status.problem, toolchain.status.remedy);
    }
    return toolchain;
}

std::vector<std::string> Builder::unclaimed_programs(const Submission& submission) const {
    std::vector<std::string> files = submission.files;
    std::erase_if(files, [&](const std::string& file) {
        return (language_of_source(file, languages_) == nullptr && !may_be_program(file)) ||
               std::ranges::any_of(claims_, [&](const auto& globs) { return is_picked_by(file, globs); });
    });
    return files;
}

Candidate Builder::examine(const Submission& submission, const Task& task) {
    Candidate plain =
        examine(with_driver(plan_recipe(submission, task, languages_), submission, task), submission);
    if (plain.status == ProgramStatus::missing) {
        plain.passed_over = unclaimed_programs(submission);
    }
    const std::optional<Recipe> by_make =
        task.as<TestsTask>() != nullptr ? std::nullopt : plan_make(submission, task, languages_);
    if (!by_make) {
        return plain;
    }
    plain.has_makefile = true;
    if (plain.status == ProgramStatus::ready) {
        const std::string trial_key = sha256(plain.key + task.subject()) + ".trial";
        plain.trial_key = fs::exists(cache_ / trial_key) ? "" : trial_key;
        if (plain.needs_build || !plain.trial_key.empty() || read_file(cache_ / trial_key) == "answered") {
            return plain;
        }
    }
    Candidate made = examine(with_driver(*by_make, submission, task), submission);
    made.has_makefile = true;
    if (made.status == ProgramStatus::ready ||
        (plain.status == ProgramStatus::build_error && made.status == ProgramStatus::build_error)) {
        made.message += made.message.empty() ? "" : "\n\nWithout the Makefile:\n" + plain.message;
        return made;
    }
    plain.notes.push_back("the Makefile made no program: " + last_unindented_line(made.message));
    return plain;
}

Recipe Builder::with_driver(Recipe recipe, const Submission& submission, const Task& task) {
    const Glue* glue = recipe.status == ProgramStatus::ready ? glue_of(task, *recipe.interface) : nullptr;
    if (glue != nullptr && glue->is_driver) {
        const Language& python = *std::ranges::find(staffs_languages_, "python", &Language::name);
        add_driver(
            glue->built ? *glue->built : python_driver(*glue, python, toolchain_for(python, submission)),
            *glue, recipe);
    }
    return recipe;
}

Candidate Builder::examine(const Recipe& recipe, const Submission& submission) {
    Candidate candidate{.status = recipe.status,
                        .message = recipe.message,
                        .sources = recipe.originals,
                        .notes = recipe.notes,
                        .rivals = recipe.rivals,
                        .passed_over = recipe.passed_over,
                        .reads_no_input = recipe.reads_no_input,
                        .knows_protocol = recipe.knows_protocol,
                        .resembles = recipe.resembles,
                        .has_glue = recipe.has_glue};
    if (recipe.status != ProgramStatus::ready) {
        return candidate;
    }
    const Toolchain& toolchain = toolchain_for(*recipe.language, submission);
    if (const ToolchainStatus& tool = toolchain.status; !tool.problem.empty()) {
        return {.status = ProgramStatus::needs_review,
                .message = fmt::format("it is in {}, but {}; staff can {}", tool.language, tool.problem,
                                       tool.remedy)};
    }
    candidate.language = recipe.language->name;
    candidate.interface = recipe.interface->name;
    candidate.versions = {toolchain.status.version};
    for (const auto& [library, version] : toolchain.installed) {
        if (const std::string imports = fmt::format("import {0}|from {0}", library);
            std::ranges::any_of(recipe.texts, [&](const auto& file) {
                return !file.first.starts_with(kit_folder) && mentions(file.second, imports);
            })) {
            candidate.versions.push_back(library + " " + version);
        }
    }
    candidate.key = key_of(recipe, toolchain, submission);
    candidate.program = make_program(recipe, toolchain);
    candidate.program.runtime.hidden = hidden_.at(recipe.language->name);
    candidate.reads_clock = std::ranges::any_of(recipe.texts, [](const auto& file) {
        return !file.first.starts_with(kit_folder) &&
               mentions(file.second,
                        "time.time(|from time import "
                        "time|perf_counter|monotonic|datetime.now|steady_clock|system_clock|"
                        "high_resolution_clock|gettimeofday|CLOCK_MONOTONIC|CLOCK_REALTIME|currentTimeMillis|"
                        "nanoTime|GetTickCount");
    });
    candidate.program.folder = cache_ / candidate.key;
    candidate.is_made = recipe.texts.contains(make_script);
    if (find_in_cache(candidate)) {
        apply_findings(candidate);
    } else if (failed_now_.contains(candidate.key) ||
               (!retries_failures_ && fs::exists(failure_file(candidate.key)))) {
        set_build_error(candidate, failed_now_.contains(candidate.key)
                                       ? failed_now_[candidate.key]
                                       : read_file(failure_file(candidate.key)));
    } else {
        candidate.needs_build = true;
    }
    return candidate;
}

// A program that has lost files, as to a cleaner of old files, is not found.
bool Builder::find_in_cache(Candidate& candidate) const {
    Program& program = candidate.program;
    const fs::path count = count_file(candidate.key);
    if (!fs::exists(count)) {
        return false;
    }
    program.files = parse_integer(read_file(count)).value_or(INT64_MAX);
    return !program.has_lost_files();
}

// By a rename first, so that a kill leaves no half of a program under its key.
void Builder::discard(const std::string& name) const {
    const fs::path bin = draft_folder("old-" + name);
    std::error_code missing;
    fs::rename(cache_ / name, bin, missing);
    fs::remove_all(bin);
}

BuildJob Builder::begin_build(const Candidate& candidate, const Submission& submission, const Task& task) {
    const Recipe recipe = with_driver(candidate.is_made ? plan_make(submission, task, languages_).value()
                                                        : plan_recipe(submission, task, languages_),
                                      submission, task);
    const Toolchain& toolchain = toolchain_for(*recipe.language, submission);
    BuildJob job = make_build_job(recipe, toolchain, limits_);
    job.runtime.hidden = hidden_.at(recipe.language->name);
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
        const std::string log(trim(result.log).empty() ? "the compiler failed without a word"
                                                       : trim(result.log));
        set_build_error(candidate, log);
        // Failures from a limit or a full disk are not cached: fixing the cause does not change the key.
        if (!result.hit_limit && result.log.find("No space left on device") == std::string::npos) {
            replace_file(failure_file(candidate.key), log);
        }
        failed_now_[candidate.key] = log;
    } else {
        // A build may run the student's code, which must not get into a warm parent by changing ours.
        if (fs::exists(draft / "sources" / warm_folder)) {
            std::error_code is_no_folder;
            fs::remove_all(draft / "output" / warm_folder, is_no_folder);
            if (!fs::is_directory(draft / "output" / kit_folder)) {
                fs::remove(draft / "output" / kit_folder);
                fs::create_directory(draft / "output" / kit_folder);
            }
            fs::rename(draft / "sources" / warm_folder, draft / "output" / warm_folder);
        }
        if (!find_in_cache(candidate)) {
            discard(candidate.key);
            candidate.program.files = count_files(draft / "output");
            replace_file(count_file(candidate.key), std::to_string(candidate.program.files));
            fs::rename(draft / "output", cache_ / candidate.key);
        }
        apply_findings(candidate);
    }
    candidate.needs_build = false;
    fs::remove_all(draft);
}

void Builder::finish_trial(const Candidate& candidate, bool has_answered) const {
    replace_file(cache_ / candidate.trial_key, has_answered ? "answered" : "never answered");
}

Candidate Builder::build_now(const Submission& submission, const Task& task, const std::string& name,
                             const std::function<BuildResult(const BuildJob&)>& run) {
    Candidate candidate = examine(submission, task);
    while (candidate.status == ProgramStatus::ready && candidate.needs_build) {
        finish_build(candidate, run(begin_build(candidate, submission, task)));
        candidate = examine(submission, task);
    }
    if (candidate.status != ProgramStatus::ready) {
        throw InputError(
            "{} {}{}", name,
            candidate.status == ProgramStatus::build_error ? "does not build:\n" : "cannot be run: ",
            candidate.message);
    }
    return candidate;
}

void Builder::keep_only(const std::set<std::string>& keys) {
    failed_now_.clear();
    for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(cache_), {})) {
        if (const std::string name = entry.filename();
            !keys.contains(entry.stem()) && !name.starts_with("draft-")) {
            discard(name);
        }
    }
}

std::vector<std::string> Builder::readable() const {
    std::vector<std::string> all = system_paths();
    for (const auto& [language, toolchain] : toolchains_) {
        std::ranges::copy(readable_with(toolchain), std::back_inserter(all));
    }
    return all;
}

std::vector<std::string> readable_with(const Toolchain& toolchain) {
    std::vector<std::string> all = system_paths();
    all.insert(all.end(), toolchain.installation.begin(), toolchain.installation.end());
    all.insert(all.end(), toolchain.settings.begin(), toolchain.settings.end());
    return all;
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

std::optional<std::string> why_unable(const std::string& interface, const Task& task, const LeadIns& lead_ins,
                                      const std::optional<Question>& question) {
    const auto why = interface.empty()
                         ? std::nullopt
                         : why_unable(inabilities(task, interface_named(interface)), lead_ins, question);
    const bool is_own = interface == "adapter" || interface == "driver";
    return why ? std::optional(
                     fmt::format("the {}{} will not do: {}", is_own ? "" : "interface ", interface, *why))
               : why;
}

}  // namespace arbiter
