#include "harness/tournament/lineup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/random.hpp"
#include "common/text.hpp"
#include "harness/store/keys.hpp"
#include "harness/store/students.hpp"
#include "harness/store/trials.hpp"

namespace arbiter {
namespace {

// Empty for an entrant. A program that does not build is one too, and forfeits its games.
std::string why_left_out(const std::optional<ProgramEntry>& program, const Task& task) {
    if (program && program->candidate.status == ProgramStatus::build_error) {
        return "";
    }
    if (!program) {
        return "its program has not been looked at under this config";
    }
    if (!program->error.empty()) {
        return "judge error while building: " + program->error;
    }
    if (program->candidate.status != ProgramStatus::ready) {
        return program->candidate.message.empty() ? "there is no program to run" : program->candidate.message;
    }
    if (const auto why = why_unable(program->candidate.interface, task, task.tournament()->lead_ins)) {
        return *why;
    }
    for (const std::string& start : task.tournament()->starts) {
        for (const Seat seat : {Seat::first, Seat::second}) {
            if (const auto why = why_unsupported(program->candidate, task, start, seat)) {
                return "it cannot play every start from both seats: " + *why;
            }
        }
    }
    return "";
}

// The config may name a team by any of its members.
void join_team(Lineup& lineup, const std::string& id, const std::string& entrant, const Origin& origin) {
    Tournament& rules = lineup.rules;
    std::ranges::replace(rules.seeds, id, entrant);
    std::ranges::replace(rules.challengers, id, entrant);
    // Gradescope's name for a team is only a folder's.
    if (const int number = entrant_number(lineup, entrant);
        number != no_entrant && origin.layout != Layout::gradescope) {
        lineup.entrants[number].team = origin.team;
    }
}

std::string withdrawal_key(const Lineup& lineup) {
    return lineup.games_key + "/withdrawn";
}

void set_up_sprt(Lineup& lineup) {
    SprtTerms& terms = *lineup.rules.sprt;
    const int candidate = entrant_number(lineup, terms.candidate);
    if (terms.baseline.empty() && lineup.entrants.size() == 2 && candidate != no_entrant) {
        terms.baseline = lineup.entrants[1 - candidate].id;
    }
    if (candidate != no_entrant && entrant_number(lineup, terms.baseline) != no_entrant) {
        std::erase_if(lineup.entrants, [&](const Entrant& one) {
            return one.id != terms.candidate && one.id != terms.baseline;
        });
    }
    // The test may stop at any point, so the starts so far must be a fair sample of them all.
    Random(derive_seed(lineup.seed, "starts")).shuffle(lineup.rules.starts);
}

void require_entrant(const Lineup& lineup, const std::string& id, std::string_view key) {
    if (entrant_number(lineup, id) != no_entrant) {
        return;
    }
    const auto nearest = std::ranges::count(lineup.rules.include, id) > 0
                             ? std::string(reference_prefix) + id
                             : nearest_word(id, mapped(lineup.entrants, &Entrant::id));
    const auto left_out = lineup.left_out.find(id);
    throw InputError("the tournament of task {}: {} names {}, {}", lineup.task, key, excerpt(id),
                     left_out != lineup.left_out.end() ? "who is left out: " + left_out->second
                     : nearest ? fmt::format("who is no entrant; did you mean \"{}\"?", *nearest)
                               : "who is no entrant");
}

}  // namespace

Lineup make_lineup(const Database& record, const RunInfo& run, const Task& task) {
    const auto& played = std::get<GameTask>(task.kind);
    Lineup lineup{.title = run.tasks.size() > 1 ? run.title + ": " + task.name : run.title,
                  .task = task.name,
                  .game = played.game,
                  .revision = played.revision,
                  .fresh_process = played.fresh_process,
                  .rules = played.tournament.value(),
                  .seed = run.draws.value_or(run.seed)};
    for (const std::string& id : submission_ids(record)) {
        const CourseStanding standing = load_standing(record, id);
        const std::optional<ProgramEntry> program = load_program(record, id, task);
        if (!standing.entrant.empty() && standing.entrant != id) {
            join_team(lineup, id, standing.entrant, load_submission(record, id).origin);
        } else if (std::string why =
                       standing.has_left ? "it is not on the roster" : why_left_out(program, task);
                   !why.empty()) {
            lineup.left_out[id] = std::move(why);
            if (program && !program->error.empty()) {
                lineup.judge_errors.insert(id);
            }
        } else {
            const bool broken = program->candidate.status == ProgramStatus::build_error;
            lineup.entrants.push_back(
                {id, program->key, broken ? "build_error" : "", "",
                 broken && (lineup.rules.format == TournamentFormat::knockout || lineup.game.seats() > 2)});
        }
    }
    const Tournament& rules = lineup.rules;
    for (const std::string& name : rules.include) {
        lineup.entrants.push_back({.id = std::string(reference_prefix) + name});
    }
    if (rules.sprt) {
        set_up_sprt(lineup);
    }
    lineup.games_key = games_key(lineup);
    std::erase_if(lineup.entrants, [&](const Entrant& entrant) {
        const std::optional<Trial> mark = find_trial(record, entrant.key, withdrawal_key(lineup));
        if (mark) {
            lineup.left_out[entrant.id] = mark->error;
        }
        if (mark && mark->error.starts_with(judge_error_words)) {
            lineup.judge_errors.insert(entrant.id);
        }
        return mark.has_value();
    });
    return lineup;
}

void withdraw(Database& record, const Lineup& league, const Entrant& entrant, const std::string& why) {
    fail_trial(record, open_trial(record, entrant.key, withdrawal_key(league)).id, why);
}

void forget_withdrawals(Database& record) {
    record.run("DELETE FROM trials WHERE suite_key LIKE 'tournament/%/withdrawn'");
}

void check_lineup(const Lineup& lineup) {
    const Tournament& rules = lineup.rules;
    for (const std::string& id : rules.challengers) {
        require_entrant(lineup, id, "challengers");
    }
    for (const std::string& id : rules.seeds) {
        if (!lineup.left_out.contains(id)) {
            require_entrant(lineup, id, "seeds");
        }
    }
    if (rules.sprt) {
        require_entrant(lineup, rules.sprt->candidate, "candidate");
        if (rules.sprt->baseline.empty() || rules.sprt->baseline == rules.sprt->candidate) {
            throw InputError(
                "the tournament of task {}: sprt needs one other entrant; name it in \"baseline\"",
                lineup.task);
        }
        require_entrant(lineup, rules.sprt->baseline, "baseline");
    }
    const int seats = lineup.game.seats();
    const auto able = std::ssize(lineup.entrants) -
                      (seats > 2 ? std::ranges::count(lineup.entrants, true, &Entrant::sits_out) : 0);
    if (able < seats && lineup.judge_errors.empty()) {
        std::string message =
            fmt::format("the tournament of task {} has {}, and needs {}; \"include\" adds reference players",
                        lineup.task, count_of(able, "entrant"), seats == 2 ? "two" : std::to_string(seats));
        for (const auto& [id, why] : lineup.left_out) {
            message += fmt::format("\nLeft out: {}: {}", id, why);
        }
        throw InputError(message);
    }
}

int entrant_number(const Lineup& lineup, std::string_view id) {
    const auto found = std::ranges::find(lineup.entrants, id, &Entrant::id);
    return found == lineup.entrants.end() ? no_entrant : static_cast<int>(found - lineup.entrants.begin());
}

Schedule schedule_of(const Lineup& lineup) {
    const Tournament& rules = lineup.rules;
    Schedule schedule{.format = rules.format,
                      .seeding = std::vector<int>(lineup.entrants.size()),
                      .rounds = rules.rounds,
                      .bye_half_points = 2 * games_in_a_match(lineup),
                      .seats = lineup.game.seats()};
    std::iota(schedule.seeding.begin(), schedule.seeding.end(), 0);
    std::ranges::stable_sort(schedule.seeding, {}, [&](int entrant) {
        const std::string& id = lineup.entrants[entrant].id;
        return std::tuple(lineup.entrants[entrant].sits_out, std::ranges::find(rules.seeds, id),
                          derive_seed(lineup.seed, "draw/" + id));
    });
    schedule.unbracketed = std::ranges::count(lineup.entrants, true, &Entrant::sits_out);
    for (const std::string& id : rules.challengers) {
        if (const int number = entrant_number(lineup, id); number != no_entrant) {
            schedule.challengers.push_back(number);
        }
    }
    return schedule;
}

int games_in_a_set(const Lineup& lineup) {
    return lineup.game.seats() * (lineup.game.seats() > 2 ? 2 : 1);
}

std::vector<int> seating_in_match(const Lineup& lineup, std::int64_t game) {
    const int seats = lineup.game.seats();
    const auto turn = static_cast<int>(game % games_in_a_set(lineup));
    return mapped(all_seats(seats), [&](Seat seat) {
        return ((turn < seats ? 1 : -1) * (number_of(seat) - turn % seats) + seats) % seats;
    });
}

std::int64_t games_in_a_match(const Lineup& lineup) {
    return games_in_a_set(lineup) * std::ssize(lineup.rules.starts) * lineup.rules.repeat;
}

std::size_t start_number(const Lineup& lineup, std::int64_t game) {
    const Tournament& rules = lineup.rules;
    const std::int64_t set = game / games_in_a_set(lineup);
    return rules.sprt ? set % rules.starts.size() : set / rules.repeat;
}

std::string pseudonym(const std::string& secret, const std::string& id) {
    constexpr std::array colours{"amber", "azure", "bronze", "coral",  "golden",  "indigo", "ivory", "jade",
                                 "lilac", "ochre", "olive",  "russet", "scarlet", "silver", "slate", "teal"};
    constexpr std::array animals{"badger", "bison",  "crane", "falcon", "gecko",  "heron", "ibis",  "lemur",
                                 "lynx",   "marten", "newt",  "otter",  "puffin", "raven", "tapir", "wren"};
    const std::string hash = sha256(sha256(secret) + sha256(id));
    const auto digit = [&](std::size_t place) { return std::stoul(hash.substr(place, 1), nullptr, 16); };
    return fmt::format("{}-{}-{}", colours.at(digit(0)), animals.at(digit(1)), hash.substr(2, 5));
}

}  // namespace arbiter
