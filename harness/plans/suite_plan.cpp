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

class SuitePlan final : public TrialPlan {
public:
    SuitePlan(TrialSetup setup, const std::optional<RateTerms>& rate)
        : setup_(std::move(setup)),
          numbers_(playable_numbers(setup_)),
          series_({.games = numbers_.size(),
                   .chunk = std::clamp((numbers_.size() + chunks_in_a_suite - 1) / chunks_in_a_suite,
                                       smallest_chunk, rate ? smallest_chunk : largest_chunk),
                   .max_timeouts = setup_.suite.max_timeouts,
                   .budget = budget_of(setup_.suite),
                   .in_blocks = setup_.in_blocks,
                   .begins_with_one = true}) {
        if (const auto seats = std::ssize(setup_.suite.seats); rate && std::ssize(numbers_) == size()) {
            RateTerms terms = *rate;
            terms.least = setup_.plays_all ? size() : terms.least;
            test_.emplace(terms, seats, seats * std::ssize(setup_.suite.starts));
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
            if (test_ && !is_fault(game.player().verdict)) {
                lines_[game.number] = std::hash<std::string>()(
                    fmt::format("{} {} {}", game.start, name_of(game.seat), game.steps.moves));
            }
            if (game.is_question) {
                explanations_[game.number] = game.explanations;
            }
        }
        series_.take(id, result, [this](std::int64_t number) {
            return std::ranges::lower_bound(numbers_, number) - numbers_.begin();
        });
        // Only games in order count, so it stops at the same one however the jobs finish.
        while (test_ && !has_stopped() &&
               test_->games() < (series_.done() ? size() : static_cast<std::int64_t>(series_.scanned()))) {
            const std::int64_t number = test_->games() + 1;
            const bool has_line = series_.counts(number - 1) && lines_.contains(number);
            test_->add(has_line ? rows_.at(number).result.value() : Value::loss,
                       has_line ? std::optional(lines_[number]) : std::nullopt);
        }
    }

    bool done() const override { return series_.done() || has_stopped(); }
    std::int64_t size() const override { return game_count(setup_.suite); }
    std::int64_t settled() const override {
        return std::llround(series_.progress() * static_cast<double>(size()));
    }

    std::vector<GameRow> games() const override {
        std::vector<GameRow> games;
        std::size_t place = 0;
        for (std::int64_t number = 1; number <= (test_ ? test_->games() : size()); ++number) {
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
        const bool is_spent = (!test_ || test_->games() > static_cast<std::int64_t>(series_.scanned())) &&
                              series_.cutoff() && series_.cutoff()->reason.code == Code::over_budget;
        return {.spent_budget = is_spent ? std::optional(budget_of(setup_.suite)) : std::nullopt,
                .explanations = shared_explanations(),
                .rate = test_ ? std::optional(test_->rate()) : std::nullopt};
    }

private:
    bool has_stopped() const { return test_ && test_->may_stop(); }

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
    std::vector<std::int64_t> numbers_;  // of the game at each place
    Series series_;
    std::map<std::int64_t, GameRow> rows_;  // by number
    std::map<std::int64_t, std::vector<Code>> explanations_;
    std::optional<RateTest> test_;
    std::map<std::int64_t, std::size_t> lines_;  // a hash of each game without a fault, for the test
};

}  // namespace

std::unique_ptr<TrialPlan> make_suite_plan(TrialSetup setup, const std::optional<RateTerms>& rate) {
    return std::make_unique<SuitePlan>(std::move(setup), rate);
}

}  // namespace arbiter
