// What the Game interface promises, checked in every game.

#include <gtest/gtest.h>

#include <ranges>
#include <set>

#include "common/random.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"
#include "games/search_state.hpp"
#include "tests/common/support.hpp"
#include "tests/games/brute_force.hpp"
#include "tests/games/toy_game.hpp"

namespace arbiter {
namespace {

using support::refusal;

Position small_start(const Game& game) {
    try {
        return game.start(std::nullopt);
    } catch (const InputError&) {
        return game.start(60);
    }
}

// Every registered game under its defaults, and other rules worth trying.
std::vector<std::unique_ptr<Game>> every_game() {
    std::vector<std::unique_ptr<Game>> games;
    for (const std::string& name : game_names()) {
        games.push_back(make_game(name));
    }
    games.push_back(make_game("nim", {{"max_take", "1"}}));
    games.push_back(make_game("nim", {{"max_take", "20"}, {"last_coin", "wins"}}));
    games.push_back(make_game("tictactoe", {{"rows", "1"}, {"columns", "1"}, {"line", "1"}}));
    games.push_back(make_game("tictactoe", {{"rows", "5"}, {"columns", "4"}, {"line", "4"}}));
    games.push_back(make_game("tictactoe", {{"rows", "9"}, {"columns", "15"}, {"line", "5"}}));
    games.push_back(make_game("connect-four", {{"rows", "4"}, {"columns", "5"}}));
    games.push_back(make_game("connect-four", {{"rows", "7"}, {"columns", "1"}}));
    games.push_back(make_game("connect-four", {{"rows", "1"}, {"columns", "7"}}));
    games.push_back(make_game("heap-nim", {{"last_coin", "loses"}}));
    games.push_back(make_game("connect-four", {{"rows", "3"}, {"columns", "4"}, {"line", "3"}}));
    games.push_back(make_game("othello", {{"size", "4"}, {"passing", "false"}}));
    games.push_back(make_game("othello", {{"size", "10"}}));
    games.push_back(make_game("kalah", {{"pits", "3"}, {"seeds", "2"}, {"empty_capture", "true"}}));
    games.push_back(make_game("isolation", {{"rows", "3"}, {"columns", "5"}}));
    games.push_back(make_game("checkers", {{"size", "4"}, {"draw_after", "6"}}));
    games.push_back(make_game("checkers", {{"size", "7"}, {"draw_after", "9"}, {"draw_counts", "all"}}));
    games.push_back(
        make_game("checkers", {{"rows", "12"}, {"columns", "11"}, {"men_rows", "4"}, {"draw_after", "6"}}));
    games.push_back(make_game("checkers", {{"rows", "5"}, {"men_rows", "2"}, {"draw_after", "6"}}));
    games.push_back(make_game("checkers", {{"size", "12"}, {"draw_after", "6"}}));
    games.push_back(
        make_game("go", {{"size", "6"}, {"ko", "superko"}, {"scoring", "stones"}, {"komi", "0"}}));
    return games;
}

// The search state must follow the rules through every move that it offers, and back.
void check_search_state(const Game& game, const Position& position) {
    const std::unique_ptr<SearchState> state = game.search_state(position);
    if (!state) {
        return;
    }
    const auto summary = [](const SearchState& one) {
        return std::tuple(one.mover(), one.outcome(), one.evaluate(), one.margin());
    };
    ASSERT_EQ(state->mover(), position.mover);
    ASSERT_EQ(state->outcome(), position.outcome);
    ASSERT_LT(std::abs(state->evaluate()), SearchState::beyond_evaluation);
    if (position.outcome) {
        return;
    }
    const std::unique_ptr<SearchState> before = state->clone();
    std::int64_t work = 0;
    const std::vector<Move> moves = state->promising_moves(3, work);
    ASSERT_TRUE(work > 0 && !moves.empty());
    ASSERT_TRUE(state->is_selective() ? moves.size() <= 3 : moves == game.legal_moves(position));
    for (const Move move : moves | std::views::take(3)) {
        ASSERT_EQ(game.objection(position, move), std::nullopt);
        state->play(move);
        ASSERT_EQ(summary(*state), summary(*game.search_state(game.apply(position, move))));
        state->undo(move);
        ASSERT_EQ(summary(*state), summary(*before));
    }
}

void check_result(const Game& game, const Position& position) {
    const Seat waiter = other(position.mover);
    const std::optional<Score> score = score_for(game, position, position.mover);
    ASSERT_EQ(outcome_for(position, position.mover), position.outcome);
    ASSERT_EQ(outcome_for(position, waiter).has_value(), position.outcome.has_value());
    ASSERT_EQ(score, position.outcome ? game.score(position) : std::nullopt);
    if (position.outcome) {
        ASSERT_EQ(outcome_for(position, waiter), opposite(*position.outcome));
    }
    if (score) {
        ASSERT_EQ(score_for(game, position, waiter), (Score{score->opponent, score->own}));
        ASSERT_EQ(score->own > score->opponent, position.outcome == Value::win);
    }
}

void check_picture(const Game& game, const Position& position) {
    const Picture picture = game.picture(small_start(game));
    const Frame frame = game.frame(picture.kind, position);
    if (picture.kind == Picture::Kind::board) {
        ASSERT_EQ(std::ssize(std::get<std::string>(frame)) % picture.columns, 0);
    } else if (picture.kind != Picture::Kind::text) {
        std::string text;
        for (const std::int64_t count : std::get<std::vector<std::int64_t>>(frame)) {
            ASSERT_LT(count, std::int64_t{1} << 53);
            text += (text.empty() ? "" : " ") + std::to_string(count);
        }
        ASSERT_TRUE(text == position.text ||
                    (picture.kind == Picture::Kind::pits && position.mover == Seat::second));
    }
}

void check_position(const Game& game, const Position& position) {
    SCOPED_TRACE(game.name() + " " + position.text);
    const Position parsed = game.parse_position(position.text);
    ASSERT_EQ(parsed.text, position.text);
    ASSERT_EQ(parsed.outcome, position.outcome);
    ASSERT_EQ(parsed.mover, Seat::first);
    ASSERT_TRUE(game.draw(position).ends_with('\n'));
    ASSERT_NO_FATAL_FAILURE(check_result(game, position));
    ASSERT_NO_FATAL_FAILURE(check_picture(game, position));
    ASSERT_NO_FATAL_FAILURE(check_search_state(game, position));

    const std::vector<Move> moves = game.legal_moves(position);
    const std::set<Move> legal(moves.begin(), moves.end());
    ASSERT_EQ(legal.size(), moves.size());
    ASSERT_EQ(moves.empty(), position.outcome.has_value());
    for (Move move = -2; move < 140; ++move) {
        ASSERT_EQ(!game.objection(position, move), legal.contains(move)) << move;
    }
    Value best = position.outcome.value_or(Value::loss);
    for (const Move move : moves) {
        const Position next = game.apply(position, move);
        ASSERT_EQ(game.parse_move(game.format_move(move)), move);
        ASSERT_EQ(next.mover == position.mover, game.apply(parsed, move).mover == Seat::first);
        ASSERT_TRUE(next.mover != position.mover || game.name() == "toy" || game.name() == "kalah");
        best = game.solved() ? std::max(best, value_of_move(game, position, move)) : best;
    }
    if (game.solved()) {
        ASSERT_EQ(game.value(position), best);
    }
    if (game.solved() && !position.outcome) {
        ASSERT_TRUE(legal.contains(game.best_move(position)));
        ASSERT_EQ(value_of_move(game, position, game.best_move(position)), best);
    }
}

void check_random_games(const Game& game, Random& random) {
    for (int round = 0; round < (game.solved() ? 6 : 2); ++round) {
        Position position = small_start(game);
        ASSERT_EQ(position.mover, Seat::first);
        while (!position.outcome) {
            ASSERT_NO_FATAL_FAILURE(check_position(game, position));
            position = game.apply(position, random.pick(game.legal_moves(position)));
        }
        ASSERT_NO_FATAL_FAILURE(check_position(game, position));
    }
}

TEST(EveryGame, KeepsTheInterfacesPromises) {
    Random random(1);
    for (const auto& game : every_game()) {
        const auto rules = game->rules();
        EXPECT_EQ(make_game(game->name(), Rules(rules.begin(), rules.end()))->rules(), rules);
        EXPECT_EQ(game_revision(game->name()), game->revision());
        ASSERT_NO_FATAL_FAILURE(check_random_games(*game, random));
    }
    EXPECT_EQ(game_revision("no such game"), 1);
    check_random_games(support::ToyGame(), random);
    check_random_games(support::ToyGame(support::ToyGame::Search::by_evaluation), random);
}

TEST(EveryGame, TakesOnlyTheStartsThatItDeclares) {
    for (const auto& game : every_game()) {
        EXPECT_EQ(refusal([&] { game->start(9); }) == "(accepted)", game->start_kind() == StartKind::n);
        if (game->start_kind() != StartKind::openings) {
            EXPECT_EQ(refusal([&] { game->openings(3, 2, 1); }),
                      game->name() + " is not played on a board, so it has no openings");
            continue;
        }
        for (const Opening& opening : game->openings(3, 2, 1)) {
            Position position = game->start({});
            for (const std::string& move : opening.moves) {
                position = game->apply(position, game->parse_move(move).value());
            }
            EXPECT_EQ(position.text, opening.text);
            EXPECT_EQ(position.outcome, std::nullopt);
        }
    }
}

TEST(Games, DeclareTheirPictures) {
    using Kind = Picture::Kind;
    const auto picture_of = [](const Game& game, const Position& start) {
        const Picture picture = game.picture(start);
        return std::tuple(picture.kind, picture.columns, picture.numbered);
    };
    for (const auto& [name, kind, columns, numbered] : {std::tuple("fibonacci-nim", Kind::pile, 0, false),
                                                        {"nim", Kind::pile, 0, false},
                                                        {"heap-nim", Kind::heaps, 0, false},
                                                        {"tictactoe", Kind::board, 3, true},
                                                        {"connect-four", Kind::board, 7, false}}) {
        const auto game = make_game(name);
        EXPECT_EQ(picture_of(*game, small_start(*game)), std::tuple(kind, columns, numbered)) << name;
    }
    struct WithRowsAndColumns : support::ToyGame {
        RuleList rules() const override { return {{"rows", "2"}, {"columns", "3"}}; }
    };
    const support::ToyGame toy;
    EXPECT_EQ(picture_of(toy, toy.start(5)), std::tuple(Kind::text, 0, false));
    EXPECT_EQ(toy.frame(Kind::text, toy.start(5)), Frame(std::vector<std::string>{"5 0 0", ""}));
    EXPECT_EQ(picture_of(WithRowsAndColumns(), {"XO.... X"}), std::tuple(Kind::board, 3, false));
    EXPECT_EQ(picture_of(WithRowsAndColumns(), {"XO.#.. X"}), std::tuple(Kind::text, 3, false));
}

TEST(EveryGame, TellsAnIllegalMoveFromNoMove) {
    for (const auto& game : every_game()) {
        for (const char* text : {"", "x", "5", "5 6", "5 0", "-1 -1", "5 3 1", "1000001 3"}) {
            EXPECT_TRUE(game->name() == "heap-nim" ||
                        refusal([&] { game->parse_position(text); }) != "(accepted)")
                << text;
        }
        if (!parse_integer(game->format_move(game->legal_moves(small_start(*game)).at(0)))) {
            continue;  // other kinds of move have tests of their own
        }
        EXPECT_EQ(game->parse_move(" +01\r"), 1);
        for (const char* text : {"0", "-1", "4294967297", "99999999999999999999", "-99999999999999999999"}) {
            EXPECT_TRUE(game->objection(small_start(*game), game->parse_move(text).value())) << text;
        }
        for (const char* text :
             {"", "-", "+-1", "one", "1.0", "1 2", "0x1", "99999999999999999999x", "\xFF"}) {
            EXPECT_EQ(game->parse_move(text), std::nullopt) << text;
        }
    }
}

TEST(HeapNim, BoutonsRuleAgreesWithBruteForce) {
    for (const char* last_coin : {"wins", "loses"}) {
        const auto game = make_game("heap-nim", {{"last_coin", last_coin}});
        support::BruteForce brute(*game);
        brute.score(game->parse_position("2 4 5 7"));
        for (const Position& position : brute.positions()) {
            ASSERT_EQ(game->value(position), brute.value(position)) << position.text;
            ASSERT_NO_FATAL_FAILURE(check_position(*game, position));
        }
    }
}

}  // namespace
}  // namespace arbiter
