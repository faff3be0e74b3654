#pragma once

// What reports read: the record, with scores worked out, one student at a time.

#include <list>

#include "harness/course/standing.hpp"
#include "harness/store/inputs.hpp"
#include "harness/store/trials.hpp"
#include "harness/suites/mark.hpp"
#include "harness/suites/suite_kind.hpp"
#include "harness/tournament/state.hpp"

namespace arbiter {

struct GameNote {
    std::string game;  // its id
    Verdict verdict = Verdict::pass;
    std::string message;
    std::string last_words;  // of a crash: the last line of an exception, as a rule
};

struct SuiteResult {
    const Task* task = nullptr;  // both point into the gradebook
    const Suite* suite = nullptr;
    const Game* game = nullptr;  // under the suite's rules, where it has games; see Gradebook::game_of
    Mark mark;
    std::optional<Status> undoubted;  // the mark's status before it was left for review; see doubts.hpp
    std::string for_student;          // then, in place of the mark's message, which is for staff
    std::int64_t trial = 0;
    double zero = 0;             // the share or the mean that earns nothing
    bool conceals = false;       // all of its secret tests but their verdicts
    std::vector<GameRow> games;  // none unless the suite was played to its end
    Tally tally;
    TrialSummary summary;
    std::optional<GameNote> first_failure;
    std::optional<GameNote> first_warning;  // about an attempt that did not count

    // A program that reaches a win rate or an average is allowed its losses.
    bool counts_against(Verdict verdict) const {
        const bool is_affordable =
            verdict == Verdict::outplayed && (summary.rate || summary.mean) && mark.score == mark.max_score;
        return is_failure(verdict) && !is_affordable;
    }
    bool passed() const {
        return mark.status == Status::graded && mark.score == mark.max_score && !first_failure;
    }
};

struct StudentResult {
    Submission submission;
    std::map<std::string, ProgramEntry> programs;  // by task
    std::vector<SuiteResult> suites;               // in the config's order
    CourseStanding standing;
    Mark automatic;  // the suites' total
    Mark mark;       // that, after any late penalty or override

    // Under which they play in a tournament.
    const std::string& entrant() const { return standing.entrant.empty() ? submission.id : standing.entrant; }
};

// "ada/pile/every-n/7"
std::string game_id(const std::string& submission, const SuiteResult& suite, const GameRow& game);

using Placings = std::map<std::string, Placing>;  // by id

// Empty unless the task's tournament is complete, and was played with exactly the programs, config and seed
// that the record holds now.
std::optional<Placings> read_placings(const Database& record, const RunInfo& run, const Task& task);

// A tournament as it was last played.
struct Event {
    Event(const Database& record, const Lineup& lineup);

    TournamentState state;
    Standings standings;
    std::vector<std::string>
        names;  // to show, by entrant: a pseudonym, a name from the roster, or else the id
    std::vector<std::size_t> places;  // by entrant: its row of the standings
    std::string suffix;               // of its files' names: "-pile-final"
};

class Gradebook {
public:
    // Sees `folder`'s record as it is now. Throws InputError if there is none that can be read.
    explicit Gradebook(const fs::path& folder);
    // Sees what is written through this connection, under the same assignment.
    explicit Gradebook(Database record);
    Gradebook(const Gradebook&) = delete;
    Gradebook& operator=(const Gradebook&) = delete;

    const fs::path& folder() const { return folder_; }
    const Database& record() const { return record_; }
    const RunInfo& run() const { return run_; }
    // Also of those on the roster who have no submission.
    const std::vector<std::string>& ids() const { return ids_; }

    // Throws InputError for an unknown id. Nothing secret of a suite that `is_unreleased` shows in another,
    // or in its own games.
    using IsUnreleased = std::function<bool(const Task&, const Suite&)>;
    StudentResult student(const std::string& id, const IsUnreleased& is_unreleased = nullptr) const;
    // For a run whose options named that player.
    Mark reference_mark(const std::string& name, const Task& task, const Suite& suite) const;
    GameRecord game(const SuiteResult& suite, const GameRow& row) const;

    const std::list<Event>& events() const;

    // Null for a task that has none or has an engine, and where this release cannot make the game that
    // another one recorded.
    const Game* game_of(const Task& task, const Suite& suite = {}) const;

private:
    SuiteResult suite_result(const StudentResult& student, const Task& task, const Suite& suite,
                             const IsUnreleased& is_unreleased) const;
    Mark mark_of(SuiteResult& result, Evidence evidence) const;
    void review_task(StudentResult& student, const Task& task) const;
    void add_games(SuiteResult& result, const std::string& id, const Trial& trial) const;
    void add_first_failure(SuiteResult& result, const std::string& id) const;
    std::optional<Placing> placing(const StudentResult& student, const Task& task) const;

    fs::path folder_;
    Database record_;
    RunInfo run_;
    std::vector<std::string> ids_;
    // Both by task, the games also by a suite's rules, and made when they are first asked for.
    mutable std::map<std::pair<std::string, Rules>, std::unique_ptr<Game>> games_;
    mutable std::map<std::string, std::optional<Placings>> placings_;
    mutable std::optional<std::list<Event>> events_;
    // Of each suite's zero player: its share, or the values of its games.
    mutable std::map<const Suite*, std::vector<double>> zeros_;
};

// Scores, as a pure function of verdicts and the config.
// For a suite that was not played to its end.
Mark mark_unplayed(const Suite& suite, const ProgramEntry* program, const std::optional<Trial>& trial);

// For any suite of a student who has no submission.
Mark mark_absent(const Suite& suite, const CourseStanding& standing);

// A submission's mark from its suites' marks, in the config's order.
Mark total_of(const std::vector<Mark>& suites);

// The total after staff's decisions. An override is the final score. A late penalty leaves a missing score
// missing.
Mark adjusted(const StudentResult& student);

// For a mark or a score that staff gave for other work than this.
Mark mark_outdated(const std::string& id, double max_score);

}  // namespace arbiter
