#include "harness/report/student_notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/grading/causes.hpp"
#include "harness/prepare/players.hpp"
#include "harness/report/text_format.hpp"
#include "harness/roster/cells.hpp"
#include "referee/messages/messages.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

std::string labelled_message(std::string_view name, const std::string& message) {
    return fmt::format("{}: {}", name, main_line(message));
}

// The first line of a message about a doubt says the cause, and a compiler's words may follow.
std::string mark_in_a_line(const Mark& mark) {
    return labelled_message(name_of(mark.status), mark.status == Status::needs_review
                                                      ? mark.message.substr(0, mark.message.find('\n'))
                                                      : mark.message);
}

std::string describe_rate(const Rate& rate) {
    const auto percent = [](double share) { return format_decimal(100 * share, 1) + "%"; };
    if (rate.is_exact) {
        return fmt::format("exactly {}% of the points, where {}% earns full marks",
                           format_decimal(100 * rate.value, 2), format_decimal(100 * rate.bar, 2));
    }
    return fmt::format("{} of the points in {} (95% interval {} to {}), where {} earns full marks{}",
                       percent(rate.value), count_of(rate.games, "game"), percent(rate.low),
                       percent(rate.high), percent(rate.bar),
                       rate.settled ? "" : "; too close to be settled");
}

// What the config could give a suite whose games repeat, if anything.
std::string remedy_for_repeats(const StudentResult& student, const SuiteResult& result) {
    const Suite& suite = *result.suite;
    const std::string& interface = student.programs.at(result.task->name).candidate.interface;
    if (result.task->engine() != nullptr) {
        return "";
    }
    if (suite.starts_key == "n" || suite.starts_key == "heaps") {
        return fmt::format("more starts in \"{}\"", suite.starts_key);
    }
    if (!suite.starts_key.empty() && takes_openings(interface, *result.task)) {
        return "more " + suite.starts_key;
    }
    return plays_by_chance(suite.kind->opponent()) ? "" : "an opponent like mcts:1000 that plays by chance";
}

}  // namespace

std::string describe_rules(const Rules& rules) {
    return join(mapped(rules, [](const auto& rule) { return rule.first + "=" + rule.second; }), " ");
}

std::string headline(const StudentResult& student) {
    if (student.mark.status != Status::graded) {
        return mark_in_a_line(student.mark);
    }
    for (const SuiteResult& suite : student.suites) {
        if (suite.mark.status != Status::graded) {
            return mark_in_a_line(suite.mark);
        }
        if (suite.first_failure) {
            const std::string& message = suite.first_failure->message;
            const std::string& last_words = suite.first_failure->last_words;
            return labelled_message(
                name_of(suite.first_failure->verdict),
                message.substr(0, message.find('\n')) + (last_words.empty() ? "" : ": " + last_words));
        }
    }
    return "";
}

std::vector<std::string> troubles_of(const StudentResult& student) {
    std::vector<std::string> troubles;
    for (const SuiteResult& suite : student.suites) {
        const Status status = suite.mark.status;
        const bool needs_a_look = status == Status::needs_review || status == Status::judge_error;
        const std::string cause = needs_a_look ? mark_in_a_line(suite.mark)
                                  : suite.first_failure && !suite.first_failure->last_words.empty()
                                      ? labelled_message("crash", suite.first_failure->last_words)
                                      : "";
        const std::string trouble = suite.task->name + ", " + cause;
        if (!cause.empty() && !student.standing.absent && std::ranges::count(troubles, trouble) == 0) {
            troubles.push_back(trouble);
        }
    }
    return troubles;
}

void SharedTroubles::add(const std::string& id, const std::vector<std::string>& troubles) {
    for (const std::string& trouble : troubles) {
        ids_[trouble].push_back(id);
    }
}

std::vector<std::string> SharedTroubles::lines() const {
    std::vector<std::string> lines;
    for (const auto& [trouble, ids] : ids_) {
        if (ids.size() > 1) {
            lines.push_back(
                fmt::format("{} students share one cause, which may be the course's to mend. In {} ({}).",
                            with_commas(std::ssize(ids)), trouble, list_some(ids)));
        }
    }
    return lines;
}

