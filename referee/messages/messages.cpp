#include "referee/messages/messages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "common/lists.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

// What a conduct's message begins with: "N = 10, moving second, move 3: ", "N = 10: ", or nothing.
enum class Prefix { start_seat_and_move, start, none };

// {name} stands for a parameter, and {name:style} formats it; styled() has the styles. Text in
// [brackets] is left out if a parameter in it is missing, empty or 0.
struct Template {
    Code code;
    std::string_view detail;
    std::string_view cause = detail;
    Prefix prefix = Prefix::start_seat_and_move;
};

const Template& template_of(Code code) {
    using enum Code;
    static const std::vector<Template> templates = {
        {verbatim, "{message}", "{cause}", Prefix::none},
        {forfeit, "{text}", "{text}", Prefix::none},
        {skipped, "not played, after {timeouts:count time-out} in a row and {probes} more in later games",
         "was not played after repeated time-outs", Prefix::start},
        {unsupported, "{reason}", "cannot be played through this interface", Prefix::start},
        {unsupported_in_proof, "{reason}", "cannot be played through this interface", Prefix::none},

        {setup_time,
         "used {used:time} of CPU time before it first read its input, but the limit for set-up is "
         "{limit:time}",
         "ran out of CPU time in its set-up"},
        {game_time,
         "used {used:time} of CPU time, but the limit is {limit:time} a {game_or_test}[ and {startup:time} "
         "to start]",
         "ran out of CPU time"},
        {move_time,
         "used {used:time} of CPU time, but the limit is {limit:time} a move[ and {startup:time} to start]",
         "ran out of CPU time"},
        {too_many_processes, "was stopped for running more than {limit} processes",
         "started too many processes"},
        {too_many_threads, "was stopped for running more than {limit:count thread}",
         "started too many threads"},
        {too_much_memory, "used {used:bytes} of memory, but the limit is {limit:bytes}",
         "used too much memory"},
        {memory_refused, "was refused memory ({marker})[; the limit is {limit:bytes}]",
         "used too much memory"},
        {scratch_full, "was stopped for writing more than {limit:bytes} of files",
         "filled its scratch folder"},
        {too_much_output, "wrote more than {limit:bytes} of output", "wrote too much"},
        {no_newline, "wrote {output} with no newline after it, and then sat idle",
         "did not end its answer with a newline"},
        {unflushed,
         "waited for input when its answer was due. If it printed a move, it must flush its output[: {hint}]",
         "waited for input when its answer was due"},
        {waited_though_flushing,
         "waited for input when its answer was due. It must answer each turn, and flush that answer, before "
         "it "
         "reads on: its input does not end until the games are over",
         "waited for input when its answer was due"},
        {woke_itself, "was stopped for waking itself on its opponent's turn",
         "woke itself on its opponent's turn"},
        {idle,
         "sat idle for {time:time} instead of answering[{input_unread:flag}, and did not read its input]",
         "sat idle on its turn"},
        {stopped,
         "was stopped for {time:time} instead of answering[{input_unread:flag}, and did not read its input]",
         "sat idle on its turn"},
        {output_closed, "closed its output without answering", "closed its output"},
        {exited_early, "exited before the game was over", "exited in mid-game"},
        {exit_status, "exited with status {status}", "crashed: it exited with status {status}"},
        {killed, "was killed by {signal:signal}", "crashed: it was killed by {signal:signal}"},
        {adapter_failed, "the grader's adapter could not go on[: {words}]",
         "could not be played by the grader's adapter"},
        {not_executable,
         "could not be started: it is not a program for this machine, or its interpreter is missing",
         "could not be started"},

        {resigned, "resigned"},
        {not_a_move, "answered {output}, which is not a move", "answered with something that is no move"},
        {illegal_move, "{did}, but {objection}", "made an illegal move"},
        {illegal_long_move, "answered {output}, but {objection}", "made an illegal move"},
        {not_a_call, "sent {output}, which is no call of the library", "wrote to the library's channel"},
        {newgame_twice, "called newgame a second time", "called newgame twice"},
        {move_before_newgame, "called move before newgame"},
        {false_pile, "passed N1 = {passed}, but the pile holds {pile:count chip}", "passed a false N1"},
        {threw_away_win,
         "{where} you {did}, which {left:verb}[ by {left_by}]. {better:capital} wins[ by {held_by}].",
         "threw away a won position"},
        {threw_away_draw, "{where} you {did}, which {left:verb}[ by {left_by}]. {better:capital} draws.",
         "threw away a drawn position"},
        {lost,
         "the game ended in a loss for you[, {score}], and a {expected} was expected[. From move {too_late} "
         "on, best play "
         "would have done no better][. By a short search's estimate, which may be wrong, move {number} cost "
         "most: {where} you {did}, and {better} looks better]",
         "lost the game"},
        {only_drew,
         "the game ended in a draw for you[, {score}], and a {expected} was expected[. From move {too_late} "
         "on, best play "
         "would have done no better][. By a short search's estimate, which may be wrong, move {number} cost "
         "most: {where} you {did}, and {better} looks better]",
         "only drew the game"},

        {explained_loss, "{words}", "{cause}"},

        {not_a_search_answer,
         "answered {output}, but a search's answer is a move, and then perhaps its value and a count of "
         "nodes",
         "answered a search with something else"},
        {not_the_best_move,
         "at depth {depth} you {did}, which is worth {worth}. {better:capital} is worth {best}.",
         "chose a move that its search should not have"},
        {wrong_value,
         "at depth {depth} your move is a best one, but it is worth {best}, and you gave {value}",
         "gave a wrong value"},
        {too_many_nodes,
         "visited {nodes} nodes, but may visit {limit:commas} of the whole tree's {tree:commas}",
         "visited too many nodes"},
        {gave_no_nodes, "gave no count of nodes after its move and value; it may be up to {limit:commas}",
         "gave no count of nodes"},
        {not_a_line, "asked {output}, which is no line of up to {depth:count legal move}",
         "asked for the worth of something that is no leaf"},
        {asked_no_leaf,
         "asked for no leaf's worth. Where nodes are counted, a search must take those from the referee",
         "asked for no leaf's worth"},
        {unasked_leaves,
         "at depth {depth} your move is a best one, but the leaves that you asked for do not show that",
         "left out leaves that matter"},
        {too_shallow, "searches one move less deep than it is asked to"},
        {too_deep, "searches one move deeper than it is asked to"},
        {scores_for_rival, "takes the wrong side's score: the opponent's"},
        {scores_for_leafs_mover, "takes the wrong side's score: that of whoever is to move at a leaf"},
        {scores_for_x, "takes the wrong side's score: X's, even when it plays O"},
        {value_for_rival, "gives its value for the wrong side"},
        {does_not_prune, "does no pruning"},

        {printed_nothing, "printed nothing. Looked for {sought}", "printed no answer"},
        {printed_no_answer, "printed no answer. Looked for {sought}", "printed no answer"},
        {wrong_answer, "the answer has {count:count fault}: {findings}", "gave a wrong answer"},
        {rejected, "was rejected by the judge[: {words:line}]", "was rejected by the judge"},
        {unreadable, "printed what the judge could not read[: {words:line}]",
         "printed what the judge could not read"},
        {score_too_low,
         "was rejected by the judge: it scored {score}, and {pass_score} is needed[; {words:line}]",
         "was rejected by the judge"},
        {did_not_exit, "sat idle instead of exiting when the judge had finished", "did not exit"},
        {endless_dialogue,
         "had written {lines:count line} and had not finished, after the judge had spent {time:time} "
         "answering",
         "questioned the judge without end"},
        {judge_hung, "hung: it sat idle for {time:time}"},
        {tests_failed, "earned {score} of {most}[; {count:commas} of {total:count test} failed][\n{words}]",
         "did not pass every test"},
        {tests_unmarked, "{cause}[: {words}]", "left no results that can be marked", Prefix::none},

        {over_budget,
         "not played, because sleep and time-outs had used up the program's budget, {limit:time}",
         "was not played once its budget was used up", Prefix::start},
        {unreached, "was not proved, because the program could not be led to one of its positions"},
        {untried, "was not tried, after repeated time-outs"},
        {unproved_for_positions, "was not proved, because it needs more than max_positions, {limit:commas}"},
        {unproved_for_budget, "was not proved, because it needs more time than its budget, {limit:time}"},

        {needs_own_process,
         "played again in a new process, and went otherwise[ from move {move} on]. A process that had played "
         "before got {verdict}[: {attempt}]"},
        {replay_differed,
         "played again, because it was close to the limit. It did not repeat its moves, so the time-out "
         "stands"},
        {replayed_near_limit,
         "played again, because it was close to the limit when it got {verdict}: {attempt}"},
        {rerun_near_limit, "run again, because it was close to the limit when it got {verdict}: {attempt}"},
        {failure_not_repeated,
         "the program failed in this position in one real game and not in another: it varies"},

        {proved_by_play,
         "proved: every line holds, in {positions:count position}; each was played, in {games:count whole "
         "game}"},
        {proved_by_position,
         "proved: every line holds, in {positions:count position}, assuming that a move depends on the "
         "position "
         "alone, as it did in {games:count whole game}[; from {played:count start} every line was played]"},
        {depends_on_history,
         "no mistake found in {positions:count position} and {games:count whole game}; the program's moves "
         "do not "
         "follow from the position alone, so more cannot be said"},
        {out_of_reach,
         "incomplete after {positions:count position}: the program could not be led to {count:commas} more, "
         "since "
         "it did not repeat its earlier moves[; so far it fails from {failed:count start}]"},
        {no_mistake_found,
         "no mistake found in {positions:count position}; the program's moves vary, so more cannot be said"},
        {refuted, "refuted: it fails from {failed:commas} of {starts:count start}"},
        {out_of_positions,
         "incomplete after {positions:count position}: it needs more than max_positions, {limit:commas}"
         "[; so far it fails from {failed:count start}]"},
        {out_of_budget,
         "incomplete after {positions:count position}: it needs more time than its budget, {limit:time}"
         "[; so far it fails from {failed:count start}]"},
        {exact_chance,
         "proved: it wins {chance}% of all games, by its moves in all {positions:count position} that it can "
         "meet, assuming that a move depends on the position alone, as it did in {games:count whole game}"},
        {moves_vary,
         "its moves do not follow from the position alone, as in {view}, so its rate was measured"},
        {failed_question, "its rate was measured, since when it was asked {view} it {words}"},
        {chance_unproved, "its rate was measured, since {words}"},
        {missed_wins,
         "After a slip by the opponent, a win was missed in {count:count position}, at no cost in points. "
         "For example, {where} you {did}, which only draws. {better:capital} wins."},
    };
    const auto found = std::ranges::find(templates, code, &Template::code);
    if (found == templates.end()) {
        throw std::runtime_error("a record has the unknown code " + std::to_string(static_cast<int>(code)));
    }
    return *found;
}

