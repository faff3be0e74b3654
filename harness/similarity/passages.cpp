#include "harness/similarity/passages.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "common/lists.hpp"

namespace arbiter {
namespace {

constexpr std::size_t most_passages = 200;
constexpr std::size_t most_places_tried = 16;  // a table may repeat one gram without end

struct GramPlace {
    const FileGrams* file = nullptr;
    std::size_t at = 0;

    std::span<const Gram> rest() const { return std::span(file->grams).subspan(at); }
};

struct Stretch {
    GramPlace one;
    GramPlace another;
    std::size_t length = 0;
};

Stretch stretch_from(GramPlace one, GramPlace another) {
    const std::span<const Gram> ours = one.rest();
    const auto ends = std::ranges::mismatch(ours, another.rest(), [](const Gram& own, const Gram& other) {
        return own.hash == other.hash && !own.is_given && !other.is_given;
    });
    return {one, another, static_cast<std::size_t>(ends.in1 - ours.begin())};
}

// These do not overlap in `one`.
std::vector<Stretch> stretches_of(const std::vector<FileGrams>& one, const std::vector<FileGrams>& another) {
    std::unordered_map<GramHash, std::vector<GramPlace>> places;
    for (const FileGrams& file : another) {
        for (std::size_t at = 0; at < file.grams.size(); ++at) {
            if (auto& known = places[file.grams[at].hash];
                !file.grams[at].is_given && known.size() < most_places_tried) {
                known.push_back({&file, at});
            }
        }
    }
    std::vector<Stretch> stretches;
    for (const FileGrams& file : one) {
        for (std::size_t at = 0; at < file.grams.size();) {
            Stretch longest;
            for (const GramPlace& place : places[file.grams[at].hash]) {
                longest = std::ranges::max(longest, stretch_from({&file, at}, place), {}, &Stretch::length);
            }
            if (longest.length >= grams_in_a_window) {
                stretches.push_back(longest);
                at += longest.length;
            } else {
                ++at;
            }
        }
    }
    return stretches;
}

bool overlap_in_another(const Stretch& first, const Stretch& second) {
    return first.another.file == second.another.file &&
           first.another.at < second.another.at + second.length &&
           second.another.at < first.another.at + first.length;
}

}  // namespace

std::vector<Passage> passages_between(const std::vector<FileGrams>& one,
                                      const std::vector<FileGrams>& another) {
    std::vector<Stretch> stretches = stretches_of(one, another);
    std::ranges::stable_sort(stretches, std::greater(), &Stretch::length);
    std::vector<Stretch> kept;
    for (const Stretch& stretch : stretches) {
        if (kept.size() < most_passages && std::ranges::none_of(kept, [&](const Stretch& longer) {
                return overlap_in_another(longer, stretch);
            })) {
            kept.push_back(stretch);
        }
    }
    std::ranges::sort(kept, {},
                      [](const Stretch& stretch) { return std::pair(stretch.one.file, stretch.one.at); });
    return mapped(kept, [](const Stretch& stretch) {
        const auto ours = stretch.one.rest().first(stretch.length);
        const auto theirs = stretch.another.rest().first(stretch.length);
        return Passage{stretch.one.file->name,     ours.front().first_line,   ours.back().last_line,
                       stretch.another.file->name, theirs.front().first_line, theirs.back().last_line};
    });
}

}  // namespace arbiter
