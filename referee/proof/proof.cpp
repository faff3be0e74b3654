#include "referee/proof/proof.hpp"

#include <algorithm>

#include "common/lists.hpp"
#include "referee/play/game_loop.hpp"
#include "referee/proof/search.hpp"

namespace arbiter {
namespace {

constexpr std::size_t most_probes = 10;

struct Start {
    const GameOrder* order;
    GameRecord record;
    std::optional<Subtree> subtree;  // unless the start is lost or skipped

    void skip(Reason reason) {
        record = blank_record(*order);
        record.player = {Verdict::skipped, std::move(reason)};
        subtree.reset();
    }
};

// Calls `times_out` on each start in order. After `max_timeouts` in a row it probes a few later starts, and
// skips the rest if they time out too.
void visit_unless_hung(const std::vector<Start*>& starts, int max_timeouts,
                       const std::function<bool(Start&)>& times_out) {
    std::vector<std::optional<bool>> visited(starts.size());
    const auto visit = [&](std::size_t place) {
        if (!visited[place]) {
            visited[place] = times_out(*starts[place]);
        }
        return *visited[place];
    };
    int streak = 0;
    bool is_hung = false;
    for (std::size_t place = 0; place < starts.size(); ++place) {
        if (is_hung) {
            if (!visited[place]) {
                starts[place]->skip({Code::untried});
            }
        } else if (streak = visit(place) ? streak + 1 : 0; streak >= max_timeouts) {
            streak = 0;
            const std::size_t later = starts.size() - place - 1;
            std::size_t probe = std::min(later, most_probes);
            while (probe > 0 && visit(place + probe * later / std::min(later, most_probes))) {
                --probe;
            }
            is_hung = probe == 0;
        }
    }
}

class Proof {
public:
    Proof(const Game& game, const ProofJob& job, LinePlayer& lines, bool from_the_start)
        : game_(game),
          job_(job),
          lines_(lines),
          from_the_start_(from_the_start),
          answers_(game, job, lines, from_the_start) {}

    // Nothing if a real game did not repeat a failure: each position must then be reached by its whole line.
    std::optional<JobResult> run() {
        examine_starts();
        if (!exhausted_ && answers_.ask_again()) {
            examine_starts();
        }
        if (!confirm_failures()) {
            return std::nullopt;
        }
        play_costliest_lines();
        JobResult result;
        for (Start& start : starts_) {
            const auto failed = answers_.failed_games().find(start.order->number);
            const bool failed_on_the_way =
                failed != answers_.failed_games().end() && start.record.player.verdict == Verdict::pass;
            result.games.push_back(failed_on_the_way ? failed->second : start.record);
        }
        result.proof = summary(result.games);
        return result;
    }

private:
    // One of two codes, for whichever limit the proof has reached.
    Reason exhaustion(Code of_budget, Code of_positions) const {
        return exhausted_->is_budget ? Reason{of_budget, {{"limit", job_.terms.budget.count()}}}
                                     : Reason{of_positions, {{"limit", job_.terms.max_positions}}};
    }

    std::vector<Start*> starts_where(const std::function<bool(const Start&)>& wanted) {
        std::vector<Start*> chosen;
        for (Start& start : starts_) {
            if (wanted(start)) {
                chosen.push_back(&start);
            }
        }
        return chosen;
    }

    void examine_starts() {
        search_.emplace(game_, answers_, job_.terms.strict);
        starts_ = mapped(job_.play.games,
                         [](const GameOrder& order) { return Start{&order, blank_record(order)}; });
        visit_unless_hung(starts_where([](const Start&) { return true; }), job_.play.max_timeouts,
                          [this](Start& start) { return examine(start); });
    }

    // Returns whether the start cost a time-out.
    bool examine(Start& start) {
        const GameOrder& order = *start.order;
        const Value worth = value_for(game_, game_.parse_position(order.start), order.seat);
        if (worth == Value::loss) {
            start.record = lines_.play_out({order}, false);
            return is_timeout(start.record.player.verdict);
        }
        const std::int64_t timeouts = answers_.timeouts();
        try {
            start.subtree = search_->examine(order);
        } catch (const Exhausted& exhausted) {
            exhausted_ = exhausted;
            start.skip(exhaustion(Code::unproved_for_budget, Code::unproved_for_positions));
            return false;
        }
        start.record.result = worth;
        start.record.player.usage = start.subtree->peak;
        return answers_.timeouts() > timeouts;
    }

    // The failing game, put together from the answers without playing it.
    GameRecord record_from_answers(const Line& line, const Answer& answer) const {
        GameRecord record = blank_record(line.order);
        record.moves = moves_text(game_, line.moves);
        Position position = game_.parse_position(record.start);
        for (std::size_t made = 1; made < line.moves.size(); ++made) {
            const Seat mover = position.mover;
            position = game_.apply(position, line.moves[made - 1]);
            if (position.mover == mover) {
                record.extra_turns.push_back(static_cast<std::int64_t>(made) + 1);
            }
        }
        record.player.usage = answer.usage;
        if (answer.fault) {
            record.player = *answer.fault;
            record.player.move_number = std::ssize(line.moves) + 1;
        } else {
            blame_mistake(game_, record, job_.terms.strict);
        }
        return record;
    }

