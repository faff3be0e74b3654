#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/executor/scheduler.hpp"
#include "harness/run/recorded_match.hpp"
#include "harness/run/steps.hpp"
#include "harness/store/keys.hpp"
#include "harness/suites/suite_kind.hpp"
#include "harness/tournament/lineup.hpp"
#include "harness/tournament/state.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

class TournamentRunner {
public:
    TournamentRunner(Session& session, const Lineup& league, const Lineup& lineup)
        : session_(session),
          league_(league),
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

    // It stops early where an entrant has to be withdrawn, or at a judge error that is no one entrant's.
    void run() {
        for (find_glue_failures(); !has_withdrawn() && errors_ == 0 && !event_.complete();
             find_glue_failures()) {
            event_.warmed_up() ? play_round() : warm_up();
            event_.catch_up();
        }
    }

    int errors() const { return errors_; }
    int withdrawn_by_errors() const { return withdrawn_by_errors_; }
    bool has_withdrawn() const { return !withdrawn_.empty(); }
    const TournamentState& event() const { return event_; }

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
    void leave_out(std::size_t entrant, const std::string& why) {
        const Entrant& who = event_.lineup().entrants[entrant];
        // A test of one against another cannot go on without either.
        if (is_reference(who) || league_.rules.sprt) {
            ++errors_;
            say(fmt::format("{}: {}", who.id, why));
        } else if (withdrawn_.insert(entrant).second) {
            withdraw(session_.record(), league_, who, why);
            withdrawn_by_errors_ += why.starts_with(judge_error_words) ? 1 : 0;
        }
    }

