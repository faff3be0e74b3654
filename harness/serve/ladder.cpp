#include "harness/serve/ladder.hpp"

#include "common/digest.hpp"
#include "common/random.hpp"
#include "common/serialize.hpp"
#include "harness/authoring/single_program.hpp"
#include "harness/console/progress.hpp"
#include "harness/run/session.hpp"
#include "harness/store/schema.hpp"
#include "harness/tournament/lineup.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

// Against those who are on the ladder now. An attempt stops asking for more at that.
constexpr std::ptrdiff_t enough_games = 60;
constexpr std::size_t faults_to_park = 10;

bool is_landmark(const std::string& player) {
    return player.starts_with(reference_prefix);
}

// What the rating errand returns for each player.
struct Fit {
    std::vector<double> rating;  // the three members of a Rating, if it has one

    FIELDS(rating)
};

}  // namespace

Program program_of(const Ledger& ledger, const Upload& attempt, const Task& task) {
    const Database record = open_record_to_read(ledger.folder_of(attempt.number) / "run");
    const auto entry = load_program(record, submission_ids(record).at(0), task);
    if (!entry || !entry->runnable()) {
        throw InputError("attempt {} has no program that runs", attempt.number);
    }
    return entry->candidate.program;
}

JobResult play_in_copy(const PlayJob& job, const ServeOptions& options) {
    return run_single_job(job, *make_executor({.jobs = 1}, parse_sandbox_mode(options.sandbox)));
}

void Ladder::reset() {
    rater_.put_off_all();
    players_ = wanting_ = playing_ = {};
    games_.clear();
    standings_ = {};
    is_rated_ = false;
    const Task* task = ledger_.setting().ladder_task();
    if (task == nullptr) {
        return;
    }
    key_ = sha256(to_msgpack(task->kind)).substr(0, 16);
    for (const auto& row : ledger_.database().rows(
             "SELECT number, one, another, result, faults FROM games WHERE ladder = ? ORDER BY number",
             {key_})) {
        count(std::stoll(row[0]), {row[1], row[2]}, static_cast<Value>(std::stoi(row[3])), std::stoi(row[4]));
    }
    for (const std::string& name : task->tournament()->include) {
        players_.insert(reference_id(name));
    }
    for (const auto& [id, person] : ledger_.setting().people) {
        update(id);
    }
}

void Ladder::update(const std::string& id) {
    if (ledger_.setting().ladder_task() == nullptr || !ledger_.setting().people.contains(id)) {
        return;
    }
    const Upload* counted = ledger_.counted(id);
    // The last one plays on while its successor is being graded.
    if (counted == nullptr || !counted->grade) {
        return;
    }
    for (const Upload* attempt : ledger_.attempts_of(id)) {
        const std::string player = std::to_string(attempt->number);
        if (attempt == counted && attempt->grade->digest == ledger_.setting().digest &&
            why_parked(*attempt).empty()) {
            if (players_.insert(player).second) {
                wanting_.insert(player);
                is_rated_ = false;
            }
        } else if (players_.erase(player) > 0) {
            // Its opponents have lost those games.
            for (const LadderGame& game : games_of(player)) {
                wanting_.insert(game.opponent);
            }
            Upload retired = *attempt;
            retired.rating = ratings_.contains(player) ? std::optional(ratings_[player]) : retired.rating;
            ledger_.save(retired);
            is_rated_ = false;
        }
    }
}

std::string Ladder::why_parked(const Upload& attempt) const {
    const std::vector<LadderGame>& games = games_of(std::to_string(attempt.number));
    if (games.size() >= faults_to_park &&
        std::all_of(games.end() - faults_to_park, games.end(), std::mem_fn(&LadderGame::is_fault))) {
        return fmt::format("it forfeited its last {} games; they say why", faults_to_park);
    }
    return attempt.grade ? attempt.grade->parked : "";
}

void Ladder::count(std::int64_t number, const Pair& pair, Value result, int faults) {
    games_[pair.first].push_back({number, pair.second, result, faults == 1});
    games_[pair.second].push_back({number, pair.first, opposite(result), faults == 2});
    is_rated_ = false;
}

