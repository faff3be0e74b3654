#include "harness/report/game_views.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/grading/entries.hpp"
#include "harness/grading/scenes.hpp"
#include "harness/report/advice.hpp"
#include "harness/report/page.hpp"
#include "harness/report/text_format.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/review.hpp"
#include "referee/play/turns.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

Json drawing_of(const Game* game, const GameRecord& record) {
    const auto mistake =
        record.player().verdict == Verdict::outplayed ? record.player().mistake : std::nullopt;
    try {
        if (mistake && record.engine) {
            const auto [traits, scenes] = scenes_of(record, std::vector<std::string>(record.seats.size()), 1);
            return text_block(draw_frame(
                traits, std::ranges::find(scenes, mistake->move_number - 1, &Scene::move_number)->frame));
        }
        return game != nullptr && mistake ? text_block(game->draw(game->parse_position(mistake->position)))
                                          : Json();
    } catch (const InputError&) {
        return nullptr;
    }
}

Json own_view(const Game* game, const OwnGame& own) {
    Json view = game_view(game, own.record, own.names);
    view["game"] = own.id;
    return view;
}

// Losses first, each from another match where there are enough, and none twice.
Json chosen_games(const Game* game, const Entry& entry) {
    constexpr std::array most_by_result{4U, 5U, 6U};
    Json games = Json::array();
    std::set<std::tuple<std::string, std::string, Seat, std::string>> shown;
    for (int half_points = 0; half_points <= 2; ++half_points) {
        std::multimap<int, std::tuple<const Match*, int, std::int64_t>> found;
        for (const auto& [match, side] : entry.matches) {
            for (int index = 0, earlier = 0; index < std::ssize(match->games) && earlier < 4; ++index) {
                if (const Outcome& outcome = match->games[index];
                    outcome.sides[side].half_points == half_points &&
                    std::ranges::count(outcome.sides, Verdict::pass, &SideOutcome::verdict) ==
                        match->size()) {
                    found.emplace(earlier++, std::tuple(match, side, index));
                }
            }
        }
        for (auto next = found.begin(); next != found.end() && games.size() < most_by_result.at(half_points);
             ++next) {
            const auto& [match, side, index] = next->second;
            OwnGame own = own_game(entry, *match, side, index);
            if (!shown.emplace(own.opponent, own.record.start, own.record.seat, own.record.steps.moves)
                     .second) {
                continue;
            }
            find_losing_move(game, own.record);
            Json& view = games.emplace_back(own_view(game, own));
            view["message"] = own.record.player().mistake && !own.record.player().mistake->is_estimate
                                  ? view["message"]
                                  : Json();
            view["outcome"] = describe_outcome(own.record, own.opponent);
            view["stderr"] = nullptr;
        }
    }
    return games;
}

Json entry_view(const Game* game, const Task& task, const Candidate& candidate, const Entry& entry) {
    const Standing& row = entry.row();
    const Standings& standings = entry.event->standings;
    Json view{{"stage", entry.lineup().stage > 1 ? "The final" : "The tournament"},
              {"place", fmt::format("{} {} of {}", standings.complete ? "Place" : "So far, place", row.rank,
                                    standings.rows.size())},
              {"pseudonym", row.pseudonym},
              {"record", fmt::format("won {}, drew {} and lost {}", row.wins, row.draws, row.losses)},
              {"causes", Json::array()},
              {"games", chosen_games(game, entry)}};
    if (row.score) {
        view["record"] =
            fmt::format("scored {} a game, which is what ranks you", format_decimal(*row.score, 3));
    }
    if (entry.lineup().rules.format == TournamentFormat::swiss) {
        view["record"] = fmt::format(
            "{}, for {} point{}{}", view["record"].get<std::string>(), format_decimal(row.points(), 1),
            row.half_points == 2 ? "" : "s",
            row.byes > 0 ? " with " + count_of(row.byes, "bye") + ". A bye scores as a match won in full"
                         : "");
    }
    view["has_opponents"] = entry.lineup().game.seats() > 1;
    view["is_scored"] = row.score.has_value();
    const double least = row.score ? least_score(entry.event->state) : 0;
    for (const auto& [match, side] : entry.matches) {
        if (match->size() == 1) {
            continue;
        }
        const auto [sum, scored] = match->scores(side, least);
        const auto count = [&, own = side, games = &match->games](int half_points) {
            return std::ranges::count(*games, half_points,
                                      [&](const Outcome& outcome) { return outcome.sides[own].half_points; });
        };
        view["opponents"].push_back(
            {{"opponent", entry.opponents_in(*match, side)},
             {"mean", row.score && scored > 0 ? format_decimal(sum / static_cast<double>(scored), 3) : ""},
             {"wins", count(2)},
             {"draws", count(1)},
             {"losses", count(0)}});
    }
    for (const Forfeits& forfeits : entry.lineup().entrants[entry.entrant].absent.empty()
                                        ? forfeits_of(entry)
                                        : std::vector<Forfeits>()) {
        Json example = own_view(game, forfeits.example);
        const Tournament& rules = entry.lineup().rules;
        example["command"] =
            repeating_command(game, task, {.lead_ins = rules.lead_ins, .limits = rules.limits}, candidate,
                              forfeits.example.record);
        view["causes"].push_back({{"heading", capitalised(forfeits.words)},
                                  {"verdict", name_of(forfeits.verdict)},
                                  {"tone", tone_of(forfeits.verdict)},
                                  {"extent", count_of(forfeits.games, "game") + " of the tournament"},
                                  {"advice", advice_on(forfeits.example.record.player())},
                                  {"examples", Json::array({example})}});
    }
    return view;
}

