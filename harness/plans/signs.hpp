#pragma once

// What a program's games show of whether we ran it as its author meant.

#include "referee/protocol/record.hpp"

namespace arbiter {

struct Signs {
    bool answered = false;     // it made a legal move, or gave an answer that could be read
    bool read_input = false;   // or may have: it was stopped too soon to tell
    bool waited = false;       // for more input when its answer was due, though it flushes
    bool unreadable = false;   // it printed something for a puzzle, in which we found no answer
    bool ran_out = false;      // of time or memory
    bool starved = false;      // for a core, in a game that it did not win
    bool never_asked = false;  // for a leaf, in a search whose answer fits the plain score
    std::string lacked;  // the line in which it said that a library, or a part of the system, is missing

    void add(const JobResult& result);
    void add(const Signs& other);

    FIELDS(answered, read_input, waited, unreadable, ran_out, lacked, starved, never_asked)
};

// The line in which a program that crashed said what it lacked, as in Signs.
std::string lack_in(const Conduct& conduct);

// The line of a compiler's output, or of a program's last words, that names a library or a tool that is not
// installed.
std::string missing_library_in(const std::string& text);

// Whether an exception may be of something that worked in an earlier version of Python or of a library.
bool may_be_removed(const std::string& line);

// The line of a program's errors that names something that an ordinary machine has, and a sandbox does not.
std::string sandbox_gap_in(const std::string& text);

}  // namespace arbiter
