#pragma once

// Which of a student's attempts counts, what it costs, and all else that the course says of them.

#include <set>

#include "harness/course/course.hpp"

namespace arbiter {

struct StaffMark {
    std::optional<double> score;
    std::string comment;
    std::vector<std::string> details;  // the rubric's items, and comments on lines

    FIELDS(score, comment, details)
};

struct CourseStanding {
    std::string name;
    bool absent = false;      // on the roster, with no submission
    std::string doubt;        // why an absent student may have handed in after all
    bool off_roster = false;  // there is a roster, and the submission is joined to nobody on it
    bool has_left = false;    // it is off the roster, and can be no one's who is on it
    std::vector<std::int64_t> roster_lines;
    std::string entrant;  // the id of the teammate who stands for them in a tournament, if one does

    std::int64_t twin_count = 0;     // others who handed in the same source
    std::vector<std::string> twins;  // the first few

    std::string submitted;
    bool late = false;
    std::string unknown_lateness;  // why the penalty cannot be worked out
    int days_late = 0;             // after any extension and grace period
    double penalty = 0;            // in points; a score never goes below 0
    std::string late_reason;
    std::string extension;  // in words
    std::optional<double> override_score;
    std::map<std::string, double> task_scores;  // by task, in place of what its suites earn
    double bonus = 0;
    std::string reason;  // staff's, for the override, the bonus or the extension

    std::map<std::string, StaffMark> marks;  // by task

    std::map<std::string, std::string>
        decided_on;                  // for each mark and override, a hash of the work that it met
    std::set<std::string> outdated;  // the tasks whose mark or score was for other work; "" for the override
    std::string review;              // why a score from the server's page cannot stand

    FIELDS(name, absent, doubt, off_roster, roster_lines, twin_count, twins, submitted, late, days_late,
           penalty, late_reason, extension, override_score, reason, marks, bonus, unknown_lateness, has_left,
           entrant, task_scores, decided_on, outdated, review)
};

struct Count {
    // Staff's pick, or else the team's choice, or else the last that is on time, or else the last.
    enum class Why { picked, chosen, on_time, last };

    const Attempt* attempt = nullptr;  // null for one who has none
    std::size_t place = 0;             // among the person's
    Why why = Why::last;
};

// These throw InputError where the deadline does not fit the times.
Count which_counts(const Course& course, const std::string& key);
bool is_late(const Course& course, const Attempt& attempt);
// Staff's, for any of those that it was made for.
Picks picks_for(const Course& course, const Attempt& attempt);
// All but what depends on the work itself, or on the marks.
CourseStanding standing_of(const Course& course, const Person& person);
// If this attempt of theirs counted.
CourseStanding standing_of(const Course& course, const Person& person, const Attempt* attempt);

struct Enrolment {
    std::map<std::string, CourseStanding> standings;  // by id
    std::vector<std::string> notices;                 // about the class as a whole
};

// "Missing (2): ada, bo." Nothing is added where there is nobody.
void add_notice(std::vector<std::string>& notices, std::string_view what,
                const std::vector<std::string>& whom);

}  // namespace arbiter
