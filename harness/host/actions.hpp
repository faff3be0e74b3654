#pragma once

// What people can decide on the pages. Each checks what is asked against the state, and makes the act, or
// nothing if all is so already. They throw Refusal. `key` is the student's.

#include "harness/host/books.hpp"

namespace arbiter {

// With 0, the choice is left to the rule again.
std::optional<Act> choose_attempt(const State& state, const std::string& key, std::int64_t attempt);
std::optional<Act> pick_attempt(const State& state, const std::string& key, std::int64_t attempt,
                                const std::string& reason);
// With nothing, the extension is withdrawn.
std::optional<Act> extend(const State& state, const std::string& key, const std::optional<std::string>& until,
                          const std::string& reason);

// The work that a decision about a task is for.
struct Subject {
    std::string key;
    std::string task;
    std::string attempt;  // the key of the one that staff had before them; empty for a student who has none
    std::string work;     // a hash of its files for the task
};

// With an empty file, or no score, staff's earlier word is withdrawn.
std::optional<Act> pick_program(const State& state, const Subject& subject, const std::string& file,
                                const std::string& reason);
std::optional<Act> set_score(const State& state, const Subject& subject, std::optional<double> score,
                             const std::string& reason);

struct Marking {
    std::map<std::string, double> items;  // the points given, by name
    std::string comment;
    std::vector<LineNote> notes;
    // The number of the mark that the marker has seen, or 0 for none. If there is a later one, it is a
    // conflict.
    std::optional<std::int64_t> after;
};

std::optional<Act> give_mark(const State& state, const Subject& subject, const Marking& marking);

std::optional<Act> ask_for_regrade(const State& state, const std::string& key, const std::string& task,
                                   const std::string& text);
std::optional<Act> answer_regrade(const State& state, const std::string& request, const std::string& text);

std::optional<Act> publish(const State& state, bool is_published);

const TaskBrief& task_named(const State& state, const std::string& name);

// The student, and the teammates for whom the same attempt counts.
std::vector<std::string> graded_with(const Course& course, const std::string& key);

// "kim", for staff and students alike.
std::string id_of(const Course& course, const std::string& key);

}  // namespace arbiter
