#pragma once

// What happened, as a code with parameters. referee/messages/ turns it into words.

#include <cstdint>
#include <map>
#include <string>
#include <variant>

#include "common/fields.hpp"

namespace arbiter {

// Records store the number, so a new code goes at the end, and a gap stays. Each comment names the code's
// parameters.
enum class Code {
    verbatim,              // message, cause: the words of a format 1 record
    forfeit,               // text
    skipped,               // timeouts, probes
    unsupported,           // reason
    unsupported_in_proof,  // reason
    game_time,             // used, limit, startup
    move_time,             // used, limit, startup
    too_many_processes,    // limit
    too_many_threads,      // limit
    too_much_memory,       // used, limit
    memory_refused,        // marker, limit
    scratch_full,          // limit
    too_much_output,       // limit
    no_newline,            // output
    unflushed,             // hint
    idle,                  // time, input_unread
    stopped,               // time, input_unread
    output_closed,
    exited_early,
    exit_status,  // status
    killed,       // signal
    not_executable,
    not_a_move,         // output
    illegal_move,       // did, objection: both in the game's words
    illegal_long_move,  // output, objection
    not_a_call,         // output
    newgame_twice,
    move_before_newgame,
    false_pile,         // passed, pile
    threw_away_win,     // left, left_by, held_by; and where, did and better, in the game's words
    threw_away_draw,    // the same
    lost,               // expected, score, too_late; and of an estimate: number, where, did, better
    only_drew,          // the same
    printed_nothing,    // sought
    printed_no_answer,  // sought
    wrong_answer,       // count, findings
    rejected,           // words
    unreadable,         // words
    score_too_low,      // score, pass_score, words
    did_not_exit,
    judge_hung,  // time
    untried,
    unproved_for_positions,    // limit
    unproved_for_budget,       // limit
    replayed_near_limit = 45,  // this and the next two are warnings
    rerun_near_limit,
    failure_not_repeated,
    no_mistake_found = 49,  // this and the next four are a proof's statements
    refuted,                // failed, starts
    out_of_positions,       // limit
    out_of_budget,          // limit
    missed_wins,            // count, where, did, better
    woke_itself,
    waited_though_flushing,
    endless_dialogue,   // lines, time
    over_budget,        // limit
    needs_own_process,  // this and the next are warnings; move
    replay_differed,
    unreached,
    proved_by_play,       // this and the next three are a proof's statements; games
    proved_by_position,   // games, played
    depends_on_history,   // games
    out_of_reach,         // count, failed
    adapter_failed,       // words
    not_a_search_answer,  // output
    not_the_best_move,    // depth, did, worth, better, best
    wrong_value,          // depth, value, best
    too_many_nodes,       // nodes, limit, tree
    gave_no_nodes,        // limit
    too_shallow,          // this and the next six explain a search's answers
    too_deep,
    scores_for_rival,
    scores_for_leafs_mover,
    scores_for_x,
    value_for_rival,
    does_not_prune,
    setup_time,  // used, limit
    resigned,
    not_a_line,  // output, depth
    asked_no_leaf,
    unasked_leaves,
    tests_failed,     // score, most, count, total, words
    tests_unmarked,   // cause, words
    explained_loss,   // cause, words: in an engine's words
    exact_chance,     // this and the next three are a proof's statements; chance, games
    moves_vary,       // view
    failed_question,  // view, words
    chance_unproved,  // words
};

// Times are in microseconds, sizes in bytes, and values by their names. `output` is a quoted excerpt.
using Parameters = std::map<std::string, std::variant<std::int64_t, std::string>>;

struct Reason {
    Code code = Code::verbatim;
    Parameters parameters;

    FIELDS(code, parameters)
};

}  // namespace arbiter
