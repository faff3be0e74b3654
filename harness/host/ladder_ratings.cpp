#include <ranges>

#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/host/ladder.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {

void Ladder::add_games(Standing& row, const std::map<std::string, int>& numbers, std::vector<GameSet>& sets) {
    std::map<std::pair<std::int64_t, int>, GameSet> by_meeting;
    std::vector<double> scores;
    for (const LadderGame& played : games_[row.id]) {
        if (!are_all_present(played)) {
            continue;
        }
        row.add_game(static_cast<int>(played.result) + 1, played.is_fault ? "fault" : "");
        if (played.score || played.is_fault) {
            scores.push_back(played.score.value_or(game().least_score()));
        }
        for (std::size_t place = 0; const std::string& opponent : split_words(played.opponent)) {
            const int other = numbers.at(opponent);
            if (const std::optional<int> half_points = played.against[place++];
                half_points && row.entrant < other) {
                GameSet& set =
                    by_meeting
                        .try_emplace({(played.number - 1) / stride(), other}, GameSet{row.entrant, other})
                        .first->second;
                ++set.games;
                set.half_points += *half_points;
            }
        }
    }
    std::ranges::copy(std::views::values(by_meeting), std::back_inserter(sets));
    if (task_->tournament()->rank_by == RankBy::score) {
        row.score = scores.empty() ? game().least_score() : mean_of(scores, 0);
    }
}

void Ladder::rate_if_due() {
    const Duration began = wall_clock();
    if (is_rated_ || began < next_rating_) {
        return;
    }
    const bool by_score = task_ != nullptr && task_->tournament()->rank_by == RankBy::score;
    Standings table{.complete = false,
                    .notes = {fmt::format("The ladder is for practice. It is ranked by {}.",
                                          by_score ? "mean score" : "rating")}};
    std::map<std::string, int> numbers;
    for (const std::string& entrant : entrants_) {
        table.rows.push_back(
            {.id = entrant, .entrant = numbers[entrant] = static_cast<int>(table.rows.size())});
    }
    std::vector<GameSet> sets;
    for (Standing& row : table.rows) {
        add_games(row, numbers, sets);
    }
    try {
        table.rate(sets, default_prior, task_ != nullptr ? game().seats() : 2);
    } catch (const InputError& too_many) {
        table.notes.emplace_back(too_many.what());
    }
    board_.transaction([&] {
        for (Standing& row : table.rows) {
            row.sort_key = {by_score ? row.score_key() : row.rating_key(),
                            row.rating || by_score ? 0 : row.half_points};
            ratings_[row.id] = row.rating.value_or(Rating()).elo;
            if (row.rating && !is_landmark(row.id)) {
                save_rating(board_, course_.numbers.at(row.id), row.rating->elo);
            }
        }
        for (const std::string& entrant : std::exchange(unposted_, {})) {
            if (!is_landmark(entrant)) {
                save_entry(board_, course_.numbers.at(entrant), {why_parked(entrant), games_[entrant]});
            }
        }
        table.rank(false);
        save_fact(board_, standings_fact, to_json_text(table));
    });
    is_rated_ = true;
    next_rating_ =
        wall_clock() + std::max<Duration>(std::chrono::milliseconds(500), 9 * (wall_clock() - began));
}

}  // namespace arbiter
