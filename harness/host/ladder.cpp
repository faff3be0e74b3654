#include "harness/host/ladder.hpp"

#include <nlohmann/json.hpp>

#include "common/digest.hpp"
#include "common/random.hpp"
#include "common/serialize.hpp"
#include "harness/executor/cores.hpp"
#include "harness/report/advice.hpp"
#include "harness/report/game_views.hpp"
#include "harness/run/recorded_match.hpp"
#include "referee/messages/messages.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

// Against those who are on the ladder now. An attempt stops asking for more at that.
constexpr std::ptrdiff_t enough_games = 60;
constexpr std::size_t faults_to_park = 10;
const std::string ladder_prefix = "tournament/ladder/";

bool is_landmark(const std::string& entrant) {
    return entrant.starts_with(reference_prefix);
}

std::optional<GameRecord> game_of_meeting(const Database& record, std::int64_t trial, std::int64_t number) {
    std::optional<GameRecord> found;
    for_each_batch(record, trial, [&](std::int64_t /*batch*/, const JobResult& result) {
        const auto game = std::ranges::find(result.games, number, &GameRecord::number);
        found = game == result.games.end() ? found : *game;
    });
    return found;
}

}  // namespace

std::string ladder_name(const Course& course, const std::string& entrant) {
    const auto number = course.numbers.find(entrant);
    return is_landmark(entrant)
               ? entrant
               : pseudonym(course.secret, number == course.numbers.end()
                                              ? entrant
                                              : course.attempts.at(number->second).members.front());
}

Ladder::Ladder(Session& session, const Gradebook& gradebook, Database& board, const Course& course,
               const Queue& queue)
    : session_(session),
      gradebook_(gradebook),
      board_(board),
      course_(course),
      queue_(queue),
      task_(ladder_task(session.config())) {
    if (task_ == nullptr) {
        return;
    }
    key_ = ladder_prefix + sha256(to_msgpack(task_->kind) + std::to_string(session.options().seed));
    for (const auto& row : session.record().rows(
             "SELECT id, program_key FROM trials WHERE suite_key = ? AND finished ORDER BY id", {key_})) {
        const std::vector<std::string> words = split_words(row[1]);
        count(std::stoll(row[0]), {words.at(0), words.at(1)});
    }
}

void Ladder::count(std::int64_t trial, const Pair& pair) {
    ++meetings_[pair];
    is_rated_ = false;
    const MatchSummary summary = match_summary_of(load_trial(session_.record(), trial)).value();
    for (const MatchGame& game : summary.games) {
        // A failure of the glue decides no game.
        if (game.first == Verdict::unsupported || game.second == Verdict::unsupported) {
            const GameRecord played = game_of_meeting(session_.record(), trial, game.number).value();
            const bool is_first = game.first == Verdict::unsupported;
            parked_[pair[is_first ? 0 : 1]] =
                detail_of((is_first ? played.player() : *played.opponent()).reason.value());
            continue;
        }
        const std::int64_t number = 2 * (trial - 1) + game.number;
        const Game* rules = gradebook_.game_of(*task_);
        const auto played = rules != nullptr && rules->solved()
                                ? game_of_meeting(session_.record(), trial, game.number)
                                : std::nullopt;
        const Value worth =
            played ? value_for(*rules, rules->parse_position(played->start), played->seat) : Value::draw;
        games_[pair[0]].push_back(
            {number, pair[1], game.result, game.first != Verdict::pass, worth == Value::loss});
        games_[pair[1]].push_back(
            {number, pair[0], opposite(game.result), game.second != Verdict::pass, worth == Value::win});
    }
}

std::string Ladder::why_parked(const std::string& entrant) {
    const std::vector<LadderGame>& games = games_[entrant];
    if (games.size() >= faults_to_park &&
        std::all_of(games.end() - faults_to_park, games.end(), std::mem_fn(&LadderGame::is_fault))) {
        return fmt::format("it forfeited its last {} games; they say why", faults_to_park);
    }
    if (const std::int64_t attempt = course_.numbers.at(entrant); !parked_.contains(entrant)) {
        const std::string& why = parked_[entrant] = load_grade(board_, attempt).value().parked;
        parked_[entrant] =
            why.empty() && !queue_.program_of(attempt, *task_) ? "it could not be built again" : why;
    }
    return parked_.at(entrant);
}

