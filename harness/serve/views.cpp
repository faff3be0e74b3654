#include "harness/serve/views.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>

#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/course/enrolment.hpp"
#include "harness/course/lateness.hpp"
#include "harness/host/ladder.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/serve/upload.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

// What lateness and extensions come to. Staff's scores wait for the final grade.
std::string cost_of(const CourseStanding& standing) {
    return capitalised(join(describe_adjustments({.late = standing.late,
                                                  .days_late = standing.days_late,
                                                  .penalty = standing.penalty,
                                                  .late_reason = standing.late_reason,
                                                  .extension = standing.extension}),
                            "; "));
}

std::string deadline_text(const Course& course, const std::vector<std::string>& members) {
    const std::optional<Timestamp> deadline = deadline_of(course, members);
    return deadline ? course_time(course, *deadline) : "";
}

}  // namespace

Views::Views(const Host& host) : options_(host.options()), board_(host.board()), state_(host.read()) {
    board_.run_script("BEGIN");
    running_ = load_running(board_);
}

std::string Views::ids_of(const std::vector<std::string>& keys) const {
    std::vector<std::string> ids = mapped(keys, [this](const std::string& key) {
        return course().people.contains(key) ? course().people.at(key).id : key;
    });
    std::ranges::sort(ids);
    return join(ids, ", ");
}

// One that counts is graded again after an edit.
std::string_view Views::state_of(const Attempt& attempt, const std::optional<Grade>& grade) const {
    const auto counts = [&](const std::string& key) {
        return !course().people.at(key).has_left && which_counts(course(), key).attempt == &attempt;
    };
    return running_.contains(attempt.number) ? "running"
           : !grade || (grade->setting != rules_for(attempt, course(), state_->setting) &&
                        std::ranges::any_of(attempt.members, counts))
               ? "queued"
               : "done";
}

Json Views::summary(const Attempt& attempt, const std::string& owner) const {
    const std::optional<Grade> stored = load_grade(board_, attempt.number);
    const std::string_view state = state_of(attempt, stored);
    const Grade grade = state == "done" ? *stored : Grade();
    const std::vector<std::int64_t>& own = course().attempts_of(owner);
    const bool is_marked = grade.score && grade.max_score > 0;
    return {{"number", attempt.number},
            {"place", std::ranges::find(own, attempt.number) - own.begin() + 1},
            {"time", course_time(course(), attempt.time.value())},
            {"late", is_late(course(), attempt)},
            {"state", state},
            {"points", is_marked ? format_decimal(*grade.score, 2) : ""},
            {"max_score", format_decimal(grade.max_score, 2)},
            {"note", grade.note},
            {"needs_a_look", grade.needs_a_look},
            {"is_old", state == "done" && grade.setting != rules_for(attempt, course(), state_->setting)},
            {"sender", ids_of({attempt.sender})}};
}

// The final grade has the same doubt.
std::string Views::lost_program(const std::string& key, const Count& count) const {
    if (count.place == 0 || count.why == Count::Why::picked || count.why == Count::Why::chosen) {
        return "";
    }
    for (const std::string& task : load_grade(board_, count.attempt->number).value_or(Grade()).lacked) {
        for (std::size_t place = count.place; place-- > 0;) {
            if (const auto earlier = load_grade(board_, course().attempts_of(key)[place]);
                earlier && !earlier->has_failed && !earlier->lacked.contains(task)) {
                return fmt::format("Attempt {} counts, and has no program for {}, though attempt {} has one.",
                                   count.place + 1, task, place + 1);
            }
        }
    }
    return "";
}

