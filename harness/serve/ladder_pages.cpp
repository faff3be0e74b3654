// The ladder, its games, and games by hand.

#include <cmath>
#include <ranges>
#include <sstream>

#include "common/serialize.hpp"
#include "harness/host/ladder.hpp"
#include "harness/report/tournament_reports.hpp"
#include "harness/serve/pages.hpp"
#include "harness/serve/views.hpp"

namespace arbiter {
namespace {

Standings stored_standings(const Views& views) {
    const std::string stored = load_fact(views.board(), standings_fact);
    return stored.empty() ? Standings{.complete = false} : from_json_text<Standings>(stored);
}

// Under pseudonyms, but for the caller's own row. Staff get every id.
Standings named(Standings standings, const Course& course, const Call& call) {
    for (Standing& row : standings.rows) {
        if (const auto number = course.numbers.find(row.id); number != course.numbers.end()) {
            const Attempt& attempt = course.attempts.at(number->second);
            row.pseudonym = ladder_name(course, row.id);
            row.id = call.is_staff()                                          ? id_of(course, attempt.sender)
                     : std::ranges::count(attempt.members, call.user.key) > 0 ? call.user.id
                                                                              : row.pseudonym;
        }
    }
    return standings;
}

// Like the standings, the table of opponents counts only the games against those who are on the ladder now.
Json entry_view(const Views& views, const Count& count, const Standings& standings) {
    constexpr std::size_t most_listed = 30;
    const LadderEntry own = load_entry(views.board(), count.attempt->number);
    Json entry{{"place", count.place + 1},
               {"pseudonym", ladder_name(views.course(), count.attempt->key)},
               {"parked", own.parked.empty()
                              ? load_grade(views.board(), count.attempt->number).value_or(Grade()).parked
                              : own.parked},
               {"games", Json::array()}};
    std::map<std::string, std::array<int, 3>> records;
    for (const LadderGame& game : std::views::reverse(own.games)) {
        const std::string opponent = ladder_name(views.course(), game.opponent);
        const bool is_present =
            std::ranges::all_of(split_words(game.opponent), [&](const std::string& other) {
                return std::ranges::count(standings.rows, other, &Standing::id) > 0;
            });
        if (is_present && !opponent.empty()) {
            ++records[opponent].at(static_cast<int>(game.result) + 1);
        }
        if (entry["games"].size() < most_listed) {
            entry["games"].push_back(
                {{"game", game.number},
                 {"opponent", opponent},
                 {"scored", game.score && standings.has_scores() ? format_decimal(*game.score, 2) : ""},
                 {"has_gone", !is_present},
                 {"lost_start", game.had_lost_start && game.result == Value::loss && !game.is_fault},
                 {"result", game.is_fault ? "forfeit" : name_of(game.result)}});
        }
    }
    for (const auto& [opponent, results] : records) {
        entry["opponents"].push_back(
            {{"opponent", opponent}, {"wins", results[2]}, {"draws", results[1]}, {"losses", results[0]}});
    }
    entry["has_opponents"] = !records.empty() || own.games.empty() || !own.games.front().opponent.empty();
    return entry;
}

Json ladder_view(const Call& call) {
    const Views views(call.host());
    if (!views.state().setting.has_ladder) {
        throw not_found();
    }
    const Standings standings = stored_standings(views);
    Json view{{"rows", Json::array()}, {"by_score", standings.has_scores()}};
    for (const Standing& row : named(standings, views.course(), call).rows) {
        view["rows"].push_back(
            {{"rank", row.rank},
             {"who", row.pseudonym.empty() || row.id == row.pseudonym ? row.id
                                                                      : row.pseudonym + " (" + row.id + ")"},
             {"own", row.id == call.user.id},
             {"landmark", row.pseudonym.empty()},
             {"wins", row.wins},
             {"draws", row.draws},
             {"losses", row.losses},
             {"rating", row.score    ? format_decimal(*row.score, 2)
                        : row.rating ? fmt::format("{} ± {}", std::llround(row.rating->elo),
                                                   std::llround(row.rating->margin))
                                     : ""}});
    }
    if (const Count count = which_counts(views.course(), call.user.key); count.attempt != nullptr) {
        view["entry"] = entry_view(views, count, standings);
    }
    return view;
}

HttpResponse workers_page(const Call& call, const PageRequest& request, const std::string& form) {
    const auto turn = call.desk.take_turn(request.person);
    const PageAnswer answer = call.host().ask_worker(request).value_or(
        PageAnswer{503, "The server is too busy for that now; try again later."});
    if (answer.status != 200) {
        throw HttpError{answer.status, answer.text};
    }
    Json view = Json::parse(answer.text);
    view["scripts"] = {"replay.js"};
    return call.page(form, std::move(view));
}

}  // namespace

HttpResponse show_ladder(const Call& call) {
    return call.page("serve_ladder.html", ladder_view(call));
}

HttpResponse send_standings(const Call& call) {
    const Views views(call.host());
    std::ostringstream text;
    write_standings_json(named(stored_standings(views), views.course(), call), text);
    return as_json(200, text.str());
}

HttpResponse show_game(const Call& call) {
    const std::int64_t game = parse_integer(call.parts.front()).value_or(0);
    if (game <= 0) {
        throw not_found();
    }
    return workers_page(call, {call.user.key, game}, "serve_game.html");
}

// The address holds the game so far, so going back and reloading lose nothing.
HttpResponse play(const Call& call) {
    if (call.host().read()->setting.opponents.empty()) {
        throw not_found();
    }
    return workers_page(call, {.person = call.user.key, .form = call.request.fields}, "serve_play.html");
}

}  // namespace arbiter
