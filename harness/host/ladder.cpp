#include "harness/host/ladder.hpp"

#include "common/digest.hpp"
#include "common/lists.hpp"
#include "common/random.hpp"
#include "common/serialize.hpp"
#include "harness/executor/cores.hpp"
#include "harness/run/recorded_match.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

// Against those who are on the ladder now. An attempt stops asking for more at that.
constexpr std::ptrdiff_t enough_games = 60;
constexpr std::size_t faults_to_park = 10;

}  // namespace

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
    key_ = key_prefix + sha256(to_msgpack(task_->kind) + std::to_string(session.options().seed));
    for (const auto& row : session.record().rows(
             "SELECT id, program_key FROM trials WHERE suite_key = ? AND finished ORDER BY id", {key_})) {
        const std::vector<std::string> words = split_words(row[1]);
        count(std::stoll(row[0]), {words.begin(), words.end() - 1});
    }
}

bool Ladder::are_all_present(const LadderGame& game) const {
    return std::ranges::all_of(split_words(game.opponent),
                               [this](const std::string& other) { return entrants_.contains(other); });
}

void Ladder::count(std::int64_t trial, const Sides& sides) {
    const auto size = static_cast<int>(sides.size());
    ++meetings_[sides];
    for (int one = 0; one < size && size > 2; ++one) {
        for (int another = one + 1; another < size; ++another) {
            ++meetings_[{sides[one], sides[another]}];
        }
    }
    is_rated_ = false;
    const Game* rules = gradebook_.game_of(*task_);
    const MatchSummary summary = match_summary_of(load_trial(session_.record(), trial)).value();
    for (const MatchGame& stored : summary.games) {
        const Outcome game = outcome_of(stored);
        const auto played = [&] { return game_of_meeting(trial, stored.number); };
        // A failure of the glue decides no game.
        if (const auto failed = std::ranges::find(game.sides, Verdict::unsupported, &SideOutcome::verdict);
            failed != game.sides.end()) {
            const auto side = static_cast<int>(failed - game.sides.begin());
            parked_[sides[side]] = detail_of(seen_by(played().value(), side).player().reason.value());
            continue;
        }
        const auto record = rules != nullptr && rules->solved() ? played() : std::nullopt;
        const Value worth =
            record ? value_for(*rules, rules->parse_position(record->start), record->seat) : Value::draw;
        for (int side = 0; side < size; ++side) {
            const SideOutcome& own = game.sides[side];
            Sides others = sides;
            others.erase(others.begin() + side);
            LadderGame& seen = games_[sides[side]].emplace_back(
                LadderGame{stride() * (trial - 1) + stored.number, join(others, " "),
                           static_cast<Value>(own.half_points - 1), own.verdict != Verdict::pass,
                           worth == (side == 0 ? Value::loss : Value::win), own.score});
            for (int other = 0; other + 1 < size; ++other) {
                seen.against.push_back(
                    game.between(side, other + (other >= side ? 1 : 0), task_->tournament()->rank_by));
            }
        }
    }
}

std::string Ladder::why_parked(const std::string& entrant) {
    const std::vector<LadderGame>& games = games_[entrant];
    const auto is_forfeit = [this](const LadderGame& played) {
        return played.is_fault && played.score <= game().least_score();
    };
    if (games.size() >= faults_to_park &&
        std::all_of(games.end() - faults_to_park, games.end(), is_forfeit)) {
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
        if (game().seats() == 1 && !entrants_.contains(reference_id(name))) {
            short_of_games_.insert(reference_id(name));
        }
    }
    for (const auto& [person, key] : entered_) {
        if (why_parked(key).empty() && now.insert(key).second && !entrants_.contains(key)) {
            short_of_games_.insert(key);
        }
    }
    // The opponents of one who goes have lost those games.
    for (const std::string& entrant : entrants_) {
        for (const LadderGame& game : now.contains(entrant) ? std::vector<LadderGame>() : games_[entrant]) {
            std::ranges::move(split_words(game.opponent),
                              std::inserter(short_of_games_, short_of_games_.end()));
        }
    }
    is_rated_ = is_rated_ && now == entrants_;
    entrants_ = std::move(now);
}