    bool confirm_failures() {
        constexpr int most_kept_stderr = 20;
        int failures = 0;
        std::set<std::string> confirmed_timeouts;
        for (Start* start :
             starts_where([](const Start& one) { return one.subtree && one.subtree->fails(); })) {
            const auto [line, position] = search_->line_of(*start->order, *start->subtree);
            const Answer& answer = answers_.known(position.text);
            // A time-out is costly, so each is played for real only once, and a whole game needs no repeat.
            const bool whole_game = line.moves.size() <= 1;
            if (answer.fault && is_timeout(answer.fault->verdict) &&
                (whole_game || !confirmed_timeouts.insert(position.text).second)) {
                start->record = record_from_answers(line, answer);
                continue;
            }
            start->record = lines_.play_out(line, job_.terms.strict);
            answers_.compare(start->record);
            if (!is_failure(start->record.player.verdict)) {
                if (!from_the_start_) {
                    return false;
                }
                start->record = record_from_answers(line, answer);
                start->record.warnings.push_back({{Code::failure_not_repeated}});
            }
            if (++failures > most_kept_stderr) {
                start->record.player.stderr_text.clear();
            }
        }
        return true;
    }

    // Returns whether it timed out.
    bool play_costliest_line(Start& start) {
        lines_.use_new_process();
        start.record =
            lines_.play_out(search_->line_of(*start.order, *start.subtree).first, job_.terms.strict);
        answers_.compare(start.record);
        return is_timeout(start.record.player.verdict);
    }

    // Answers that are each in time may add up to too much, or build on work done for smaller starts.
    void play_costliest_lines() {
        const auto holding =
            starts_where([](const Start& one) { return one.subtree && !one.subtree->fails(); });
        if (holding.empty()) {
            return;
        }
        Start* costliest =
            *std::ranges::max_element(holding, {}, [](const Start* one) { return one->subtree->cpu; });
        Start* largest = *std::ranges::max_element(holding, {}, [this](const Start* one) {
            return game_.size(game_.parse_position(one->order->start));
        });
        const auto fails = [this](Start& start) {
            return play_costliest_line(start) || is_failure(start.record.player.verdict);
        };
        if (fails(*costliest) || (largest != costliest && fails(*largest))) {
            visit_unless_hung(holding, job_.play.max_timeouts, [this](Start& start) {
                const Verdict so_far = start.record.player.verdict;
                return is_failure(so_far) ? is_timeout(so_far) : play_costliest_line(start);
            });
        }
    }

    ProofSummary summary(const std::vector<GameRecord>& games) const {
        const auto failed = std::ranges::count_if(
            games, [](const GameRecord& game) { return is_failure(game.player.verdict); });
        ProofSummary summary{ProofOutcome::proved, {Code::proved}, answers_.count(), lines_.cpu()};
        if (exhausted_) {
            summary.outcome = ProofOutcome::incomplete;
            summary.statement = exhaustion(Code::out_of_budget, Code::out_of_positions);
        } else if (failed > 0) {
            summary.outcome = ProofOutcome::refuted;
            summary.statement = {Code::refuted, {{"failed", failed}, {"starts", std::ssize(games)}}};
        } else if (answers_.varies()) {
            summary.outcome = ProofOutcome::no_mistake_found;
            summary.statement = {Code::no_mistake_found};
        }
        if (const auto& missed = search_->missed_wins(); !missed.empty()) {
            const Position example = game_.parse_position(*missed.begin());
            Parameters parameters = describe_mistake(game_, example, *answers_.known(example.text).move);
            parameters["count"] = std::ssize(missed);
            summary.remarks.push_back({Code::missed_wins, parameters});
        }
        return summary;
    }

    const Game& game_;
    const ProofJob& job_;
    LinePlayer& lines_;
    bool from_the_start_;
    Answers answers_;
    std::optional<Search> search_;
    std::vector<Start> starts_;
    std::optional<Exhausted> exhausted_;
};

}  // namespace

JobResult prove(const Game& game, const ProofJob& job, SandboxMode sandbox) {
    LinePlayer lines(game, job.play, sandbox);
    const auto* program = std::get_if<Program>(&job.play.player);
    if (program == nullptr || program->channel != Channel::moveun) {
        if (auto result = Proof(game, job, lines, false).run()) {
            return *result;
        }
    }
    // Its moves depend on how a position came about, or it can only be led there.
    return Proof(game, job, lines, true).run().value();
}

}  // namespace arbiter
