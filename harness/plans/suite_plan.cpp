#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/lists.hpp"
#include "harness/plans/plan.hpp"
#include "harness/plans/series.hpp"

namespace arbiter {
namespace {

constexpr std::size_t chunks_in_a_suite = 32;
constexpr std::size_t smallest_chunk = 8;
constexpr std::size_t largest_chunk = 64;

// Those that the program's interface can play.
std::vector<std::int64_t> playable_numbers(const TrialSetup& setup) {
    std::vector<std::int64_t> numbers;
    for (std::int64_t first = 1; first <= game_count(setup.suite); first += setup.suite.repeat) {
        const GameOrder order = game_order(setup.suite, first, setup.seed);
        const int repeats = setup.why_unsupported(order.start, order.seat) ? 0 : setup.suite.repeat;
        for (int repeat = 0; repeat < repeats; ++repeat) {
            numbers.push_back(first + repeat);
        }
    }
    return numbers;
}

// What a game adds to a sample.
struct Draw {
    double value = 0;
    std::optional<std::size_t>
        line;  // a hash, unless chance or a fault makes it evidence however often it comes
    bool is_luck_free = false;
};

double share_of(Value result) {
    return (1 + static_cast<int>(result)) / 2.0;
}

Draw draw_of(const GameRecord& game, const Bar& bar) {
    const SeatRecord& own = game.at(game.seat);
    const bool has_fault = is_fault(game.player().verdict);
    Draw draw{.value = own.luck_free.value_or(share_of(own.result)),
              .is_luck_free = own.luck_free.has_value()};
    if (const auto* terms = std::get_if<AverageTerms>(&bar)) {
        // Where less is better, stopping early must not pay.
        const std::optional<double> measure =
            has_fault && terms->sign < 0 ? std::nullopt : own.measure(terms->measure);
        draw.value = measure ? std::max(terms->sign * *measure, terms->floor) : terms->floor;
        if (own.luck_free && terms->measure == score_measure) {
            draw.value = *own.luck_free;
        }
    }
    if (!has_fault && !(game.engine && game.engine->has_chance)) {
        draw.line = std::hash<std::string>()(
            fmt::format("{} {} {}", game.start, name_of(game.seat), game.steps.moves));
    }
    return draw;
}

class SuitePlan final : public TrialPlan {
public:
    SuitePlan(TrialSetup setup, std::optional<Bar> bar)
        : setup_(std::move(setup)),
          bar_(std::move(bar)),
          numbers_(playable_numbers(setup_)),
          series_({.games = numbers_.size(),
                   .chunk = std::clamp((numbers_.size() + chunks_in_a_suite - 1) / chunks_in_a_suite,
                                       smallest_chunk, bar_ ? smallest_chunk : largest_chunk),
                   .max_timeouts = setup_.suite.max_timeouts,
                   .budget = budget_of(setup_.suite),
                   .in_blocks = setup_.in_blocks,
                   .begins_with_one = true}) {
        if (const auto seats = std::ssize(setup_.suite.seats); bar_ && std::ssize(numbers_) == size()) {
            std::visit([&](auto& terms) { terms.least = setup_.plays_all ? size() : terms.least; }, *bar_);
            const std::int64_t cycle = seats * std::ssize(setup_.suite.starts);
            sample_.emplace(setup_.mixes_starts ? cycle : seats, cycle);
        }
    }

    std::optional<PlannedJob> next() override {
        auto part = done() ? std::nullopt : series_.next();
        if (!part) {
            return std::nullopt;
        }
        Job job = setup_.make_job(mapped(part->places, [&](std::size_t place) {
            GameOrder order = game_order(setup_.suite, numbers_[place], setup_.seed);
            order.earlier = series_.earlier(place);
            return order;
        }));
        auto* play = std::get_if<PlayJob>(&job);
        (play != nullptr ? play->early_end : std::get<CaseJob>(job).early_end).timeouts = part->timeouts;
        return PlannedJob{part->id, std::move(job)};
    }

