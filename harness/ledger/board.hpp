#pragma once

// The rows through which the worker and the pages speak. All of them follow from the course and its results.

#include <map>
#include <optional>
#include <set>

#include "games/game.hpp"
#include "harness/intake/timestamp.hpp"
#include "harness/store/database.hpp"

namespace arbiter {

// Of an attempt's visible suites, as much as a list shows.
struct Grade {
    std::string setting;  // a digest of all that decided it
    std::optional<double> score;
    double max_score = 0;
    std::string note;
    bool needs_a_look = false;
    bool has_failed = false;                                 // through a judge error
    std::set<std::string> lacked;                            // the tasks for which it has no program
    std::string parked;                                      // why it can take no part in the ladder
    std::map<std::string, std::vector<std::string>> rivals;  // by task: the files that could be its program
    std::map<std::string, std::string> work;                 // by task: a hash of its files

    FIELDS(setting, score, max_score, note, needs_a_look, has_failed, lacked, parked, rivals, work)
};

// It is kept, since the rules that it was made under may have changed since.
struct Feedback {
    std::string result;  // an entry of results.json
    std::string page;    // the body of one
};

// It is no longer running then.
void save_grade(Database& board, std::int64_t attempt, const Grade& grade, const Feedback& feedback);
std::optional<Grade> load_grade(const Database& board, std::int64_t attempt);
Feedback load_feedback(const Database& board, std::int64_t attempt);
std::vector<std::int64_t> ungraded_attempts(const Database& board);

// Of a published score.
struct Change {
    Timestamp time;
    double before = 0;
    std::string reason;

    FIELDS(time, before, reason)
};

// A student's grade, from all the suites, the marks and the adjustments.
struct Final {
    std::optional<double> score;
    double max_score = 0;
    std::string note;       // for staff
    bool is_shown = false;  // it is published and final
    bool is_whole = false;  // with the feedback of the hidden suites
    std::optional<double> last_shown;
    std::int64_t last_act = 0;  // that the student has seen the effect of
    std::vector<Change> changes;
    std::string made_from;  // a hash of all that its pages show

    FIELDS(score, max_score, note, is_shown, is_whole, last_shown, last_act, changes, made_from)
};

struct FinalPages {
    Feedback students;
    std::string staffs;
};

struct Finals {
    std::string stamp;  // of all that they were made from; empty before the first grading
    std::int64_t last_act = 0;
    Timestamp time;
    std::map<std::string, Final> people;

    FIELDS(stamp, last_act, time)
};

// The pages of those who are not in `pages` stay.
void save_finals(Database& board, const Finals& finals, const std::map<std::string, FinalPages>& pages);
Finals load_finals(const Database& board);
FinalPages load_final_pages(const Database& board, const std::string& person);

// The attempts that a worker has begun, each with how many workers have crashed while it was running.
void save_running(Database& board, std::int64_t attempt);
std::map<std::int64_t, std::int64_t> load_running(const Database& board);
void end_running(Database& board, bool has_crashed);

// On the ladder, an *entrant* is an attempt's key or a reference player's id.
struct LadderGame {
    std::int64_t number = 0;
    std::string opponent;  // several have spaces between them
    Value result = Value::loss;
    bool is_fault = false;  // the entrant's own
    bool had_lost_start = false;
    std::optional<double> score;
    std::vector<std::optional<int>> against;  // the half points that it took from each opponent

    FIELDS(number, opponent, result, is_fault, had_lost_start, score)
};

struct LadderEntry {
    std::string parked;
    std::vector<LadderGame> games;  // oldest first

    FIELDS(parked, games)
};

void save_entry(Database& board, std::int64_t attempt, const LadderEntry& entry);
LadderEntry load_entry(const Database& board, std::int64_t attempt);
// An attempt keeps its last.
void save_rating(Database& board, std::int64_t attempt, double rating);
std::optional<double> load_rating(const Database& board, std::int64_t attempt);

// In place of a program's key, for the trial of one set of games that is a meeting on the ladder.
std::string ladder_match_key(const std::vector<std::string>& sides, std::int64_t meeting);

// For a page that needs the game's rules, or a referee.
struct PageRequest {
    std::string person;
    std::int64_t game = 0;                    // of the ladder; without one, it is a move by hand
    std::map<std::string, std::string> form;  // of that move

    FIELDS(person, game, form)
};

struct PageAnswer {
    unsigned status = 200;
    std::string text;  // the page's view as JSON, or else what is wrong

    FIELDS(status, text)
};

std::int64_t add_request(Database& board, const PageRequest& request);
// Those after that number that have no answer.
std::map<std::int64_t, PageRequest> load_requests(const Database& board, std::int64_t after);
void save_answer(Database& board, std::int64_t request, const PageAnswer& answer);
std::optional<PageAnswer> load_answer(const Database& board, std::int64_t request);
void remove_request(Database& board, std::int64_t request);

void save_fact(Database& board, std::string_view name, const std::string& value);
std::string load_fact(const Database& board, std::string_view name);

}  // namespace arbiter
