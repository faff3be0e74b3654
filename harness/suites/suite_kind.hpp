#pragma once

#include <set>

#include "common/config_keys.hpp"
#include "harness/assignment/task.hpp"
#include "harness/suites/mark.hpp"

namespace arbiter {

class Key;
struct Preparation;

// Where a submission ended in its task's tournament.
struct Placing {
    std::string left_out;  // why, if it took no part
    bool is_judge_error = false;
    bool starved = false;  // in its matches; see Signs
    std::string lacked;    // the same
    int place = 0;         // among the submissions alone, from 0
    int submissions = 0;
    std::set<std::string> beaten;  // reference players' names
    std::optional<Signs> signs;    // of its warm-up
};

// What the record holds for marking one student's suite.
struct Evidence {
    Mark unplayed;  // for a suite with no games to go by: missing, build_error, pending and so on
    const Tally* tally = nullptr;  // null unless its games were played to the end
    TrialSummary summary;
    double zero = 0;  // the share or the mean that earns nothing
    std::optional<double> staff_mark;
    std::optional<GameRecord> run;                    // of a course's own tests
    std::function<std::optional<Placing>()> placing;  // nothing until the tournament is complete
};

// What one suite asks of a program, and how that becomes a mark. The defaults play game by game and give the
// share that passed. A new kind is a file in this folder and a line in registry.cpp.
class SuiteKind {
public:
    virtual ~SuiteKind() = default;

    std::string type_name;  // in the registry

    // Reads the kind's keys from `suite.source`; by default just `repeat`. It opens no file and runs nothing.
    virtual void parse(const Task& task, Suite& suite);
    // Fills in the starts, and whatever else needs files or the game.
    virtual void prepare(const Task& /*task*/, Suite& /*suite*/, Preparation& /*preparation*/) {}

    // Whether the seed decides anything in it, so that a hidden one needs a seed of its own.
    virtual bool draws(const Suite& /*suite*/) const { return false; }

    // The kind's settings, as the record keeps them.
    virtual std::string save() const { return ""; }
    virtual void load(std::string_view /*bytes*/) {}
    // Adds those of its settings that can decide a verdict.
    virtual void add_to_key(Key& /*key*/) const {}

    // Only for a suite that has starts.
    virtual Job job(const Task& task, const Suite& suite, const Contestant& player,
                    const std::vector<GameOrder>& games) const;
    virtual std::unique_ptr<TrialPlan> plan(TrialSetup setup) const;

    virtual Mark mark(const Suite& suite, const Evidence& evidence) const;

    // The share of passes or wins that earns full marks.
    virtual double bar() const { return 1; }
    // Whether students see nothing of this test but its verdict until it is released.
    virtual bool is_secret(const std::string& /*start*/) const { return false; }

    // For reports: "random", "every reply", "the class", "grudger, random". Empty where there is no opponent.
    virtual std::string opponent() const { return ""; }
    // Whether one passed game stands for every line of play from its start.
    virtual bool tries_every_reply() const { return false; }
    virtual bool judges_only_faults() const { return false; }
    // What it asks in each start, if it plays no whole games.
    virtual std::optional<Question> question() const { return std::nullopt; }
};

// A kind's entry in the registry.
struct SuiteType {
    std::string name;
    std::shared_ptr<SuiteKind> (*make)();
    // The keys that such a suite takes in this task. None where the config cannot ask for it there.
    ConfigKeys (*keys)(const Task& task) = [](const Task&) { return ConfigKeys(); };
    std::string switch_key;   // chooses it, unless it is false; empty for a task's usual kind
    std::string description;  // ends "opponent means nothing in ..."
};

const std::vector<SuiteType>& suite_types();
// Throws InputError for an unknown name.
std::shared_ptr<SuiteKind> make_suite_kind(std::string_view name);

template <typename Kind>
std::shared_ptr<SuiteKind> make_kind() {
    return std::make_shared<Kind>();
}

// The plan for one program on a suite that has starts. The task and the suite must outlive it.
std::unique_ptr<TrialPlan> plan_trial(const Task& task, const Suite& suite, const Contestant& player,
                                      std::uint64_t seed, WhyUnsupported why_unsupported,
                                      std::function<std::vector<RecordedLine>()> other_games = nullptr);

// Whether there is anything in it to release.
bool has_secrets(const Suite& suite);

}  // namespace arbiter
