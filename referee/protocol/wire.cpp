#include "referee/protocol/wire.hpp"

#include <boost/endian/conversion.hpp>

#include "common/serialize.hpp"

namespace arbiter {
namespace {

constexpr std::size_t length_bytes = 4;

template <typename Type>
Type from_bytes(std::string_view bytes) try {
    return from_msgpack<Type>(bytes);
} catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(std::string("a message is damaged: ") + error.what());
}

}  // namespace

std::string encode(const Job& job) {
    return to_msgpack(job);
}

std::string encode(const JobResult& result) {
    return to_msgpack(result);
}

std::string encode(const std::vector<JournalEntry>& journal) {
    return to_msgpack(journal);
}

std::vector<JournalEntry> decode_journal(std::string_view bytes) {
    return from_bytes<std::vector<JournalEntry>>(bytes);
}

Job decode_job(std::string_view bytes) {
    return from_bytes<Job>(bytes);
}

JobResult decode_result(std::string_view bytes) {
    return from_bytes<JobResult>(bytes);
}

std::string frame(std::string_view message) {
    std::string framed(length_bytes, '\0');
    boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(framed.data()), message.size());
    return framed.append(message);
}

std::optional<std::string> take_frame(std::string& buffer) {
    if (buffer.size() < length_bytes) {
        return std::nullopt;
    }
    const std::size_t length =
        boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(buffer.data()));
    if (buffer.size() < length_bytes + length) {
        return std::nullopt;
    }
    std::string message = buffer.substr(length_bytes, length);
    buffer.erase(0, length_bytes + length);
    return message;
}

}  // namespace arbiter
