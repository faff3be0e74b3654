#pragma once

// Reads the names that learning management systems give to the entries of a bulk download.

#include <cstdint>

#include "harness/intake/submission.hpp"

namespace arbiter {

struct LmsName {
    std::string id;
    std::string student;
    std::string file;     // the student's own name for it; empty for a folder of their files, or a receipt
    std::string attempt;  // when it was handed in, as written
    std::int64_t upload = 0;  // Canvas's file id, which grows with time
    bool late = false;
    std::string feedback_prefix;
};

// Takes any bytes. Empty if the name does not fit that system's pattern.
std::optional<LmsName> read_lms_name(Layout layout, std::string_view name);

std::string moodle_feedback_prefix(const std::string& name, const std::string& id);

// "Game.java" for "Game-1.java": Canvas numbers a file whose name the student has uploaded before.
std::string without_copy_number(const std::string& file);

std::string_view name_of(Layout layout);  // "Canvas"
// Throws InputError for an unknown name.
Layout layout_named(std::string_view name);

}  // namespace arbiter
