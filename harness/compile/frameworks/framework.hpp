#pragma once

// Course frameworks, in which a student writes a class or a function instead of a whole program. An adapter
// calls that code and speaks the move protocol.

#include "harness/compile/contents.hpp"
#include "harness/compile/interfaces/interface.hpp"

namespace arbiter {

// One whose students each design their own classes, so that patterns cannot find the program.
struct Framework {
    Interface interface;
    Syntax syntax = Syntax::plain;
    // These two are given the task's files in the framework's language.
    bool (*recognises)(const SourceList& picked, const Task& task);
    Recipe (*plan)(const SourceList& picked, const Contents& contents, const Task& task);
};

extern const Framework csc421_framework;

// Nothing unless the task names a framework, or names no interface and the source is written for one.
std::optional<Recipe> plan_through_framework(const Contents& contents, const Task& task,
                                             const std::vector<Language>& languages);

// One submission may answer a whole assignment, and hold the course's examples too. For a puzzle's task, this
// unpicks the programs that are games or are about something else, and returns their names.
std::vector<std::string> narrow_to_puzzle(std::vector<SourceFile>& sources, const Task& task);

// An adapter's check ends a build. It writes lines of "note TEXT" and "review TEXT", then "done".
inline const std::string check_script = kit_folder + "/check.sh";
inline const std::string findings_file = kit_folder + "/findings";

void add_check(Recipe& recipe);
// Adds what the check found, if there was one, to a candidate that is built.
void apply_findings(Candidate& candidate);

}  // namespace arbiter