std::string styled(std::int64_t number, std::string_view style) {
    if (style == "time" || style == "bytes") {
        return style == "time" ? format_duration(Duration(number)) : format_bytes(number);
    }
    if (style.starts_with("count ")) {
        return count_of(number, style.substr(style.find(' ') + 1));
    }
    if (style == "signal") {
        const char* name = ::sigabbrev_np(static_cast<int>(number));
        return name == nullptr
                   ? fmt::format("signal {}", number)
                   : fmt::format("SIG{} ({})", name, lower_case(::sigdescr_np(static_cast<int>(number))));
    }
    return style == "commas" ? with_commas(number) : style == "flag" ? "" : std::to_string(number);
}

std::string styled(const std::string& text, std::string_view style) {
    if (style == "verb") {
        return text == name_of(Value::draw) ? "only draws" : "loses";
    }
    return style == "line" ? replace_all(text, "\n", "; ") : style == "capital" ? capitalised(text) : text;
}

std::string fill(std::string_view pattern, const Parameters& parameters) {
    using Parameter = Parameters::mapped_type;
    std::string text;
    std::size_t bracket = 0;
    bool is_blank = false;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] == '[') {
            bracket = text.size();
            is_blank = false;
        } else if (pattern[at] == ']') {
            text.resize(is_blank ? bracket : text.size());
        } else if (pattern[at] == '{') {
            const std::size_t end = pattern.find('}', at);
            const std::vector<std::string> field = split(pattern.substr(at + 1, end - at - 1), ':');
            const auto found = parameters.find(field[0]);
            is_blank |=
                found == parameters.end() || found->second == Parameter(0) || found->second == Parameter("");
            if (found != parameters.end()) {
                const std::string style = field.size() > 1 ? field[1] : "";
                text += std::visit([&](const auto& value) { return styled(value, style); }, found->second);
            }
            at = end;
        } else {
            text += pattern[at];
        }
    }
    return text;
}

