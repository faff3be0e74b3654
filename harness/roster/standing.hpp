#pragma once

// What the roster and staff say about one student.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/fields.hpp"

namespace arbiter {

struct StaffMark {
    std::optional<double> score;
    std::string comment;

    FIELDS(score, comment)
};

struct CourseStanding {
    std::string name;
    bool absent = false;      // on the roster, with no submission
    std::string doubt;        // why an absent student may have handed in after all
    bool off_roster = false;  // there is a roster, and the submission is joined to nobody on it
    std::vector<std::int64_t> roster_lines;

    std::int64_t twin_count = 0;     // others who handed in the same source
    std::vector<std::string> twins;  // the first few

    std::string submitted;
    std::string granted;      // the student's own deadline, from Moodle's worksheet
    std::string unread_date;  // one of those two as it is written, if it could not be read
    bool late = false;
    bool is_on_time = false;       // by the LMS's word, which gives no time
    std::string unknown_lateness;  // why the penalty cannot be worked out
    int days_late = 0;             // after any extension and grace period
    double penalty = 0;            // in points; a score never goes below 0
    std::string late_reason;
    std::string extension;  // in words
    std::optional<double> override_score;
    double bonus = 0;
    std::string reason;  // staff's, for the override, the bonus or the extension

    std::map<std::string, StaffMark> marks;  // by task

    FIELDS(name, absent, doubt, off_roster, roster_lines, twin_count, twins, submitted, late, days_late,
           penalty, late_reason, extension, override_score, reason, marks, granted, unread_date, bonus,
           unknown_lateness)
};

// A roster, adjustments or marks file, byte for byte.
struct Document {
    std::string path;
    std::string content;
    bool is_remembered = false;  // from an earlier run
};

// By the flag that names each: "roster", "adjustments", "marks".
using Documents = std::map<std::string, Document>;

struct Deadlines;

struct Enrolment {
    std::map<std::string, CourseStanding> standings;  // by id
    std::vector<std::string> notices;                 // about the class as a whole
    std::shared_ptr<const Deadlines> deadlines;       // if the adjustments give one
};

}  // namespace arbiter
