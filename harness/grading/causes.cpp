#include "harness/grading/causes.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "referee/messages/messages.hpp"

namespace arbiter {
namespace {

// The start's size, the moves until things went wrong, and the order of discovery.
using Rank = std::tuple<std::int64_t, std::int64_t, std::size_t, std::int64_t>;

std::int64_t size_of(const Game* game, const std::string& start) {
    try {
        return game != nullptr ? game->size(game->parse_position(start)) : 0;
    } catch (const InputError&) {
        return 0;
    }
}

class CauseBuilder {
public:
    void add(const SuiteResult& suite, const GameRow& row, const GameRecord& record) {
        const Game* game = suite.game;
        const Conduct& conduct = record.player();
        cause_.verdict = row.verdict;
        cause_.words = conduct.reason ? cause_of(conduct) : std::string(name_of(row.verdict));
        ++cause_.games;
        if (cause_.suites.empty() || cause_.suites.back() != &suite) {
            cause_.suites.push_back(&suite);
        }
        const std::int64_t size = size_of(game, row.start);
        starts_.emplace(std::pair(size, row.start), game);

        const auto mistake = row.verdict == Verdict::outplayed ? conduct.mistake : std::nullopt;
        // In a game of chance the costliest mistake comes first.
        const Rank rank{mistake && mistake->cost > 0 ? -std::llround(mistake->cost * 1e9) : size,
                        mistake && !mistake->is_estimate
                            ? mistake->move_number
                            : std::ranges::count(record.steps.moves, move_separator),
                        cause_.suites.size(), row.number};
        auto& [best, example] = places_[{game, mistake ? mistake->position : message_of(game, record)}];
        const std::int64_t games = example.games + 1;
        if (games == 1 || rank < best) {
            best = rank;
            example = {.suite = &suite, .row = &row, .message = message_of(game, record), .mistake = mistake};
        }
        example.games = games;
    }

    std::pair<Rank, Cause> finish() && {
        std::map<Rank, Example*> ordered;
        for (auto& [place, ranked] : places_) {
            ordered.emplace(ranked.first, &ranked.second);
        }
        for (const auto& [rank, example] : ordered) {
            cause_.examples.push_back(std::move(*example));
        }
        cause_.starts =
            mapped(starts_, [](const auto& start) { return start_label(start.second, start.first.second); });
        return {ordered.begin()->first, std::move(cause_)};
    }

private:
    Cause cause_;
    std::map<std::pair<std::int64_t, std::string>, const Game*> starts_;
    std::map<std::pair<const Game*, std::string>, std::pair<Rank, Example>> places_;
};

void for_each_failure(const Gradebook& gradebook, const SuiteResult& suite,
                      const std::function<void(const GameRow&, const GameRecord&)>& visit) {
    std::map<std::int64_t, std::map<std::int64_t, const GameRow*>> batches;
    for (const GameRow& row : suite.games) {
        if (is_failure(row.verdict)) {
            batches[row.batch][row.number] = &row;
        }
    }
    for (const auto& [batch, rows] : batches) {
        const JobResult result = load_batch(gradebook.record(), suite.trial, batch);
        for (const GameRecord& record : result.games) {
            if (const auto row = rows.find(record.number); row != rows.end()) {
                visit(*row->second, record);
            }
        }
    }
}

template <typename Item>
bool holds_all(const std::vector<Item>& whole, const std::vector<Item>& part) {
    const std::set<Item> items(whole.begin(), whole.end());
    return std::ranges::all_of(part, [&](const Item& item) { return items.contains(item); });
}

bool covers(const Suite& whole, const Suite& part) {
    const bool same_lines = whole.kind->tries_every_reply() ||
                            (whole.kind->opponent() == part.kind->opponent() && whole.repeat >= part.repeat);
    return same_lines && have_same_rules(whole, part) && whole.kind->question() == part.kind->question() &&
           holds_all(whole.seats, part.seats) && holds_all(whole.starts, part.starts);
}

}  // namespace

std::string start_label(const Game* game, const std::string& start) {
    try {
        return game != nullptr ? game->describe_start(game->parse_position(start)) : start;
    } catch (const InputError&) {
        return start;
    }
}

bool has_board(const Game* game) {
    return game != nullptr && game->start_kind() == StartKind::openings;
}

std::string start_in_a_list(const Game* game, const std::string& start, std::size_t place) {
    return has_board(game) && start != game->start(std::nullopt).text ? "start " + std::to_string(place + 1)
                                                                      : start_label(game, start);
}

std::vector<Cause> causes_of(const Gradebook& gradebook, const StudentResult& student, const Task& task) {
    std::map<std::pair<Verdict, std::string>, CauseBuilder> builders;
    for (const SuiteResult& suite : student.suites) {
        if (suite.task == &task) {
            for_each_failure(gradebook, suite, [&](const GameRow& row, const GameRecord& record) {
                builders[{row.verdict, cause_of(record.player())}].add(suite, row, record);
            });
        }
    }
    // Games that were not played only follow from other failures, so they come last.
    std::multimap<std::pair<bool, Rank>, Cause> ordered;
    for (auto& [key, builder] : builders) {
        auto [rank, cause] = std::move(builder).finish();
        ordered.emplace(std::pair(key.first >= Verdict::skipped, rank), std::move(cause));
    }
    std::vector<Cause> causes;
    causes.reserve(ordered.size());
    for (auto& [rank, cause] : ordered) {
        causes.push_back(std::move(cause));
    }
    return causes;
}

const SuiteResult* passed_with_more_time(const StudentResult& student, const SuiteResult& suite) {
    const auto is_wrong = [&](const SuiteResult& other) {
        const auto is_no_matter_of_time = [](const auto& count) {
            return is_failure(count.first) && !is_timeout(count.first) && count.first != Verdict::skipped;
        };
        const bool is_refuted = other.summary.proof && other.summary.proof->outcome == ProofOutcome::refuted;
        return other.task == suite.task &&
               (is_refuted || std::ranges::any_of(other.tally.verdicts, is_no_matter_of_time));
    };
    if (suite.tally.count(Verdict::time_limit) + suite.tally.count(Verdict::no_reply) == 0 ||
        std::ranges::any_of(student.suites, is_wrong)) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(student.suites, [&](const SuiteResult& other) {
        return other.task == suite.task && !other.games.empty() && !other.first_failure &&
               has_less_time(suite.suite->limits, other.suite->limits) && covers(*other.suite, *suite.suite);
    });
    return found == student.suites.end() ? nullptr : &*found;
}

}  // namespace arbiter