const std::vector<LadderGame>& Ladder::games_of(const std::string& player) const {
    static const std::vector<LadderGame> none;
    return games_.contains(player) ? games_.at(player) : none;
}

std::string Ladder::name_of(const std::string& player) const {
    if (is_landmark(player)) {
        return player;
    }
    const Setting& setting = ledger_.setting();
    const std::string& student = ledger_.find(std::stoll(player))->student;
    return pseudonym(ledger_.secret(),
                     setting.people.contains(student) ? setting.people.at(student).team.front() : student);
}

// The nearest in rating, where each earlier match counts as 100 points. Two meet at most once on each start.
std::optional<std::string> Ladder::opponent_for(const std::string& player) const {
    const Tournament& rules = *ledger_.setting().ladder_task()->tournament();
    std::map<std::string, std::ptrdiff_t> met;
    std::ptrdiff_t games = 0;
    for (const LadderGame& game : games_of(player)) {
        ++met[game.opponent];
        games += players_.contains(game.opponent) ? 1 : 0;
    }
    const auto rating = [this](const std::string& each) {
        return ratings_.contains(each) ? ratings_.at(each) : 0;
    };
    std::optional<std::tuple<double, std::uint64_t, std::string>> best;
    for (const std::string& other : players_) {
        const std::ptrdiff_t matches = met.contains(other) ? met[other] / 2 : 0;
        if (other != player && games < enough_games && matches < std::ssize(rules.starts) * rules.repeat &&
            (is_landmark(other) || !playing_.contains(other))) {
            const std::tuple rank(
                std::abs(rating(other) - rating(player)) + 100 * static_cast<double>(matches),
                std::hash<std::string>()(player + other), other);
            best = std::min(best.value_or(rank), rank);
        }
    }
    return best ? std::optional(std::get<2>(*best)) : std::nullopt;
}

void Ladder::advance() {
    rater_.collect();
    while (forks_.has_room()) {
        std::erase_if(wanting_, [this](const std::string& player) {
            return is_landmark(player) || !players_.contains(player);
        });
        const auto next = std::ranges::min_element(wanting_, {}, [this](const std::string& player) {
            return std::pair(playing_.contains(player), games_of(player).size());
        });
        if (next == wanting_.end() || playing_.contains(*next)) {
            break;
        }
        if (const auto opponent = opponent_for(*next)) {
            play({*next, *opponent});
        } else if (playing_.empty() || games_of(*next).size() >= enough_games) {
            wanting_.erase(next);
        } else {
            break;
        }
    }
    if (!is_rated_ && rater_.is_idle() && std::chrono::steady_clock::now() >= next_rating_) {
        rate();
    }
}

void Ladder::save(const Pair& pair, const GameRecord& game) {
    // A failure of the glue decides no game.
    const bool is_players = game.player.verdict == Verdict::unsupported;
    if (is_players || (game.opponent && game.opponent->verdict == Verdict::unsupported)) {
        Upload attempt = *ledger_.find(std::stoll(is_players ? pair.first : pair.second));
        attempt.grade.value().parked = detail_of((is_players ? game.player : *game.opponent).reason.value());
        attempt.grade->needs_a_look = true;
        ledger_.save(attempt);
        return;
    }
    const int faults = is_fault(game.player.verdict)                       ? 1
                       : game.opponent && is_fault(game.opponent->verdict) ? 2
                                                                           : 0;
    count(ledger_.database().number("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING number",
                                    {key_, pair.first, pair.second, static_cast<std::int64_t>(game.result),
                                     faults, Blob{to_msgpack(game)}}),
          pair, game.result, faults);
}

