#pragma once

// What a referee is asked to do. A job is a plain value: it means the same to any referee, on any machine
// that sees the same files.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "common/fields.hpp"
#include "common/units.hpp"
#include "games/game.hpp"
#include "puzzles/puzzle.hpp"

namespace arbiter {

struct Limits {
    std::optional<Duration> time;       // CPU for one game; at least one of the two is set
    std::optional<Duration> move_time;  // CPU for one move
    std::optional<Duration> idle;       // asleep on its turns; by default the CPU limit and half a second
    Bytes memory = 256 * mebibyte;      // resident
    Bytes output = mebibyte;            // on the protocol's stream in one game
    Bytes scratch = 64 * mebibyte;
    int processes = 1;
    int threads = 64;
    std::optional<Duration> setup;  // CPU before it first reads its input, once for each process

    bool operator==(const Limits&) const = default;
    FIELDS(time, move_time, idle, memory, output, scratch, processes, threads, setup)
};

// What a sandbox shows beyond the system's own programs and libraries.
struct Runtime {
    std::vector<std::string> readable;               // absolute files and folders, seen at the same paths
    std::map<std::string, std::string> environment;  // added to PATH, HOME, TMPDIR and LANG
    std::vector<std::string> hidden;                 // canonical paths that are left out of what it shows

    bool operator==(const Runtime&) const = default;
    FIELDS(readable, environment, hidden)
};

enum class Channel {
    protocol,  // the move protocol on stdin and stdout
    moveun,    // the olympiad's library, on descriptors 3 and 4; one process a game
};

// The lines that a program is sent beyond `game`, `turn` and `end`.
struct Tell {
    bool played = false;
    bool legal = false;
    bool clock = false;

    bool operator==(const Tell&) const = default;
    FIELDS(played, legal, clock)
};

// From the lines' names, of which one text may have several. Throws InputError for an unknown one.
Tell parse_tell(const std::vector<std::string>& texts);

// A built program. It starts in an empty scratch folder, into which `data_files` are put.
struct Program {
    // Its own files, which it may read. A command typed by hand has none, and runs where it was typed.
    std::string folder;
    std::int64_t files = 0;  // in the folder, as it was built
    // The first word is an absolute path. In every word and environment value, {program} stands for the
    // folder as the program sees it, {scratch} for its scratch folder and {memory_mib} for the limit.
    std::vector<std::string> command;
    std::vector<std::string> data_files;  // relative to `folder`
    Runtime runtime;
    Channel channel = Channel::protocol;
    Duration startup{};             // CPU allowed on top of the limits, once for each process
    double time_factor = 1;         // scales the time limits
    Bytes memory_allowance = 0;     // what the language's runtime takes, on top of the limit
    std::string flush_hint;         // how this language flushes: "print(move, flush=True)"
    std::string out_of_memory;      // what the runtime writes to stderr as it dies of a refused allocation
    bool flushes = false;           // its source seems to, so the hint would not help
    bool has_adapter = false;       // or a driver; either may report that a failure is its own
    bool has_driver = false;        // which is one more process, and lasts for one game
    std::optional<Tell> tell;       // in place of the task's
    std::optional<Duration> setup;  // unless the limits give one
    // Further environment, with which it may offer to be a warm parent. Without one it is never asked.
    std::optional<std::map<std::string, std::string>> warm;

    bool has_lost_files() const;
    bool operator==(const Program&) const = default;
    FIELDS(folder, files, command, data_files, runtime, channel, startup, time_factor, memory_allowance,
           flush_hint, out_of_memory, flushes, has_adapter, has_driver, tell, setup, warm)
};

// Begins the id of a reference player: "ref:random".
inline constexpr std::string_view reference_prefix = "ref:";

inline std::string reference_id(const std::string& name) {
    return std::string(reference_prefix) + name;
}

// An instructor's program, built. It travels whole, so that a record needs no file beside it.
struct Bundle {
    Program program;                           // with no folder
    std::map<std::string, std::string> files;  // what the folder holds, by relative path
    std::string digest;                        // of its source and toolchain

    FIELDS(program, files, digest)
};

// One of the config's `players`. Its faults are ours.
struct StaffPlayer {
    std::string name;
    Bundle bundle;
    Limits limits;
    bool is_shared = false;  // students may see its stderr

