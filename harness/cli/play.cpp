
#include <charconv>
#include <random>

#include "common/error.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"
#include "harness/assignment/limits.hpp"
#include "harness/authoring/human_player.hpp"
#include "harness/authoring/single_program.hpp"
#include "harness/cli/game_options.hpp"
#include "harness/config/readers.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/prepare/players.hpp"
#include "harness/prepare/prepare.hpp"
#include "harness/prepare/rules_cache.hpp"
#include "harness/run/session.hpp"
#include "referee/process/child.hpp"
#include "referee/rules/make_game.hpp"
#include "referee/sandbox/folders.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t default_pile = 20;

// The moves of --opening. In some games each has several words.
std::string read_opening(const Arguments& arguments, const Game& game) {
    const std::vector<std::string> words = split_words(arguments.value("opening").value_or(""));
    if (words.empty()) {
        return "";
    }
    const std::size_t length =
        split_words(game.format_move(game.legal_moves(game.start(std::nullopt)).at(0))).size();
    std::string moves = words[0];
    for (std::size_t place = 1; place < words.size(); ++place) {
        (moves += place % length == 0 ? move_separator : ' ') += words[place];
    }
    return moves;
}

Position play_opening(const Arguments& arguments, const Game& game) {
    Position position = game.start(std::nullopt);
    for (const std::string& text : split(read_opening(arguments, game), move_separator)) {
        const std::optional<Move> move = game.parse_move(text);
        if (const auto objection = move ? game.objection(position, *move) : "it is no move") {
            throw InputError("{} is not allowed: {}", excerpt(text), *objection);
        }
        if (position = game.apply(position, *move); position.outcome) {
            throw InputError("the game is over after {}", excerpt(text));
        }
    }
    return position;
}

Position read_start(const Arguments& arguments, const Game& game) {
    if (arguments.has("opening")) {
        if (arguments.has("n") || arguments.has("position")) {
            throw InputError(
                "--opening begins at the game's own start, so it does not go with --n or --position");
        }
        return blame("--opening", [&] { return play_opening(arguments, game); });
    }
    if (const auto text = arguments.value("position")) {
        Position start = game.parse_position(*text);
        if (arguments.has("n") || start.outcome) {
            throw InputError(start.outcome ? "--position: that game is over"
                                           : "give --n or --position, not both");
        }
        return start;
    }
    if (const auto n = arguments.integer("n")) {
        return game.start(n);
    }
    try {
        return game.start(std::nullopt);
    } catch (const InputError&) {
        return game.start(default_pile);  // the game has no start of its own
    }
}

Seat read_seat(const Arguments& arguments, int seats) {
    const std::string text = arguments.value("seat").value_or("first");
    const std::optional<Seat> seat = parse_seat(text);
    if (!seat || number_of(*seat) >= seats) {
        throw InputError("--seat: {} is {}", excerpt(text),
                         seats == 2 ? "neither first nor second" : fmt::format("not from 1 to {}", seats));
    }
    return *seat;
}

// A recorded game's may take all 64 bits.
std::uint64_t read_seed(const Arguments& arguments) {
    const std::string text = arguments.value("seed").value_or(std::to_string(std::random_device()()));
    std::uint64_t seed = 0;
    const bool fits =
        is_digits(text) && std::from_chars(text.data(), text.data() + text.size(), seed).ec == std::errc();
    return fits ? seed : static_cast<std::uint64_t>(arguments.integer("seed").value());
}

// The task's, but for time. An anytime program may use all that it is given, so it gets the task's time too.
Limits read_play_limits(const Arguments& arguments, const Task& task) {
    Limits limits = task.limits;
    limits.time = limits.idle = std::nullopt;
    if (arguments.has("move-time") || !limits.move_time || !task.as<GameTask>()->game.anytime) {
        limits.move_time = blame(
            "--move-time", [&] { return parse_duration(arguments.value("move-time").value_or("10s")); });
    }
    return limits;
}

