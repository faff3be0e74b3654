// Published counts and values, and the rules that are easy to get wrong, in the games that courses set.

#include <gtest/gtest.h>

#include <set>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"
#include "games/search_state.hpp"
#include "tests/common/support.hpp"

namespace arbiter {
namespace {

using support::refusal;

std::int64_t count_lines(SearchState& state, int moves) {
    std::int64_t work = 0;
    std::int64_t lines = 0;
    for (const Move move : state.promising_moves(SIZE_MAX, work)) {
        if (moves == 1) {
            ++lines;
            continue;
        }
        state.play(move);
        lines += count_lines(state, moves - 1);
        state.undo(move);
    }
    return lines;
}

void expect_lines(const char* name, const std::vector<std::int64_t>& counts) {
    const auto game = make_game(name);
    const auto state = game->search_state(game->start({}));
    for (int moves = 1; moves <= std::ssize(counts); ++moves) {
        EXPECT_EQ(count_lines(*state, moves), counts[moves - 1]) << moves;
    }
}

std::optional<double> margin_of(const char* name, const Rules& rules) {
    const auto game = make_game(name, rules);
    std::int64_t work = usual_work;
    return game->solve(game->start({}), Goal::margin, work).value().margin;
}

Position after(const Game& game, Position position, const char* moves) {
    for (const std::string& text : split_words(moves)) {
        const Move move = game.parse_move(text).value();
        EXPECT_EQ(game.objection(position, move), std::nullopt) << text;
        position = game.apply(position, move);
    }
    return position;
}

std::string legal_in(const Game& game, const Position& position) {
    return join(mapped(game.legal_moves(position), [&](Move move) { return game.format_move(move); }), " ");
}

TEST(Othello, HasThePublishedLinesAndValues) {
    expect_lines("othello", {4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288});
    EXPECT_EQ(margin_of("othello", {{"size", "4"}}), -8);
    EXPECT_EQ(margin_of("othello", {{"size", "4"}, {"passing", "false"}}), -6);
}

TEST(Othello, PassesOnlyWhenItMust) {
    const auto game = make_game("othello", {{"size", "4"}});
    EXPECT_EQ(legal_in(*game, game->parse_position("OX.............. X")), "pass");
    EXPECT_EQ(legal_in(*game, game->parse_position("OX.............. O")), "c1");
    EXPECT_TRUE(game->objection(game->start({}), game->parse_move("PASS").value()));
    EXPECT_EQ(make_game("othello", {{"size", "4"}, {"passing", "false"}})
                  ->parse_position("OX.............. X")
                  .outcome,
              Value::draw);
    EXPECT_NE(refusal([] { make_game("othello", {{"size", "7"}}); }).find("even"), std::string::npos);
}

TEST(Othello, TellsAnIllegalSquareFromNoSquare) {
    const auto game = make_game("othello");
    EXPECT_EQ(game->parse_move(" D3\r"), game->parse_move("d3"));
    for (const char* text : {"a1", "d4", "i1", "a9", "z99", "a0"}) {
        EXPECT_TRUE(game->objection(game->start({}), game->parse_move(text).value())) << text;
    }
    for (const char* text : {"", "d", "3", "3d", "d 3", "d3 d4", "d-3", "d4294967299", "\xFF"}) {
        EXPECT_EQ(game->parse_move(text), std::nullopt) << text;
    }
}

TEST(Kalah, HasTheKnownValues) {
    for (const auto& [pits, seeds, margin] :
         {std::tuple("3", "2", 4), {"3", "3", 2}, {"4", "2", 6}, {"6", "1", 2}}) {
        EXPECT_EQ(margin_of("kalah", {{"pits", pits}, {"seeds", seeds}}), margin) << pits << " " << seeds;
    }
}

TEST(Kalah, CapturesByEitherRuleAndSkipsTheOtherStore) {
    const auto plain = make_game("kalah", {{"pits", "3"}});
    const auto eager = make_game("kalah", {{"pits", "3"}, {"empty_capture", "true"}});
    EXPECT_EQ(after(*plain, plain->parse_position("1 0 2 0 1 5 1 0"), "1").text, "1 0 1 0 0 0 2 6");
    EXPECT_EQ(after(*plain, plain->parse_position("1 0 2 0 1 0 1 0"), "1").text, "1 0 1 0 0 1 2 0");
    EXPECT_EQ(after(*eager, eager->parse_position("1 0 2 0 1 0 1 0"), "1").text, "1 0 1 0 0 0 2 1");
    EXPECT_EQ(after(*plain, plain->parse_position("1 1 5 0 1 1 1 0"), "3").text, "2 2 2 0 2 1 0 1");
    EXPECT_EQ(after(*plain, plain->parse_position("1 1 1 0 1 1 1 0"), "3").mover, Seat::first);
}

TEST(Checkers, HasThePublishedLines) {
    expect_lines("checkers", {7, 49, 302, 1469, 7361, 36768, 179740, 845931});
}

TEST(Checkers, TakesOddAndOblongBoards) {
    const auto odd = make_game("checkers", {{"size", "5"}, {"men_rows", "2"}});
    EXPECT_EQ(odd->start(std::nullopt).text, "o.o.o.o.o.......x.x.x.x.x X 80");
    const auto oblong = make_game("checkers", {{"rows", "5"}, {"columns", "4"}});
    EXPECT_EQ(oblong->start(std::nullopt).text, ".o.o.............x.x X 80");
    EXPECT_EQ(legal_in(*odd, odd->parse_position("........o...x............ X")), "c3xe1");
    EXPECT_THROW(make_game("checkers", {{"columns", "7"}}), InputError);
    EXPECT_THROW(make_game("checkers", {{"men_rows", "4"}}), InputError);
}

TEST(Checkers, ListsOnlyTheRulesThatItNeeds) {
    EXPECT_EQ(make_game("checkers", {{"rows", "8"}, {"men_rows", "3"}})->rules(),
              (RuleList{{"size", "8"}, {"draw_after", "80"}}));
    EXPECT_EQ(make_game("checkers", {{"rows", "9"}, {"men_rows", "2"}})->rules(),
              (RuleList{{"rows", "9"}, {"columns", "8"}, {"men_rows", "2"}, {"draw_after", "80"}}));
}

TEST(Checkers, MovesOfMenMayCountTowardTheDraw) {
    const auto game = make_game("checkers", {{"draw_after", "2"}, {"draw_counts", "all"}});
    Position position = game->start(std::nullopt);
    for (const char* move : {"a6-b5", "h3-g4"}) {
        position = game->apply(position, *game->parse_move(move));
    }
    EXPECT_EQ(position.outcome, Value::draw);
}

TEST(Checkers, ACrownEndsAJumpAndKingsAloneDraw) {
    const auto game = make_game("checkers", {{"size", "6"}, {"draw_after", "2"}});
    const Position jump = game->parse_position(
        "......"
        "..o.o."
        ".x...."
        "......"
        "......"
        "...... X");
    EXPECT_EQ(legal_in(*game, jump), "b3xd1");
    const Position kings = game->parse_position(
        ".O...."
        "......"
        "......"
        "......"
        "......"
        "X..... X");
    EXPECT_EQ(after(*game, kings, "a6-b5").outcome, std::nullopt);
    EXPECT_EQ(after(*game, kings, "a6-b5 b1-a2").outcome, Value::draw);
}

TEST(Isolation, PlacesAndThenMovesAsAKnight) {
    const auto game = make_game("isolation", {{"rows", "3"}, {"columns", "3"}});
    EXPECT_EQ(legal_in(*game, after(*game, game->start({}), "a1 c2")), "b3");
    EXPECT_EQ(after(*game, game->start({}), "b2 a1").outcome, Value::loss);
}

TEST(Go, KeepsTheKoRuleAndScores) {
    const auto game = make_game("go");
    const Position ko = after(*game, game->start({}), "b1 c1 a2 d2 b3 c3 c2 b2");
    EXPECT_TRUE(game->objection(ko, game->parse_move("c2").value()));
    EXPECT_FALSE(game->objection(after(*game, ko, "e5 a5"), game->parse_move("c2").value()));
    EXPECT_EQ(game->score(after(*game, game->start({}), "c3 pass pass")), (Score{2.5, 25}));
    const auto stones = make_game("go", {{"scoring", "stones"}, {"komi", "1"}, {"max_moves", "2"}});
    EXPECT_EQ(after(*stones, stones->start({}), "c3 pass").outcome, Value::draw);
}

TEST(ConnectFour, HasThePublishedPositionsAfterEachMove) {
    const auto game = make_game("connect-four");
    std::vector<Position> level{game->start({})};
    for (const std::size_t count : {7, 49, 238, 1120, 4263, 16422, 54859, 184275}) {
        std::set<std::string> seen;
        for (const Position& position : std::exchange(level, {})) {
            for (const Move move : game->legal_moves(position)) {
                if (Position next = game->apply(position, move); seen.insert(next.text).second) {
                    level.push_back(std::move(next));
                }
            }
        }
        ASSERT_EQ(level.size(), count);
    }
}

}  // namespace
}  // namespace arbiter
