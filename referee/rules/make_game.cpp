#include "referee/rules/make_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "games/registry.hpp"
#include "referee/rules/game_graph.hpp"

namespace arbiter {
namespace {

class RulesProgramGame final : public Game {
public:
    RulesProgramGame(const GameSpec& spec, std::shared_ptr<GameGraph> graph)
        : name_(spec.name), rules_(spec.rules), solved_(spec.program->solved), graph_(std::move(graph)) {}

    std::string name() const override { return name_; }
    RuleList rules() const override { return {rules_.begin(), rules_.end()}; }

    Position start(std::optional<std::int64_t> n) const override { return graph_->start(n); }
    Position parse_position(std::string_view text) const override {
        return graph_->position(std::string(trim(text)));
    }
    std::int64_t size(const Position& position) const override { return graph_->size(position.text); }

    std::vector<Move> legal_moves(const Position& position) const override {
        return graph_->moves(position.text);
    }

    std::optional<std::string> objection(const Position& position, Move move) const override {
        constexpr std::size_t most_named = 12;
        const std::vector<Move>& legal = graph_->moves(position.text);
        if (std::ranges::count(legal, move) > 0) {
            return std::nullopt;
        }
        std::vector<std::string> words;
        for (std::size_t place = 0; place < std::min(legal.size(), most_named); ++place) {
            words.push_back(graph_->word_of(legal[place]));
        }
        return fmt::format(
            "{} the legal moves are {}{}", describe_position(position), join(words, " "),
            legal.size() > most_named ? fmt::format(" and {} more", legal.size() - most_named) : "");
    }

    // The protocol of rules programs has no extra turns.
    Position apply(const Position& position, Move move) const override {
        Position next = graph_->apply(position.text, move);
        next.mover = other(position.mover);
        return next;
    }

    std::optional<Move> parse_move(std::string_view text) const override {
        return graph_->move_of(trim(text));
    }
    std::string format_move(Move move) const override { return graph_->word_of(move); }

    bool solved() const override { return solved_; }
    Value value(const Position& position) const override { return graph_->solve(position.text).value; }
    Move best_move(const Position& position) const override { return graph_->solve(position.text).best; }

    std::string describe_start(const Position& start) const override { return "start " + start.text; }
    std::string describe_position(const Position& position) const override {
        return "in position " + position.text;
    }
    MoveWords describe_move(Move move) const override {
        return {"played " + format_move(move), "playing " + format_move(move)};
    }
    std::string draw(const Position& position) const override { return graph_->picture(position.text); }

private:
    std::string name_;
    Rules rules_;
    bool solved_;
    std::shared_ptr<GameGraph> graph_;
};

// Every user of one game shares one program, and all that it has answered.
std::shared_ptr<GameGraph> graph_of(const GameSpec& spec, std::optional<SandboxMode> sandbox) {
    thread_local std::map<std::tuple<std::string, std::string, Rules, Duration>, std::shared_ptr<GameGraph>>
        graphs;
    auto& graph = graphs[{spec.name, spec.program->bundle.digest, spec.rules, spec.program->timeout}];
    if (!graph) {
        const SandboxMode fallback = landlock_version() > 0 ? SandboxMode::landlock : SandboxMode::none;
        graph = std::make_shared<GameGraph>(spec, sandbox.value_or(fallback));
    }
    return graph;
}

}  // namespace

std::unique_ptr<Game> make_game(const GameSpec& spec, std::optional<SandboxMode> sandbox) {
    if (!spec.program) {
        return make_game(spec.name, spec.rules);
    }
    return std::make_unique<RulesProgramGame>(spec, graph_of(spec, sandbox));
}

bool is_small_enough(const GameSpec& spec, const std::vector<std::string>& starts, std::int64_t most) {
    return graph_of(spec, std::nullopt)->has_at_most(starts, most);
}

}  // namespace arbiter