std::vector<std::string> adjustments_of(const StudentResult& student) {
    std::vector<std::string> words = describe_adjustments(student.standing);
    if (student.mark.score != student.automatic.score) {
        words.insert(words.begin(), student.automatic.score
                                        ? "automatic score " + format_score(student.automatic)
                                        : "no automatic score");
    }
    return words;
}

namespace {

std::string note_on_unsettled(const StudentResult& student, const SuiteResult& suite) {
    std::string why;
    if (const Rate& rate = suite.summary.rate.value(); 2 * rate.repeats >= rate.games) {
        const std::string remedy = remedy_for_repeats(student, suite);
        why = ", as its games repeat" + (remedy.empty() ? "" : "; give it " + remedy);
    }
    return on_one_line(fmt::format("[{}: unsettled{}]", suite.suite->name, why));
}

void remark_on_rate(const StudentResult& student, const SuiteResult& suite,
                    std::vector<std::string>& remarks) {
    const Rate& rate = suite.summary.rate.value();
    remarks.push_back("The program took " + describe_rate(rate) + ".");
    if (rate.counted && !rate.is_exact) {
        remarks.push_back(
            fmt::format("That has the luck taken out: it goes by what each move was worth, and not by how "
                        "the dice fell. Counting "
                        "wins gives {}%.",
                        format_decimal(100 * *rate.counted, 1)));
    }
    if (rate.repeats > 0) {
        const std::string remedy = remedy_for_repeats(student, suite);
        remarks.push_back(fmt::format(
            "{} of those games repeated an earlier one move for move, which is no fresh evidence.{}",
            with_commas(rate.repeats),
            remedy.empty() ? "" : " " + capitalised(remedy) + " would give some."));
    }
}

void remark_on_mean(const SuiteResult& suite, std::vector<std::string>& remarks) {
    const Mean& mean = suite.summary.mean.value();
    const auto figure = [](double number) { return format_decimal(number, std::abs(number) < 10 ? 3 : 1); };
    const std::string games = count_of(std::ssize(mean.values), suite.task->unit());
    remarks.push_back(fmt::format(
        "The mean {} was {} over {}{}, where {} earns full marks{}.", mean.terms.measure, figure(mean.value),
        mean.terms.best > 0 ? fmt::format("the best {} of {}", mean.terms.best, games) : games,
        mean.range
            ? fmt::format(" (95% interval {} to {})", figure(mean.interval.low), figure(mean.interval.high))
            : "",
        figure(mean.terms.sign * mean.terms.bar), mean.settled ? "" : "; too close to be settled"));
    if (mean.range) {
        remarks.push_back(fmt::format(
            "That is a betting interval, which holds whenever play stops, if no game goes beyond {} to {}.",
            figure(mean.range->low), figure(mean.range->high)));
    } else if (mean.terms.is_sampled && mean.terms.best == 0) {
        remarks.emplace_back("It has no interval, since its games only repeat.");
    }
    if (suite.mark.score < suite.mark.max_score && !mean.terms.is_all_or_nothing) {
        const std::string& player = suite.suite->zero_player;
        remarks.push_back(
            fmt::format("Marks begin {} {}{}.", mean.terms.sign > 0 ? "above" : "below", figure(suite.zero),
                        player.empty() ? "" : ", which is what " + player + " gets in the same games"));
    }
}

}  // namespace

