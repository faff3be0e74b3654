#include "referee/protocol/record.hpp"

#include <algorithm>
#include <array>

namespace arbiter {
namespace {

constexpr std::array<std::string_view, 15> verdict_names = {
    "pass",       "excused",      "outplayed",    "illegal_move", "bad_output",
    "time_limit", "no_reply",     "memory_limit", "output_limit", "crash",
    "quit",       "wrong_answer", "skipped",      "unsupported",  "judge_error"};
static_assert(verdict_names.size() == static_cast<std::size_t>(Verdict::judge_error) + 1);

}  // namespace

std::string_view name_of(Verdict verdict) {
    return verdict_names.at(static_cast<std::size_t>(verdict));
}

std::string_view name_of(ProofOutcome outcome) {
    constexpr std::array names{"proved", "no_mistake_found", "refuted", "incomplete"};
    return names.at(static_cast<std::size_t>(outcome));
}

std::optional<Verdict> parse_verdict(std::string_view name) {
    const auto* found = std::ranges::find(verdict_names, name);
    if (found == verdict_names.end()) {
        return std::nullopt;
    }
    return static_cast<Verdict>(found - verdict_names.begin());
}

Usage highest_of(const Usage& one, const Usage& another) {
    return {.cpu = std::max(one.cpu, another.cpu),
            .wall = std::max(one.wall, another.wall),
            .memory = std::max(one.memory, another.memory),
            .time_share = std::max(one.time_share, another.time_share)};
}

}  // namespace arbiter
