#include "referee/process/streams.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/text.hpp"

namespace arbiter {

void HeadAndTail::append(std::string_view bytes) {
    total_ += static_cast<Bytes>(bytes.size());
    const std::size_t room = std::min(each_end_ - head_.size(), bytes.size());
    head_ += bytes.substr(0, room);
    tail_ += bytes.substr(std::max(room, bytes.size() - std::min(bytes.size(), each_end_)));
    tail_.erase(0, tail_.size() - std::min(tail_.size(), each_end_));
}

std::string HeadAndTail::take() {
    const Bytes left_out = total_ - static_cast<Bytes>(head_.size() + tail_.size());
    const std::string gap = left_out > 0 ? fmt::format("\n[{} left out]\n", format_bytes(left_out)) : "";
    std::string text = printable(head_ + gap + tail_);
    *this = HeadAndTail(each_end_);
    return text;
}

void LineBuffer::append(std::string_view bytes) {
    bytes_.erase(0, begin_);
    scanned_ -= begin_;
    begin_ = 0;
    bytes_ += bytes;
}

std::optional<std::string_view> LineBuffer::next_line(bool skip_blank) {
    while (scanned_ < bytes_.size()) {
        const std::size_t newline = bytes_.find('\n', scanned_);
        const std::size_t end = newline == std::string::npos ? bytes_.size() : newline + 1;
        examined_ += static_cast<Bytes>(end - scanned_);
        scanned_ = end;
        if (newline == std::string::npos) {
            break;
        }
        const std::string_view line = trim(std::string_view(bytes_).substr(begin_, end - begin_));
        begin_ = end;
        if (!line.empty() || !skip_blank) {
            return line;
        }
    }
    return std::nullopt;
}

std::string LineBuffer::take_unread() {
    examined_ += static_cast<Bytes>(bytes_.size() - scanned_);
    scanned_ = bytes_.size();
    return bytes_.substr(std::exchange(begin_, scanned_));
}

}  // namespace arbiter
