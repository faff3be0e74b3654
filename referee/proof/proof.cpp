// The program is asked for its move in each position that any reply leads to, which decides every start if a
// move depends on the position alone. Real games then confirm the failures and test that assumption.

#include "referee/proof/proof.hpp"

#include <algorithm>

#include "referee/play/hang_rule.hpp"
#include "referee/proof/real_games.hpp"

namespace arbiter {
namespace {

class Proof {
public:
    Proof(const Game& game, const ProofJob& job, SandboxMode sandbox)
        : game_(game), job_(job), lines_(game, job, sandbox) {
        for (const GameOrder& order : job.play.games) {
            starts_.push_back(
                {&order, value_for(game, game.parse_position(order.start), order.seat) == Value::loss});
        }
        const auto* program = std::get_if<Program>(&job.play.player);
        // A program that follows the moves cannot be set down in the middle of a game.
        const bool follows_moves = program != nullptr && (program->channel == Channel::moveun ||
                                                          tell_of(*program, job.play.game.tell).played);
        answers_.emplace(game, job.terms, lines_, follows_moves);
    }

    JobResult run() {
        try {
            while (!try_to_decide()) {
            }
        } catch (const Exhausted& exhausted) {
            exhausted_ = exhausted;
        } catch (const Paused&) {
            return {.paused = PausedProof{lines_.new_journal(), progress()}};
        }
        JobResult result;
        constexpr int most_kept_stderr = 20;
        int failures = 0;
        for (const Start& start : starts_) {
            GameRecord& record = result.games.emplace_back(record_of(start));
            if (is_failure(record.player().verdict) && ++failures > most_kept_stderr) {
                record.player().stderr_text.clear();
            }
        }
        result.proof = summary(result.games);
        return result;
    }

private:
    bool try_to_decide() try {
        real_.emplace(game_, job_, lines_, *answers_);
        search_starts();
        if (answers_->varies()) {
            real_->check(starts_);
            // A shared process may know more than the new ones that lost.
            if (std::ranges::any_of(starts_, &Start::has_failed)) {
                answers_->distrust_shared();
            }
            search_starts();  // with the mistakes that those games showed
            confirm_failures();
        } else {
            confirm_failures();
            real_->check(starts_);
        }
        play_costliest_lines();
        real_->compare_other_games();
        return true;
    } catch (const Reconsider& reconsider) {
        if (reconsider.from_the_start) {
            const bool distrusted = answers_->distrusts_shared();
            answers_.emplace(game_, job_.terms, lines_, true);
            if (distrusted) {
                answers_->distrust_shared();
            }
        }
        // A game that was lost stays lost.
        for (Start& start : starts_) {
            start.is_played_out = false;
            if (start.game && !start.is_lost && !start.has_failed()) {
                start.game.reset();
            }
        }
        return false;
    }

    // Calls `times_out` once on each start, and skips the rest if the program hangs.
    void visit_unless_hung(const std::function<bool(const Start&)>& wanted,
                           const std::function<bool(Start&)>& times_out) {
        std::vector<Start*> starts;
        for (Start& start : starts_) {
            if (wanted(start)) {
                starts.push_back(&start);
            }
        }
        std::vector<std::optional<bool>> visited(starts.size());
        HangRule rule(starts.size(), job_.play.early_end.timeouts);
        const auto visit = [&](std::size_t place) {
            share_of_hang_ = rule.progress();
            return visited[place] ? visited[place] : visited[place] = times_out(*starts[place]);
        };
        for (std::size_t place = 0; place < starts.size(); ++place) {
            if (!rule.is_hung()) {
                rule.take(*visit(place));
                rule.resolve(visit);
            } else if (!visited[place]) {
                starts[place]->skipped = {Code::untried};
            }
        }
    }

    void search_starts() {
        search_.emplace(game_, *answers_, job_.terms.strict);
        exhausted_.reset();
        for (Start& start : starts_) {
            start.subtree.reset();
            start.skipped.reset();
        }
        visit_unless_hung([](const Start&) { return true; }, [this](Start& start) { return search(start); });
    }

