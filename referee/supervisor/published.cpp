#include "referee/supervisor/published.hpp"

#include <utility>

namespace arbiter {

bool PublishedMoves::add(std::string_view move) {
    const auto [entry, is_new] = latest_.try_emplace(std::string(move));
    entry->second = ++lines_;
    return !is_new;
}

void PublishedMoves::close() {
    if (std::exchange(is_closed_, true)) {
        return;
    }
    std::int64_t legal_line = 0;
    for (const auto& [move, line] : latest_) {
        if (line == lines_) {
            last_ = move;
        }
        if (line > legal_line && is_legal_(move)) {
            legal_line = line;
            last_legal_ = move;
        }
    }
}

}  // namespace arbiter
