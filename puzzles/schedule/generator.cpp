#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/random.hpp"
#include "puzzles/schedule/schedule.hpp"

namespace arbiter::schedule {
namespace {

constexpr int slot_count = 6;
constexpr int seasons = 3;

class Generator {
public:
    Generator(std::uint64_t seed, int courses) : random_(seed), hidden_(courses) {
        instance_.terms = courses / instance_.max_per_term + 1;
        for (int slot = 0; slot < slot_count; ++slot) {
            instance_.slots.emplace_back(1, static_cast<char>('A' + slot));
        }
        hide_schedule();
        for (int course = 0; course < courses; ++course) {
            instance_.courses.push_back(course_at(course));
        }
    }

    // Every course stays on offer, so that the conflict cannot be seen from any one course.
    void make_impossible() {
        const std::vector<int> chosen = shuffled(static_cast<int>(hidden_.size()));
        const int term = 1 + below(instance_.terms - 1);
        const int way = below(3);
        if (way == 0) {  // three courses for one slot in two terms
            const int slot = below(slot_count);
            for (int place = 0; place < 3; ++place) {
                instance_.courses[chosen[place]].offered = {{term, {slot}}, {term + 1, {slot}}};
            }
        } else if (way == 1) {  // one course more than a term holds
            for (int place = 0; place <= instance_.max_per_term; ++place) {
                instance_.courses[chosen[place]].offered = {{term, {place, place + 1}}};
            }
        } else {  // a chain of three courses in two terms
            std::vector<int> chain(chosen.begin(), chosen.begin() + 3);
            std::ranges::sort(chain, {}, [&](int course) { return hidden_[course]; });
            for (int place = 0; place < 3; ++place) {
                Offering& course = instance_.courses[chain[place]];
                course.offered = {{term, {below(slot_count)}}, {term + 1, {below(slot_count)}}};
                if (place > 0 && std::ranges::count(course.prerequisites, chain[place - 1]) == 0) {
                    course.prerequisites.push_back(chain[place - 1]);
                }
            }
        }
    }

    const Instance& instance() const { return instance_; }

private:
    int below(int bound) { return static_cast<int>(random_.below(bound)); }

    std::vector<int> shuffled(int count) {
        std::vector<int> numbers(count);
        std::iota(numbers.begin(), numbers.end(), 0);
        random_.shuffle(numbers);
        return numbers;
    }

    void hide_schedule() {
        std::vector<std::pair<int, int>> places;
        for (int term = 1; term <= instance_.terms; ++term) {
            const std::vector<int> order = shuffled(slot_count);
            for (int taken = 0; taken < instance_.max_per_term; ++taken) {
                places.emplace_back(term, order[taken]);
            }
        }
        random_.shuffle(places);
        std::copy_n(places.begin(), hidden_.size(), hidden_.begin());
    }

    // As at a university, a course comes round in the same seasons and slots every year.
    Offering course_at(int index) {
        const auto [term, slot] = hidden_[index];
        Offering course{.name = fmt::format("C{}", 101 + index)};
        for (int season = 0; season < seasons; ++season) {
            const bool is_own = season == term % seasons;
            if (!is_own && below(3) != 0) {
                continue;
            }
            std::set<int> sections{is_own ? slot : below(slot_count)};
            if (below(3) == 0) {
                sections.insert(below(slot_count));
            }
            for (int when = season == 0 ? seasons : season; when <= instance_.terms; when += seasons) {
                course.offered[when] = sections;
            }
        }
        const int wanted = below(4);
        for (const int other : shuffled(static_cast<int>(hidden_.size()))) {
            const int earlier_by = term - hidden_[other].first;
            if (earlier_by > 0 && earlier_by <= 4 && std::ssize(course.prerequisites) < wanted) {
                course.prerequisites.push_back(other);
            }
        }
        return course;
    }

    Random random_;
    std::vector<std::pair<int, int>> hidden_;  // each course's term and slot
    Instance instance_;
};

}  // namespace

Instance generate(std::uint64_t seed, int courses, bool impossible) {
    Generator generator(seed, courses);
    if (impossible) {
        generator.make_impossible();
    }
    return generator.instance();
}

}  // namespace arbiter::schedule