    // Returns whether the start cost a time-out.
    bool search(Start& start) {
        if (start.is_lost) {
            if (!start.game) {
                start.game = real_->play(start, {*start.order}, {.decides_start = true});
            }
            return is_timeout(start.game->player().verdict);
        }
        const std::int64_t timeouts = answers_->timeouts();
        try {
            start.subtree = search_->examine(*start.order);
        } catch (const Exhausted& exhausted) {
            if (exhausted.is_budget) {
                throw;
            }
            exhausted_ = exhausted;  // later starts may need no new position
        }
        return answers_->timeouts() > timeouts;
    }

    GameRecord failure_by_answers(const Start& start) {
        const auto [line, position] = search_->line_of(*start.order, *start.subtree);
        return answers_->record_of(line, answers_->known(position.text));
    }

    // Plays the line in which each failure comes soonest.
    void confirm_failures() {
        std::set<std::string> confirmed_timeouts;
        for (Start& start : starts_) {
            if (!start.is_open() || !start.subtree->fails()) {
                continue;
            }
            const auto [line, position] = search_->line_of(*start.order, *start.subtree);
            const Answer& answer = answers_->known(position.text);
            // A time-out is costly, so each is played for real only once, and a whole game needs no repeat.
            const bool is_late = answer.fault && is_timeout(answer.fault->verdict);
            if (is_late && (line.moves.size() <= 1 || confirmed_timeouts.contains(position.text))) {
                start.game = answers_->record_of(line, answer);
                continue;
            }
            if (is_timeout(real_->play(start, line, {.decides_start = true}).player().verdict)) {
                confirmed_timeouts.insert(position.text);
            }
            // Otherwise the line was another start's, and the program remembers how it came there.
            if (!start.has_failed() && answers_->varies() && !is_late) {
                start.game = answers_->record_of(line, answer);
                start.game->warnings.push_back({{Code::failure_not_repeated}});
            }
        }
    }

    // Returns whether it timed out.
    bool play_costliest_line(Start& start) {
        const Line line = search_->line_of(*start.order, *start.subtree).first;
        start.game = real_->play(start, line, {.decides_start = true});
        return is_timeout(start.game->player().verdict);
    }

    // Answers that are each in time may add up to too much, or build on work done for smaller starts.
    void play_costliest_lines() {
        const auto is_wanted = [](const Start& one) { return one.is_open() && !one.is_played_out; };
        Start* costliest = nullptr;
        Start* largest = nullptr;
        const auto size_of = [this](const Start& one) {
            return game_.size(game_.parse_position(one.order->start));
        };
        bool is_slow = false;
        for (Start& start : starts_) {
            is_slow = is_slow || (start.game && start.subtree && !start.subtree->fails() &&
                                  is_timeout(start.game->player().verdict));
            if (is_wanted(start)) {
                costliest =
                    costliest == nullptr || start.subtree->cpu > costliest->subtree->cpu ? &start : costliest;
                largest = largest == nullptr || size_of(start) > size_of(*largest) ? &start : largest;
            }
        }
        // A mistake of a program that varies says nothing about its other starts.
        const auto shows_trouble = [this](Start* start) {
            return start != nullptr &&
                   (play_costliest_line(*start) || (start->has_failed() && !answers_->varies()));
        };
        if (is_slow || shows_trouble(costliest) || (largest != costliest && shows_trouble(largest))) {
            visit_unless_hung([&](const Start& one) { return is_wanted(one) && !one.game; },
                              [this](Start& start) { return play_costliest_line(start); });
        }
    }

    // One of two codes, for whichever limit the proof has reached.
    Reason exhaustion(Code of_budget, Code of_positions) const {
        return exhausted_->is_budget ? Reason{of_budget, {{"limit", job_.budget.count()}}}
                                     : Reason{of_positions, {{"limit", job_.terms.max_positions}}};
    }