// `context` has the parameters that the record holds outside the reason.
std::string detail_with(const Reason& reason, Parameters context) {
    context.insert(reason.parameters.begin(), reason.parameters.end());
    return fill(template_of(reason.code).detail, context);
}

std::string message_for(const Game* game, const GameRecord& record, Seat seat, const Conduct& conduct) {
    const std::string& start = record.start;
    const bool has_moves = game != nullptr || record.engine;
    if (!conduct.reason) {
        return "";
    }
    const char* unit = has_moves ? "game" : start == all_tests ? "run" : "test";
    std::string detail = detail_with(*conduct.reason, {{"game_or_test", unit}});
    const Prefix prefix = template_of(conduct.reason->code).prefix;
    if (prefix == Prefix::none) {
        return detail;
    }
    // The start is not parsed, since that would start a rules program.
    std::string place = game != nullptr ? game->describe_start({start}) : start;
    if (has_moves && prefix == Prefix::start_seat_and_move) {
        place += seat != Seat::first ? fmt::format(", moving {}", name_of(seat)) : "";
        place += conduct.move_number > 0 ? fmt::format(", move {}", conduct.move_number) : "";
    }
    return place + ": " + detail;
}

}  // namespace

std::string cause_of(const Conduct& conduct) {
    const std::optional<Reason>& reason = conduct.reason;
    return reason ? fill(template_of(reason->code).cause, reason->parameters) : "";
}

std::string message_of(const Game* game, const GameRecord& record) {
    return message_for(game, record, record.seat, record.player());
}

std::string message_of(const Game* game, const GameRecord& record, Seat seat) {
    return message_for(game, record, seat, record.at(seat).conduct.value_or(Conduct()));
}

std::vector<std::string> warnings_of(const Game* game, const GameRecord& record) {
    return mapped(record.warnings, [&](const Warning& warning) {
        const Parameters context{{"verdict", std::string(name_of(warning.attempt.verdict))},
                                 {"attempt", message_for(game, record, warning.seat, warning.attempt)}};
        return detail_with(warning.reason, context);
    });
}

std::string statement_of(const ProofSummary& summary) {
    return detail_with(summary.statement, {{"positions", summary.positions}});
}

std::vector<std::string> remarks_of(const ProofSummary& summary) {
    return mapped(summary.remarks, [&](const Reason& remark) { return detail_with(remark, {}); });
}

std::string detail_of(const Reason& reason) {
    return detail_with(reason, {{"game_or_test", "game"}});
}

}  // namespace arbiter
