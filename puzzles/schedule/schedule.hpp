#pragma once

// Course scheduling. Every course is taken once, in a term and a time slot in which it is offered, and in a
// later term than each of its prerequisites. No two courses share a slot in a term, and a term holds at most
// `max_per_term` courses.

#include <functional>
#include <optional>
#include <set>

#include "puzzles/puzzle.hpp"

namespace arbiter::schedule {

inline constexpr int fewest_generated_courses = 8;
inline constexpr int most_courses = 200;
inline constexpr int most_terms = 60;
inline constexpr int most_slots = 40;

struct Offering {
    std::string name;
    std::vector<int> prerequisites;        // indices of courses
    std::map<int, std::set<int>> offered;  // for each term, from 1: indices of slots

    bool operator==(const Offering&) const = default;
};

// Names are plain, and differ in more than letter case.
struct Instance {
    int terms = 0;
    int max_per_term = 4;
    std::vector<std::string> slots;
    std::vector<Offering> courses;

    bool operator==(const Instance&) const = default;
};

struct Placement {
    std::int64_t term = 0;
    std::string slot;  // as it was written; empty if none was

    bool operator==(const Placement&) const = default;
};

struct Timetable {
    bool impossible = false;
    std::map<int, Placement> placements;  // by course

    bool operator==(const Timetable&) const = default;
};

// A name as one word, so that YAML and a simple reader both keep it whole: "CSC 110" is CSC_110.
std::string plain_name(std::string_view name);
// The words of a text, each of them a plain name.
std::vector<std::string> words_in(std::string_view text);

// An instance as an instructor writes it. Throws InputError: "file:line: what is wrong".
Instance read_instance(const YamlNode& root);
// The instance as a program reads it. It is valid YAML, and every line is also a keyword and its words.
std::string format_instance(const Instance& instance);
// Reads only that form. Throws InputError, naming the line.
Instance parse_instance(std::string_view text);

std::string format_answer(const Instance& instance, const Timetable& answer);
// Finds "COURSE TERM SLOT", however it is punctuated. What comes later replaces what came before.
Timetable read_answer(const Instance& instance, std::string_view output);

std::vector<std::string> broken_constraints(const Instance& instance, const Timetable& answer);
// `is_possible` is called only if the answer is "impossible".
Finding check(const Instance& instance, std::string_view output, const std::function<bool()>& is_possible);

// A schedule, or "impossible" once every way is ruled out. Nothing if the search is still undecided after
// `most_steps`; steps are counted, not timed, so the result is the same on every machine.
std::optional<Timetable> solve(const Instance& instance, std::int64_t most_steps = 200'000);
// Builds an instance around a random schedule. With `impossible`, it then adds a conflict.
Instance generate(std::uint64_t seed, int courses, bool impossible);

}  // namespace arbiter::schedule
