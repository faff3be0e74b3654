#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/executor/scheduler.hpp"
#include "harness/run/steps.hpp"
#include "harness/store/keys.hpp"
#include "harness/suites/suite_kind.hpp"
#include "harness/tournament/lineup.hpp"
#include "harness/tournament/state.hpp"

namespace arbiter {
namespace {

class RecordedMatch final : public Plan {
public:
    struct Context {
        Database& record;
        const TournamentState& event;
        const std::vector<Contestant>& players;
        Progress& progress;
        int& errors;
    };

    RecordedMatch(const Context& context, const Match& match)
        : context_(context), match_(match), plan_(context.event.resume(match)) {}

    std::optional<PlannedJob> next() override {
        std::optional<MatchPlan::Batch> batch = plan_.next();
        if (!batch) {
            return std::nullopt;
        }
        batch->job.player = context_.players[match_.sides[0]];
        batch->job.opponent = context_.players[match_.sides[1]];
        return PlannedJob{batch->id, std::move(batch->job)};
    }

    void take(std::int64_t id, const JobResult& result) override {
        const Lineup& lineup = context_.event.lineup();
        if (failed_ = !result.error.empty(); failed_) {
            ++context_.errors;
            context_.progress.say(fmt::format("judge error in {} against {}: {}",
                                              lineup.entrants[match_.sides[0]].id,
                                              lineup.entrants[match_.sides[1]].id, result.error));
            return;
        }
        context_.record.transaction([&] {
            const std::int64_t trial =
                open_trial(context_.record, match_key(lineup, match_), lineup.games_key).id;
            save_batch(context_.record, trial, id, result);
            plan_.take(id, result);
            if (plan_.done()) {
                save_match(context_.record, trial, plan_.summary());
            }
        });
    }

    std::int64_t size() const override { return games_in_a_match(context_.event.lineup()); }
    std::int64_t settled() const override { return plan_.settled(); }

    std::string name() const override {
        const std::vector<Entrant>& entrants = context_.event.lineup().entrants;
        return entrants[match_.sides[0]].id + " against " + entrants[match_.sides[1]].id;
    }

    bool done() const override { return failed_ || plan_.done(); }

private:
    Context context_;
    const Match& match_;
    MatchPlan plan_;
    bool failed_ = false;
};

class TournamentRunner {
public:
    TournamentRunner(Session& session, const Lineup& lineup)
        : session_(session),
          task_(*std::ranges::find(session.config().tasks, lineup.task, &Task::name)),
          event_(session.record(), lineup) {
        for (const Entrant& entrant : lineup.entrants) {
            if (is_reference(entrant)) {
                players_.push_back(
                    task_.as<GameTask>()->reference(entrant.id.substr(reference_prefix.size())));
            } else {
                players_.emplace_back(
                    load_program(session.record(), entrant.id, task_).value().candidate.program);
            }
        }
    }

    int run() {
        while (errors_ == 0 && !event_.lineup().judge_error && !event_.complete()) {
            event_.warmed_up() ? play_round() : warm_up();
            event_.catch_up();
        }
        return errors_;
    }

    const TournamentState& event() const { return event_; }

    // It depends on the machine's load, so it stays out of the standings.
    void say_who_was_short_of_cpu() const {
        for (std::size_t entrant = 0; entrant < players_.size(); ++entrant) {
            if (const std::int64_t games = event_.notes()[entrant].short_of_cpu; games > 0) {
                say(fmt::format("warning: {} got much less CPU than wall time in {}",
                                event_.lineup().entrants[entrant].id, count_of(games, "game")));
            }
        }
    }

    void list_trials(std::set<std::int64_t>& trials) const {
        for (const WarmUp& warm_up : event_.warm_ups()) {
            trials.insert(warm_up.trials.begin(), warm_up.trials.end());
        }
        for (const Round& round : event_.rounds()) {
            for (const Match& match : round) {
                trials.insert(match.trial);
            }
        }
    }

private:
    void warm_up() {
        std::map<std::int64_t, std::size_t> entrants;  // by trial, which identical programs share
        std::int64_t games = 0;
        for (std::size_t entrant = 0; entrant < players_.size(); ++entrant) {
            if (const WarmUp& own = event_.warm_ups()[entrant]; own.to_play) {
                const Trial trial =
                    open_trial(session_.record(), event_.lineup().entrants[entrant].key, own.suite_key);
                games += entrants.emplace(trial.id, entrant).second ? game_count(*own.to_play) : 0;
            }
        }
        Progress progress("Warming up", games, "game");
        auto waiting = entrants.begin();
        const PlanSource source = [&]() -> std::unique_ptr<Plan> {
            if (waiting == entrants.end()) {
                return nullptr;
            }
            const auto [trial, entrant] = *waiting++;
            const Suite& suite = *event_.warm_ups()[entrant].to_play;
            auto plan = plan_trial(task_, suite, players_[entrant], event_.lineup().seed,
                                   [](const std::string&, Seat) { return std::optional<std::string>(); });
            return recorded(std::move(plan), session_.record(), trial);
        };
        run_plans(source, session_.executor(), progress);
        for (const auto& [id, entrant] : entrants) {
            if (const Trial trial = load_trial(session_.record(), id); !trial.finished) {
                ++errors_;
                progress.say(fmt::format("judge error in the warm-up of {}: {}",
                                         event_.lineup().entrants[entrant].id, trial.error));
            }
        }
    }