    void take(std::int64_t id, const JobResult& result) override {
        for (const GameRecord& game : result.games) {
            rows_[game.number] = row_of(game, id);
            if (sample_) {
                draws_[game.number] = draw_of(game, *bar_);
            }
            if (game.is_question) {
                explanations_[game.number] = game.explanations;
            }
        }
        series_.take(id, result, [this](std::int64_t number) {
            return std::ranges::lower_bound(numbers_, number) - numbers_.begin();
        });
        // Only games in order count, so it stops at the same one however the jobs finish.
        while (sample_ && !has_stopped_ &&
               sample_->games() < (series_.done() ? size() : static_cast<std::int64_t>(series_.scanned()))) {
            const auto* average = std::get_if<AverageTerms>(&*bar_);
            const Draw draw = series_.counts(sample_->games())
                                  ? draws_.at(sample_->games() + 1)
                                  : Draw{average != nullptr ? average->floor : 0};
            sample_->add(values_.emplace_back(draw.value), draw.line);
            has_stopped_ = std::visit([&](const auto& terms) { return may_stop(*sample_, terms); }, *bar_);
        }
    }

    bool done() const override { return series_.done() || has_stopped_; }
    std::int64_t size() const override { return game_count(setup_.suite); }
    std::int64_t settled() const override {
        return std::llround(series_.progress() * static_cast<double>(size()));
    }

    std::vector<GameRow> games() const override {
        std::vector<GameRow> games;
        std::size_t place = 0;
        for (std::int64_t number = 1; number <= (sample_ ? sample_->games() : size()); ++number) {
            const bool supported = place < numbers_.size() && numbers_[place] == number;
            if (supported && series_.counts(place++)) {
                games.push_back(rows_.at(number));
                continue;
            }
            const GameOrder order = game_order(setup_.suite, number, setup_.seed);
            games.push_back({.number = number,
                             .start = order.start,
                             .seat = order.seat,
                             .verdict = supported ? Verdict::skipped : Verdict::unsupported});
        }
        return games;
    }

    GameRecord unplayed(const GameRow& row) const override {
        GameRecord record = blank_record(game_order(setup_.suite, row.number, setup_.seed));
        record.player().verdict = row.verdict;
        record.player().reason =
            row.verdict == Verdict::skipped
                ? series_.cutoff().value().reason
                : Reason{Code::unsupported,
                         {{"reason", setup_.why_unsupported(row.start, row.seat).value()}}};
        return record;
    }

    TrialSummary summary() const override {
        const bool is_spent = (!sample_ || sample_->games() > static_cast<std::int64_t>(series_.scanned())) &&
                              series_.cutoff() && series_.cutoff()->reason.code == Code::over_budget;
        TrialSummary summary{.spent_budget = is_spent ? std::optional(budget_of(setup_.suite)) : std::nullopt,
                             .explanations = shared_explanations()};
        if (sample_ && std::holds_alternative<AverageTerms>(*bar_)) {
            summary.mean = mean_of(*sample_, values_, std::get<AverageTerms>(*bar_));
        } else if (sample_) {
            summary.rate = rate_of(*sample_, std::get<RateTerms>(*bar_));
            summary.rate->counted =
                draws_.begin()->second.is_luck_free ? std::optional(counted_share()) : std::nullopt;
        }
        return summary;
    }

private:
    double counted_share() const {
        double sum = 0;
        for (const GameRow& game : games()) {
            sum += share_of(game.result.value_or(Value::loss));
        }
        return sum / static_cast<double>(sample_->games());
    }

    // One or two wrong answers fit some bug by chance.
    std::vector<Code> shared_explanations() const {
        constexpr int fewest_wrong = 3;
        std::optional<std::vector<Code>> shared;
        int wrong = 0;
        for (const auto& [number, bugs] : explanations_) {
            if (const Verdict verdict = rows_.at(number).verdict; !is_fault(verdict)) {
                wrong += is_failure(verdict) ? 1 : 0;
                shared = shared.value_or(bugs);
                std::erase_if(*shared, [&own = bugs](Code bug) { return std::ranges::count(own, bug) == 0; });
            }
        }
        return wrong >= fewest_wrong ? shared.value() : std::vector<Code>();
    }

    TrialSetup setup_;
    std::optional<Bar> bar_;
    std::vector<std::int64_t> numbers_;  // of the game at each place
    Series series_;
    std::map<std::int64_t, GameRow> rows_;  // by number
    std::map<std::int64_t, std::vector<Code>> explanations_;
    std::map<std::int64_t, Draw> draws_;  // by number
    std::optional<Sample> sample_;
    std::vector<double> values_;  // the sample's
    bool has_stopped_ = false;
};

}  // namespace

std::unique_ptr<TrialPlan> make_suite_plan(TrialSetup setup, const std::optional<Bar>& bar) {
    return std::make_unique<SuitePlan>(std::move(setup), bar);
}

}  // namespace arbiter