    FIELDS(name, bundle, limits, is_shared)
};

// A person who is asked through the harness. At each of their turns the job gives a result that awaits a
// move.
struct Human {};

// Gives these answers, one for each turn, and then resigns. It is for trying an engine out.
struct Script {
    std::vector<std::string> answers;

    FIELDS(answers)
};

// A reference strategy by name, played inside the referee, or a program, or a person, or a script.
using Contestant = std::variant<std::string, Program, StaffPlayer, Human, Script>;

inline Tell tell_of(const Program& program, const std::optional<Tell>& tasks) {
    return program.tell.value_or(tasks.value_or(Tell()));
}

struct RulesProgram {
    Bundle bundle;
    Duration timeout = std::chrono::seconds(10);  // for each answer
    bool solved = false;                          // every start of the task is small enough to search
    std::set<std::string> requests;  // the optional ones that it answers: next, score, evaluate, grid

    FIELDS(bundle, timeout, solved, requests)
};

enum class Convention { kattis, testlib };

struct Judge {
    Convention convention = Convention::kattis;
    Bundle interactor;
    std::optional<Bundle> checker;       // testlib's, which runs afterwards
    std::vector<std::string> arguments;  // after the convention's own
    Limits limits;
    std::optional<double> pass_score;  // the least that passes, where the judge gives a score
    bool show_messages = false;        // what it says for staff goes to students too
    // Otherwise it reads the program's output afterwards. Such a judge with no program compares that with the
    // answer.
    bool is_interactive = true;
    bool minimises = false;  // a lower score is better

    FIELDS(convention, interactor, checker, arguments, limits, pass_score, show_messages, is_interactive,
           minimises)
};

// Of a game that an engine runs.
struct EngineSpec {
    int seats = 1;
    std::optional<Bundle> program;  // the instructor's, unless the engine is built in
    std::string shipped;            // the name of that program, if it is one of ours
    Limits limits;                  // of that program
    // What a seat scores whose fault ends the game. Nobody scores less. Without one, it is 0.
    std::optional<double> fault_score;

    FIELDS(seats, program, shipped, limits, fault_score)
};

struct GameSpec {
    std::string name;
    Rules rules;
    std::optional<RulesProgram> program;  // for a game that is not built in
    std::optional<Tell> tell;
    bool anytime = false;  // when a move's time is up, the move that the program has published is played
    std::optional<EngineSpec> engine;

    int seats() const { return engine ? engine->seats : 2; }
    double least_score() const { return engine ? engine->fault_score.value_or(0) : 0; }

    FIELDS(name, rules, program, tell, anytime, engine)
};

// A game that a fault of ours or of the machine broke off. Another try counts only if it repeats the moves.
struct Breakdown {
    std::int64_t number = 0;
    std::string moves;  // each with its separator; in a test, all that the program wrote
    int side = 0;       // that was being asked: 0 for the player, 1 for its opponent, and so on

    FIELDS(number, moves, side)
};

struct GameOrder {
    std::int64_t number = 0;  // the caller's own; it comes back in the record
    std::string start;        // a position's text
    Seat seat = Seat::first;  // the player's; `first` moves in the start position
    std::uint64_t seed = 0;   // for reference strategies, and an engine's chance
    std::string lead_in;      // the moves from the game's own start to this one, where they are known
    Breakdown earlier;
    // Under an engine: the entrant in each seat. By default the others sit in their order around the player.
    std::vector<int> seating;

    FIELDS(number, start, seat, seed, lead_in, earlier, seating)
};

// In place of a game, only the first answer is judged.
struct Question {
    int depth = 0;  // of the search that is asked for; with 0, the move must keep the exact value
    // The share of the unpruned tree that the search may visit. The leaves then have worths that only the
    // referee knows, drawn from the seed, so that it sees each visit.
    std::optional<double> nodes;
    std::uint64_t seed = 0;

    bool operator==(const Question&) const = default;
    FIELDS(depth, nodes, seed)
};

// A job ends early at either. The games that it leaves go to a later job.
struct EarlyEnd {
    int timeouts = 5;               // in a row, by one side
    std::optional<Duration> slice;  // wall time, so that other students get their turn

