#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>

#include "harness/compile/toolchain.hpp"
#include "harness/config/config.hpp"
#include "harness/intake/submission.hpp"
#include "referee/protocol/record.hpp"

namespace arbiter {

class PrecompiledHeader;
struct Recipe;

enum class ProgramStatus { ready, missing, needs_review, build_error };

constexpr auto names_of(ProgramStatus /*any*/) {
    return std::array{"ready", "missing", "needs_review", "build_error"};
}

// One task's program from one submission.
struct Candidate {
    ProgramStatus status = ProgramStatus::ready;
    std::string message;  // why it is not ready; for a build error, the compiler's output
    std::string language;
    std::string interface;
    std::vector<std::string> sources;   // the submission's files that it is made from
    std::vector<std::string> versions;  // of its tool, and of the libraries that it imports
    std::vector<std::string> notes;     // what was ignored, fixed or chosen
    std::string key;  // a hash of all that decides its behaviour: files, kit, commands, toolchain; no paths
    Program program;  // runnable once `needs_build` is false and the status is `ready`
    bool needs_build = false;

    // What the files say of whether this is the program that its author meant.
    std::vector<std::string> rivals;       // where it needs review, the files to pick the program from
    std::vector<std::string> passed_over;  // files that could be the real program, or say how to build it
    bool reads_no_input = false;
    bool knows_protocol = true;
    bool reads_clock = false;  // the wall clock, so it may search less on a busy machine
    std::string resembles;     // another framework, if it does
    bool has_glue = false;     // an error that is in none of its `sources` is not the student's

    // A Makefile is used where the plain build fails, or never answers in a trial.
    bool has_makefile = false;
    bool is_made = false;
    std::string trial_key;  // while that trial is still to be played

    FIELDS(status, message, language, interface, sources, notes, key, needs_build, passed_over,
           reads_no_input, knows_protocol, trial_key, resembles, reads_clock, rivals, versions, has_glue)
};

// Turns submissions into programs, through a cache keyed by content. It starts no compiler itself: it
// hands out build jobs, which run in a referee's sandbox.
class Builder {
public:
    // With `retries_failures`, programs that did not compile in an earlier run are compiled again.
    Builder(const Config& config, const fs::path& cache, bool retries_failures = false);
    ~Builder();

    // Picks the files, language and interface, and looks in the cache. Throws InputError, naming the
    // package, where this machine lacks the toolchain.
    Candidate examine(const Submission& submission, const Task& task);

    // Writes the sources of a candidate that needs a build. One job at a time for each key.
    BuildJob begin_build(const Candidate& candidate, const Submission& submission, const Task& task);
    // Stores the result in the cache atomically, and updates the candidate.
    void finish_build(Candidate& candidate, const BuildResult& result);
    // After either of those two, a candidate that has a Makefile is to be examined again.
    void finish_trial(const Candidate& candidate, bool has_answered) const;

    // Builds at once, with `run`. Throws InputError, which begins with `name`, unless the program is then
    // ready.
    Candidate build_now(const Submission& submission, const Task& task, const std::string& name,
                        const std::function<BuildResult(const BuildJob&)>& run);

    // Empties the cache of all but the programs with these keys. No build may be going on.
    void keep_only(const std::set<std::string>& keys);

    // All that the programs examined so far can read, as they are built or as they run.
    std::vector<std::string> readable() const;

private:
    Recipe with_driver(Recipe recipe, const Submission& submission, const Task& task);
    Candidate examine(const Recipe& recipe, const Submission& submission);
    std::vector<std::string> unclaimed_programs(const Submission& submission) const;
    const Toolchain& toolchain_for(const Language& language, const Submission& submission);
    fs::path failure_file(const std::string& key) const { return cache_ / (key + ".refused"); }
    fs::path count_file(const std::string& key) const { return cache_ / (key + ".files"); }
    bool find_in_cache(Candidate& candidate) const;
    void discard(const std::string& name) const;
    fs::path draft_folder(const std::string& key) const;

    std::vector<Language> languages_;
    Limits limits_;
    fs::path cache_;
    bool retries_failures_;
    std::vector<std::vector<std::string>> claims_;   // each task's `files`
    std::map<std::string, std::string> failed_now_;  // the compiler's words, by key
    std::map<std::string, Toolchain> toolchains_;
    std::vector<fs::path> staff_commands_;
    std::map<std::string, std::vector<std::string>> hidden_;  // by language
    std::vector<Language> staffs_languages_ = for_staff(languages_);
    std::unique_ptr<PrecompiledHeader> header_;
};

// The system's folders, and the toolchain's.
std::vector<std::string> readable_with(const Toolchain& toolchain);

// Why the candidate's interface cannot play this start from this seat, if it cannot.
std::optional<std::string> why_unsupported(const Candidate& candidate, const Task& task,
                                           const std::string& start, Seat seat);
// Why it cannot play such games at all, if it cannot.
std::optional<std::string> why_unable(const std::string& interface, const Task& task, const LeadIns& lead_ins,
                                      const std::optional<Question>& question = std::nullopt);

}  // namespace arbiter