std::string notes_on(const StudentResult& student, const RunInfo& run) {
    std::vector<std::string> notes;
    if (const std::vector<std::string> words = adjustments_of(student); !words.empty()) {
        notes.push_back("[" + on_one_line(join(words, "; ")) + "]");
    }
    const auto slow = [&](const SuiteResult& suite) {
        return passed_with_more_time(student, suite) != nullptr;
    };
    if (std::ranges::any_of(student.suites, slow)) {
        notes.push_back(fmt::format("[{}]", correct_but_slow));
    }
    if (std::string line = headline(student); !line.empty()) {
        notes.push_back(std::move(line));
    }
    for (const SuiteResult& suite : student.suites) {
        const std::string line = mark_in_a_line(suite.mark);
        const auto says_it = [&](const std::string& note) { return note.find(line) != std::string::npos; };
        if (!suite.mark.score && suite.mark.status != Status::pending &&
            std::ranges::none_of(notes, says_it)) {
            notes.push_back(fmt::format("[{}, {}]", on_one_line(suite.task->name), line));
        }
    }
    std::int64_t close = 0;
    std::int64_t replays = 0;
    std::int64_t short_of_cpu = 0;
    for (const SuiteResult& suite : student.suites) {
        if (suite.summary.proof && suite.summary.proof->outcome == ProofOutcome::proved) {
            notes.push_back(on_one_line(fmt::format("[{}: proved]", suite.suite->name)));
        } else if (suite.summary.proof && suite.mark.status == Status::graded) {
            notes.push_back(
                on_one_line(fmt::format("[{}: {}]", suite.suite->name, statement_of(*suite.summary.proof))));
            for (const std::string& remark : remarks_of(*suite.summary.proof)) {
                notes.push_back("[" + on_one_line(remark) + "]");
            }
        }
        if (const auto& rate = suite.summary.rate;
            rate && !rate->settled && suite.mark.status == Status::graded) {
            notes.push_back(note_on_unsettled(student, suite));
        }
        if (const auto& mean = suite.summary.mean;
            mean && !mean->settled && suite.mark.status == Status::graded) {
            notes.push_back(on_one_line(fmt::format("[{}: unsettled]", suite.suite->name)));
        }
        close += suite.tally.close;
        replays += suite.tally.replays;
        // It matters only where it may have cost points.
        short_of_cpu += suite.tally.count(Verdict::outplayed) > 0 ? suite.tally.short_of_cpu : 0;
    }
    if (close > 0) {
        notes.push_back("[" + count_of(close, "game") + " close to the time limit]");
    }
    if (short_of_cpu > 0) {
        notes.push_back("[" + count_of(short_of_cpu, "game") + " with much less CPU than wall time]");
    }
    if (replays > 0) {
        notes.push_back("[" + count_of(replays, "warning") + "]");
    }
    const auto other = std::ranges::find_if(
        student.programs, [&](const auto& entry) { return entry.second.sandbox != run.sandbox; });
    if (other != student.programs.end()) {
        notes.push_back("[sandbox: " + on_one_line(other->second.sandbox) + "]");
    }
    for (const std::string& flag : staff_flags(student.standing)) {
        notes.push_back("[" + flag + "]");
    }
    return join(notes, " ");
}