// The flags of `arbiter play` for a suite's start.
std::string start_flags(const Game& game, const Suite& suite, const std::string& start) {
    if (const std::string lead_in = lead_in_of(suite.lead_ins, start); !lead_in.empty()) {
        return " --opening " + shell_word(join(split(lead_in, move_separator), " "));
    }
    const bool is_usual = game.start_kind() == StartKind::openings && game.start(std::nullopt).text == start;
    return is_usual ? "" : " --position " + shell_word(start);
}

// Whether the program plays a position as it would after the moves that led there.
bool needs_no_history(const Task& task, const Suite& suite, const Candidate& candidate,
                      const std::string& position) {
    return !tell_of(candidate.program, task.as<GameTask>()->game.tell).played &&
           !why_unable(candidate.interface, task, {{position, ""}}) &&
           !why_unsupported(candidate, task_under(task, suite), position, Seat::first);
}

}  // namespace

Json text_block(std::string text) {
    text.erase(text.find_last_not_of(" \t\n") + 1);
    return text.empty() ? Json() : Json{{"text", text}, {"lines", split(text, '\n')}};
}

void find_losing_move(const Game* game, GameRecord& record) {
    if (game == nullptr || record.result() == Value::win || record.player().verdict != Verdict::pass) {
        return;
    }
    const Conduct before = record.player();
    try {
        judge_result(*game, record,
                     game->solved()
                         ? std::nullopt
                         : std::optional(record.result() == Value::loss ? Value::draw : Value::win));
        if (!game->solved()) {
            review(*game, record);
        }
    } catch (const InputError&) {
        record.player() = before;
    }
}

std::string describe_outcome(const GameRecord& record, const std::string& opponent) {
    const std::optional<Score> score = record.at(record.seat).luck_free ? std::nullopt : record.score();
    if (opponent.empty()) {
        return score ? "A score of " + format_decimal(score->own, 2) : "A forfeit";
    }
    return fmt::format("A {} against {}{}", name_of(record.result()), opponent,
                       !score                     ? ""
                       : record.seats.size() == 2 ? ", " + describe_score(*score)
                                                  : ", with a score of " + format_decimal(score->own, 2));
}

Json game_view(const Game* game, const GameRecord& record, const std::vector<std::string>& names) {
    const Verdict verdict = record.player().verdict;
    const Json replay =
        replay_data(verdict < Verdict::wrong_answer || record.is_question ? game : nullptr, record, names);
    return {{"message", text_block(message_of(game, record))},
            {"picture", drawing_of(game, record)},
            {"replay", replay.is_null() ? "" : embed_json(replay)},
            {"transcript", text_block(record.transcript)},
            {"stderr", text_block(record.player().stderr_text)}};
}

// The student plays the opponent's moves, from a pipe.
std::string repeating_command(const Game* game, const Task& task, const Suite& suite,
                              const Candidate& candidate, const GameRecord& record) try {
    constexpr std::size_t most_moves = 120;
    const Verdict verdict = record.player().verdict;
    if (game == nullptr || (verdict != Verdict::crash && verdict != Verdict::illegal_move)) {
        return "";
    }
    const std::vector<Turn> turns = turns_of(*game, record.start, record.steps.moves);
    const Position last = turns.empty() ? Position() : game->apply(turns.back().position, turns.back().move);
    const bool skips_moves = turns.size() > most_moves && last.mover == record.seat &&
                             needs_no_history(task, suite, candidate, last.text);
    std::string moves;
    for (const auto& [position, move] : skips_moves ? std::vector<Turn>() : turns) {
        moves += position.mover != record.seat ? " " + shell_word(game->format_move(move)) : "";
    }
    std::string flags;
    for (const auto& [name, value] : suite.rules ? suite.rules->given : Rules()) {
        flags += " --rule " + shell_word(fmt::format("{}={}", name, value));
    }
    // A program that goes by its clock must have the same time.
    if (const std::optional<Duration>& time = suite.limits.move_time) {
        flags +=
            fmt::format(" --move-time {}ms", std::chrono::ceil<std::chrono::milliseconds>(*time).count());
    }
    flags += skips_moves ? " --position " + shell_word(last.text) : start_flags(*game, suite, record.start);
    return fmt::format("{} | arbiter play {} --config assignment.yaml --against {}{} --seat {}",
                       moves.empty() ? "true" : "printf '%s\\n'" + moves, shell_word(task.name),
                       candidate.sources.size() == 1 && candidate.program.data_files.empty()
                           ? shell_word(fs::path(candidate.sources[0]).filename())
                           : ".",
                       flags, name_of(skips_moves ? Seat::second : other(record.seat)));
} catch (const InputError&) {
    return "";
}

Json tournament_views(const Gradebook& gradebook, const StudentResult& student, const Task& task) {
    Json views = Json::array();
    for (const Entry& entry : entries_of(gradebook, student)) {
        if (entry.lineup().task == task.name) {
            views.push_back(
                entry_view(gradebook.game_of(task), task, student.programs.at(task.name).candidate, entry));
        }
    }
    return views;
}

}  // namespace arbiter
