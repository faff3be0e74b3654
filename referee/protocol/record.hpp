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

    FIELDS(move_number, position, played, better, is_estimate)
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

struct GameRecord {
    std::int64_t number = 0;
    std::string start;
    Seat seat = Seat::first;
    std::uint64_t seed = 0;
    std::string moves;                      // both sides' legal moves, with `move_separator` between them
    std::vector<std::int64_t> extra_turns;  // the numbers of moves made by the side that had just moved
    Value result = Value::loss;             // the player's; a fault loses
    std::optional<Score>
        score;  // the player's, where the game keeps one and reached its end; or its share of a test
    Conduct player;
    std::optional<Conduct> opponent;  // where it is a program
    std::vector<Warning> warnings;
    // A case has these in place of moves. "> " starts a line that the player was sent, "< " one of its own.
    std::string transcript;     // head and tail
    std::string judge_notes;    // for staff alone: they may give the answer away
    std::string judge_message;  // for the student, on a test that passed
    bool shared = false;        // it is a proof's question, put to a process that had played before
    bool is_question =
        false;  // it has one move at most, and `result` is a draw unless the player had a fault
    std::vector<Code> explanations;  // the common bugs that would give this answer to a search

    FIELDS(number, start, seat, seed, moves, extra_turns, result, score, player, opponent, warnings,
           transcript, judge_notes, shared, judge_message, is_question, explanations)
};

// What a game takes from a side's budget: its sleep, and the CPU time of attempts that ran out of time.
Duration wasted_time(const GameRecord& game, Seat seat);

// The game as its opponent, a program, saw it.
GameRecord from_other_side(GameRecord game);

inline GameRecord blank_record(const GameOrder& order) {
    return {.number = order.number, .start = order.start, .seat = order.seat, .seed = order.seed};
}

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

    FIELDS(outcome, statement, positions, cpu, remarks)
};

// One game of a proof, as its journal keeps it. Most are passes, of which little is needed.
struct JournalEntry {
    std::string moves;
    Usage usage;
    Value result = Value::loss;
    bool shared = false;
    std::vector<GameRecord> whole;  // the record itself, where it says more
    bool is_broken = false;         // `moves` are a Breakdown's, and the next entry is the same game

    FIELDS(moves, usage, result, shared, whole, is_broken)
};

// A proof that has used up its slice of time.
struct PausedProof {
    std::string journal;  // this slice's games
    double progress = 0;  // from 0 to 1

    FIELDS(journal, progress)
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

    FIELDS(error, host, build, games, proof, paused, breakdown)
};

}  // namespace arbiter
