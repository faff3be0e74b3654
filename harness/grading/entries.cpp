#include "harness/grading/entries.hpp"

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
            return OwnGame{load_game(record, warm_up.trials.back(), row), reference_id("random")};
        }
    }
    return std::nullopt;
}

Forfeits forfeits_like(const Entry& entry, const Match& match, int side, std::int64_t index) {
    const Verdict verdict = match.games[index].verdicts[side];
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

std::string Entry::name_of(int other) const {
    const Entrant& named = lineup().entrants[other];
    return is_reference(named) ? named.id : pseudonym(lineup().rules.pseudonym_secret, named.id);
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
            if (!match.games.empty() && std::ranges::count(match.sides, entrant) > 0) {
                entry.matches.emplace_back(&match, match.sides[0] == entrant ? 0 : 1);
            }
        }
        std::ranges::stable_sort(entry.matches, {}, [&](const auto& own) {
            return event.places[own.first->sides[1 - own.second]];
        });
    }
    return entries;
}

OwnGame own_game(const Entry& entry, const Match& match, int side, std::int64_t index) {
    GameRecord record = game_in(entry.event->state, match, index).record;
    record = side == 0 ? std::move(record) : from_other_side(std::move(record));
    if (auto& theirs = record.at(other(record.seat)).conduct) {
        theirs->stderr_text.clear();
    }
    const Lineup& lineup = entry.lineup();
    const std::string opponent = entry.name_of(match.sides[1 - side]);
    return {std::move(record), opponent,
            fmt::format("{}/{}/vs/{}/{}", lineup.entrants[entry.entrant].id, lineup.label(), opponent,
                        match.meeting * games_in_a_match(lineup) + index + 1)};
}

// One game of a match stands for all that have its verdict, and only so many are read.
std::vector<Forfeits> forfeits_of(const Entry& entry) {
    constexpr int most_read = 20;
    std::vector<Forfeits> all;
    std::map<Verdict, int> read;
    for (const auto& [match, side] : entry.matches) {
        std::map<Verdict, std::vector<std::int64_t>> faults;
        for (std::int64_t index = 0; index < std::ssize(match->games); ++index) {
            faults[match->games[index].verdicts[side]].push_back(index);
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