void Ladder::update_entrants() {
    if (task_ == nullptr) {
        return;
    }
    std::erase_if(entered_, [this](const auto& person) { return !queue_.counted().contains(person.first); });
    for (const auto& [person, attempt] : queue_.counted()) {
        if (const std::string& key = course_.attempts.at(attempt).key;
            queue_.is_ready(attempt) && std::exchange(entered_[person], key) != key) {
            unposted_.insert(key);
            is_rated_ = false;
        }
    }
    std::set<std::string> now;
    for (const std::string& name : task_->tournament()->include) {
        now.insert(reference_id(name));
    }
    for (const auto& [person, key] : entered_) {
        if (why_parked(key).empty() && now.insert(key).second && !entrants_.contains(key)) {
            short_of_games_.insert(key);
        }
    }
    // The opponents of one who goes have lost those games.
    for (const std::string& entrant : entrants_) {
        for (const LadderGame& game : now.contains(entrant) ? std::vector<LadderGame>() : games_[entrant]) {
            short_of_games_.insert(game.opponent);
        }
    }
    is_rated_ = is_rated_ && now == entrants_;
    entrants_ = std::move(now);
}

// The nearest in rating, where each earlier meeting counts as 100 points. Two meet at most once on each
// start.
std::optional<std::string> Ladder::opponent_for(const std::string& entrant) {
    const Tournament& rules = *task_->tournament();
    if (std::ranges::count_if(games_[entrant], [this](const LadderGame& game) {
            return entrants_.contains(game.opponent);
        }) >= enough_games) {
        return std::nullopt;
    }
    std::optional<std::tuple<double, std::uint64_t, std::string>> best;
    for (const std::string& other : entrants_) {
        const auto met = meetings_.find({std::min(entrant, other), std::max(entrant, other)});
        const std::int64_t meetings = met == meetings_.end() ? 0 : met->second;
        if (other != entrant && meetings < std::ssize(rules.starts) * rules.repeat &&
            (is_landmark(other) || !playing_.contains(other))) {
            const std::tuple rank(
                std::abs(ratings_[other] - ratings_[entrant]) + 100 * static_cast<double>(meetings),
                std::hash<std::string>()(entrant + other), other);
            best = std::min(best.value_or(rank), rank);
        }
    }
    return best ? std::optional(std::get<2>(*best)) : std::nullopt;
}

std::unique_ptr<Plan> Ladder::next_plan() {
    // A cluster's jobs cannot be cancelled, so half of its tasks are left to attempts.
    const std::size_t jobs = session_.options().executor.jobs.value_or(default_jobs());
    if (!session_.executor().can_cancel() && playing_.size() >= std::max<std::size_t>(jobs, 2)) {
        return nullptr;
    }
    std::erase_if(short_of_games_, [this](const std::string& entrant) {
        return is_landmark(entrant) || !entrants_.contains(entrant);
    });
    while (true) {
        const auto next = std::ranges::min_element(short_of_games_, {}, [this](const std::string& entrant) {
            return std::pair(playing_.contains(entrant), games_[entrant].size());
        });
        if (next == short_of_games_.end() || playing_.contains(*next)) {
            return nullptr;
        }
        if (const auto opponent = opponent_for(*next)) {
            return plan_meeting({*next, *opponent});
        }
        if (!playing_.empty() && games_[*next].size() < enough_games) {
            return nullptr;
        }
        short_of_games_.erase(next);
    }
}

std::unique_ptr<Plan> Ladder::plan_meeting(Pair pair) {
    std::ranges::sort(pair);
    const auto& played = *task_->as<GameTask>();
    const auto lineup = std::make_shared<Lineup>(Lineup{.game = played.game,
                                                        .fresh_process = played.fresh_process,
                                                        .rules = *played.tournament,
                                                        .seed = session_.options().seed,
                                                        .games_key = key_,
                                                        .entrants = {{pair[0]}, {pair[1]}}});
    const Match match{.sides = {0, 1}, .meeting = static_cast<int>(meetings_[pair])};
    Tournament& rules = lineup->rules;
    const std::uint64_t draw = derive_seed(lineup->seed, pair[0] + pair[1]) / 2 + match.meeting;
    rules.starts = {std::string(rules.starts[draw % rules.starts.size()])};
    rules.repeat = 1;
    rules.spare = 0;
    rules.sprt.reset();

    const std::string key = ladder_match_key(pair[0], pair[1], match.meeting);
    MatchPlan plan(*lineup, match, {}, {});
    if (const auto begun = find_trial(session_.record(), key, key_)) {
        for_each_batch(session_.record(), begun->id,
                       [&](std::int64_t id, const JobResult& result) { plan.take(id, result); });
    }
    const auto contestant = [&](const std::string& entrant) -> Contestant {
        return is_landmark(entrant) ? played.reference(entrant.substr(reference_prefix.size()))
                                    : queue_.program_of(course_.numbers.at(entrant), *task_).value();
    };
    playing_.insert(pair.begin(), pair.end());
    // This keeps the lineup alive too.
    const auto ended = [this, pair, key, lineup](const JobResult& result) {
        end_meeting(pair, key, result.error);
    };
    return std::make_unique<RecordedMatch>(
        session_.record(),
        RecordedMatch::Terms{*lineup, key, match.sides, {contestant(pair[0]), contestant(pair[1])}, ended},
        std::move(plan));
}

