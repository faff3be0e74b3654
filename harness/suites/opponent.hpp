#pragma once

// The opponent of a suite of whole games.

#include "common/text.hpp"
#include "harness/assignment/key.hpp"
#include "harness/suites/kinds.hpp"
#include "harness/suites/starts.hpp"
#include "harness/suites/stored_kind.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {

ConfigKey opponent_key();
ConfigKey below_key();
// The starts, the seat and the opponent, as far as the task's game has them.
ConfigKeys opposed_keys(const Task& task);

// Their names, with ", " between them. `usual` may be empty, where one must be named.
std::string read_opponents(const Task& task, const ConfigMap& suite, const std::string& usual);

// Under an engine, a suite's starts are the ways in which its opponents fill the other seats, and this gives
// it those. Returns the digest of the staff's players among them.
std::string prepare_tables(const Task& task, Suite& suite, Preparation& preparation,
                           const std::string& opponents);
// Gives such a suite's job its other entrants, and each game its seating.
void seat_opponents(const Task& task, PlayJob& job);

// The settings must have `opponent`, `opponent_revision`, `expect`, and `opponent_digest`, which only a staff
// player has.
template <typename Settings>
class OpposedKind : public StoredKind<Settings> {
public:
    using StoredKind<Settings>::settings;

    std::string opponent() const final { return settings.opponent; }
    bool draws(const Suite& suite) const override {
        return has_engine_ || draws_starts(*suite.source) || !suite.lead_ins.empty() ||
               plays_by_chance(settings.opponent);
    }

    void add_to_key(Key& key) const override {
        key.add("opponent", settings.opponent, "optimal");
        key.add("opponent revision", settings.opponent_revision, 1);
        key.add("opponent digest", settings.opponent_digest, "");
    }

    Job job(const Task& task, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        PlayJob job = play_job(task, suite, player, games);
        if (task.engine() != nullptr) {
            seat_opponents(task, job);
        } else {
            job.opponent = task.as<GameTask>()->reference(settings.opponent);
        }
        job.expected = settings.expect;
        return job;
    }

protected:
    void parse_seats(const Task& task, Suite& suite, const std::string& usual_opponent) {
        has_engine_ = task.engine() != nullptr;
        suite.seats = read_seats(*suite.source, task.as<GameTask>()->game.seats());
        settings.opponent = read_opponents(task, *suite.source, usual_opponent);
    }

    // From the game's own start, students could play a hidden suite's games in advance, so it gets openings.
    void prepare_games(const Task& task, Suite& suite, Preparation& preparation, const Sieve& sieve = {}) {
        if (has_engine_) {
            settings.opponent_digest = prepare_tables(task, suite, preparation, settings.opponent);
            return;
        }
        constexpr int usual_openings = 5;
        const bool is_foreseeable = suite.hidden && !plays_by_chance(settings.opponent) &&
                                    preparation.is_open_player(settings.opponent);
        prepare_starts(suite, preparation, sieve,
                       is_foreseeable && preparation.takes_openings ? usual_openings : 0);
        if (is_foreseeable && suite.lead_ins.empty() &&
            (!names_starts(*suite.source) || preparation.game->start_kind() == StartKind::openings)) {
            suite.source->node().fail(
                "students can play the hidden suite {} in advance, as it has one start and its opponent "
                "never varies; give it {}an opponent that plays by chance",
                suite_label(task, suite),
                can_take_other_starts(suite, preparation) ? "other starts, or " : "");
        }
        const YamlNode* given = suite.source->find("opponent");
        settings.opponent_digest = (given != nullptr ? *given : suite.source->node()).blame([&] {
            return preparation.ready_player(settings.opponent, suite.starts, suite.lead_ins);
        });
        settings.opponent = strategy_name(settings.opponent);
        settings.opponent_revision = strategy_revision(settings.opponent);
    }

private:
    bool has_engine_ = false;  // only until it is prepared
};

}  // namespace arbiter
