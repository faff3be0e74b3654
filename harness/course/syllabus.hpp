#pragma once

// What a course's file says: its staff, and its assignments with their dates.

#include "harness/course/course.hpp"

namespace arbiter {

enum class Role { student, ta, instructor };

// Someone who has a link.
struct Member {
    std::string key;
    std::string id;
    std::string name;
    Role role = Role::instructor;
};

struct Assignment {
    std::string name;
    fs::path config;
    fs::path adjustments;  // empty if it has none
    Dates schedule;
    std::optional<double> weight;  // its own points, if none is given
    Bytes upload_limit = 10 * mebibyte;
};

struct Syllabus {
    fs::path path;  // empty for a course of one, which is served from its assignment's config
    std::string title;
    std::string zone;
    fs::path roster;
    std::vector<Member> staff{{staff_key, staff_key}};
    std::vector<Assignment> assignments;

    bool is_single() const { return path.empty(); }
    const Member* find_staff(const std::string& key) const;
    const Assignment* find_assignment(const std::string& name) const;
};

// From a course's file or an assignment's config. Throws InputError: "file:line: what is wrong".
Syllabus read_syllabus(const fs::path& path);

}  // namespace arbiter
