#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/units.hpp"

namespace arbiter {

// Keeps the head and the tail of a stream of any length.
class HeadAndTail {
public:
    explicit HeadAndTail(std::size_t each_end = 2048) : each_end_(each_end) {}

    void append(std::string_view bytes);
    // As printable text. It then starts afresh.
    std::string take();

private:
    std::size_t each_end_;
    std::string head_;
    std::string tail_;
    Bytes total_ = 0;
};

// Cuts bytes into lines, however they arrive.
class LineBuffer {
public:
    void append(std::string_view bytes);
    // Trimmed, and valid until the next append.
    std::optional<std::string_view> next_line(bool skip_blank = true);
    std::string take_unread();

    std::string_view unread() const { return std::string_view(bytes_).substr(begin_); }
    // The bytes taken or searched for a line since the last reset. Those after the last line do not count,
    // so the figure does not depend on how much a read happened to bring.
    Bytes examined() const { return examined_; }
    void reset_count() { examined_ = 0; }

private:
    std::string bytes_;
    std::size_t begin_ = 0;
    std::size_t scanned_ = 0;
    Bytes examined_ = 0;
};

}  // namespace arbiter
