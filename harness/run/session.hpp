#pragma once

#include "harness/course/standing.hpp"
#include "harness/executor/executor.hpp"
#include "harness/store/inputs.hpp"

namespace arbiter {

struct ClassOptions {
    std::optional<Layout> layout;
    std::map<std::string, fs::path> documents;  // by the flag that names each
    std::vector<std::string> forgotten;         // kinds of document
    std::vector<std::string> confirmed;         // whose marks and overrides hold for their work as it is now
};

struct TakenClass {
    std::vector<Submission> submissions;
    Documents documents;
    Enrolment enrolment;
};

inline constexpr std::uint64_t default_seed = 1;

struct RunOptions {
    fs::path submissions;  // empty where they are added one by one
    fs::path out = "arbiter-out";
    std::uint64_t seed = default_seed;
    bool keeps_open_draws = false;  // of a record that has no secret ones; see RunInfo
    std::string made_secret;
    std::vector<std::string> only;
    std::string sandbox = "auto";
    ExecutorOptions executor;
    ClassOptions students;
    bool force = false;            // what the record has of these submissions is played again
    bool writes_feedback = false;  // each student's, as soon as it is ready
    bool says_notices = true;      // about the class, as the run begins
    // Only such a run keeps a copy of the config, and is refused where programs could read that.
    bool is_staffs = true;
    bool is_servers = false;  // a server's own final grading, within its folder
    std::vector<std::pair<std::string, std::string>> references;  // a task, and a player for all its suites
};

// Prepares the config with a seed that students cannot know: it depends on the config's secret, or else on
// one that is made for it and kept in the record.
Config prepare_for_grading(Config config, RunOptions& options);
std::string secret_for(const Config& config);

// Reads the run's record, if there is one, and writes only in `workspace`. Throws InputError.
TakenClass take_class(const Config& config, const RunOptions& options, const fs::path& workspace);

// Whether to drop the results of suites that nothing refers to any more.
enum class Tidy { suites, nothing };

// What every command that runs submissions begins with: a sandbox, an executor, the locked output folder, and
// a record that holds the assignment and each submission's programs, built or not.
class Session {
public:
    // The config must be prepared. Throws InputError before anything is run, and then
    // leaves the record as it was.
    Session(Config config, RunOptions options);

    const Config& config() const { return config_; }
    const RunOptions& options() const { return options_; }
    // Those that this run is about: with --only, the record may hold more.
    const std::vector<Submission>& submissions() const { return class_.submissions; }
    Database& record() { return record_; }
    Executor& executor() { return *executor_; }
    Builder& builder() { return builder_; }

    // Records the submission and its programs, built or not.
    void add(const Submission& submission);
    // Looks at the submission and the build cache anew.
    ProgramEntry examine(const Submission& submission, const Task& task);

    // Ends the referees and abandons their jobs. The executor must not be used afterwards.
    void stop() { executor_.reset(); }
    // For a run that came to its end: stops, and marks the record as finished.
    void finish(Tidy tidy = Tidy::suites);

private:
    RunInfo record_inputs();
    void update_left_out(const std::string& id);

    Config config_;
    RunOptions options_;
    std::string config_hash_;
    SandboxStatus sandbox_;
    std::unique_ptr<Executor> executor_;
    Descriptor lock_;
    TakenClass class_;
    Database record_;
    Builder builder_;
};

// Throws InputError for an unknown name.
std::unique_ptr<Executor> make_executor(const ExecutorOptions& options, SandboxMode sandbox);

}  // namespace arbiter
