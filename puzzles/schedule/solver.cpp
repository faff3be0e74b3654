// Each course has a window of terms, which its prerequisites and dependants narrow until nothing changes.
// Slots and the terms' loads are then settled exactly, as a flow: course -> slot of a term -> term. Where
// that placement takes a course too early for a prerequisite, the prerequisite's window is split in two so
// that neither half allows it again.
//
// A poor early split can cost a long search, so the search starts over with more steps and another pair.

#include <algorithm>

#include "common/random.hpp"
#include "puzzles/schedule/schedule.hpp"

namespace arbiter::schedule {
namespace {

constexpr int none = -1;

struct Window {
    int first = 1;
    int last = 0;

    bool operator==(const Window&) const = default;
};

struct State {
    std::vector<Window> windows;
    std::vector<int> cells;  // each course's: term * slots + slot
};

// Places courses by augmenting paths, moving others aside as needed.
class Flow {
public:
    Flow(const Instance& instance, const std::vector<std::vector<int>>& choices, State& state)
        : instance_(instance),
          choices_(choices),
          state_(state),
          slots_(static_cast<int>(instance.slots.size())),
          holders_((instance.terms + 1) * slots_, none),
          loads_(instance.terms + 1) {}

    bool place_all() {
        const auto courses = static_cast<int>(state_.cells.size());
        for (int course = 0; course < courses; ++course) {
            const int cell = std::exchange(state_.cells[course], none);
            if (cell != none && fits(course, cell)) {
                put(course, cell);
            }
        }
        for (int course = 0; course < courses; ++course) {
            if (state_.cells[course] == none) {
                moved_.assign(courses, false);
                if (!place(course)) {
                    return false;
                }
            }
        }
        return true;
    }

private:
    bool fits(int course, int cell) const {
        return cell / slots_ >= state_.windows[course].first && cell / slots_ <= state_.windows[course].last;
    }

    bool is_open(int cell) const {
        return holders_[cell] == none && loads_[cell / slots_] < instance_.max_per_term;
    }

    void put(int course, int cell) {
        state_.cells[course] = cell;
        holders_[cell] = course;
        ++loads_[cell / slots_];
    }

    void lift(int course) {
        const int cell = std::exchange(state_.cells[course], none);
        holders_[cell] = none;
        --loads_[cell / slots_];
    }

    // Gives `course` the cell, if `other`, who is in the way, can then go somewhere else.
    bool displace(int course, int cell, int other) {
        if (other == none || moved_[other]) {
            return false;
        }
        const int old_cell = state_.cells[other];
        lift(other);
        put(course, cell);
        if (place(other)) {
            return true;
        }
        lift(course);
        put(other, old_cell);
        return false;
    }

    bool place(int course) {
        moved_[course] = true;
        for (const int cell : choices_[course]) {
            if (fits(course, cell) && is_open(cell)) {
                put(course, cell);
                return true;
            }
        }
        return std::ranges::any_of(choices_[course],
                                   [&](int cell) { return fits(course, cell) && make_room(course, cell); });
    }

    bool make_room(int course, int cell) {
        if (holders_[cell] != none) {
            return displace(course, cell, holders_[cell]);
        }
        const int first = cell - cell % slots_;
        for (int beside = first; beside < first + slots_; ++beside) {
            if (displace(course, cell, holders_[beside])) {
                return true;
            }
        }
        return false;
    }

    const Instance& instance_;
    const std::vector<std::vector<int>>& choices_;
    State& state_;
    int slots_;
    std::vector<int> holders_;
    std::vector<int> loads_;
    std::vector<bool> moved_;
};

class Search {
public:
    explicit Search(const Instance& instance)
        : instance_(instance),
          slots_(static_cast<int>(instance.slots.size())),
          choices_(instance.courses.size()) {
        for (int course = 0; course < std::ssize(instance.courses); ++course) {
            for (const int needed : instance.courses[course].prerequisites) {
                precedences_.push_back({needed, course});
            }
            for (const auto& [term, slots] : instance.courses[course].offered) {
                for (const int slot : slots) {
                    choices_[course].push_back(term * slots_ + slot);
                }
            }
        }
    }

    std::optional<Timetable> run(std::int64_t steps) {
        const std::size_t courses = instance_.courses.size();
        random_.shuffle(precedences_);
        steps_left_ = steps;
        const auto found =
            descend({std::vector(courses, Window{1, instance_.terms}), std::vector(courses, none)});
        if (!found) {
            return steps_left_ >= 0 ? std::optional(Timetable{.impossible = true}) : std::nullopt;
        }
        Timetable answer;
        for (const int cell : found->cells) {
            answer.placements.emplace(answer.placements.size(),
                                      Placement{cell / slots_, instance_.slots[cell % slots_]});
        }
        return answer;
    }

private:
    struct Precedence {
        int before;
        int after;
        std::int64_t dead_ends = 0;  // met after splitting on it; the pair with the most is split first
    };

    bool narrow(std::vector<Window>& windows) const {
        for (std::vector<Window> old; old != windows;) {
            old = windows;
            for (const Precedence& pair : precedences_) {
                windows[pair.after].first =
                    std::max(windows[pair.after].first, windows[pair.before].first + 1);
                windows[pair.before].last = std::min(windows[pair.before].last, windows[pair.after].last - 1);
            }
            for (std::size_t course = 0; course < windows.size(); ++course) {
                const std::vector<int>& cells = choices_[course];
                const auto first = std::ranges::lower_bound(cells, windows[course].first * slots_);
                const auto end = std::ranges::lower_bound(cells, (windows[course].last + 1) * slots_);
                if (first >= end) {
                    return false;
                }
                windows[course] = {*first / slots_, *(end - 1) / slots_};
            }
        }
        return true;
    }

    std::optional<State> descend(State state, Precedence* split = nullptr) {
        if (--steps_left_ < 0) {
            return std::nullopt;
        }
        if (!narrow(state.windows) || !Flow(instance_, choices_, state).place_all()) {
            if (split != nullptr) {
                ++split->dead_ends;
            }
            return std::nullopt;
        }
        const auto term_of = [&](int course) { return state.cells[course] / slots_; };
        Precedence* broken = nullptr;
        for (Precedence& pair : precedences_) {
            if (term_of(pair.before) >= term_of(pair.after) &&
                (broken == nullptr || pair.dead_ends > broken->dead_ends)) {
                broken = &pair;
            }
        }
        if (broken == nullptr) {
            return state;
        }
        const int middle = (term_of(broken->before) + term_of(broken->after) + 1) / 2;
        State other = state;
        state.windows[broken->before].last = middle - 1;
        other.windows[broken->before].first = std::max(other.windows[broken->before].first, middle);
        if (random_.below(2) == 0) {
            std::swap(state, other);
        }
        auto found = descend(std::move(state), broken);
        return found ? found : descend(std::move(other), broken);
    }

    const Instance& instance_;
    int slots_;
    std::vector<std::vector<int>> choices_;  // each course's cells, in order
    std::vector<Precedence> precedences_;
    Random random_{0};
    std::int64_t steps_left_ = 0;
};

}  // namespace

std::optional<Timetable> solve(const Instance& instance, std::int64_t most_steps) {
    Search search(instance);
    for (std::int64_t steps = 256; most_steps > 0; most_steps -= steps, steps += steps / 2) {
        if (auto answer = search.run(std::min(steps, most_steps))) {
            return answer;
        }
    }
    return std::nullopt;
}

}  // namespace arbiter::schedule
