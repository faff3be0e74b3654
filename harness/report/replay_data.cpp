// A frame is a list: a pile and its limit, heaps, a board's cells, pits, or the lines of Game::draw. A step
// holds a move's words and how it changes the frame. Equal steps are stored once, so a long game on a pile
// costs about two bytes a move.

#include <nlohmann/json.hpp>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/grading/scenes.hpp"
#include "harness/report/page.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

// A board stays one text, as a value for each cell would be slow.
Json frame_json(const Game& game, Picture::Kind kind, const Position& position) {
    return std::visit([](auto&& frame) { return Json(std::forward<decltype(frame)>(frame)); },
                      game.frame(kind, position));
}

Json cells_of(const std::string& board) {
    return mapped(board, [](char cell) { return std::string(1, cell); });
}

Json step_between_boards(const std::string& words, const std::string& before, const std::string& after) {
    Json step = Json::array({words, after.size()});
    for (std::size_t place = 0; place < after.size(); ++place) {
        if (place >= before.size() || before[place] != after[place]) {
            step.push_back(place);
            step.push_back(std::string(1, after[place]));
        }
    }
    return step;
}

// The words, the new length, and then a place and its new value for each change. For a number, the
// difference.
Json step_between(const std::string& words, const Json& before, const Json& after) {
    if (after.is_string()) {
        return step_between_boards(words, before.get_ref<const std::string&>(),
                                   after.get_ref<const std::string&>());
    }
    Json step = Json::array({words, after.size()});
    for (std::size_t place = 0; place < after.size(); ++place) {
        const bool existed = place < before.size();
        if (!existed || before[place] != after[place]) {
            step.push_back(place);
            step.push_back(existed && after[place].is_number()
                               ? Json(after[place].get<std::int64_t>() - before[place].get<std::int64_t>())
                               : after[place]);
        }
    }
    return step;
}

Move legal_move(const Game& game, const Position& position, const std::string& text) {
    const std::optional<Move> move = game.parse_move(text);
    if (!move || game.objection(position, *move)) {
        throw InputError("a recorded move is not legal in this release");
    }
    return *move;
}

void add_moves(Json& data, const Game& game, const GameRecord& record) {
    Position position = game.parse_position(record.start);
    const Picture picture = game.picture(position);
    const Picture::Kind kind = picture.kind;
    data["columns"] = picture.columns;
    data["numbered"] = picture.numbered;
    if (picture.kind == Picture::Kind::board) {
        data.update({{"lettered", picture.lettered}, {"kings", picture.kings}, {"marks", picture.marks}});
    }
    const auto add_score = [&] {
        if (const std::optional<Score> score = game.score(position)) {
            data["scores"].push_back(position.mover == Seat::first ? Json{score->own, score->opponent}
                                                                   : Json{score->opponent, score->own});
        }
    };
    add_score();
    Json frame = frame_json(game, kind, position);
    data["kind"] = std::array{"pile", "heaps", "board", "pits", "text"}.at(static_cast<std::size_t>(kind));
    data["start"] = frame.is_string() ? cells_of(frame.get<std::string>()) : frame;
    Json& steps = data["steps"] = Json::array();
    Json& moves = data["moves"] = Json::array();
    const std::optional<Mistake>& mistake = record.player().mistake;
    std::map<Json, std::size_t> known;
    for (const std::string& text : split(record.steps.moves, move_separator)) {
        if (mistake && mistake->move_number == static_cast<std::int64_t>(moves.size()) + 1) {
            const Move better = legal_move(game, position, mistake->better);
            data["mistake"] = mistake->move_number;
            data["estimate"] = mistake->is_estimate;
            data["better"] = step_between(game.describe_move(better).doing, frame,
                                          frame_json(game, kind, game.apply(position, better)));
        }
        const Move move = legal_move(game, position, text);
        position = game.apply(position, move);
        add_score();
        Json next = frame_json(game, kind, position);
        Json step = step_between(game.describe_move(move).did, frame, next);
        // A board's steps hardly ever repeat.
        const std::size_t number =
            kind == Picture::Kind::board ? steps.size() : known.try_emplace(step, steps.size()).first->second;
        if (number == steps.size()) {
            steps.push_back(std::move(step));
        }
        moves.push_back(number);
        frame = std::move(next);
    }
    for (std::int64_t step = 1; step < record.steps.size(); ++step) {
        if (record.steps.seat_of(step) == record.steps.seat_of(step - 1)) {
            data["extra_turns"].push_back(step + 1);
        }
    }
    if (position.outcome && !record.is_question) {
        data["ending"] = record.result() == Value::draw ? "A draw." : "";
    }
}

void add_scenes(Json& data, const GameRecord& record, const std::vector<std::string>& names) {
    constexpr std::size_t most_scenes = 600;
    const auto [traits, scenes] = scenes_of(record, names, most_scenes);
    data.update({{"kind", traits.columns > 0 ? "cells" : "scenes"},
                 {"columns", traits.columns},
                 {"numbered", traits.names_cells},
                 {"start", scenes[0].frame},
                 {"steps", Json::array()},
                 {"moves", Json::array()},
                 {"numbers", mapped(scenes, &Scene::move_number)},
                 {"ending", describe_ending(record, names)}});
    const std::optional<Mistake>& mistake = record.player().mistake;
    for (std::size_t place = 1; place < scenes.size(); ++place) {
        data["moves"].push_back(place - 1);
        data["steps"].push_back(
            step_between(scenes[place].words, scenes[place - 1].frame, scenes[place].frame));
        if (mistake && mistake->move_number == scenes[place].move_number) {
            data.update({{"mistake", place}, {"better", {mistake->better, 0}}});
        }
    }
}

}  // namespace

Json replay_data(const Game* game, const GameRecord& record, const std::vector<std::string>& names) {
    if (game == nullptr && !record.engine) {
        return nullptr;
    }
    const std::vector<std::string> by_seat = names_by_seat(record, names);
    Json data{{"names", by_seat}, {"own", number_of(record.seat)}};
    try {
        record.engine ? add_scenes(data, record, by_seat) : add_moves(data, *game, record);
    } catch (const InputError&) {
        return nullptr;
    }
    std::vector<std::string> faults;
    for (std::size_t seat = 0; seat < by_seat.size(); ++seat) {
        if (const auto& conduct = record.seats[seat].conduct; conduct && is_fault(conduct->verdict)) {
            faults.push_back(by_seat[seat] + " " + cause_of(*conduct) + ".");
        }
    }
    if (!faults.empty()) {
        data["fault"] = join(faults, " ") + (record.engine ? " " + data["ending"].get<std::string>() : "");
    } else if (!record.engine && data.contains("ending") && record.result() != Value::draw) {
        data["ending"] =
            by_seat[number_of(record.result() == Value::win ? record.seat : other(record.seat))] + " won.";
    }
    return data;
}

}  // namespace arbiter
