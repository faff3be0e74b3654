#include "referee/proof/lines.hpp"

#include <algorithm>

#include "referee/process/ticker.hpp"
#include "referee/protocol/wire.hpp"

namespace arbiter {
namespace {

// A slice lasts at least this many times as long as it took to go through the journal.
constexpr int least_slice_factor = 5;

JournalEntry entry_of(GameRecord record) {
    const bool is_plain =
        record.player().verdict == Verdict::pass && record.warnings.empty() && !record.score();
    return is_plain
               ? JournalEntry{std::move(record.steps), record.player().usage, record.result(), record.shared}
               : JournalEntry{.whole = {std::move(record)}};
}

GameRecord record_of(const JournalEntry& entry, const GameOrder& order) {
    if (!entry.whole.empty()) {
        return entry.whole.front();
    }
    GameRecord record = blank_record(order);
    record.steps = entry.steps;
    record.player().usage = entry.usage;
    record.set_result(entry.result);
    record.shared = entry.shared;
    return record;
}

}  // namespace

LinePlayer::LinePlayer(const Game& game, const ProofJob& job, SandboxMode sandbox)
    : game_(game),
      job_(job),
      program_(make_player(&game, job.play.player, job.play.limits, sandbox, job.play.game)),
      matchup_{game, *program_, *this,
               [this](Seat /*mover*/, const Position& /*position*/, Move move) {
                   ahead_ = !ahead_.empty() && ahead_.front() == move ? ahead_.subspan(1)
                                                                      : std::span<const Move>();
               }},
      began_(wall_clock()) {
    for (const std::string& part : job.journal) {
        std::ranges::move(decode_journal(part), std::back_inserter(journal_));
    }
    inherited_ = journal_.size();
}

void LinePlayer::begin(const Seating& seating) {
    ahead_ = line_->moves;
    position_.mover = seating.seat;
    worth_ =
        replies_ == Replies::perfect ? worth_ : value_for(game_, {std::string(seating.start)}, seating.seat);
    random_ = Random(Random(seating.seed).next() + games_);
}

std::optional<std::string_view> LinePlayer::ask(const View& view) {
    position_.text = view.text;
    return answer_ = game_.format_move(choose());
}

Move LinePlayer::choose() {
    if (!ahead_.empty()) {
        return ahead_.front();
    }
    if (replies_ == Replies::perfect || game_.value(position_) > worth_) {
        return game_.best_move(position_);
    }
    const std::vector<Move> moves = game_.legal_moves(position_);
    return replies_ == Replies::random ? random_.pick(moves) : moves.front();
}

Try LinePlayer::attempt(std::int64_t most_moves) {
    return play_game(matchup_, line_->order, most_moves);
}

GameRecord LinePlayer::through_journal(const Line& line, bool decides_start,
                                       const std::function<GameRecord()>& play) {
    if (budget_used_ > job_.budget) {
        throw Exhausted(/*of_budget=*/true);
    }
    Breakdown earlier;
    while (entries_ < journal_.size() && journal_[entries_].is_broken) {
        earlier.moves = journal_[entries_++].steps.moves;
    }
    if (entries_ == journal_.size()) {
        const Duration now = wall_clock();
        if (const auto& slice = job_.play.early_end.slice; slice && !pause_at_) {
            pause_at_ = now + std::max(*slice, least_slice_factor * (now - began_));
        } else if (pause_at_ && now > *pause_at_) {
            throw Paused();
        }
        line_ = &line;
        try {
            GameRecord record = play_after(earlier, play);
            record.at(other(record.seat)).conduct.reset();
            journal_.push_back(entry_of(std::move(record)));
        } catch (const BrokenGame& broken) {
            if (journal_.size() == inherited_ && broken.moves == earlier.moves) {
                throw;
            }
            journal_.push_back({.steps = {.moves = broken.moves}, .is_broken = true});
            throw Paused();  // which keeps the games so far
        }
    }
    ++games_;
    GameRecord record = record_of(journal_[entries_++], line.order);
    const Usage& usage = record.player().usage;
    cpu_ += usage.cpu;
    other_time_ += usage.idle + usage.setup;
    budget_used_ += wasted_time(record, record.seat);
    if (!decides_start && record.player().verdict != Verdict::time_limit) {
        // It is not the program's doing that it is started so often.
        const auto* program = std::get_if<Program>(&job_.play.player);
        const Duration startup = program != nullptr && !record.shared ? program->startup : Duration();
        budget_used_ += std::max(usage.cpu + usage.setup - startup, Duration());
    }
    return record;
}

GameRecord LinePlayer::play(const Line& line, const Options& options) {
    const PlayOnce once = [this] {
        Try played = attempt(-1);
        judge_result(game_, played.record);
        if (job_.terms.strict && played.record.player().verdict == Verdict::pass) {
            blame_mistake(game_, played.record, true);
        }
        return played;
    };
    return through_journal(line, options.decides_start, [&] {
        replies_ = options.replies;
        return play_fresh(matchup_.players(), once);
    });
}

GameRecord LinePlayer::ask(const Line& line, bool fresh) {
    const PlayOnce once = [&] { return attempt(std::ssize(line.moves) + 1); };
    return through_journal(line, false, [&] {
        replies_ = Replies::perfect;
        if (!fresh) {
            Try first = once();
            first.record.shared = program_->was_reused();
            if (!first.record.shared) {
                return retry_if_narrow(matchup_.players(), once, std::move(first));
            }
            if (!is_cut_short(first.record.player().verdict)) {
                return std::move(first.record);
            }
        }
        return play_fresh(matchup_.players(), once);
    });
}

std::string LinePlayer::new_journal() const {
    return encode(std::vector(journal_.begin() + static_cast<std::ptrdiff_t>(inherited_), journal_.end()));
}

}  // namespace arbiter
