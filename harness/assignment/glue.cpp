#include "harness/assignment/glue.hpp"

#include <algorithm>

namespace arbiter {

std::optional<std::string> why_unable(const std::vector<std::string>& cannot, const LeadIns& lead_ins,
                                      const std::optional<Question>& question) {
    const auto lacks = [&](const char* ability) { return std::ranges::count(cannot, ability) > 0; };
    if (lacks("openings") && !lead_ins.empty()) {
        return "it plays only from the game's own start, so it cannot take openings or positions";
    }
    if (lacks("positions") && !lead_ins.empty() && lead_ins.begin()->second.empty()) {
        return "it only hears moves, so it cannot take positions that are listed; it can take drawn ones";
    }
    if (question && question->depth > 0 && (lacks("search") || (lacks("nodes") && question->nodes))) {
        return lacks("search") ? "it cannot be asked to search" : "it cannot count the nodes of a search";
    }
    return std::nullopt;
}

}  // namespace arbiter