void Ladder::play(const Pair& pair) {
    const auto work = [this, pair] {
        const Task& task = *ledger_.setting().ladder_task();
        const auto& played = *task.as<GameTask>();
        const Tournament& rules = *task.tournament();
        const auto contestant = [&](const std::string& player) {
            return is_landmark(player) ? played.reference(player.substr(reference_prefix.size()))
                                       : program_of(ledger_, *ledger_.find(std::stoll(player)), task);
        };
        const auto [low, high] = std::minmax(pair.first, pair.second);
        const std::uint64_t draw =
            derive_seed(options_.seed, low + " " + high) / 2 +
            std::ranges::count(games_of(pair.first), pair.second, &LadderGame::opponent) / 2;
        const std::string& start = rules.starts[draw % rules.starts.size()];
        PlayJob job{.game = played.game,
                    .player = contestant(pair.first),
                    .opponent = contestant(pair.second),
                    .limits = rules.limits,
                    .fresh_process = played.fresh_process,
                    .contest = true};
        for (const Seat seat : {Seat::first, Seat::second}) {
            job.games.push_back(
                {.start = start, .seat = seat, .seed = draw, .lead_in = lead_in_of(rules.lead_ins, start)});
        }
        return to_msgpack(play_in_copy(job, options_).games);
    };
    const auto release = [this, pair] {
        playing_.erase(pair.first);
        playing_.erase(pair.second);
    };
    const auto done = [this, pair, release](bool worked, const std::string& bytes) {
        release();
        wanting_.erase(pair.first);
        if (!worked) {
            say(fmt::format("A ladder game of attempt {} could not be played: {}", pair.first, bytes));
            return;
        }
        ledger_.database().transaction([&] {
            for (const GameRecord& game : from_msgpack<std::vector<GameRecord>>(bytes)) {
                save(pair, game);
            }
        });
        for (const std::string& player : {pair.first, pair.second}) {
            if (!is_landmark(player)) {
                wanting_.insert(player);
                update(ledger_.find(std::stoll(player))->student);
            }
        }
    };
    playing_.insert({pair.first, pair.second});
    forks_.start({work, done, 0, release});
}

GameRecord Ladder::record_of(std::int64_t game, const std::string& player) const {
    const auto row = ledger_.database().rows("SELECT one, record FROM games WHERE number = ?", {game}).at(0);
    const auto record = from_msgpack<GameRecord>(row[1]);
    return row[0] == player ? record : from_other_side(record);
}

// The fit takes a tenth of one core at most.
void Ladder::rate() {
    const auto began = std::chrono::steady_clock::now();
    const auto table = std::make_shared<Standings>(
        Standings{.complete = false, .notes = {"The ladder is for practice. It is ranked by rating."}});
    std::map<std::string, int> numbers;
    for (const std::string& player : players_) {
        table->rows.push_back(
            {.id = player, .entrant = numbers[player] = static_cast<int>(table->rows.size())});
    }
    std::vector<GameSet> sets;
    for (Standing& row : table->rows) {
        std::map<int, GameSet> open;
        for (const LadderGame& game : games_of(row.id)) {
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
    const auto work = [&] {
        std::vector<Fit> fits;
        for (const auto& rating :
             fit_ratings(static_cast<int>(numbers.size()), sets, default_prior).players) {
            fits.push_back(rating ? Fit{{rating->elo, rating->margin, static_cast<double>(rating->group)}}
                                  : Fit());
        }
        return to_msgpack(fits);
    };
    const auto done = [this, table, began](bool worked, const std::string& bytes) {
        const auto now = std::chrono::steady_clock::now();
        next_rating_ = now + std::max<std::chrono::steady_clock::duration>(500ms, 9 * (now - began));
        const auto fits =
            worked ? from_msgpack<std::vector<Fit>>(bytes) : std::vector<Fit>(table->rows.size());
        for (Standing& row : table->rows) {
            if (const std::vector<double>& fit = fits[row.entrant].rating; !fit.empty()) {
                row.rating = Rating{ratings_[row.id] = fit[0], fit[1], static_cast<int>(fit[2])};
                table->groups = std::max(table->groups, row.rating->group);
            }
            row.sort_key = {row.rating_key()};
            row.pseudonym = name_of(row.id);
        }
        table->rank(false);
        standings_ = std::move(*table);
    };
    is_rated_ = true;
    rater_.start({work, done});
}

}  // namespace arbiter
