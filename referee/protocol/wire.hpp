#pragma once

// Jobs and results as bytes: MessagePack maps keyed by field name. A missing field takes its default, so
// what an earlier release stored stays readable. Decoding throws std::runtime_error on damaged bytes.

#include "referee/protocol/record.hpp"

namespace arbiter {

std::string encode(const Job& job);
std::string encode(const JobResult& result);
std::string encode(const std::vector<JournalEntry>& journal);
Job decode_job(std::string_view bytes);
JobResult decode_result(std::string_view bytes);
std::vector<JournalEntry> decode_journal(std::string_view bytes);

// On a pipe each message follows its length.
std::string frame(std::string_view message);
// Takes the first message off `buffer`, once it is whole.
std::optional<std::string> take_frame(std::string& buffer);

}  // namespace arbiter