Json Views::home(const std::string& key) const {
    const Setting& setting = state_->setting;
    const Person& person = course().people.at(key);
    const std::vector<std::string> team = course().team_of(person);
    const Count count = which_counts(course(), key);
    const std::string due = deadline_text(course(), {});
    const std::string own_due = deadline_text(course(), team);
    Json view{
        {"name", person.name.empty() ? person.id : person.name},
        {"statement", setting.statement},
        {"kit", !setting.kit.empty()},
        {"due", due},
        {"extension", own_due == due ? "" : own_due},
        {"team", team.size() > 1 ? ids_of(team) : ""},
        {"url", options_.url},
        {"token", state_->tokens.contains(key) ? state_->tokens.at(key) : ""},
        {"largest", format_bytes(largest_upload)},
        {"hourly", options_.attempts_an_hour},
        {"has_attempts", count.attempt != nullptr},
        {"has_chosen", count.why == Count::Why::chosen},
        {"is_picked", count.why == Count::Why::picked},
        {"can_choose", count.why != Count::Why::picked && days_late_at(course(), team, present_time()) == 0},
        {"cost", cost_of(standing_of(course(), person))},
        {"lost_program", lost_program(key, count)},
        {"opponents", setting.opponents},
        {"has_game", !setting.opponents.empty()}};
    for (const std::int64_t number : std::views::reverse(course().attempts_of(key))) {
        const Attempt& attempt = course().attempts.at(number);
        const std::optional<double> rating = setting.has_ladder ? load_rating(board_, number) : std::nullopt;
        view["attempts"]
            .emplace_back(summary(attempt, key))
            .update({{"counts", &attempt == count.attempt},
                     {"rating", rating ? std::to_string(std::llround(*rating)) : ""}});
    }
    return view;
}

Json Views::student_row(const Person& person) const {
    const Count count = which_counts(course(), person.key);
    Json row = count.attempt != nullptr ? summary(*count.attempt, person.key)
                                        : Json{{"note", ""}, {"needs_a_look", false}};
    const std::string doubt =
        count.attempt != nullptr ? lost_program(person.key, count) : why_work_may_be_theirs(course(), person);
    if (!doubt.empty()) {
        row.update({{"note", capitalised(doubt)}, {"needs_a_look", true}});
    }
    row.update({{"id", person.id},
                {"name", person.name},
                {"team", count.attempt != nullptr ? count.attempt->team : person.team},
                {"attempts", course().attempts_of(person.key).size()},
                {"cost", cost_of(standing_of(course(), person))}});
    return row;
}

// Empty for one that is of no interest to staff.
std::string Views::words_for(const Act& act) const {
    const std::string whom = ids_of(act.whom);
    switch (act.kind) {
        case Act::Kind::edit:
            return fmt::format("The roster and the adjustments were taken up, with changes to {}",
                               count_of(std::ssize(act.people), "student"));
        case Act::Kind::renewal:
            return "Staff renewed the link of " + whom;
        case Act::Kind::extension:
            return act.value.empty() ? "Staff withdrew the extension of " + whom
                                     : fmt::format("Staff gave {} until {}", whom,
                                                   course_time(course(), parse_timestamp(act.value).value()));
        case Act::Kind::choice:
            return act.value.empty() ? "The latest attempt counts again for " + whom
                                     : "An attempt was chosen to count for " + whom;
        default:
            return "";
    }
}

Json Views::staff() const {
    constexpr std::size_t most_listed = 30;
    Json view{{"problems", mapped(state_->problems, [](const auto& problem) { return problem.second; })},
              {"warnings", state_->setting.warnings},
              {"due", deadline_text(course(), {})},
              {"missing", Json::array()},
              {"looks", Json::array()},
              {"queue", Json::array()},
              {"log", Json::array()}};
    const std::vector<std::int64_t> ungraded = ungraded_attempts(board_);
    std::set<std::int64_t> queued(ungraded.begin(), ungraded.end());
    const std::vector<const Person*> people = course().enrolled();
    for (const Person* person : people) {
        Json row = student_row(*person);
        if (!row.contains("number")) {
            view["missing"].push_back(person->id);
        } else if (row["state"] != "done") {
            queued.insert(row["number"].get<std::int64_t>());
        }
        if (row["needs_a_look"] == true) {
            view["looks"].push_back(row);
        }
        view["students"].push_back(std::move(row));
    }
    for (const std::int64_t number : queued | std::views::take(most_listed)) {
        const Attempt& attempt = course().attempts.at(number);
        view["queue"].push_back(summary(attempt, attempt.sender));
    }
    for (const Act& act : std::views::reverse(course().log)) {
        if (const std::string words = view["log"].size() < most_listed ? words_for(act) : "";
            !words.empty()) {
            view["log"].push_back({{"time", course_time(course(), act.time)}, {"words", words}});
        }
    }
    view.update({{"handed_in", people.size() - view["missing"].size()},
                 {"enrolled", people.size()},
                 {"queued", queued.size()}});
    return view;
}