void Ladder::end_meeting(const Pair& pair, const std::string& key, const std::string& error) {
    if (error.empty()) {
        count(find_trial(session_.record(), key, key_).value().id, pair);
    } else {
        say("A game of the ladder could not be played: " + error);
        meetings_[pair] = INT32_MAX;  // until the next start
    }
    for (const std::string& entrant : pair) {
        playing_.erase(playing_.find(entrant));
        short_of_games_.insert(entrant);
        unposted_.insert(entrant);
    }
    if (std::ranges::any_of(pair, [this](const std::string& entrant) {
            return !is_landmark(entrant) && !why_parked(entrant).empty();
        })) {
        update_entrants();
    }
}

void Ladder::rate_if_due() {
    const Duration began = wall_clock();
    if (is_rated_ || began < next_rating_) {
        return;
    }
    Standings table{.complete = false, .notes = {"The ladder is for practice. It is ranked by rating."}};
    std::map<std::string, int> numbers;
    for (const std::string& entrant : entrants_) {
        table.rows.push_back(
            {.id = entrant, .entrant = numbers[entrant] = static_cast<int>(table.rows.size())});
    }
    std::vector<GameSet> sets;
    for (Standing& row : table.rows) {
        std::map<int, GameSet> open;
        for (const LadderGame& game : games_[row.id]) {
            if (const auto other = numbers.find(game.opponent); other != numbers.end()) {
                const int half_points = static_cast<int>(game.result) + 1;
                row.add_game(half_points, game.is_fault ? "fault" : "");
                GameSet& set =
                    open.try_emplace(other->second, GameSet{row.entrant, other->second}).first->second;
                set.half_points += half_points;
                if (++set.games == 2 && row.entrant < other->second) {
                    sets.push_back(std::exchange(set, {row.entrant, other->second}));
                }
            }
        }
    }
    try {
        table.rate(sets, default_prior);
    } catch (const InputError& too_many) {
        table.notes.emplace_back(too_many.what());
    }
    board_.transaction([&] {
        for (Standing& row : table.rows) {
            row.sort_key = {row.rating_key()};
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

std::set<std::int64_t> Ladder::attempts_in_use() const {
    std::set<std::string> used(playing_.begin(), playing_.end());
    used.insert(entrants_.begin(), entrants_.end());
    std::set<std::int64_t> attempts;
    for (const std::string& entrant : used) {
        if (!is_landmark(entrant)) {
            attempts.insert(course_.numbers.at(entrant));
        }
    }
    return attempts;
}

// As the student's program saw it.
PageAnswer Ladder::show_game(const PageRequest& request) const {
    const std::int64_t trial = (request.game - 1) / 2 + 1;
    const std::vector<std::string> sides = split_words(session_.record().text(
        "SELECT program_key FROM trials WHERE id = ? AND instr(suite_key, ?) = 1", {trial, ladder_prefix}));
    for (int side = 0; side < 2 && task_ != nullptr && !sides.empty(); ++side) {
        const auto number = course_.numbers.find(sides[side]);
        if (number == course_.numbers.end() ||
            std::ranges::count(course_.attempts_of(request.person), number->second) == 0) {
            continue;
        }
        if (std::optional<GameRecord> record =
                game_of_meeting(session_.record(), trial, 2 - request.game % 2)) {
            record = side == 0 ? *record : from_other_side(*record);
            const Game* game = gradebook_.game_of(*task_);
            const std::string opponent = ladder_name(course_, sides[1 - side]);
            find_losing_move(game, *record);
            nlohmann::json view = game_view(game, *record, opponent);
            view.update(
                {{"outcome", fmt::format("A {} against {}", name_of(record->result()), opponent)},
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
