#pragma once

// Who is in a course, what they handed in and when, and what staff decided. A download and a server both
// fill it, and every page, grade and export is worked out from it.

#include <array>
#include <vector>

#include "harness/course/adjustments.hpp"
#include "harness/roster/document.hpp"

namespace arbiter {

// In place of a person's key. One of the staff who has a name has ":" and their id after it.
inline const std::string staff_key = "staff";

struct Person {
    std::string key;  // ours, which no edit of the roster changes
    std::string id;   // the one that is shown
    std::string name;
    std::vector<std::string> aliases;
    std::string team;  // today's; empty for one who works alone
    bool has_left = false;
    std::optional<Timestamp> granted;  // an extension that the roster has from Moodle
    std::string came_for;              // the key of one with attempts who left as they came

    // What joining them to the roster found.
    std::vector<std::int64_t> roster_lines;
    bool is_off_roster = false;
    std::string doubt;  // why they may have handed in, though no attempt is theirs

    FIELDS(key, id, name, aliases, team, has_left, granted, came_for)
};

struct Attempt {
    std::int64_t number = 0;  // across the class
    std::string key;  // no other attempt has it, even in a copy of the course that has gone its own way
    std::string sender;
    std::vector<std::string> members;  // the keys of those that it was made for, in order
    std::string team;
    std::optional<Timestamp> time;  // the server always knows it, in UTC

    // What an LMS says where it gives no time that can be read.
    bool is_late = false;
    bool is_on_time = false;
    std::string unread_date;

    FIELDS(number, key, sender, members, team, time)
};

// What a course's file says of one assignment.
struct Dates {
    std::string zone;
    std::optional<Timestamp> opens;
    std::optional<Timestamp> closes;
    std::string late;  // with the deadline, as an adjustments file has it, in JSON

    FIELDS(zone, opens, closes, late)
};

// A marker's comment on one line.
struct LineNote {
    std::string file;
    int line = 0;
    std::string text;

    bool operator==(const LineNote&) const = default;
    FIELDS(file, line, text)
};

// Something that staff or a student did on the server.
struct Act {
    enum class Kind {
        opening,      // of the server's folder; `value` is its secret
        edit,         // of the files, which are now `documents` and `schedule`; it changed `people`
        link,         // a further one for `whom`; `value` is its token's hash
        renewal,      // the same, in place of all that they had
        extension,    // for `whom`, until `value`; none if that is empty
        choice,       // for `whom`, of the attempt whose key is `value`; none if that is empty
        pick,         // the same by staff, which comes first
        program,      // of `task` in `attempt` is the file `value`; staff have no say if that is empty
        mark,         // for `task`: `items`, `notes`, and the comment `reason`
        score,        // for `task`, `value` in place of what it earns; none if that is empty
        regrade,      // a student's request about `task`
        answer,       // to the request whose key is `value`
        grading,      // of the hidden suites, for staff to see
        publication,  // of the grades; it is taken back if `value` is empty
    };

    std::int64_t number = 0;
    std::string key;
    Timestamp time;
    std::string actor;  // a person's key
    Kind kind = Kind::opening;
    std::vector<std::string> whom;
    std::string value;
    std::vector<Person> people;
    Documents documents;
    std::optional<Dates> schedule;
    std::string task;
    std::string attempt;                  // the key of the one that it was for
    std::string work;                     // a hash of that one's files for the task
    std::string reason;                   // which the student reads
    std::map<std::string, double> items;  // by name: the share of each one's points that was given
    std::vector<LineNote> notes;

    FIELDS(number, key, time, actor, kind, whom, value, people, documents, schedule, task, attempt, work,
           reason, items, notes)
};

constexpr auto names_of(Act::Kind /*any*/) {
    return std::array{"opening", "edit", "link",  "renewal", "extension", "choice",  "pick",
                      "program", "mark", "score", "regrade", "answer",    "grading", "publication"};
}

struct Course {
    std::map<std::string, Person> people;                        // by key, as are the next two maps
    std::map<std::string, std::vector<std::int64_t>> handed_in;  // attempts' numbers, oldest first
    std::map<std::string, std::optional<Timestamp>> extensions;  // given on the server
    std::map<std::int64_t, Attempt> attempts;
    std::map<std::string, std::int64_t> numbers;  // of the server's attempts, by their keys
    Documents documents;
    Dates schedule;
    Adjustments adjustments;  // as read from those two

    std::string secret;
    std::map<std::string, std::string> links;  // whose each is, by its token's hash
    std::vector<Act> log;                      // without the documents
    std::map<std::tuple<Act::Kind, std::string, std::string>, std::size_t>
        places;                    // in the log; see `latest`
    std::int64_t last_change = 0;  // the number of the last act that may change a grade

    // It is each member's from then on, whatever becomes of the team.
    void add(const Attempt& attempt);
    void add(Act act);

    // The last act of a kind for this person and task, or null. One for the whole class is for "".
    const Act* latest(Act::Kind kind, const std::string& key = "", const std::string& task = "") const;
    // The same for each task that has one.
    std::vector<const Act*> latest_by_task(Act::Kind kind, const std::string& key) const;
    bool is_published() const;

    const std::vector<std::int64_t>& attempts_of(const std::string& key) const;
    // The keys of those who are in the person's team today, with their own, in order.
    std::vector<std::string> team_of(const Person& person) const;
    // Those who have not left, by id.
    std::vector<const Person*> enrolled() const;
};

}  // namespace arbiter