// The task of --config that has this name, or else the first with this game. Its suites are not needed.
Config read_one_task(const Arguments& arguments, const std::string& path) {
    if (arguments.has("rules-program") || arguments.has("tell")) {
        throw InputError("--config gives the rules program, and what a program is told");
    }
    Config config = parse_config(path);
    std::erase_if(config.tasks, [](const Task& each) { return each.as<GameTask>() == nullptr; });
    const std::string& name = arguments.operands[0];
    auto found = std::ranges::find(config.tasks, name, &Task::name);
    found = found != config.tasks.end() ? found : std::ranges::find(config.tasks, name, &Task::subject);
    if (found == config.tasks.end()) {
        throw InputError("{} has no task or game named {}", path, excerpt(name));
    }
    Task task = *found;
    auto& played = std::get<GameTask>(task.kind);
    played.game.rules = rules_with(task, read_rule_flags(arguments));
    complete_engine(played.game);
    played.tournament.reset();
    task.suites.clear();
    config.tasks = {task};
    return prepare_config(config, 1);
}

// With one task, from --config or else from the flags.
Config read_setting(const Arguments& arguments) {
    if (const auto path = arguments.value("config")) {
        return read_one_task(arguments, *path);
    }
    GameSpec spec = read_game(arguments);
    if (arguments.has("tell")) {
        spec.tell = blame("--tell", [&] { return parse_tell(arguments.values("tell")); });
    }
    return {.tasks = {{.name = spec.name, .kind = GameTask{spec}}},
            .languages = load_languages(nullptr),
            .build_limits = read_build_limits(nullptr)};
}

void examine_from_start(const Arguments& arguments, const Task& task, GameSpec& spec) {
    const RulesCache cache(spec);
    const std::string start = read_start(arguments, *make_game(spec)).text;
    examine_rules(spec, start);
    const std::int64_t most = task.source
                                  ? task.source->map("rules_program").get("solve_up_to", usual_solve_up_to)
                                  : usual_solve_up_to;
    spec.program->solved = is_small_enough(spec, {start}, most);
}

// A board game has one start of its own. In any other game, a position may be a pile's or a suite's `n`.
LeadIns lead_ins_of(const Arguments& arguments, const HumanGame& match) {
    if (match.game.engine) {
        return {};
    }
    const std::unique_ptr<Game> game = make_game(match.game);
    const bool is_listed = arguments.has("position") && game->start_kind() == StartKind::openings &&
                           game->start(std::nullopt).text != match.order.start;
    return is_listed || !match.order.lead_in.empty() ? LeadIns{{match.order.start, match.order.lead_in}}
                                                     : LeadIns();
}

void build_opponent(const Arguments& arguments, const Config& config, const fs::path& workspace,
                    HumanGame& match) {
    const Task& task = config.tasks.front();
    match.sandbox = choose_sandbox(arguments.value("sandbox").value_or("auto")).mode;
    make_class_of_one(match.name, workspace / "class");
    const Submission submission =
        collect_submissions(workspace / "class", workspace / "sources", config.languages).at(0);
    const Candidate candidate = build_single_program(config, submission, task, workspace / "programs",
                                                     *make_executor({.jobs = 1}, match.sandbox));
    match.name = submission.id;
    match.opponent = candidate.program;

    const auto obstacle = [&] {
        const auto why = why_unable(candidate.interface, task, lead_ins_of(arguments, match));
        return why ? why : why_unsupported(candidate, task, match.order.start, other(match.order.seat));
    };
    if (obstacle() && !arguments.has("seat") && !match.game.engine) {
        match.order.seat = other(match.order.seat);
    }
    if (const auto reason = obstacle()) {
        throw InputError("{} cannot play this game: {}", match.name, *reason);
    }
}

std::optional<Program> typed_command(const std::string& line) {
    std::vector<std::string> words = split_command(line);
    for (const fs::path& folder : {fs::path(), program_directory()}) {
        if (const auto path = words.empty() ? std::nullopt : find_program(folder / words.front())) {
            words.front() = *path;
            return Program{.command = words};
        }
    }
    return std::nullopt;
}

