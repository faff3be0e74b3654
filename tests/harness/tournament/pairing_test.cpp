#include "harness/tournament/pairing.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <ranges>
#include <set>

#include "common/random.hpp"

namespace arbiter {
namespace {

using enum TournamentFormat;
using Pair = std::vector<int>;

Schedule shuffled(TournamentFormat format, int count, Random& random) {
    Schedule schedule{.format = format, .seeding = std::vector<int>(count), .bye_half_points = 2};
    std::iota(schedule.seeding.begin(), schedule.seeding.end(), 0);
    random.shuffle(schedule.seeding);
    return schedule;
}

// One game a match, won, lost or drawn at random; without `random`, all are drawn.
std::vector<Round> play_out(const Schedule& schedule, Random* random) {
    std::vector<Round> rounds;
    for (Round round; !(round = next_round(schedule, rounds)).empty(); rounds.push_back(round)) {
        for (Match& match : round) {
            const auto own = static_cast<int>(random != nullptr ? random->below(3) : 1);
            if (!match.is_bye()) {
                match.games = {{.sides = {{own}, {2 - own}}}};
            }
        }
    }
    return rounds;
}

std::multiset<int> players_in(const Round& round) {
    std::multiset<int> players;
    for (const Match& match : round) {
        players.insert(match.sides.begin(), match.sides.end() - (match.is_bye() ? 1 : 0));
    }
    return players;
}

// By trying every way. `no_entrant` among the players stands for the bye.
bool can_pair(std::vector<int> players, const std::set<Pair>& forbidden) {
    if (players.empty()) {
        return true;
    }
    const int one = players.back();
    players.pop_back();
    return std::ranges::any_of(players, [&](int another) {
        std::vector<int> rest = players;
        std::erase(rest, another);
        return !forbidden.contains(match_of(one, another).sides) && can_pair(rest, forbidden);
    });
}

TEST(Pairing, RoundRobinsAndGauntletsHoldEachDuePairOnce) {
    Random random(1);
    for (int count = 2; count <= 200; ++count) {
        for (const TournamentFormat format : {round_robin, gauntlet}) {
            Schedule schedule = shuffled(format, count, random);
            const int challengers =
                format == gauntlet ? 1 + static_cast<int>(random.below(std::min(count, 4))) : count;
            schedule.challengers.assign(schedule.seeding.begin(),
                                        schedule.seeding.begin() + (format == gauntlet ? challengers : 0));
            const Round round = next_round(schedule, {});
            std::vector<int> opponents(count);
            Pair before{no_entrant, no_entrant};
            for (const Match& match : round) {
                ASSERT_TRUE(before < match.sides && match.sides[0] < match.sides[1]);
                before = match.sides;
                ++opponents.at(before[0]);
                ++opponents.at(before[1]);
            }
            for (int seed = 0; seed < count; ++seed) {
                ASSERT_EQ(opponents[schedule.seeding[seed]], seed < challengers ? count - 1 : challengers);
            }
            ASSERT_TRUE(next_round(schedule, {Round()}).empty());
        }
    }
}

TEST(Pairing, ASwissSeatsEveryoneWithNoRematchAndNoSecondBye) {
    Random random(2);
    for (int count = 2; count <= 200; ++count) {
        Schedule schedule = shuffled(swiss, count, random);
        // Up to half the field, a pairing without a rematch always exists (Dirac).
        schedule.rounds = count % 25 == 0 || count < 40 ? count / 2 : 0;
        const std::vector<Round> rounds = play_out(schedule, &random);
        ASSERT_EQ(std::ssize(rounds),
                  schedule.rounds > 0 ? schedule.rounds : static_cast<int>(std::bit_width(count - 1U)));
        std::set<Pair> met;
        for (const Round& round : rounds) {
            ASSERT_EQ(players_in(round), std::multiset(schedule.seeding.begin(), schedule.seeding.end()));
            ASSERT_EQ(std::ranges::count_if(round, &Match::is_bye), count % 2);
            for (const Match& match : round) {
                ASSERT_TRUE(met.insert(match.sides).second) << count;
            }
        }
    }
}

TEST(Pairing, ALongSwissRepeatsAMatchOnlyWhereNoPairingAvoidsIt) {
    Random random(3);
    int forced = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const int count = 2 + trial % 9;
        Schedule schedule = shuffled(swiss, count, random);
        schedule.rounds = count + 2;
        std::vector<int> players = schedule.seeding;
        players.resize(count + count % 2, no_entrant);
        std::multiset<Pair> met;
        std::set<Pair> forbidden;
        int byes = 0;
        for (const Round& round : play_out(schedule, &random)) {
            const bool rematch = std::ranges::any_of(
                round, [&](const Match& match) { return forbidden.contains(match.sides); });
            ASSERT_EQ(rematch, !can_pair(players, forbidden));
            forced += rematch ? 1 : 0;
            for (const Match& match : round) {
                ASSERT_EQ(static_cast<int>(met.count(match.sides)),
                          match.is_bye() ? byes++ / count : match.meeting);
                met.insert(match.sides);
                forbidden.insert(match.sides);
            }
            std::erase_if(forbidden, [&](Pair pair) { return pair[1] == no_entrant && byes % count == 0; });
        }
    }
    EXPECT_GT(forced, 0);
}

TEST(Pairing, ASwissPairsEqualScoresAndGivesTheByeToTheLast) {
    const Schedule schedule{.format = swiss, .seeding = {0, 1, 2, 3, 4}, .bye_half_points = 1};
    Round first = next_round(schedule, {});
    ASSERT_EQ(first.back().sides, (Pair{4, no_entrant}));
    first[0].games = first[1].games = {{.sides = {{0}, {2}}}};
    const Round second = next_round(schedule, {first});
    EXPECT_EQ(second.front().sides, (Pair{1, 3}));
    EXPECT_EQ(second.back().sides, (Pair{2, no_entrant}));
}

TEST(Pairing, AKnockoutGivesByesToTheBestSeedsAndLeavesOneWinner) {
    Random random(4);
    for (int count = 2; count <= 200; ++count) {
        for (Random* chance : {&random, static_cast<Random*>(nullptr)}) {
            const Schedule schedule = shuffled(knockout, count, random);
            const auto best = [&](std::size_t some) {
                return std::multiset(schedule.seeding.begin(),
                                     schedule.seeding.begin() + static_cast<int>(some));
            };
            std::multiset<int> alive = best(count);
            for (const Round& round : play_out(schedule, chance)) {
                ASSERT_EQ(players_in(round), alive);
                const std::size_t due_byes = std::bit_ceil(alive.size()) - alive.size();
                std::multiset<int> byes;
                alive.clear();
                for (const Match& match : round) {
                    alive.insert(winner_of(schedule, match).entrant);
                    if (match.is_bye()) {
                        byes.insert(match.sides[0]);
                    } else if (match.half_points(0) != match.half_points(1)) {
                        ASSERT_EQ(winner_of(schedule, match).entrant,
                                  match.sides[match.half_points(0) > 0 ? 0 : 1]);
                    }
                }
                ASSERT_EQ(byes, best(due_byes));
                // Where all is drawn the seeds decide, and none has met a better one too early.
                ASSERT_TRUE(chance != nullptr || alive == best(alive.size()));
            }
            ASSERT_EQ(alive.size(), 1U);
        }
    }
}

TEST(Pairing, AtTablesEveryoneSitsAsOftenAndMeetsEveryoneAboutAsOften) {
    for (const int seats : {3, 4, 6}) {
        for (const int count : {seats, 7, 12, 13, 30, 61}) {
            std::vector<int> entrants(count);
            std::iota(entrants.begin(), entrants.end(), 0);
            std::map<int, int> sittings;
            std::map<Pair, int> meetings;
            for (const Match& match : fill_tables(entrants, seats)) {
                ASSERT_EQ(std::set(match.sides.begin(), match.sides.end()).size(), seats);
                for (const int one : match.sides) {
                    ++sittings[one];
                    for (const int another : match.sides) {
                        meetings[{one, another}] += one != another ? 1 : 0;
                    }
                }
            }
            std::erase_if(meetings, [](const auto& pair) { return pair.second == 0; });
            ASSERT_EQ(meetings.size(), count * (count - 1)) << seats << " seats, " << count;
            const auto [fewest, most] = std::ranges::minmax(std::views::values(meetings));
            EXPECT_LE(most - fewest, 3) << seats << " seats, " << count;
            EXPECT_EQ(std::ranges::count(std::views::values(sittings), sittings[0]), count);
        }
    }
}

TEST(Pairing, ALevelKnockoutMatchGoesToFewerForfeits) {
    const Match match{.sides = {0, 1},
                      .games = {{.sides = {{2}, {0}}}, {.sides = {{0, Verdict::crash}, {2}}}}};
    EXPECT_EQ(winner_of({.format = knockout, .seeding = {0, 1}}, match).entrant, 1);
}

}  // namespace
}  // namespace arbiter
