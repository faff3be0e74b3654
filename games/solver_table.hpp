#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

namespace arbiter {

// Ends a search whose budget is spent.
struct OutOfWork {};

// The bytes of some values with no padding in them, as a key.
template <typename... Parts>
auto pack(const Parts&... parts) {
    std::array<std::uint64_t, ((sizeof(Parts) + ...) + 7) / 8> words{};
    char* next = reinterpret_cast<char*>(words.data());
    ((std::memcpy(next, &parts, sizeof(Parts)), next += sizeof(Parts)), ...);
    return words;
}

inline std::uint64_t hash_of(std::uint64_t word) {
    return (word ^ (word >> 29U)) * 0x9E3779B97F4A7C15;
}

template <typename Words>
std::uint64_t hash_of(const Words& words) {
    std::uint64_t hash = 0;
    for (const auto word : words) {
        hash = hash_of(std::rotl(hash, 32) ^ static_cast<std::uint64_t>(word));
    }
    return hash;
}

// A transposition table. An entry holds its whole `key`, so no position is ever taken for another, and an
// `effort`, which is 0 in an empty one. The table grows with the search, so a small one stays in the cache.
template <typename Entry>
class SolverTable {
public:
    using Key = decltype(Entry::key);

    explicit SolverTable(std::size_t most_bytes) : most_pairs_(std::bit_floor(most_bytes / sizeof(Pair))) {
        clear();
    }

    void clear() { resize(64); }

    void prefetch(const Key& key) const { __builtin_prefetch(&pairs_[hash_of(key) >> shift_]); }

    // A blank entry for the key, if there is none.
    Entry find(const Key& key) const {
        for (const Entry& entry : pairs_[hash_of(key) >> shift_].entries) {
            if (entry.key == key && entry.effort != 0) {
                return entry;
            }
        }
        return Entry{.key = key};
    }

    // `work` is what the search of this position has just cost.
    void store(Entry entry, std::int64_t work) {
        entry.effort = std::max<int>(entry.effort, std::bit_width(static_cast<std::uint64_t>(work) | 1U));
        place(std::move(entry));
        if (++stored_ > pairs_.size() && pairs_.size() < most_pairs_) {
            for (Pair& pair :
                 resize(std::min(most_pairs_, 4 * pairs_.size() <= most_pairs_ / 4 ? 4 * pairs_.size()
                                                                                   : 2 * pairs_.size()))) {
                for (Entry& old : pair.entries) {
                    if (old.effort != 0) {
                        place(std::move(old));
                    }
                }
            }
        }
    }

private:
    // The first keeps the position that cost more, and the second the latest.
    struct alignas(32) Pair {
        std::array<Entry, 2> entries;
    };

    void place(Entry entry) {
        auto& [dear, latest] = pairs_[hash_of(entry.key) >> shift_].entries;
        if (entry.effort >= dear.effort && dear.key != entry.key) {
            latest = std::exchange(dear, std::move(entry));
        } else {
            (dear.key == entry.key ? dear : latest) = std::move(entry);
        }
    }

    // Returns what the table held.
    std::vector<Pair> resize(std::size_t count) {
        shift_ = 64 - std::countr_zero(count);
        stored_ = 0;
        return std::exchange(pairs_, std::vector<Pair>(count));
    }

    std::size_t most_pairs_;
    std::vector<Pair> pairs_;
    int shift_ = 0;
    std::size_t stored_ = 0;
};

}  // namespace arbiter
