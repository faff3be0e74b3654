#pragma once

// What a referee reports: facts, with no points and no sentences. All text is printable UTF-8.

#include "referee/protocol/job.hpp"
#include "referee/protocol/reason.hpp"

namespace arbiter {

enum class Verdict {
    pass,
    excused,
    outplayed,
    illegal_move,
    bad_output,
    time_limit,
    no_reply,
    memory_limit,
    output_limit,
    crash,
    quit,
    wrong_answer,
    skipped,
    unsupported,
    judge_error,
};

std::string_view name_of(Verdict verdict);
std::optional<Verdict> parse_verdict(std::string_view name);

constexpr bool is_failure(Verdict verdict) {
    return verdict != Verdict::pass && verdict != Verdict::excused;
}

constexpr bool is_timeout(Verdict verdict) {
    return verdict == Verdict::time_limit || verdict == Verdict::no_reply;
}

// The program broke a rule or a limit, so the game did not reach its end.
constexpr bool is_fault(Verdict verdict) {
    return verdict >= Verdict::illegal_move && verdict <= Verdict::quit;
}

// By a fault, or because the program's glue could not go on.
constexpr bool is_cut_short(Verdict verdict) {
    return is_fault(verdict) || verdict == Verdict::unsupported;
}

struct Usage {
    Duration cpu{};
    Duration wall{};        // on its own turns
    Bytes memory = 0;       // resident, at the peak of its process
    double time_share = 0;  // of the tightest CPU limit, allowances included; above 1 is a time-out
    Duration idle{};        // of `wall`: asleep, and not waiting for a core
    Duration setup{};       // CPU time of a set-up that was done for this game alone
    bool starved = false;   // the machine kept it waiting for a core for much of `wall`

    FIELDS(cpu, wall, memory, time_share, idle, setup, starved)
};

Usage highest_of(const Usage& one, const Usage& another);  // of each figure

// From this share of a time limit on, reports flag a result as close.
inline constexpr double close_to_limit = 0.8;

// A program that times its search by the wall clock searched less in such a game.
bool is_short_of_cpu(const Usage& usage);

// The first move that gave up what the start was worth or, where that is not known, the last that is known to
// have given up a better result.
struct Mistake {
    std::int64_t move_number = 0;  // both sides' moves count, from 1
    std::string position;
    std::string played;
    std::string better;
    bool is_estimate = false;  // a short search found it, and no solver
    double cost = 0;           // in a game of chance, of the chance of winning

    FIELDS(move_number, position, played, better, is_estimate, cost)
};

// What a program did wrong. It is a value; our own faults are exceptions.
struct Fault {
    Verdict verdict = Verdict::crash;
    Reason reason;
};

// How one side fared: Conduct{Verdict::unsupported, Reason{Code::unsupported, {{"reason", text}}}}.
struct Conduct {
    Verdict verdict = Verdict::pass;
    std::optional<Reason> reason;  // unless it passed or is excused
    std::int64_t move_number = 0;  // of the fault or mistake; 0 if it came at no move
    Usage usage;
    std::string stderr_text;  // head and tail
    std::optional<Mistake> mistake;
    bool read_nothing = false;  // of its input, by the time of its fault

    void set_fault(const std::optional<Fault>& fault, std::int64_t at_move = 0) {
        if (fault) {
            verdict = fault->verdict;
            reason = fault->reason;
            move_number = at_move;
        }
    }
    FIELDS(verdict, reason, move_number, usage, stderr_text, mistake, read_nothing)
};

// Mostly an earlier attempt at a game, which did not count.
struct Warning {
    Reason reason;
    Conduct attempt;          // of the side that failed in it
    Seat seat = Seat::first;  // of that side

    FIELDS(reason, attempt, seat)
};

inline constexpr char move_separator = '\n';

// A game's moves in order, each with the seat that made it. They are two texts, since there may be thousands.
struct Steps {
    std::string seats;  // a digit for each, from "0"
    std::string moves;  // with `move_separator` between them

    std::int64_t size() const { return std::ssize(seats); }
    Seat seat_of(std::int64_t step) const { return static_cast<Seat>(seats.at(step) - '0'); }
    bool has(Seat seat) const { return seats.find(digit_of(seat)) != std::string::npos; }
    void add(Seat seat, std::string_view move);

    static char digit_of(Seat seat) { return static_cast<char>('0' + static_cast<int>(seat)); }

    FIELDS(seats, moves)
};

// Who sat in one seat, and how they fared.
struct SeatRecord {
    int entrant = 0;                 // among the job's contestants: 0 for its player
    std::optional<Conduct> conduct;  // of the player, and of any other that is a program
    Value result = Value::loss;      // a fault loses
    std::optional<double> score;     // where the game keeps one and reached its end; or a test's share
    // These are an engine's; see Payoff.
    std::optional<double> luck_free;
    std::optional<std::map<std::string, double>> measures;
    std::optional<bool> outlasts_fault;

    // "score", with the luck taken out where it can be, or one of the measures.
    std::optional<double> measure(const std::string& name) const;

    FIELDS(entrant, conduct, result, score, luck_free, measures, outlasts_fault)
};

inline const std::string score_measure = "score";

// All that it takes to show a game that an engine ran.
struct EngineLog {
    std::string game;
    std::optional<Rules> rules;  // of a built-in engine, which can run the game again from its seed
    bool has_chance = true;
    // An instructor's engine need not do so, so its frames are kept, each with the count of moves before it.
    std::vector<std::string> frames;
    std::vector<std::int64_t> frame_steps;