    FIELDS(timeouts, slice)
};

// Plays the games in order and judges `player`.
struct PlayJob {
    GameSpec game;
    Contestant player;
    Contestant opponent;
    Limits limits;
    std::vector<GameOrder> games;
    bool fresh_process = true;  // otherwise the games are one block, which no slice of time cuts short
    EarlyEnd early_end;
    std::optional<Value> expected;  // stands in for what every start is worth, where the game is not solved
    bool contest = false;           // only faults are judged: whoever commits none passes
    std::optional<Question> question;
    std::vector<Contestant> others;  // the entrants from 2 on; any beyond them is one more `opponent`
    bool excuses_luck = false;       // a game that was lost with no bad move is `excused`
    std::string measure;             // that each game must give the player, unless it faults

    const Contestant& entrant(std::size_t number) const {
        return number == 0                                ? player
               : number > 1 && number - 2 < others.size() ? others[number - 2]
                                                          : opponent;
    }
    void set_entrants(const std::vector<Contestant>& entrants);

    FIELDS(game, player, opponent, limits, games, fresh_process, early_end, expected, contest, question,
           others, excuses_luck, measure)
};

// Copies `sources` into a scratch folder and runs the commands there, until one fails. On success all
// that the scratch folder then holds is put in `output`, a new folder, readable and executable by all.
struct BuildJob {
    std::string sources;
    std::string output;
    std::vector<std::vector<std::string>> commands;  // first words are absolute; {scratch} as above
    Runtime runtime;
    Limits limits;  // `time` and `output` (the compiler's words) cover each command

    FIELDS(sources, output, commands, runtime, limits)
};

struct ProofTerms {
    bool strict = false;  // a win that is missed from a drawn start fails it, and is no mere remark
    std::int64_t max_positions = 1'000'000;
    Duration line_budget = std::chrono::seconds(30);  // the program's time for games that check its answers

    FIELDS(strict, max_positions, line_budget)
};

struct RecordedLine {
    std::string start;
    Seat seat = Seat::first;
    std::string moves;
    std::uint64_t seed = 0;

    FIELDS(start, seat, moves, seed)
};

// Follows the player's move and every reply from each of `play.games`, and gives each a record: a failed
// start's is its shortest refuting game, and a passed start's has no moves. `play.opponent` is not used.
// Under a solved engine, it finds the exact chance of beating that opponent, and gives no records.
struct ProofJob {
    PlayJob play;
    ProofTerms terms;
    Duration budget{};
    std::vector<std::string> journal;       // what each earlier slice of this proof returned
    std::vector<RecordedLine> other_games;  // of the same program, to hold its answers against

    FIELDS(play, terms, budget, journal, other_games)
};

struct PuzzleCases {
    std::string puzzle;
    std::map<std::string, PuzzleCase> cases;  // by name

    FIELDS(puzzle, cases)
};

struct JudgeTest {
    std::string input_file;  // both absolute; there may be no answer
    std::string answer_file;
    std::string digest;                  // of the two
    std::vector<std::string> arguments;  // after the judge's

    FIELDS(input_file, answer_file, digest, arguments)
};

struct JudgeTests {
    Judge judge;
    std::map<std::string, JudgeTest> tests;  // by name
    bool gives_shares = false;               // a test may earn a part of its points
    std::optional<double> max_score;         // what the judge's score for one test is out of
    bool gives_scores = false;               // a test that passes keeps the judge's score as it is

    FIELDS(judge, tests, gives_shares, max_score, gives_scores)
};

// The program is a course's own tests with a student's files. It runs in a copy of its folder.
struct CourseTests {
    std::string results;               // the file that it writes there: *.xml or *.json
    std::vector<std::string> support;  // the files in the folder that are not the student's
    double points = 0;                 // what a score is out of, where the results do not say
    bool shows_output = true;          // to the student

    FIELDS(results, support, points, shows_output)
};

// The name of their one case.
inline const std::string all_tests = "all tests";

// Runs the program once for each order, whose `start` names a case. Each run is a process of its own.
struct CaseJob {
    std::variant<PuzzleCases, JudgeTests, CourseTests> cases;
    Program player;
    Limits limits;
    std::vector<GameOrder> games;
    EarlyEnd early_end;

    FIELDS(cases, player, limits, games, early_end)
};

struct HumanMove {
    std::string move;

    FIELDS(move)
};

using Job = std::variant<BuildJob, PlayJob, ProofJob, CaseJob, HumanMove>;

}  // namespace arbiter
