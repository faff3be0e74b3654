#include "harness/host/hand_games.hpp"

#include <nlohmann/json.hpp>

#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/report/game_views.hpp"
#include "harness/report/page.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/turns.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

// They run beside the referees that grade, so there are few, and fewer that think at once.
constexpr std::ptrdiff_t most_live_games = 16;
constexpr std::ptrdiff_t most_thinking = 2;
constexpr Duration longest_pause = std::chrono::minutes(10);

// Gives the rules: the task's own, unless every suite has others.
const Suite& hand_suite(const Task& task) {
    const auto plain = std::ranges::find_if(task.suites, [](const Suite& suite) { return !suite.rules; });
    return plain != task.suites.end() ? *plain : task.suites.front();
}

// The game's own, or else one of the task's.
std::string hand_start(const Game& game, const Task& task) {
    try {
        return game.start(std::nullopt).text;
    } catch (const InputError&) {
        const std::vector<std::string>& starts = hand_suite(task).starts;
        return starts.at(std::min<std::size_t>(starts.size() - 1, 16));
    }
}

// Throws InputError if a move is not legal.
Position position_after(const Game& game, const std::string& start, const std::string& moves) {
    const std::vector<Turn> turns = turns_of(game, start, moves);
    return turns.empty() ? game.parse_position(start) : game.apply(turns.back().position, turns.back().move);
}

// Under an engine, a game that is over has more than the student's own.
std::vector<std::string> moves_in(const JobResult& result) {
    return result.games.empty() ? std::vector<std::string>()
                                : split(result.games.front().steps.moves, move_separator);
}

// The referee judges an engine's moves.
void add_move(const Game* game, const std::string& start, const std::string& typed,
              std::vector<std::string>& moves, std::string& objection) {
    const Position position = game != nullptr ? position_after(*game, start, join(moves, "\n")) : Position();
    if (trim(typed).empty() || position.outcome) {
        return;
    }
    if (game == nullptr) {
        moves.push_back(join(split_words(typed), " "));
        return;
    }
    const std::optional<Move> move = game->parse_move(typed);
    if (const auto why = move ? game->objection(position, *move) : "it is no move") {
        objection = fmt::format("{} is not allowed: {}.", excerpt(typed), *why);
    } else {
        moves.push_back(game->format_move(*move));
    }
}

bool begins_as(const std::vector<std::string>& moves, const std::vector<std::string>& first) {
    return std::ranges::mismatch(moves, first).in2 == first.end();
}

}  // namespace

void HandGames::advance() {
    std::set<std::string> waiting;
    for (auto next = requests_.begin(); next != requests_.end();) {
        const bool is_answered = !waiting.contains(next->second.person) && answer(next->first, next->second);
        waiting.insert(is_answered ? "" : next->second.person);
        next = is_answered ? requests_.erase(next) : std::next(next);
    }
    const auto oldest =
        std::ranges::min_element(games_, {}, [](const auto& game) { return game.second.used; });
    if (oldest != games_.end() && !waiting.contains(oldest->first) &&
        (std::ssize(games_) > most_live_games || wall_clock() - oldest->second.used > longest_pause)) {
        games_.erase(oldest);
    }
}

bool HandGames::answer(std::int64_t number, PageRequest& request) try {
    Live& live = games_[request.person];
    live.used = wall_clock();
    const bool is_repeated = live.request != 0 && live.form == request.form && live.form.contains("seed") &&
                             live.last.error.empty();
    if (PageRequest own = request; live.request != number && !is_repeated && !take_up(own, live)) {
        return false;
    }
    live.form = request.form;
    live.request = number;
    if (!catch_up(live)) {
        return false;
    }
    if (const std::string& error = live.last.error; !error.empty()) {
        say("A game by hand could not be played: " + error);
        save_answer(board_, number,
                    {503, "The game broke off, which is not your fault. Try again, or tell staff."});
    } else {
        save_answer(board_, number, {200, view_of(live)});
    }
    if (!live.last.awaits_move) {
        live.referee.reset();
    }
    return true;
} catch (const InputError& error) {
    games_.erase(request.person);
    save_answer(board_, number, {400, error.what()});
    return true;
}