std::vector<std::string> remarks_on(const StudentResult& student, const SuiteResult& suite) {
    std::vector<std::string> remarks;
    if (suite.suite->rules) {
        remarks.push_back("This suite has rules of its own: " + describe_rules(suite.suite->rules->given) +
                          ".");
    }
    if (suite.task->as<TestsTask>() != nullptr && !suite.games.empty()) {
        remarks.emplace_back(own_process_caveat);
        if (const double rest = round_points(suite.suite->points - suite.mark.max_score); rest > 0) {
            remarks.push_back(
                fmt::format("Tests for {} more of the points are not shown yet.", format_decimal(rest, 2)));
        }
    }
    if (suite.summary.proof) {
        remarks.push_back(statement_of(*suite.summary.proof));
        std::ranges::move(remarks_of(*suite.summary.proof), std::back_inserter(remarks));
    }
    if (suite.suite->kind->judges_only_faults() && !suite.games.empty()) {
        const auto count = [&](Value result) {
            return std::ranges::count(suite.games, result,
                                      [](const GameRow& game) { return game.result.value_or(Value::loss); });
        };
        remarks.push_back(fmt::format(
            "Won {}, drew {} and lost {}. This is practice for the tournament, so only a fault fails.",
            count(Value::win), count(Value::draw), count(Value::loss)));
    }
    if (suite.summary.rate && suite.mark.status == Status::graded) {
        remark_on_rate(student, suite, remarks);
    }
    if (suite.summary.mean && suite.mark.status == Status::graded) {
        remark_on_mean(suite, remarks);
    }
    if (!suite.summary.explanations.empty()) {
        const auto bugs = mapped(suite.summary.explanations, [](Code bug) { return detail_of({bug}); });
        remarks.push_back("Every answer is that of a program that " + join(bugs, ", or that ") + ".");
    }
    for (const auto& [test, message] : suite.summary.judge_messages) {
        remarks.push_back(on_one_line(fmt::format("On {}, which passed, the judge said: {}", test, message)));
    }
    if (suite.suite->scoring == Scoring::by_score && suite.tally.unearned > 0) {
        std::vector<std::string> parts;
        for (const GameRow& test : suite.games) {
            if (test.score && test.score->own < 1) {
                parts.push_back(fmt::format("{}, {}%", test.start, format_decimal(100 * test.score->own, 2)));
            }
        }
        remarks.push_back("Passed with a part of the judge's score: " + list_some(parts) + ".");
    }
    if (suite.zero > 0 && !suite.summary.mean && suite.mark.status == Status::graded &&
        suite.mark.score < suite.mark.max_score) {
        const std::string& player = suite.suite->zero_player;
        remarks.push_back(fmt::format("Marks begin above {}%{}.", format_decimal(100 * suite.zero, 1),
                                      player.empty() ? "" : ", which is what " + player + " gets"));
    }
    if (const SuiteResult* looser = passed_with_more_time(student, suite)) {
        remarks.push_back(fmt::format("The program is {}: the same games pass in {}, which allows more time.",
                                      correct_but_slow, looser->suite->name));
    }
    if (const auto mark = student.standing.marks.find(suite.task->name);
        mark != student.standing.marks.end()) {
        remarks.insert(remarks.end(), mark->second.details.begin(), mark->second.details.end());
        if (!mark->second.comment.empty()) {
            remarks.push_back("Comment from staff: " + mark->second.comment);
        }
    }
    return remarks;
}

std::vector<std::string> describe_adjustments(const CourseStanding& standing) {
    std::vector<std::string> phrases;
    if (standing.penalty > 0) {
        phrases.push_back(fmt::format("{} late: a penalty of {} point{}{}",
                                      count_of(standing.days_late, "day"),
                                      format_decimal(standing.penalty, 2), standing.penalty == 1 ? "" : "s",
                                      standing.late_reason.empty() ? "" : " (" + standing.late_reason + ")"));
    } else if (standing.late && standing.unknown_lateness.empty()) {
        phrases.emplace_back("late, with no penalty");
    }
    if (!standing.extension.empty()) {
        phrases.push_back("an extension " + standing.extension);
    }
    if (standing.bonus > 0) {
        phrases.push_back(fmt::format("a bonus of {} point{}", format_decimal(standing.bonus, 2),
                                      standing.bonus == 1 ? "" : "s"));
    }
    for (const auto& [task, score] : standing.task_scores) {
        phrases.push_back(fmt::format("{} set to {} by staff", task, format_decimal(score, 2)));
    }
    if (standing.override_score) {
        phrases.push_back("score set to " + format_decimal(*standing.override_score, 2) + " by staff");
    }
    if (!standing.reason.empty()) {
        phrases.push_back("reason: " + standing.reason);
    }
    return phrases;
}

std::string reasons_in(const CourseStanding& standing) {
    const bool has_both = !standing.reason.empty() && !standing.late_reason.empty();
    return standing.reason + (has_both ? "; " : "") + standing.late_reason;
}

std::vector<std::string> staff_flags(const CourseStanding& standing) {
    std::vector<std::string> flags;
    if (standing.off_roster) {
        flags.emplace_back("not on the roster");
    }
    if (!standing.twins.empty()) {
        flags.push_back(
            "same source as " + standing.twins.front() +
            (standing.twin_count > 1 ? " and " + count_of(standing.twin_count - 1, "other") : ""));
    }
    return flags;
}

}  // namespace arbiter