Json Views::attempt(const Attempt& attempt, const std::string& key) const {
    const std::string& owner = key == staff_key ? attempt.sender : key;
    Json view = summary(attempt, owner);
    view["counts"] = which_counts(course(), owner).attempt == &attempt;
    if (view["state"] == "done") {
        const Feedback feedback = load_feedback(board_, attempt.number);
        view["feedback"] = feedback.page;
        for (const auto& [task, files] :
             key == staff_key ? Picks() : load_grade(board_, attempt.number)->rivals) {
            view["choices"].push_back({{"task", task}, {"files", files}});
            view["has_choices"] = true;
        }
        view["message"] = !feedback.page.empty() ? ""
                                                 : view["note"].get<std::string>() +
                                                       (key == staff_key ? " " + feedback.result : "");
    } else {
        view["message"] =
            fmt::format("It is safely handed in, and {}. This page shows its feedback once that is ready.",
                        view["state"].get<std::string>());
    }
    return view;
}

std::string Views::result(const Attempt& attempt, const std::string& key) const {
    using Ordered = nlohmann::ordered_json;
    const std::optional<Grade> grade = load_grade(board_, attempt.number);
    const Person& owner = course().people.at(key == staff_key ? attempt.sender : key);
    Ordered answer{{"state", state_of(attempt, grade)},
                   {"counts", which_counts(course(), owner.key).attempt == &attempt},
                   {"result", nullptr}};
    if (answer["state"] == "done") {
        // A judge error's message is about our machine.
        const std::string result = load_feedback(board_, attempt.number).result;
        answer["result"] = grade->has_failed ? Ordered{{"status", "judge_error"},
                                                       {"message", key == staff_key ? result : grade->note},
                                                       {"score", nullptr}}
                                             : Ordered::parse(result);
        answer["result"].update(Ordered{{"id", owner.id},
                                        {"name", owner.name},
                                        {"submitted", format_timestamp(attempt.time.value())},
                                        {"late", is_late(course(), attempt)},
                                        {"group", attempt.team}});
    }
    return answer.dump();
}

Standings Views::standings(const std::string& key) const {
    const std::string stored = load_fact(board_, standings_fact);
    auto standings = stored.empty() ? Standings{.complete = false} : from_json_text<Standings>(stored);
    for (Standing& row : standings.rows) {
        if (const auto number = course().numbers.find(row.id); number != course().numbers.end()) {
            const Attempt& attempt = course().attempts.at(number->second);
            row.pseudonym = ladder_name(course(), row.id);
            row.id = key == staff_key                               ? ids_of({attempt.sender})
                     : std::ranges::count(attempt.members, key) > 0 ? ids_of({key})
                                                                    : row.pseudonym;
        }
    }
    return standings;
}

Json Views::ladder(const std::string& key) const {
    constexpr std::size_t most_listed = 30;
    Json view{{"rows", Json::array()}};
    for (const Standing& row : standings(key).rows) {
        view["rows"].push_back(
            {{"rank", row.rank},
             {"who", row.pseudonym.empty() || row.id == row.pseudonym ? row.id
                                                                      : row.pseudonym + " (" + row.id + ")"},
             {"own", row.id == ids_of({key})},
             {"landmark", row.pseudonym.empty()},
             {"wins", row.wins},
             {"draws", row.draws},
             {"losses", row.losses},
             {"rating", row.rating ? fmt::format("{} ± {}", std::llround(row.rating->elo),
                                                 std::llround(row.rating->margin))
                                   : ""}});
    }
    const Count count = which_counts(course(), key);
    if (count.attempt == nullptr) {
        return view;
    }
    const LadderEntry own = load_entry(board_, count.attempt->number);
    const std::string parked =
        own.parked.empty() ? load_grade(board_, count.attempt->number).value_or(Grade()).parked : own.parked;
    Json& entry = view["entry"] = {{"place", count.place + 1},
                                   {"pseudonym", ladder_name(course(), count.attempt->key)},
                                   {"parked", parked},
                                   {"games", Json::array()}};
    std::map<std::string, std::array<int, 3>> records;
    for (const LadderGame& game : std::views::reverse(own.games)) {
        const std::string opponent = ladder_name(course(), game.opponent);
        ++records[opponent].at(static_cast<int>(game.result) + 1);
        if (entry["games"].size() < most_listed) {
            entry["games"].push_back({{"game", game.number},
                                      {"opponent", opponent},
                                      {"result", game.is_fault ? "forfeit" : name_of(game.result)}});
        }
    }
    for (const auto& [opponent, results] : records) {
        entry["opponents"].push_back(
            {{"opponent", opponent}, {"wins", results[2]}, {"draws", results[1]}, {"losses", results[0]}});
    }
    return view;
}

}  // namespace arbiter