    void play_round() {
        const Round& round = event_.rounds().back();
        const auto open = std::ranges::count(round, false, &Match::settled);
        const bool in_rounds = event_.schedule().format >= TournamentFormat::swiss;
        Progress progress(in_rounds ? fmt::format("Round {}", event_.rounds().size()) : "Playing",
                          open * games_in_a_match(event_.lineup()), "game");
        const RecordedMatch::Context context{session_.record(), event_, players_, progress, errors_};
        auto waiting = round.begin();
        const PlanSource source = [&]() -> std::unique_ptr<Plan> {
            waiting = std::ranges::find(waiting, round.end(), false, &Match::settled);
            return waiting == round.end() ? nullptr : std::make_unique<RecordedMatch>(context, *waiting++);
        };
        run_plans(source, session_.executor(), progress);
    }

    Session& session_;
    const Task& task_;
    TournamentState event_;
    std::vector<Contestant> players_;  // by entrant
    int errors_ = 0;
};

// The record's own secret is made once, and handed on from each run's lineups to the next's. So is the use of
// pseudonyms, since the page may be published without another look.
std::vector<Lineup> current_lineups(Session& session) {
    const Database& record = session.record();
    const RunInfo run = load_run(record);
    const std::vector<Lineup> earlier = load_lineups(record);
    const std::string secret = earlier.empty() ? new_secret() : earlier.front().rules.pseudonym_secret;
    std::vector<Lineup> lineups;
    for (const Task& task : run.tasks) {
        if (task.tournament() != nullptr) {
            Lineup& lineup = lineups.emplace_back(make_lineup(record, run, task));
            lineup.rules.pseudonyms |=
                std::ranges::count(session.options().students.forgotten, "pseudonyms") == 0 &&
                std::ranges::any_of(earlier, [](const Lineup& old) { return old.rules.pseudonyms; });
            if (lineup.rules.pseudonym_secret.empty()) {
                lineup.rules.pseudonym_secret = secret;
            }
        }
    }
    return lineups;
}

// Drops the warm-ups and matches of the session's submissions, or everyone's without --only.
void forget_games(Session& session, const Lineup& lineup) {
    const std::vector<Submission>& chosen = session.submissions();
    const auto is_chosen = [&](const Entrant& entrant) {
        return session.options().only.empty() || std::ranges::count(chosen, entrant.id, &Submission::id) > 0;
    };
    const int meetings =
        lineup.rules.format == TournamentFormat::swiss ? std::max(lineup.rules.rounds, 16) : 1;
    for (auto first = lineup.entrants.begin(); first != lineup.entrants.end(); ++first) {
        if (is_chosen(*first)) {
            for (const bool in_full : {false, true}) {
                drop_trial(session.record(), first->key, warm_up_key(lineup, in_full));
            }
        }
        for (auto second = first + 1; second != lineup.entrants.end(); ++second) {
            for (int meeting = 0; meeting < meetings && (is_chosen(*first) || is_chosen(*second));
                 ++meeting) {
                drop_trial(session.record(), match_key(lineup, *first, *second, meeting), lineup.games_key);
            }
        }
    }
}

// Only a submission that --only left out can be unbuilt by now.
void require_built(Session& session, const Task& task) {
    for (const std::string& id : submission_ids(session.record())) {
        const std::optional<ProgramEntry> program = load_program(session.record(), id, task);
        if (!program || (program->candidate.status == ProgramStatus::ready && program->error.empty() &&
                         !program->runnable())) {
            throw InputError("{} is in the record but is not built; run the tournament without --only",
                             excerpt(id));
        }
    }
}

}  // namespace

void check_tournaments(Session& session) {
    std::ranges::for_each(current_lineups(session), check_lineup);
}

int play_tournaments(Session& session) {
    for (const Task& task : session.config().tasks) {
        if (task.tournament() != nullptr) {
            require_built(session, task);
        }
    }
    std::vector<Lineup> lineups = current_lineups(session);
    const auto save_from = [&](std::size_t first) {
        session.record().transaction([&] {
            save_lineups(session.record(), lineups);
            for (std::size_t place = first; place < lineups.size() && session.options().force; ++place) {
                forget_games(session, lineups[place]);
            }
        });
    };
    save_from(0);

    int errors = 0;
    bool whole = session.options().only.empty();
    std::set<std::int64_t> used;
    for (std::size_t place = 0; place < lineups.size(); ++place) {
        TournamentRunner runner(session, lineups[place]);
        errors += runner.run();
        whole = whole && !lineups[place].judge_error;
        runner.list_trials(used);
        runner.say_who_was_short_of_cpu();
        const auto& rules = std::ranges::find(session.config().tasks, lineups[place].task, &Task::name)
                                ->as<GameTask>()
                                ->final_stage;
        if (rules && lineups[place].stage == 1 && runner.event().complete()) {
            lineups.push_back(make_final(runner.event(), *rules));
            save_from(lineups.size() - 1);
        }
    }
    refute_by_tournaments(session);
    if (errors == 0 && whole) {
        session.record().transaction([&] { drop_other_tournament_trials(session.record(), used); });
    }
    return errors;
}

}  // namespace arbiter
