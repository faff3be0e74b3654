#include "referee/rules/make_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/digest.hpp"
#include "common/lists.hpp"
#include "common/random.hpp"
#include "common/serialize.hpp"
#include "common/text.hpp"
#include "games/openings.hpp"
#include "games/registry.hpp"
#include "games/text_search.hpp"
#include "referee/rules/findings.hpp"
#include "referee/rules/game_graph.hpp"

namespace arbiter {
namespace {

// All that decides a game's answers.
std::string identity_of(const GameSpec& spec) {
    const RulesProgram& rules = *spec.program;
    return fmt::format("{} {} {} {} {}", rules.bundle.digest, to_json_text(spec.rules), rules.timeout.count(),
                       rules.solved, to_json_text(rules.requests));
}

// What `search` returns, from the current findings if they have it.
auto recall(const std::string& game, std::string_view question, const auto& search) {
    if (Findings::current == nullptr) {
        return search();
    }
    auto& known = Findings::current->known;
    const std::string key = sha256(fmt::format("{} {}", game, question));
    if (const auto found = known.find(key); found != known.end()) {
        return from_json_text<decltype(search())>(found->second);
    }
    auto result = search();
    known[key] = to_json_text(result);
    return result;
}

// A solution with its move as a word, since a move's number means nothing to another run.
struct Finding {
    std::optional<Value> value;  // none if the work ran out
    std::string best;
    std::optional<double> margin;
    std::int64_t work_left = 0;

    FIELDS(value, best, margin, work_left)
};

class RulesProgramGame final : public Game {
public:
    RulesProgramGame(const GameSpec& spec, std::shared_ptr<GameGraph> graph)
        : name_(spec.name),
          identity_(identity_of(spec)),
          rules_(spec.rules),
          solved_(spec.program->solved),
          requests_(spec.program->requests),
          graph_(std::move(graph)) {}

    std::string name() const override { return name_; }
    RuleList rules() const override { return {rules_.begin(), rules_.end()}; }

    Position start(std::optional<std::int64_t> n) const override { return graph_->start(n); }
    std::vector<Opening> openings(std::size_t count, int moves, std::uint64_t seed) const override {
        const auto drawn = recall(identity_, fmt::format("openings {} {} {}", count, moves, seed), [&] {
            return mapped(draw_openings(*this, {}, count, moves, seed),
                          [](const Opening& opening) { return std::pair(opening.text, opening.moves); });
        });
        return mapped(drawn, [](const auto& opening) { return Opening{opening.first, opening.second}; });
    }
    Position parse_position(std::string_view text) const override {
        return graph_->position(std::string(trim(text)));
    }
    std::int64_t size(const Position& position) const override { return graph_->size(position.text); }

    std::vector<Move> legal_moves(const Position& position) const override {
        return graph_->moves(position.text);
    }

    std::optional<std::string> objection(const Position& position, Move move) const override {
        if (std::ranges::count(graph_->moves(position.text), move) > 0) {
            return std::nullopt;
        }
        return describe_position(position) + " " + name_legal_moves(*this, position);
    }

    Position apply(const Position& position, Move move) const override {
        return graph_->apply(position, move);
    }

    std::optional<Score> score(const Position& position) const override {
        return requests_.contains("score") ? std::optional(graph_->score(position.text)) : std::nullopt;
    }

    std::optional<Move> parse_move(std::string_view text) const override {
        return graph_->move_of(trim(text));
    }
    std::string format_move(Move move) const override { return graph_->word_of(move); }

    bool solved() const override { return solved_; }
    std::optional<Solution> solve(const Position& position, Goal goal, std::int64_t& work) const override {
        constexpr std::int64_t cost_of_asking = 400;
        if (solved_ && (goal == Goal::value || !score(position))) {
            return Game::solve(position, goal, work);
        }
        const std::string question =
            fmt::format("solve {} {} {}", static_cast<int>(goal), work, position.text);
        const Finding found = recall(identity_, question, [&] {
            const auto solution = solve_by_text(*this, position, goal, work, cost_of_asking);
            return solution ? Finding{solution->value, format_move(solution->best), solution->margin, work}
                            : Finding{.work_left = work};
        });
        work = found.work_left;
        return found.value
                   ? std::optional(Solution{*found.value, parse_move(found.best).value(), found.margin})
                   : std::nullopt;
    }
    Value value(const Position& position) const override {
        const auto search = [&] { return graph_->solve(position.text).value; };
        return solved_ ? recall(identity_, "value " + position.text, search) : Game::value(position);
    }
    Move best_move(const Position& position) const override {
        const auto search = [&] { return format_move(graph_->solve(position.text).best); };
        return solved_ ? parse_move(recall(identity_, "best " + position.text, search)).value()
                       : Game::best_move(position);
    }

