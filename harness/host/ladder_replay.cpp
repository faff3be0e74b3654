#include <nlohmann/json.hpp>

#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/host/ladder.hpp"
#include "harness/report/advice.hpp"
#include "harness/report/game_views.hpp"
#include "harness/store/trials.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {

std::string ladder_name(const Course& course, const std::string& entrant) {
    if (entrant.empty() || entrant.find(' ') != std::string::npos) {
        return join(
            mapped(split_words(entrant), [&](const std::string& one) { return ladder_name(course, one); }),
            " and ");
    }
    const auto number = course.numbers.find(entrant);
    return is_landmark(entrant)
               ? entrant
               : pseudonym(course.secret, number == course.numbers.end()
                                              ? entrant
                                              : course.attempts.at(number->second).members.front());
}

std::optional<GameRecord> Ladder::game_of_meeting(std::int64_t trial, std::int64_t number) const {
    std::optional<GameRecord> found;
    for_each_batch(session_.record(), trial, [&](std::int64_t /*batch*/, const JobResult& result) {
        const auto game = std::ranges::find(result.games, number, &GameRecord::number);
        found = game == result.games.end() ? found : *game;
    });
    return found;
}

// As the student's program saw it.
PageAnswer Ladder::show_game(const PageRequest& request) const {
    if (task_ == nullptr) {
        return {404, "There is no such page."};
    }
    const std::int64_t trial = (request.game - 1) / stride() + 1;
    std::vector<std::string> sides = split_words(session_.record().text(
        "SELECT program_key FROM trials WHERE id = ? AND instr(suite_key, ?) = 1", {trial, key_prefix}));
    sides.resize(std::max<std::size_t>(sides.size(), 1) - 1);  // the last word is the meeting's number
    for (int side = 0; side < std::ssize(sides); ++side) {
        const auto number = course_.numbers.find(sides[side]);
        if (number == course_.numbers.end() ||
            std::ranges::count(course_.attempts_of(request.person), number->second) == 0) {
            continue;
        }
        if (std::optional<GameRecord> record = game_of_meeting(trial, (request.game - 1) % stride() + 1)) {
            record = seen_by(*record, side);
            const Game* game = gradebook_.game_of(*task_);
            std::vector<std::string> names =
                mapped(sides, [this](const std::string& id) { return ladder_name(course_, id); });
            std::vector<std::string> others = names;
            others.erase(others.begin() + side);
            names[side] = "You";
            find_losing_move(game, *record);
            nlohmann::json view = game_view(game, *record, names);
            view.update(
                {{"outcome", describe_outcome(*record, join(others, " and "))},
                 {"advice",
                  record->player().verdict == Verdict::excused
                      ? "Your side of this start is lost against best play, so the loss shows no mistake."
                      : advice_on(record->player())}});
            return {200, to_json_text(view)};
        }
    }
    return {404, "There is no such page."};
}

}  // namespace arbiter
