#include "harness/grading/entries.hpp"

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/suites/kinds.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

std::optional<OwnGame> warm_up_timeout(const Entry& entry) {
    const WarmUp& warm_up = entry.event->state.warm_ups()[entry.entrant];
    const Database& record = entry.event->state.record();
    for (const GameRow& row : warm_up.barred.empty() || warm_up.trials.empty()
                                  ? std::vector<GameRow>()
                                  : load_games(record, warm_up.trials.back())) {
        if (is_timeout(row.verdict)) {
            return OwnGame{load_game(record, warm_up.trials.back(), row),
                           {"You", reference_id(sparring_partner(entry.lineup().game))},
                           reference_id(sparring_partner(entry.lineup().game))};
        }
    }
    return std::nullopt;
}

Forfeits forfeits_like(const Entry& entry, const Match& match, int side, std::int64_t index) {
    const Verdict verdict = match.games[index].sides[side].verdict;
    if (const auto barring = verdict == Verdict::skipped ? warm_up_timeout(entry) : std::nullopt) {
        return {verdict,
                cause_of(barring->record.player()) + " in the warm-up, and so forfeited games unplayed", 0,
                *barring};
    }
    OwnGame game = own_game(entry, match, side, index);
    return {verdict,
            verdict == Verdict::skipped ? "forfeited games unplayed" : cause_of(game.record.player()), 0,
            std::move(game)};
}

}  // namespace

std::vector<std::string> Entry::names_in(const Match& match, int side) const {
    return mapped(match.sides, [&](int other) {
        return other == match.sides[side] ? "You" : public_name(lineup(), lineup().entrants[other]);
    });
}

std::string Entry::opponents_in(const Match& match, int side) const {
    std::vector<std::string> names = names_in(match, side);
    names.erase(names.begin() + side);
    return join(names, " and ");
}

std::vector<Entry> entries_of(const Gradebook& gradebook, const StudentResult& student) {
    std::vector<Entry> entries;
    for (const Event& event : gradebook.events()) {
        const Lineup& lineup = event.state.lineup();
        const int entrant = entrant_number(lineup, student.entrant());
        const auto program = student.programs.find(lineup.task);
        if (entrant == no_entrant || program == student.programs.end() ||
            program->second.key != lineup.entrants[entrant].key) {
            continue;
        }
        Entry& entry = entries.emplace_back(Entry{&event, entrant});
        for (const Match& match : event.state.matches()) {
            if (!match.games.empty() && match.side_of(entrant)) {
                entry.matches.emplace_back(&match, *match.side_of(entrant));
            }
        }
        std::ranges::stable_sort(entry.matches, {}, [&](const auto& own) {
            return event.places[own.first->sides[(own.second + 1) % own.first->size()]];
        });
    }
    return entries;
}

OwnGame own_game(const Entry& entry, const Match& match, int side, std::int64_t index) {
    GameRecord record = seen_by(game_in(entry.event->state, match, index).record, side);
    for (SeatRecord& seat : record.seats) {
        if (seat.entrant != side && seat.conduct) {
            seat.conduct->stderr_text.clear();
        }
    }
    const Lineup& lineup = entry.lineup();
    return {std::move(record), entry.names_in(match, side), entry.opponents_in(match, side),
            game_id(lineup, match, index, side,
                    [&](const Entrant& other) { return public_name(lineup, other); })};
}

// One game of a match stands for all that have its verdict, and only so many are read.
std::vector<Forfeits> forfeits_of(const Entry& entry) {
    constexpr int most_read = 20;
    std::vector<Forfeits> all;
    std::map<Verdict, int> read;
    for (const auto& [match, side] : entry.matches) {
        std::map<Verdict, std::vector<std::int64_t>> faults;
        for (std::int64_t index = 0; index < std::ssize(match->games); ++index) {
            faults[match->games[index].sides[side].verdict].push_back(index);
        }
        faults.erase(Verdict::pass);
        for (const auto& [verdict, indices] : faults) {
            auto same = std::ranges::find(all, verdict, &Forfeits::verdict);
            if (++read[verdict] <= (verdict == Verdict::skipped ? 1 : most_read)) {
                Forfeits found = forfeits_like(entry, *match, side, indices.front());
                same = std::ranges::find(all, found.words, &Forfeits::words);
                same = same != all.end() ? same : all.insert(same, std::move(found));
            }
            same->games += std::ssize(indices);
        }
    }
    return all;
}

}  // namespace arbiter