// With the nearest in rating, where each earlier meeting counts as 100 points. Scores can be compared only if
// all meet the same others, so there ratings play no part. Two meet at most once on each start.
std::optional<Ladder::Sides> Ladder::table_for(const std::string& entrant) {
    const Tournament& rules = *task_->tournament();
    const std::int64_t most_meetings = std::ssize(rules.starts) * rules.repeat;
    const auto meetings_of = [this](const Sides& sides) {
        return meetings_.contains(sides) ? meetings_.at(sides) : 0;
    };
    if (std::ranges::count_if(games_[entrant],
                              [this](const LadderGame& game) { return are_all_present(game); }) >=
            enough_games ||
        meetings_of({entrant}) >= most_meetings) {
        return std::nullopt;
    }
    std::set<std::tuple<double, std::uint64_t, std::string>> nearest;
    for (const std::string& other : entrants_) {
        const std::int64_t meetings = meetings_of({std::min(entrant, other), std::max(entrant, other)});
        if (other != entrant && meetings < most_meetings &&
            (is_landmark(other) || !playing_.contains(other))) {
            const double gap =
                rules.rank_by == RankBy::score ? 0 : std::abs(ratings_[other] - ratings_[entrant]);
            nearest.emplace(gap + 100 * static_cast<double>(meetings),
                            std::hash<std::string>()(entrant + other), other);
        }
    }
    Sides sides{entrant};
    for (auto next = nearest.begin(); next != nearest.end() && std::ssize(sides) < game().seats(); ++next) {
        sides.push_back(std::get<2>(*next));
    }
    return std::ssize(sides) == game().seats() ? std::optional(sides) : std::nullopt;
}

std::unique_ptr<Plan> Ladder::next_plan() {
    // A cluster's jobs cannot be cancelled, so half of its tasks are left to attempts.
    const std::size_t jobs = session_.options().executor.jobs.value_or(default_jobs());
    if (!session_.executor().can_cancel() && playing_.size() >= std::max<std::size_t>(jobs, 2)) {
        return nullptr;
    }
    std::erase_if(short_of_games_, [this](const std::string& entrant) {
        return !entrants_.contains(entrant) || (is_landmark(entrant) && game().seats() > 1);
    });
    while (true) {
        const auto next = std::ranges::min_element(short_of_games_, {}, [this](const std::string& entrant) {
            return std::pair(playing_.contains(entrant), games_[entrant].size());
        });
        if (next == short_of_games_.end() || playing_.contains(*next)) {
            return nullptr;
        }
        if (const auto sides = table_for(*next)) {
            return plan_meeting(*sides);
        }
        if (!playing_.empty() && games_[*next].size() < enough_games) {
            return nullptr;
        }
        short_of_games_.erase(next);
    }
}

std::unique_ptr<Plan> Ladder::plan_meeting(Sides sides) {
    std::ranges::sort(sides);
    const auto& played = *task_->as<GameTask>();
    const auto lineup = std::make_shared<Lineup>(Lineup{
        .game = played.game,
        .fresh_process = played.fresh_process,
        .rules = *played.tournament,
        // The run's own seed is no secret.
        .seed =
            derive_seed(session_.options().seed, played.game.engine ? course_.secret + join(sides, "") : ""),
        .games_key = key_,
        .entrants = mapped(sides, [](const std::string& id) { return Entrant{id}; })});
    const Match match{.sides = mapped(all_seats(game().seats()), number_of),
                      .meeting = static_cast<int>(meetings_[sides])};
    Tournament& rules = lineup->rules;
    const std::uint64_t draw = derive_seed(lineup->seed, join(sides, "")) / 2 + match.meeting;
    rules.starts = {std::string(rules.starts[draw % rules.starts.size()])};
    rules.repeat = 1;
    rules.spare = 0;
    rules.sprt.reset();

    const std::string key = ladder_match_key(sides, match.meeting);
    MatchPlan plan(*lineup, match, {});
    if (const auto begun = find_trial(session_.record(), key, key_)) {
        for_each_batch(session_.record(), begun->id,
                       [&](std::int64_t id, const JobResult& result) { plan.take(id, result); });
    }
    const auto contestant = [&](const std::string& entrant) -> Contestant {
        return is_landmark(entrant) ? played.reference(entrant.substr(reference_prefix.size()))
                                    : queue_.program_of(course_.numbers.at(entrant), *task_).value();
    };
    playing_.insert(sides.begin(), sides.end());
    // This keeps the lineup alive too.
    const auto ended = [this, sides, key, lineup](const JobResult& result) {
        end_meeting(sides, key, result.error);
    };
    return std::make_unique<RecordedMatch>(
        session_.record(), RecordedMatch::Terms{*lineup, key, match.sides, mapped(sides, contestant), ended},
        std::move(plan));
}

void Ladder::end_meeting(const Sides& sides, const std::string& key, const std::string& error) {
    if (error.empty()) {
        count(find_trial(session_.record(), key, key_).value().id, sides);
    } else {
        say("A game of the ladder could not be played: " + error);
        // Until the next start.
        for (const std::string& other : sides) {
            meetings_[sides.size() == 1 ? sides : Sides{sides.front(), other}] = INT32_MAX;
            meetings_[{other, sides.back()}] = INT32_MAX;
        }
    }
    for (const std::string& entrant : sides) {
        playing_.erase(playing_.find(entrant));
        short_of_games_.insert(entrant);
        unposted_.insert(entrant);
    }
    if (std::ranges::any_of(sides, [this](const std::string& entrant) {
            return !is_landmark(entrant) && !why_parked(entrant).empty();
        })) {
        update_entrants();
    }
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

}  // namespace arbiter
