#include "harness/serve/hand_play.hpp"

#include <nlohmann/json.hpp>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/report/game_views.hpp"
#include "harness/report/page.hpp"
#include "harness/serve/ladder.hpp"
#include "referee/play/turns.hpp"
#include "referee/rules/make_game.hpp"

namespace arbiter {
namespace {

// The game's own, or else the task's first.
std::pair<Position, bool> hand_start(const Game& game, const Task& task) {
    try {
        return {game.start(std::nullopt), true};
    } catch (const InputError&) {
        const std::vector<std::string>& starts = task.suites.front().starts;
        return {game.parse_position(starts.at(std::min<std::size_t>(starts.size() - 1, 16))), false};
    }
}

}  // namespace

std::vector<std::string> hand_opponents(const Task& task) {
    std::vector<std::string> names{"random", "greedy", "minimax:4"};
    for (const auto& [name, player] : task.as<GameTask>()->players) {
        if (task.tournament() != nullptr && std::ranges::count(task.tournament()->include, name) > 0) {
            names.push_back(name);
        }
    }
    return names;
}

nlohmann::json play_by_form(const ServeOptions& options, const Ledger& ledger, const std::string& id,
                            std::map<std::string, std::string> form) {
    const Task& task = *ledger.setting().game_task();
    const auto& played = *task.as<GameTask>();
    const std::unique_ptr<Game> game = make_game(played.game);
    const std::string& against = form["against"];
    const Upload* attempt = ledger.counted(id);
    if (against == own_program ? attempt == nullptr || !attempt->grade
                               : std::ranges::count(hand_opponents(task), against) == 0) {
        throw InputError("That opponent cannot play. Your own program can once it is graded.");
    }
    Position position;
    bool is_own_start = false;
    std::tie(position, is_own_start) = hand_start(*game, task);
    GameRecord record{.start = position.text, .seat = form["seat"] == "second" ? Seat::second : Seat::first};
    std::vector<Move> moves;
    const auto make = [&](Move move) {
        const Seat mover = position.mover;
        position = game->apply(position, moves.emplace_back(move));
        if (position.mover == mover && !position.outcome) {
            record.extra_turns.push_back(std::ssize(moves) + 1);
        }
    };
    for (const Turn& turn : turns_of(*game, record.start, replace_all(form["moves"], "\t", "\n"))) {
        make(turn.move);
    }
    nlohmann::json view{{"against", against}, {"seat", name_of(record.seat)}};
    if (const std::optional<Move> move = game->parse_move(form["move"]);
        !form["move"].empty() && !position.outcome) {
        const auto objection = move ? game->objection(position, *move) : "it is no move";
        view["objection"] =
            objection ? fmt::format("{} is not allowed: {}.", excerpt(form["move"]), *objection) : "";
        if (!objection) {
            make(*move);
        }
    }
    while (!position.outcome && position.mover != record.seat && !view.contains("fault")) {
        const GameOrder order{.start = position.text,
                              .seed = static_cast<std::uint64_t>(std::time(nullptr)),
                              .lead_in = is_own_start ? moves_text(*game, moves) : ""};
        const GameRecord answer =
            play_in_copy({.game = played.game,
                          .player = against == own_program ? program_of(ledger, *attempt, task)
                                                           : played.reference(against),
                          .opponent = "random",
                          .limits = task.suites.back().limits,
                          .games = {order},
                          .question = Question{Question::any_move}},
                         options)
                .games.at(0);
        if (answer.player.verdict == Verdict::pass) {
            make(game->parse_move(answer.moves).value());
        } else {
            view["fault"] = game_view(game.get(), answer, "You");
        }
    }
    record.moves = moves_text(*game, moves);
    record.result = outcome_for(position, record.seat).value_or(Value::draw);
    nlohmann::json replay = replay_data(game.get(), record, "You", against);
    replay["live"] = true;
    view.update({{"replay", embed_json(replay)},
                 {"moves", replace_all(record.moves, "\n", "\t")},
                 {"goes_on", !position.outcome && !view.contains("fault")}});
    constexpr std::size_t most_buttons = 100;
    if (const std::vector<Move> legal = game->legal_moves(position); legal.size() <= most_buttons) {
        view["legal"] = mapped(legal, [&](Move move) { return game->format_move(move); });
    }
    return view;
}

}  // namespace arbiter