// One of `game` and `engine` is set, unless the engine is an instructor's.
void choose_opponent(const Arguments& arguments, const Config& config, const Game* game, const Engine* engine,
                     const fs::path& workspace, HumanGame& match) {
    if (match.game.seats() == 1 && !arguments.has("against")) {
        return;
    }
    match.name = arguments.value("against").value_or(engine != nullptr ? engine->traits().strategies.front()
                                                     : game == nullptr ? "random"
                                                     : game->solved()  ? "optimal"
                                                                       : "minimax:4");
    const bool is_reference = match.name.starts_with(reference_prefix);
    const std::string strategy = match.name.substr(is_reference ? reference_prefix.size() : 0);
    if (const std::string name = strategy_name(strategy); config.players.contains(name)) {
        Preparation preparation{.folder = fs::absolute(config.path).parent_path()};
        StaffPlayer player =
            build_player(name, config.tasks.front(), {}, lead_ins_of(arguments, match), config, preparation);
        player.is_shared = true;  // with whoever has the config
        match.opponent = player;
        match.sandbox = choose_sandbox(arguments.value("sandbox").value_or("auto")).mode;
        return;
    }
    std::string why_no_strategy;
    try {
        if (game != nullptr) {
            check_strategy(*game, strategy, {match.order.start});
        } else {
            make_strategy(engine, strategy);
        }
        match.opponent = match.name = strategy_name(strategy);
        return;
    } catch (const InputError& error) {
        why_no_strategy = error.what();
    }
    std::error_code unreadable;
    if (is_reference) {
        throw InputError("--against: " + why_no_strategy);
    }
    if (fs::exists(match.name, unreadable)) {
        build_opponent(arguments, config, workspace, match);
        return;
    }
    const std::optional<Program> command = typed_command(match.name);
    if (!command) {
        throw InputError("--against: {} is no file, folder or command, nor a reference player: {}",
                         excerpt(match.name, 200), why_no_strategy);
    }
    if (lower_case(arguments.value("sandbox").value_or("none")) != "none") {
        throw InputError("a command runs without a sandbox; to have one, give --against a file or a folder");
    }
    match.opponent = *command;
}

int play(const Arguments& arguments) {
    Config config = read_setting(arguments);
    GameSpec& spec = std::get<GameTask>(config.tasks.front().kind).game;
    if (spec.program) {
        examine_from_start(arguments, config.tasks.front(), spec);
    }
    if (spec.engine && (arguments.has("n") || arguments.has("position") || arguments.has("opening"))) {
        throw InputError("an engine's game has one start; --seed picks its luck");
    }
    std::unique_ptr<Game> game = spec.engine ? nullptr : make_game(spec);
    const std::unique_ptr<Engine> engine =
        game || spec.engine->program ? nullptr : find_engine(spec.name, spec.rules);
    HumanGame match{.game = spec,
                    .order = {.start = game ? read_start(arguments, *game).text : spec.name,
                              .seat = read_seat(arguments, spec.seats()),
                              .seed = read_seed(arguments),
                              .lead_in = game ? read_opening(arguments, *game) : ""},
                    .limits = read_play_limits(arguments, config.tasks.front())};
    const DeferInterrupt defer;
    const TemporaryFolder workspace;
    choose_opponent(arguments, config, game.get(), engine.get(), workspace.path(), match);
    game.reset();
    play_against_human(match);
    return exit_done;
}

}  // namespace

Subcommand play_command() {
    return {
        .name = "play",
        .summary = "Play a game yourself, against a reference player or a program",
        .operands = {"GAME"},
        .options = with_game_options(
            {{"against", "PLAYER",
              "a reference player, a source file or folder, or a command (default: optimal, or "
              "minimax:4 where the game is not solved); in a game of one, it plays and you watch"},
             {"config", "CONFIG", "take the rules, the glue and the staff's players from this assignment"},
             {"n", "N", "the pile"},
             {"position", "TEXT", "any other start, written as in a `turn` line"},
             {"opening", "MOVES", "a start by the moves that lead to it, with spaces between them"},
             {"seat", "SEAT", "yours: first (default), second, or a number from 1"},
             {"tell", "LINES", "more lines for a program: any of played,legal,clock"},
             {"move-time", "LIMIT", "a program's CPU time for each move (default: 10s)"},
             {"seed", "S",
              "seeds the dice, and a reference player's random choices (default: a new one each time)"},
             {"sandbox", "MODE",
              "for a file or folder: auto (default), namespaces, landlock, user or none"}}),
        .example = "arbiter play nim --n 21 --against player.py",
        .run = play};
}

}  // namespace arbiter
