#pragma once

// Who is in a course, what they handed in and when, and what staff decided. A download and a server both
// fill it, and every page, grade and export is worked out from it.

#include <array>
#include <vector>

#include "harness/course/adjustments.hpp"
#include "harness/roster/document.hpp"

namespace arbiter {

// In place of a person's key.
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

// Something that staff or a student did on the server.
struct Act {
    enum class Kind {
        opening,    // of the server's folder; `value` is its secret
        edit,       // of the files, which are now `documents`; it changed `people`
        link,       // a further one for `whom`; `value` is its token's hash
        renewal,    // the same, in place of all that they had
        extension,  // for `whom`, until `value`; none if that is empty
        choice,     // for `whom`, of the attempt whose key is `value`; none if that is empty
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

    FIELDS(number, key, time, actor, kind, whom, value, people, documents)
};

constexpr auto names_of(Act::Kind /*any*/) {
    return std::array{"opening", "edit", "link", "renewal", "extension", "choice"};
}

struct Course {
    std::map<std::string, Person> people;                        // by key, as are the next three maps
    std::map<std::string, std::vector<std::int64_t>> handed_in;  // attempts' numbers, oldest first
    std::map<std::string, std::optional<Timestamp>> extensions;  // given on the server
    std::map<std::string, std::size_t> choices;                  // where in the log
    std::map<std::int64_t, Attempt> attempts;
    std::map<std::string, std::int64_t> numbers;  // of the server's attempts, by their keys
    Documents documents;
    Adjustments adjustments;  // as read from those

    std::string secret;
    std::map<std::string, std::string> links;  // whose each is, by its token's hash
    std::vector<Act> log;                      // without the documents

    // It is each member's from then on, whatever becomes of the team.
    void add(const Attempt& attempt);
    void add(Act act);

    const std::vector<std::int64_t>& attempts_of(const std::string& key) const;
    // The keys of those who are in the person's team today, with their own, in order.
    std::vector<std::string> team_of(const Person& person) const;
    // Those who have not left, by id.
    std::vector<const Person*> enrolled() const;
};

}  // namespace arbiter
