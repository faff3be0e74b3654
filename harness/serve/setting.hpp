#pragma once

// What staff's files say: the assignment, the class and the deadline.

#include "harness/config/config.hpp"
#include "harness/roster/lateness.hpp"

namespace arbiter {

inline const std::string staff_id = "staff";

struct ServeOptions {
    fs::path config;
    std::map<std::string, fs::path> documents;  // the roster, and perhaps the adjustments
    fs::path out;
    std::string listen;
    std::string url;          // at which students reach it, with no slash at the end
    std::string user_header;  // in which a proxy names the user
    std::string sandbox;
    std::uint64_t seed = 0;
    int jobs = 1;
    int attempts_an_hour = 0;
};

struct Person {
    std::string name;
    std::vector<std::string> team;  // the ids of those who share their attempts, theirs too, in order
};

struct Setting {
    Config config;       // the part that students may run
    std::string digest;  // of all that decides an attempt's result
    std::string statement;
    std::string kit;  // as a zip; empty if students can have none
    std::map<std::string, Person> people;
    std::map<std::string, std::string>
        aliases;  // each of the roster's ids in lower case, to the one that is used
    std::shared_ptr<const Deadlines> deadlines;
    std::vector<fs::path> inputs;

    // The first that has a tournament, and the first game. Null where there is none.
    const Task* ladder_task() const;
    const Task* game_task() const;
};

// Throws InputError.
Setting load_setting(const ServeOptions& options);

// Changes when any of these files does, or any that the options name.
std::string stamp_of_files(const ServeOptions& options, std::vector<fs::path> inputs);

// As format_timestamp writes it, in UTC.
std::string time_text(std::time_t time);

}  // namespace arbiter