bool HandGames::take_up(PageRequest& request, Live& live) {
    if (opponents_.empty()) {
        throw InputError("This assignment has no game to play.");
    }
    const Task& task = *game_task(session_.config());
    const Game* game = gradebook_.game_of(task, hand_suite(task));
    auto& form = request.form;
    const std::string& against = form["against"];
    const auto counted = queue_.counted().find(request.person);
    const std::int64_t attempt =
        against == own_program && counted != queue_.counted().end() ? counted->second : 0;
    if ((game == nullptr && task.engine() == nullptr) || std::ranges::count(opponents_, against) == 0 ||
        (against == own_program && (attempt == 0 || !load_grade(board_, attempt)))) {
        throw InputError("That opponent cannot play. Your own program can once it is graded.");
    }
    if (attempt != 0 && !queue_.is_ready(attempt)) {
        queue_.make_ready(live.attempt = attempt);
        live.referee.reset();
        return false;
    }
    if (std::ranges::count_if(games_, [](const auto& each) { return each.second.is_thinking; }) >=
        most_thinking) {
        return false;
    }
    const std::optional<Seat> seat = parse_seat(form["seat"]);
    const GameOrder order{
        .start = game != nullptr ? hand_start(*game, task) : task.subject(),
        .seat = seat && number_of(*seat) < task.as<GameTask>()->game.seats() ? *seat : Seat::first,
        .seed = static_cast<std::uint64_t>(parse_integer(form["seed"]).value_or(wall_clock().count()))};
    live.wanted = split(form["moves"], '\t');
    const bool goes_on = live.referee && live.against == against && live.attempt == attempt &&
                         live.order.seat == order.seat && moves_in(live.last) == live.wanted &&
                         !form["move"].empty();
    live.objection.clear();
    add_move(game, order.start, form["move"], live.wanted, live.objection);
    if (!goes_on) {
        const std::optional<Program> own = attempt != 0 ? queue_.program_of(attempt, task) : std::nullopt;
        if (attempt != 0 && !own) {
            throw InputError("Your attempt has no program that runs.");
        }
        live.against = against;
        live.attempt = attempt;
        live.order = order;
        start(live, own ? *own : task.as<GameTask>()->reference(against));
    }
    return true;
}

void HandGames::start(Live& live, const Contestant& opponent) {
    const Task& task = *game_task(session_.config());
    live.referee.reset();
    live.referee = make_local_pool(1, parse_sandbox_mode(session_.options().sandbox));
    live.referee->submit(0, PlayJob{.game = spec_of(task, hand_suite(task)),
                                    .player = Human(),
                                    .opponent = opponent,
                                    .limits = task.suites.back().limits,
                                    .games = {live.order},
                                    .contest = task.engine() == nullptr || task.engine()->program,
                                    .excuses_luck = true});
    live.is_engines = task.engine() != nullptr;
    live.is_thinking = true;
}

// Makes the student's moves among those that are wanted, for as long as the opponent makes the others.
bool HandGames::catch_up(Live& live) {
    if (live.is_thinking) {
        std::optional<Finished> finished = live.referee->wait({});
        if (!finished) {
            return false;
        }
        live.last = std::move(finished->result);
        if (live.last.games.empty() && live.last.error.empty()) {
            live.last.error = "it was broken off";
        }
    }
    const std::vector<std::string> made = moves_in(live.last);
    // An engine spells a move its own way, or objects to it.
    if (const auto& prompt = live.last.prompt; live.is_engines && made.size() <= live.wanted.size()) {
        std::ranges::copy(made, live.wanted.begin());
        if (prompt && !prompt->objection.empty() && std::exchange(live.has_moved, false)) {
            live.objection = prompt->objection;
            live.wanted = made;
        }
    }
    if (live.is_thinking =
            live.last.awaits_move && made.size() < live.wanted.size() && begins_as(live.wanted, made);
        live.is_thinking) {
        live.referee->submit(0, HumanMove{live.wanted[made.size()]});
        live.has_moved = true;
    }
    return !live.is_thinking;
}

std::string HandGames::view_of(const Live& live) const {
    const Task& task = *game_task(session_.config());
    const Game* game = gradebook_.game_of(task, hand_suite(task));
    const GameRecord& record = live.last.games.at(0);
    const auto forfeiter = std::ranges::find_if(record.seats, [](const SeatRecord& seat) {
        return seat.entrant > 0 && seat.conduct && is_cut_short(seat.conduct->verdict);
    });
    const bool has_forfeited = forfeiter != record.seats.end();
    nlohmann::json view{
        {"heading",
         live.against == nobody_else ? "You play " + task.subject() : "You against " + live.against},
        {"against", live.against},
        {"seat", name_of(record.seat)},
        {"seed", std::to_string(live.order.seed)},
        {"moves", replace_all(record.steps.moves, "\n", "\t")},
        {"goes_on", live.last.awaits_move},
        {"objection",
         has_forfeited || live.is_engines || begins_as(moves_in(live.last), live.wanted)
             ? live.objection
             : "The game had to be played again from its start, and your opponent moved otherwise."}};
    if (nlohmann::json replay = replay_data(game, record, {"You", live.against}); !replay.is_null()) {
        replay["live"] = true;
        view["replay"] = embed_json(replay);
        view["remark"] = record.engine ? message_of(nullptr, record) : "";
    } else if (live.last.prompt) {
        view["picture"] = live.last.prompt->picture;
    }
    if (has_forfeited) {
        view["fault"] = game_view(game, seen_by(record, forfeiter->entrant), {"You", live.against});
    }
    constexpr std::size_t most_buttons = 100;
    if (const auto& prompt = live.last.prompt; prompt && prompt->legal.size() <= most_buttons) {
        view["legal"] = prompt->legal;
    }
    return to_json_text(view);
}

std::set<std::int64_t> HandGames::attempts_in_use() const {
    std::set<std::int64_t> attempts;
    for (const auto& [person, live] : games_) {
        attempts.insert(live.attempt);
    }
    attempts.erase(0);
    return attempts;
}

}  // namespace arbiter
