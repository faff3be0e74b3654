#include "harness/tournament/pairing.hpp"

#include <algorithm>

#include "common/lists.hpp"

namespace arbiter {
namespace {

Round all_against_all(const Schedule& schedule) {
    const auto count = static_cast<int>(schedule.seeding.size());
    std::vector<bool> meets_everyone(count, schedule.format == TournamentFormat::round_robin);
    for (const int challenger : schedule.challengers) {
        meets_everyone[challenger] = true;
    }
    Round round;
    for (int one = 0; one < count; ++one) {
        for (int another = one + 1; another < count; ++another) {
            if (meets_everyone[one] || meets_everyone[another]) {
                round.push_back(match_of(one, another));
            }
        }
    }
    return round;
}

// Seeds 1 8 4 5 2 7 3 6: the top seeds meet as late as possible, and get the byes.
std::vector<int> bracket_of(const std::vector<int>& seeding) {
    std::vector<std::size_t> seeds{0};
    while (seeds.size() < seeding.size()) {
        std::vector<std::size_t> wider;
        for (const std::size_t seed : seeds) {
            wider.insert(wider.end(), {seed, 2 * seeds.size() - 1 - seed});
        }
        seeds = std::move(wider);
    }
    return mapped(seeds,
                  [&](std::size_t seed) { return seed < seeding.size() ? seeding[seed] : no_entrant; });
}

Round next_knockout_round(const Schedule& schedule, const std::vector<Round>& played) {
    const auto winner = [&](const Match& match) { return winner_of(schedule, match).entrant; };
    const std::vector<int> places =
        played.empty() ? bracket_of({schedule.seeding.begin(), schedule.seeding.end() - schedule.unbracketed})
                       : mapped(played.back(), winner);
    Round round;
    for (std::size_t place = 0; place + 1 < places.size(); place += 2) {
        round.push_back(match_of(places[place], places[place + 1]));
    }
    return round;
}

}  // namespace

std::int64_t Match::half_points(int side) const {
    std::int64_t sum = 0;
    for (const Outcome& game : games) {
        sum += game.sides[side].half_points;
    }
    return sum;
}

std::int64_t Match::forfeits(int side) const {
    return std::ranges::count_if(
        games, [side](const Outcome& game) { return game.sides[side].verdict != Verdict::pass; });
}

double Match::widest_margin() const {
    double widest = 0;
    for (const Outcome& game : games) {
        widest = std::max(widest, game.score().value_or(Score()).winners_first().margin());
    }
    return widest;
}

double Match::margin(int side, double widest) const {
    double sum = 0;
    for (const Outcome& game : games) {
        sum += game.score() ? game.score()->margin() * (side == 0 ? 1 : -1)
                            : widest * (game.sides[side].half_points - 1);
    }
    return sum;
}

std::pair<double, std::int64_t> Match::scores(int side, double least) const {
    std::pair<double, std::int64_t> total;
    for (const Outcome& game : games) {
        if (const SideOutcome& own = game.sides[side]; own.score || own.verdict != Verdict::pass) {
            total = {total.first + own.score.value_or(least), total.second + 1};
        }
    }
    return total;
}

std::optional<int> Match::side_of(int entrant) const {
    const auto found = std::ranges::find(sides, entrant);
    return found != sides.end() ? std::optional(static_cast<int>(found - sides.begin())) : std::nullopt;
}

Match match_of(int one, int another) {
    const auto [low, high] = std::minmax(one, another);
    return low == no_entrant ? Match{.sides = {high, no_entrant}, .settled = true}
                             : Match{.sides = {low, high}};
}

Round next_round(const Schedule& schedule, const std::vector<Round>& played) {
    if (schedule.format == TournamentFormat::swiss) {
        return next_swiss_round(schedule, played);
    }
    if (schedule.format == TournamentFormat::knockout) {
        return next_knockout_round(schedule, played);
    }
    if (!played.empty()) {
        return {};
    }
    return schedule.seats == 2
               ? all_against_all(schedule)
               : fill_tables({schedule.seeding.begin(), schedule.seeding.end() - schedule.unbracketed},
                             schedule.seats);
}

std::vector<std::int64_t> total_half_points(const Schedule& schedule, const std::vector<Round>& rounds) {
    std::vector<std::int64_t> totals(schedule.seeding.size());
    for (const Round& round : rounds) {
        for (const Match& match : round) {
            if (!match.is_bye()) {
                for (int side = 0; side < match.size(); ++side) {
                    totals[match.sides[side]] += match.half_points(side);
                }
            } else if (schedule.format == TournamentFormat::swiss) {
                totals[match.sides[0]] += schedule.bye_half_points;
            }
        }
    }
    return totals;
}

Winner winner_of(const Schedule& schedule, const Match& match) {
    if (match.is_bye()) {
        return {match.sides[0]};
    }
    const auto merits = [&](int side) {
        const auto seed = std::ranges::find(schedule.seeding, match.sides[side]);
        return std::array{
            static_cast<double>(match.half_points(side)), static_cast<double>(-match.forfeits(side)),
            match.margin(side, match.widest_margin()), static_cast<double>(schedule.seeding.end() - seed)};
    };
    const auto first = merits(0);
    const auto second = merits(1);
    return {match.sides[first > second ? 0 : 1],
            static_cast<Winner::By>(std::ranges::mismatch(first, second).in1 - first.begin())};
}

}  // namespace arbiter