    void find_glue_failures() {
        const auto blame_glue = [this](std::size_t entrant, const Conduct& conduct) {
            leave_out(entrant, detail_of(conduct.reason.value()) + "\n" + conduct.stderr_text);
        };
        for (std::size_t entrant = 0; entrant < players_.size(); ++entrant) {
            for (const std::int64_t trial : event_.warm_ups()[entrant].trials) {
                for (const GameRow& row : load_games(session_.record(), trial)) {
                    if (row.verdict == Verdict::unsupported) {
                        blame_glue(entrant, load_game(session_.record(), trial, row).player());
                    }
                }
            }
        }
        for (const Match& match : event_.matches()) {
            for (std::int64_t index = 0; index < std::ssize(match.games); ++index) {
                for (int side = 0; side < match.size(); ++side) {
                    if (match.games[index].sides[side].verdict == Verdict::unsupported &&
                        !withdrawn_.contains(match.sides[side])) {
                        blame_glue(match.sides[side],
                                   seen_by(game_in(event_, match, index).record, side).player());
                    }
                }
            }
        }
    }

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
                leave_out(entrant, std::string(judge_error_words) + trial.error);
                progress.say(fmt::format("judge error in the warm-up of {}: {}",
                                         event_.lineup().entrants[entrant].id, trial.error));
            }
        }
    }

    std::unique_ptr<Plan> plan_match(const Match& match, Progress& progress) {
        const Lineup& lineup = event_.lineup();
        const auto ended = [this, &match, &lineup, &progress](const JobResult& result) {
            if (result.error.empty()) {
                return;
            }
            if (const auto& broken = result.breakdown) {
                // A staff player's fault goes with the student who met it.
                const bool is_staffs = is_reference(lineup.entrants[match.sides[broken->side]]);
                leave_out(match.sides[is_staffs ? 0 : broken->side],
                          std::string(judge_error_words) + result.error);
            } else {
                ++errors_;
            }
            progress.say(fmt::format(
                "judge error in {}: {}",
                join(mapped(match.sides, [&](int side) { return lineup.entrants[side].id; }), " against "),
                result.error));
        };
        return std::make_unique<RecordedMatch>(
            session_.record(),
            RecordedMatch::Terms{lineup, match_key(lineup, match), match.sides,
                                 mapped(match.sides, [this](int side) { return players_[side]; }), ended},
            event_.resume(match));
    }

    void play_round() {
        const Round& round = event_.rounds().back();
        const auto open = std::ranges::count(round, false, &Match::settled);
        const bool in_rounds = event_.schedule().format >= TournamentFormat::swiss;
        Progress progress(in_rounds ? fmt::format("Round {}", event_.rounds().size()) : "Playing",
                          open * games_in_a_match(event_.lineup()), "game");
        auto waiting = round.begin();
        const PlanSource source = [&]() -> std::unique_ptr<Plan> {
            waiting = std::ranges::find(waiting, round.end(), false, &Match::settled);
            return waiting == round.end() ? nullptr : plan_match(*waiting++, progress);
        };
        run_plans(source, session_.executor(), progress);
    }

    Session& session_;
    Lineup league_;
    const Task& task_;
    TournamentState event_;
    std::vector<Contestant> players_;  // by entrant
    int errors_ = 0;
    int withdrawn_by_errors_ = 0;
    std::set<std::size_t> withdrawn_;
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
    for (const Entrant& entrant : lineup.entrants) {
        for (const bool in_full : {false, true}) {
            if (is_chosen(entrant)) {
                drop_trial(session.record(), entrant.key, warm_up_key(lineup, in_full));
            }
        }
    }
    Schedule everyone = schedule_of(lineup);
    everyone.format = TournamentFormat::round_robin;
    for (const Match& match : next_round(everyone, {})) {
        const bool is_dropped =
            std::ranges::any_of(match.sides, [&](int side) { return is_chosen(lineup.entrants[side]); });
        for (int meeting = 0; meeting < meetings && is_dropped; ++meeting) {
            drop_trial(session.record(), match_key(lineup, match.sides, meeting), lineup.games_key);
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
    forget_withdrawals(session.record());
    std::ranges::for_each(current_lineups(session), check_lineup);
}

int play_tournaments(Session& session) {
    for (const Task& task : session.config().tasks) {
        if (task.tournament() != nullptr) {
            require_built(session, task);
        }
    }
    std::vector<Lineup> lineups;
    std::set<std::string> forgotten;
    const auto save = [&] {
        session.record().transaction([&] {
            save_lineups(session.record(), lineups);
            for (const Lineup& lineup : lineups) {
                if (session.options().force && forgotten.insert(lineup.label()).second) {
                    forget_games(session, lineup);
                }
            }
        });
    };
    int errors = 0;
    int withdrawn_by_errors = 0;
    bool whole = session.options().only.empty();
    std::set<std::int64_t> used;
    for (bool has_withdrawn = true; std::exchange(has_withdrawn, false);) {
        lineups = current_lineups(session);
        save();
        errors = 0;
        for (std::size_t place = 0; place < lineups.size() && !has_withdrawn; ++place) {
            TournamentRunner runner(session, *std::ranges::find(lineups, lineups[place].task, &Lineup::task),
                                    lineups[place]);
            runner.run();
            errors += runner.errors();
            has_withdrawn = runner.has_withdrawn();
            // The games of one who is withdrawn must stay, or the next run would give them another try.
            whole = whole && !has_withdrawn;
            withdrawn_by_errors += runner.withdrawn_by_errors();
            runner.list_trials(used);
            const auto& rules = std::ranges::find(session.config().tasks, lineups[place].task, &Task::name)
                                    ->as<GameTask>()
                                    ->final_stage;
            if (rules && lineups[place].stage == 1 && runner.event().complete() && !has_withdrawn) {
                lineups.push_back(make_final(runner.event(), *rules));
                save();
            }
        }
    }
    refute_by_tournaments(session);
    if (errors == 0 && whole) {
        session.record().transaction([&] { drop_other_tournament_trials(session.record(), used); });
    }
    return errors + withdrawn_by_errors;
}

}  // namespace arbiter
