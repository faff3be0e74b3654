#include "harness/serve/views.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/report/advice.hpp"
#include "harness/report/game_views.hpp"
#include "harness/serve/hand_play.hpp"
#include "harness/serve/http.hpp"
#include "referee/rules/make_game.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

std::string rating_text(const HostedCourse& course, const Upload& attempt) {
    const std::vector<Standing>& rows = course.ladder.standings().rows;
    const auto row = std::ranges::find(rows, std::to_string(attempt.number), &Standing::id);
    const std::optional<double> rating = row != rows.end() && row->rating ? row->rating->elo : attempt.rating;
    return rating ? std::to_string(std::llround(*rating)) : "";
}

Json attempt_view(const HostedCourse& course, const Upload& attempt) {
    const std::string_view state = course.queue.state_of(attempt);
    const Grade grade = state == "done" ? attempt.grade.value_or(Grade()) : Grade();
    return {{"number", attempt.number},
            {"time", replace_all(time_text(attempt.time), "+00:00", "UTC")},
            {"late", course.ledger.is_late(attempt)},
            {"state", state},
            {"score", grade.score},
            {"note", grade.note},
            {"sender", attempt.student}};
}

}  // namespace

Json home_view(const HostedCourse& course, const std::string& id) {
    const Setting& setting = *course.setting;
    const Person& person = setting.people.at(id);
    const Upload* counted = course.ledger.counted(id);
    Json view{{"name", person.name.empty() ? id : person.name},
              {"statement", setting.statement},
              {"kit", !setting.kit.empty()},
              {"due", setting.deadlines ? setting.deadlines->policy.due->node->text() : ""},
              {"extension", course.ledger.extension_of(id)},
              {"team", person.team.size() > 1 ? join(person.team, ", ") : ""},
              {"url", course.options.url},
              {"token", course.ledger.token_of(id)},
              {"largest", format_bytes(largest_upload)},
              {"hourly", course.options.attempts_an_hour},
              {"has_attempts", counted != nullptr},
              {"has_chosen", counted != nullptr && counted->is_chosen}};
    const std::vector<const Upload*> attempts = course.ledger.attempts_of(id);
    for (const Upload* attempt : std::views::reverse(attempts)) {
        Json& row = view["attempts"].emplace_back(attempt_view(course, *attempt));
        row.update({{"counts", attempt == counted}, {"rating", rating_text(course, *attempt)}});
    }
    if (const Task* task = setting.game_task()) {
        view["game"]["opponents"] = hand_opponents(*task);
        view["game"]["opponents"].push_back(own_program);
    }
    return view;
}

Json staff_view(const HostedCourse& course) {
    constexpr std::size_t most_queued = 50;
    const Setting& setting = *course.setting;
    Json view{{"broken_edit", course.broken_edit},
              {"has_deadline", setting.deadlines != nullptr},
              {"missing", Json::array()},
              {"looks", Json::array()},
              {"queue", Json::array()}};
    for (const auto& [id, person] : setting.people) {
        const Upload* counted = course.ledger.counted(id);
        Json row = counted != nullptr ? attempt_view(course, *counted) : Json::object();
        row.update({{"id", id},
                    {"name", person.name},
                    {"attempts", course.ledger.attempts_of(id).size()},
                    {"extension", course.ledger.extension_of(id)}});
        row["points"] = counted != nullptr ? split(row["score"].get<std::string>() + " ", ' ').front() : "";
        if (counted == nullptr || (counted->grade && counted->grade->needs_a_look)) {
            view[counted == nullptr ? "missing" : "looks"].push_back(row);
        }
        view["students"].push_back(std::move(row));
    }
    for (const auto* numbers : {&course.queue.running(), &course.queue.waiting()}) {
        for (const std::int64_t number : *numbers | std::views::take(most_queued)) {
            view["queue"].push_back(attempt_view(course, *course.ledger.find(number)));
        }
    }
    view.update({{"handed_in", setting.people.size() - view["missing"].size()},
                 {"enrolled", setting.people.size()},
                 {"queued", course.queue.running().size() + course.queue.waiting().size()}});
    return view;
}

Standings standings_for(const HostedCourse& course, const std::string& id) {
    Standings standings = course.ladder.standings();
    const std::vector<const Upload*> own = course.ledger.attempts_of(id);
    for (Standing& row : standings.rows) {
        if (const Upload* attempt = course.ledger.find(parse_integer(row.id).value_or(0))) {
            row.id = id == staff_id                         ? attempt->student
                     : std::ranges::count(own, attempt) > 0 ? id
                                                            : row.pseudonym;
        } else {
            row.pseudonym.clear();
        }
    }
    return standings;
}

Json ladder_view(const HostedCourse& course, const std::string& id) {
    constexpr std::size_t most_listed = 30;
    Json view{{"rows", Json::array()}};
    for (const Standing& row : standings_for(course, id).rows) {
        view["rows"].push_back(
            {{"rank", row.rank},
             {"who", row.pseudonym.empty() || row.id == row.pseudonym ? row.id
                                                                      : row.pseudonym + " (" + row.id + ")"},
             {"own", row.id == id},
             {"landmark", row.pseudonym.empty()},
             {"wins", row.wins},
             {"draws", row.draws},
             {"losses", row.losses},
             {"rating", row.rating ? fmt::format("{} ± {}", std::llround(row.rating->elo),
                                                 std::llround(row.rating->margin))
                                   : ""}});
    }
    const Upload* attempt = course.ledger.counted(id);
    if (attempt == nullptr) {
        return view;
    }
    const std::string player = std::to_string(attempt->number);
    Json& entry = view["entry"] = {{"number", attempt->number},
                                   {"pseudonym", course.ladder.name_of(player)},
                                   {"parked", course.ladder.why_parked(*attempt)},
                                   {"games", Json::array()}};
    std::map<std::string, std::array<int, 3>> records;
    for (const LadderGame& game : std::views::reverse(course.ladder.games_of(player))) {
        const std::string opponent = course.ladder.name_of(game.opponent);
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

Json ladder_game_view(const Setting& setting, GameRecord record, const std::string& opponent) {
    const std::unique_ptr<Game> game = make_game(setting.ladder_task()->as<GameTask>()->game);
    find_losing_move(game.get(), record);
    Json view = game_view(game.get(), record, opponent);
    view.update({{"outcome", fmt::format("A {} against {}", name_of(record.result), opponent)},
                 {"advice", advice_on(record.player)}});
    return view;
}

}  // namespace arbiter
