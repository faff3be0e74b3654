#include <algorithm>

#include "common/text.hpp"
#include "harness/grading/gradebook.hpp"
#include "harness/store/keys.hpp"
#include "harness/tournament/state.hpp"

namespace arbiter {

Mark mark_unplayed(const Suite& suite, const ProgramEntry* program, const std::optional<Trial>& trial) {
    const double points = round_points(suite.points);
    switch (program != nullptr ? program->candidate.status : ProgramStatus::ready) {
        case ProgramStatus::missing:
            return {Status::missing, program->candidate.message, 0.0, points};
        case ProgramStatus::build_error:
            return {Status::build_error, program->candidate.message, 0.0, points};
        case ProgramStatus::needs_review:
            return {Status::needs_review, program->candidate.message, std::nullopt, points};
        case ProgramStatus::ready:
            break;
    }
    if (program != nullptr && !program->error.empty()) {
        return {Status::judge_error, "while building: " + program->error, std::nullopt, points};
    }
    if (trial && !trial->error.empty()) {
        return {Status::judge_error, trial->error, std::nullopt, points};
    }
    return {Status::pending, "not graded yet; `arbiter grade` will finish it", std::nullopt, points};
}

Mark mark_absent(const Suite& suite, const CourseStanding& standing) {
    const double points = round_points(suite.points);
    return standing.doubt.empty() ? Mark{Status::missing, "nothing was handed in", 0.0, points}
                                  : Mark{Status::needs_review, standing.doubt, std::nullopt, points};
}

Mark total_of(const std::vector<Mark>& suites) {
    if (suites.empty()) {
        return {.status = Status::graded, .score = 0.0};
    }
    // What needs a look comes before what merely waits.
    auto decisive = std::ranges::find_if(
        suites, [](const Mark& mark) { return !mark.score && mark.status != Status::pending; });
    if (decisive == suites.end()) {
        decisive = std::ranges::find(suites, Status::pending, &Mark::status);
    }
    if (decisive == suites.end()) {
        decisive = std::ranges::find(suites, Status::graded, &Mark::status);
    }
    Mark total = decisive == suites.end() ? suites.front() : *decisive;
    double score = 0;
    double most = 0;
    for (const Mark& mark : suites) {
        score += mark.score.value_or(0);
        most += mark.max_score;
    }
    if (total.score) {
        total.score = round_points(score);
    }
    total.max_score = round_points(most);
    return total;
}

Mark mark_outdated(const std::string& id, double max_score) {
    return {Status::needs_review,
            "the work or its marks have changed since staff gave this score; they can change the score, or "
            "keep it with --confirm " +
                shell_word(id),
            std::nullopt, max_score};
}

Mark adjusted(const StudentResult& student) {
    const CourseStanding& standing = student.standing;
    std::vector<Mark> marks;
    for (const SuiteResult& suite : student.suites) {
        const std::string& task = suite.task->name;
        const double most = suite.mark.max_score;
        const bool is_first = suite.suite == &suite.task->suites.front();
        marks.push_back(!standing.task_scores.contains(task) ? suite.mark
                        : standing.outdated.contains(task)
                            ? mark_outdated(student.submission.id, most)
                            : Mark{Status::graded, "", is_first ? standing.task_scores.at(task) : 0, most});
    }
    Mark total = total_of(marks);
    if (standing.outdated.contains("")) {
        return mark_outdated(student.submission.id, total.max_score);
    }
    if (standing.override_score) {
        return {Status::graded, "", round_points(*standing.override_score), total.max_score};
    }
    if (!standing.review.empty()) {
        return {Status::needs_review, standing.review, std::nullopt, total.max_score};
    }
    if (!standing.unknown_lateness.empty() && total.score > 0) {
        return {Status::needs_review,
                "the late penalty is not known: " + standing.unknown_lateness +
                    "; staff can give \"days_late\" in the adjustments",
                std::nullopt, total.max_score};
    }
    if (total.score) {
        total.score = round_points(std::max(0.0, *total.score - standing.penalty) + standing.bonus);
    }
    return total;
}

std::optional<Placings> read_placings(const Database& record, const RunInfo& run, const Task& task) {
    const std::vector<Lineup> played = load_lineups(record);
    const auto lineup = std::ranges::find(played, task.name, &Lineup::task);
    const Lineup current = make_lineup(record, run, task);
    if (lineup == played.end() || lineup_key(*lineup) != lineup_key(current)) {
        return std::nullopt;
    }
    const TournamentState event(record, *lineup);
    if (!event.complete()) {
        return std::nullopt;
    }
    std::map<std::string, int> final_ranks;
    if (const auto& rules = task.as<GameTask>()->final_stage) {
        const TournamentState last(record, make_final(event, *rules));
        if (!last.complete()) {
            return std::nullopt;
        }
        for (const Standing& row : standings_of(last).rows) {
            final_ranks[row.id] = row.rank;
        }
    }
    std::multimap<std::pair<bool, int>, std::string> order;  // the finalists first
    for (const Standing& row : standings_of(event).rows) {
        if (const bool is_finalist = final_ranks.contains(row.id);
            !is_reference(current.entrants[row.entrant])) {
            order.emplace(std::pair(!is_finalist, is_finalist ? final_ranks[row.id] : row.rank), row.id);
        }
    }
    Placings placings;
    for (const auto& [rank, id] : order) {
        placings[id] = {.place = static_cast<int>(std::distance(order.begin(), order.lower_bound(rank))),
                        .submissions = static_cast<int>(order.size())};
    }
    for (std::size_t entrant = 0; entrant < current.entrants.size(); ++entrant) {
        Placing& placing = placings[current.entrants[entrant].id];
        placing.starved = event.notes()[entrant].starved;
        placing.lacked = event.notes()[entrant].lacked;
        if (const std::vector<std::int64_t>& trials = event.warm_ups()[entrant].trials; !trials.empty()) {
            placing.signs = summary_of(load_trial(record, trials.back())).signs;
        }
    }
    for (const Match& match : event.matches()) {
        if (match.size() == 2 && !match.is_bye() && is_reference(current.entrants[match.sides[1]]) &&
            match.half_points(0) > match.half_points(1)) {
            placings[current.entrants[match.sides[0]].id].beaten.insert(
                current.entrants[match.sides[1]].id.substr(reference_prefix.size()));
        }
    }
    for (const auto& [id, why] : current.left_out) {
        placings[id].left_out = why;
        placings[id].is_judge_error = current.judge_errors.contains(id);
    }
    return placings;
}

}  // namespace arbiter