    GameRecord record_of(const Start& start) {
        if (start.has_failed() || (start.is_lost && start.game)) {
            return *start.game;
        }
        if (const auto slip = answers_->slips().find(start.order->number); slip != answers_->slips().end()) {
            return slip->second;
        }
        GameRecord record = start.game.value_or(blank_record(*start.order));
        if (!start.is_open()) {
            record.player() = {Verdict::skipped, start.skipped ? *start.skipped
                                                               : exhaustion(Code::unproved_for_budget,
                                                                            Code::unproved_for_positions)};
        } else if (exhausted_ && start.subtree->fails() && !start.is_played_out && !answers_->varies()) {
            return failure_by_answers(start);
        } else if (!start.game) {
            record.set_result(value_for(game_, game_.parse_position(record.start), record.seat));
            record.player().usage = start.subtree->peak;
        }
        return record;
    }

    // The answers are taken to be nine tenths of the work, or half of it where the program hangs.
    double progress() const {
        const auto searched =
            std::ranges::count_if(starts_, [](const Start& one) { return one.subtree || one.game; });
        return std::max({0.9 * static_cast<double>(searched) / static_cast<double>(starts_.size()),
                         0.5 * share_of_hang_,
                         std::chrono::duration<double>(lines_.budget_used()) / job_.budget});
    }

    std::pair<ProofOutcome, Reason> conclusion(std::vector<GameRecord>& games) const {
        const auto has_failed = [this](const GameRecord& game) {
            return is_failure(game.player().verdict) &&
                   (!exhausted_ || game.player().verdict != Verdict::skipped);
        };
        const std::int64_t failed = std::ranges::count_if(games, has_failed);
        if (exhausted_) {
            Reason statement = exhaustion(Code::out_of_budget, Code::out_of_positions);
            statement.parameters["failed"] = failed;
            return {ProofOutcome::incomplete, statement};
        }
        // A program that varies and has failed is scored by real games, which need no position to be reached.
        bool has_gaps = false;
        for (std::size_t place = 0; place < games.size() && (failed == 0 || !answers_->varies()); ++place) {
            const Start& start = starts_[place];
            if (start.subtree && !start.subtree->is_whole && !start.is_played_out &&
                !has_failed(games[place])) {
                games[place].player() = {Verdict::skipped, Reason{Code::unreached}};
                has_gaps = true;
            }
        }
        if (has_gaps) {
            return {ProofOutcome::incomplete,
                    {Code::out_of_reach, {{"count", answers_->unreached()}, {"failed", failed}}}};
        }
        if (failed > 0) {
            return {ProofOutcome::refuted,
                    {Code::refuted, {{"failed", failed}, {"starts", std::ssize(games)}}}};
        }
        if (answers_->varies()) {
            return {ProofOutcome::no_mistake_found, {Code::no_mistake_found}};
        }
        const std::int64_t played_out = std::ranges::count(starts_, true, &Start::is_played_out);
        const Parameters counts{{"games", real_->count()}, {"played", played_out}};
        if (played_out == std::ranges::count(starts_, false, &Start::is_lost)) {
            return {ProofOutcome::proved, {Code::proved_by_play, counts}};
        }
        return real_->depends_on_history()
                   ? std::pair(ProofOutcome::no_mistake_found, Reason{Code::depends_on_history, counts})
                   : std::pair(ProofOutcome::proved, Reason{Code::proved_by_position, counts});
    }

    ProofSummary summary(std::vector<GameRecord>& games) const {
        const auto [outcome, statement] = conclusion(games);
        ProofSummary summary{outcome, statement, answers_->count(), lines_.cpu()};
        if (const auto& missed = search_->missed_wins(); !missed.empty()) {
            const Position example = game_.parse_position(*missed.begin());
            Parameters parameters = describe_mistake(game_, example, *answers_->known(example.text).move);
            parameters["count"] = std::ssize(missed);
            summary.remarks.push_back({Code::missed_wins, parameters});
        }
        return summary;
    }

    const Game& game_;
    const ProofJob& job_;
    LinePlayer lines_;
    std::vector<Start> starts_;
    std::optional<Answers> answers_;
    std::optional<Search> search_;
    std::optional<RealGames> real_;
    std::optional<Exhausted> exhausted_;
    double share_of_hang_ = 0;
};

}  // namespace

JobResult prove(const Game& game, const ProofJob& job, SandboxMode sandbox) {
    return Proof(game, job, sandbox).run();
}

}  // namespace arbiter
