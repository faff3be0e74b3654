#pragma once

// What to build for one task from one submission. It depends on no toolchain and no cache.

#include <map>

#include "harness/compile/builder.hpp"
#include "harness/compile/choose_program.hpp"
#include "harness/compile/toolchain.hpp"

namespace arbiter {

struct Contents;
struct Interface;

// Holds our own files in a build. A submission's hidden files are never copied, so none can collide.
inline const std::string kit_folder = ".arbiter";
inline const std::string make_script = kit_folder + "/make.sh";
inline const std::string notebook_script = kit_folder + "/arbiter_notebook.py";
inline const std::string warm_folder = kit_folder + "/warm";

struct Recipe {
    ProgramStatus status = ProgramStatus::ready;
    std::string message;
    const Language* language = nullptr;
    const Interface* interface = nullptr;
    std::vector<std::string> originals;  // the submission's files that the program is made from
    std::vector<std::string> notes;
    std::vector<std::string> rivals;  // these four as in Candidate
    std::vector<std::string> passed_over;
    bool reads_no_input = false;
    bool knows_protocol = true;

    // Below, names are those in the build's folder.
    std::map<std::string, std::string> texts;   // the fixed source, and the kit
    std::map<std::string, std::string> copies;  // data and executables, each with its name in the submission
    std::vector<std::string> data_files;
    std::string main;
    std::string entry;
    std::vector<std::string> compiled;             // what {sources} stands for, with any flags between them
    std::vector<std::string> folders;              // what {folders} stands for
    std::optional<std::vector<Command>> commands;  // in place of the language's build
    std::optional<Command> run;                    // in place of the language's
    Command wrapper;                               // goes before the first build command
    Command flags;                                 // go after it

    // For a program that is run through a framework's adapter.
    Command run_options;      // go after the run command's first word
    Command arguments;        // go after its last
    Duration startup{};       // on top of the language's
    bool is_checked = false;  // the build ends by running the adapter with --check
    bool has_glue = false;  // an adapter or support is built with it, and their errors are not the student's
    std::optional<Tell> tell;  // these three as in Program
    std::optional<Duration> setup;
    std::optional<Program> driver;  // whose files are among the texts
    std::string resembles;
    bool can_be_warm = false;  // it has the code that offers a warm parent
};

Recipe needs_review(std::string message);
// Each of these files could be the program.
Recipe ambiguous(std::vector<std::string> rivals);

Recipe plan_recipe(const Submission& submission, const Task& task, const std::vector<Language>& languages);

// For C or C++ with a Makefile, where the machine has make.
std::optional<Recipe> plan_make(const Submission& submission, const Task& task,
                                const std::vector<Language>& languages);

// For a staff program that comes with Kattis's `build` or `run`.
Recipe plan_scripts(const Submission& submission, const std::vector<Language>& languages);

// For a task with a course's own tests: the student's files, with the support laid over them.
Recipe plan_tests(const Submission& submission, const Task& task, const std::vector<Language>& languages);

// Copies the files that the program may open, and its libraries.
void add_data(const Contents& contents, const Task& task, Recipe& recipe);

// Fills in the recipe's source: names that the compiler can use, and text that it accepts.
void lay_out_sources(const SourceList& program, const std::vector<SourceFile>& all, Recipe& recipe);

// A language's commands, filled in for one recipe and one toolchain.
// The caller sets `sources` and `output`.
BuildJob make_build_job(const Recipe& recipe, const Toolchain& toolchain, const Limits& limits);

// The caller sets `folder`.
Program make_program(const Recipe& recipe, const Toolchain& toolchain);

}  // namespace arbiter
