#pragma once

// Finds the program among a submission's source files.

#include <algorithm>

#include "harness/compile/source/outline.hpp"

namespace arbiter {

using SourceList = std::vector<const SourceFile*>;

// With more main files than this, none is preferred: each one's dependencies would have to be traced.
inline constexpr std::size_t most_main_files = 50;

struct Choice {
    SourceList files;                      // the main file first; empty if there is a problem
    std::vector<std::string> rivals;       // where several programs could be meant
    std::string problem;                   // where there is none
    std::string note;                      // why others were not chosen
    std::vector<std::string> passed_over;  // those others, less tests
};

Choice choose_program(const std::vector<SourceFile>& sources, bool plays_a_game = false);

// `main`, and all of `files` that it needs.
SourceList with_dependencies(const SourceFile& main, const SourceList& files);

SourceList pointers_to(const std::vector<SourceFile>& sources);
SourceList picked_sources(SourceList files);  // without headers and the task's own files
bool may_read_input(const SourceList& files);
// Whether a literal "turn" is used to parse the protocol's line, and not printed or used as a key.
bool parses_turn(const SourceFile* file);

// Narrows the list, unless that would empty it.
template <typename List, typename Test>
void prefer(List& list, const Test& test) {
    if (std::ranges::any_of(list, test)) {
        std::erase_if(list, std::not_fn(test));
    }
}

// Keeps the files that share the most folders with `user`.
void prefer_nearest(SourceList& files, const SourceFile& user);

// Whether another of `files` includes or imports `file`.
bool is_used(const SourceFile& file, const SourceList& files);

// "a.c, b.c and c.c", shortened where there are many.
std::string list_names(std::vector<std::string> names);

// An untouched starter is not the program beside one that the student wrote.
void prefer_written(SourceList& mains, const SourceList& all);

}  // namespace arbiter