    FIELDS(game, rules, has_chance, frames, frame_steps)
};

enum class Visibility { visible, after_release, hidden };

// One of a course's own tests, as its results file has it.
struct TestResult {
    std::string name;
    double score = 0;
    double most = 0;
    bool failed = false;
    std::string message;  // if it failed
    Visibility visibility = Visibility::visible;

    FIELDS(name, score, most, failed, message, visibility)
};

struct TestRun {
    std::vector<TestResult> tests;
    double score = 0;
    double most = 1;
    double withheld = 0;  // the part of `most` whose tests were taken out for a student's eyes
    std::string output;   // what the results say of the whole

    FIELDS(tests, score, most, withheld, output)
};

struct GameRecord {
    std::int64_t number = 0;
    std::string start;
    Seat seat = Seat::first;  // from which it is read: the player's
    std::uint64_t seed = 0;
    std::vector<SeatRecord> seats{{.conduct = Conduct()}};  // a test has just the one
    Steps steps;
    std::vector<Warning> warnings;
    // A case has these in place of moves. "> " starts a line that the player was sent, "< " one of its own.
    std::string transcript;     // head and tail
    std::string judge_notes;    // for staff alone: they may give the answer away
    std::string judge_message;  // for the student, on a test that passed
    bool shared = false;        // it is a proof's question, put to a process that had played before
    bool is_question =
        false;  // it has one move at most, and `result` is a draw unless the player had a fault
    std::vector<Code> explanations;   // the common bugs that would give this answer to a search
    std::optional<TestRun> test_run;  // for a course's own tests, however they ended
    std::optional<EngineLog> engine;

    SeatRecord& at(Seat which) { return seats.at(static_cast<std::size_t>(which)); }
    const SeatRecord& at(Seat which) const { return seats.at(static_cast<std::size_t>(which)); }

    // As the player sees it. In a game of two, the opponent's result is the opposite.
    Conduct& player() { return at(seat).conduct.value(); }
    const Conduct& player() const { return at(seat).conduct.value(); }
    const std::optional<Conduct>& opponent() const;
    Value result() const { return at(seat).result; }
    std::optional<Score> score() const;
    void set_result(Value result);
    // Nothing for an entrant that took no part.
    std::optional<Seat> seat_of(int entrant) const;
    // Whether any seat's conduct has such a verdict.
    bool any(bool (*holds)(Verdict)) const;

    FIELDS(number, start, seat, seed, seats, steps, warnings, transcript, judge_notes, shared, judge_message,
           is_question, explanations, test_run, engine)
};

// What a game takes from a side's budget: its sleep, and the CPU time of attempts that ran out of time.
Duration wasted_time(const GameRecord& game, Seat seat);

// A time-out that may be a hung program's. It is not where the seat had moved and keeps what it reached.
bool may_be_hung(const GameRecord& game, Seat seat);

// The game as another entrant, a program, saw it.
GameRecord seen_by(GameRecord game, int entrant);

// Of two seats, or as many as the player's seat needs.
GameRecord blank_record(const GameOrder& order);

struct BuildResult {
    bool built = false;
    bool hit_limit = false;  // a compiler passed a limit, which need not happen again
    std::string log;         // the compiler's words, and the limit that it passed, if any
    Duration cpu{};

    FIELDS(built, hit_limit, log, cpu)
};

enum class ProofOutcome {
    proved,
    no_mistake_found,  // its moves do not follow from the position alone, so other games could go otherwise
    refuted,
    incomplete,  // it ran out, or could not reach a position; the starts that were left are `skipped`
};

std::string_view name_of(ProofOutcome outcome);

struct ProofSummary {
    ProofOutcome outcome = ProofOutcome::incomplete;
    Reason statement;
    std::int64_t positions = 0;
    Duration cpu{};
    std::vector<Reason> remarks;
    std::optional<double> chance;  // of winning, in a game of chance

    FIELDS(outcome, statement, positions, cpu, remarks, chance)
};

// One game of a proof, as its journal keeps it. Most are passes, of which little is needed.
struct JournalEntry {
    Steps steps;
    Usage usage;
    Value result = Value::loss;
    bool shared = false;
    std::vector<GameRecord> whole;  // the record itself, where it says more
    bool is_broken = false;         // its moves are a Breakdown's, and the next entry is the same game

    FIELDS(steps, usage, result, shared, whole, is_broken)
};

// A proof that has used up its slice of time.
struct PausedProof {
    std::string journal;  // this slice's games
    double progress = 0;  // from 0 to 1

    FIELDS(journal, progress)
};

// What a person at an engine's table is shown.
struct Prompt {
    std::string picture;
    std::vector<std::string> legal;
    std::string objection;  // to their last answer

    FIELDS(picture, legal, objection)
};

struct JobResult {
    std::string error;  // our fault, or the machine's: nothing but `breakdown` counts
    std::string host;   // the machine that timed it
    std::optional<BuildResult> build;
    std::vector<GameRecord> games;
    std::optional<ProofSummary> proof;
    std::optional<PausedProof> paused;
    // The game after `games`. It comes with an `error` only if the job got no further than an earlier one.
    std::optional<Breakdown> breakdown;
    bool awaits_move = false;  // its one game has got this far, and the next job must be a HumanMove
    std::optional<Prompt> prompt;

    FIELDS(error, host, build, games, proof, paused, breakdown, awaits_move, prompt)
};

}  // namespace arbiter
