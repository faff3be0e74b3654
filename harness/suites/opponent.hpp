#pragma once

// The opponent of a suite of whole games.

#include "harness/assignment/key.hpp"
#include "harness/suites/kinds.hpp"
#include "harness/suites/starts.hpp"
#include "harness/suites/stored_kind.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {

ConfigKey opponent_key();

// The settings must have `opponent`, `opponent_revision`, `expect`, and `opponent_digest`, which only a staff
// player has.
template <typename Settings>
class OpposedKind : public StoredKind<Settings> {
public:
    using StoredKind<Settings>::settings;

    std::string opponent() const final { return settings.opponent; }
    bool draws(const Suite& suite) const override {
        return draws_starts(*suite.source) || plays_by_chance(settings.opponent);
    }

    void add_to_key(Key& key) const override {
        key.add("opponent", settings.opponent, "optimal");
        key.add("opponent revision", settings.opponent_revision, 1);
        key.add("opponent digest", settings.opponent_digest, "");
    }

    Job job(const Task& task, const Suite& suite, const Contestant& player,
            const std::vector<GameOrder>& games) const override {
        PlayJob job = play_job(task, suite, player, games);
        job.opponent = task.as<GameTask>()->reference(settings.opponent);
        job.expected = settings.expect;
        // If the staff's player varies, a game that is played again says nothing of sharing.
        job.fresh_process |= !settings.opponent_digest.empty();
        return job;
    }

protected:
    // Once the starts are known.
    void prepare_opponent(const Suite& suite, Preparation& preparation) {
        const YamlNode* given = suite.source->find("opponent");
        settings.opponent_digest = (given != nullptr ? *given : suite.source->node()).blame([&] {
            return preparation.ready_player(settings.opponent, suite.starts, suite.lead_ins);
        });
        settings.opponent = strategy_name(settings.opponent);
        settings.opponent_revision = strategy_revision(settings.opponent);
    }
};

}  // namespace arbiter
