#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace arbiter {

inline constexpr std::string_view publish_prefix = "publish ";

// The moves that a program has published in one turn. They are judged only when one is needed.
class PublishedMoves {
public:
    explicit PublishedMoves(std::function<bool(std::string_view)> is_legal)
        : is_legal_(std::move(is_legal)) {}

    // Returns whether the same was published before.
    bool add(std::string_view move);
    // What is added from now on comes too late.
    void close();

    // Both are of those that came before it was closed.
    const std::optional<std::string>& last_legal() const { return last_legal_; }
    const std::optional<std::string>& last() const { return last_; }

private:
    std::function<bool(std::string_view)> is_legal_;
    std::map<std::string, std::int64_t, std::less<>> latest_;  // the number of each move's last line
    std::int64_t lines_ = 0;
    bool is_closed_ = false;
    std::optional<std::string> last_legal_;
    std::optional<std::string> last_;
};

}  // namespace arbiter