    // Without an evaluation of the program's own, the score stands in for one.
    std::unique_ptr<SearchState> search_state(const Position& position) const override {
        if (!requests_.contains("evaluate") && !requests_.contains("score")) {
            return nullptr;
        }
        return text_state(*this, position, [this](const Position& leaf) {
            const double worth =
                requests_.contains("evaluate") ? graph_->evaluation(leaf.text) : score(leaf)->margin();
            return std::llround(1e4 * std::clamp(worth, -1e10, 1e10));
        });
    }

    std::string describe_start(const Position& start) const override { return "start " + start.text; }
    std::string describe_position(const Position& position) const override {
        return "in position " + position.text;
    }
    MoveWords describe_move(Move move) const override {
        return {"played " + format_move(move), "playing " + format_move(move)};
    }
    std::string draw(const Position& position) const override {
        const std::string drawn = graph_->picture(position.text);
        return requests_.contains("grid") && drawn == position.text + "\n"
                   ? join(graph_->grid(position.text), "\n") + "\n"
                   : drawn;
    }

    Picture picture(const Position& start) const override {
        if (!requests_.contains("grid")) {
            return Game::picture(start);
        }
        return {.kind = Picture::Kind::board,
                .columns = std::ssize(graph_->grid(start.text)[0]),
                .marks = marks_in(start)};
    }

    Frame frame(Picture::Kind kind, const Position& position) const override {
        return requests_.contains("grid") ? join(graph_->grid(position.text), "")
                                          : Game::frame(kind, position);
    }

private:
    std::string name_;
    std::string identity_;
    Rules rules_;
    bool solved_;
    std::set<std::string> requests_;
    std::shared_ptr<GameGraph> graph_;
};

using GraphKey = std::tuple<std::string, std::string, std::vector<std::string>, Rules, Duration,
                            std::set<std::string>, std::optional<SandboxMode>>;
thread_local std::map<GraphKey, std::shared_ptr<GameGraph>> graphs;

// Every user of one game shares one program, and all that it has answered.
std::shared_ptr<GameGraph> graph_of(const GameSpec& spec, std::optional<SandboxMode> sandbox) {
    const RulesProgram& rules = *spec.program;
    auto& graph = graphs[{spec.name, rules.bundle.digest, rules.bundle.program.command, spec.rules,
                          rules.timeout, rules.requests, sandbox}];
    if (!graph) {
        const SandboxMode fallback = landlock_version() > 0 ? SandboxMode::landlock : SandboxMode::none;
        graph = std::make_shared<GameGraph>(spec, sandbox.value_or(fallback));
    }
    return graph;
}

// Asks every kind of request along a few random games.
void play_at_random(const Game& game, const Position& start) {
    Random random(0);
    Position position = start;
    for (int made = 0; made < 400; ++made) {
        game.score(position);
        if (const auto state = position.outcome ? nullptr : game.search_state(position)) {
            state->evaluate();
        }
        position = position.outcome ? start : game.apply(position, random.pick(game.legal_moves(position)));
    }
}

std::set<std::string> find_requests(GameSpec spec, const std::optional<std::string>& position,
                                    std::optional<std::int64_t> n, std::optional<SandboxMode> sandbox) {
    std::set<std::string> requests;
    const std::shared_ptr<GameGraph> plain = graph_of(spec, sandbox);
    const Position start = position ? plain->position(std::string(trim(*position))) : plain->start(n);
    if (!start.outcome && plain->program().refuses_unknown(start.text)) {
        for (const std::string verb : {"next", "score", "evaluate", "grid"}) {
            const std::string move = verb == "next" ? plain->word_of(plain->moves(start.text)[0]) + " " : "";
            if (!is_error(plain->program().ask({fmt::format("{} {}{}", verb, move, start.text)}).front())) {
                requests.insert(verb);
            }
        }
    }
    spec.program->requests = requests;
    const std::unique_ptr<Game> game = make_game(spec, sandbox);
    game->picture(start);
    game->score(start);
    play_at_random(*game, start);
    plain->program().ask_again();
    if (!requests.empty()) {
        graph_of(spec, sandbox)->program().ask_again();
    }
    return requests;
}

}  // namespace

void examine_rules(GameSpec& spec, const std::optional<std::string>& position, std::optional<std::int64_t> n,
                   std::optional<SandboxMode> sandbox) {
    spec.program->requests =
        recall(identity_of(spec), fmt::format("examine {} {}", to_json_text(n), to_json_text(position)),
               [&] { return find_requests(spec, position, n, sandbox); });
}

std::unique_ptr<Game> make_game(const GameSpec& spec, std::optional<SandboxMode> sandbox) {
    if (!spec.program) {
        return make_game(spec.name, spec.rules);
    }
    return std::make_unique<RulesProgramGame>(spec, graph_of(spec, sandbox));
}

void end_rules_programs() {
    graphs.clear();
}

bool is_small_enough(const GameSpec& spec, const std::vector<std::string>& starts, std::int64_t most) {
    return recall(identity_of(spec), fmt::format("at most {} {}", most, join(starts, "\n")),
                  [&] { return graph_of(spec, std::nullopt)->has_at_most(starts, most); });
}

}  // namespace arbiter
