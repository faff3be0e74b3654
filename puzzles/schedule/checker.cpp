#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "puzzles/schedule/schedule.hpp"

namespace arbiter::schedule {
namespace {

// By name in lower case.
using Index = std::map<std::string, int>;

Index index_of_slots(const Instance& instance) {
    Index index;
    for (const std::string& slot : instance.slots) {
        index.emplace(lower_case(slot), index.size());
    }
    return index;
}

class AnswerReader {
public:
    explicit AnswerReader(const Instance& instance) : slots_(index_of_slots(instance)) {
        for (const Offering& course : instance.courses) {
            courses_.emplace(lower_case(course.name), courses_.size());
        }
    }

    Timetable read(std::string_view output) && {
        for (const std::string& line : split(replace_all(std::string(output), "\r", "\n"), '\n')) {
            const std::vector<std::string> words = words_in(line);
            if (words.size() == 1 && lower_case(words[0]) == "impossible") {
                answer_ = {.impossible = true};
                course_.reset();
            } else {
                std::ranges::for_each(words, [this](const std::string& word) { take(word); });
            }
        }
        return std::move(answer_);
    }

private:
    void take(const std::string& word) {
        const std::string name = lower_case(word);
        const bool is_filler = name == "term" || name == "slot" || name == "in" || name == "at";
        const std::optional<std::int64_t> number =
            parse_integer(name.starts_with("term") ? name.substr(4) : name);
        if (course_ && term_ && (slots_.contains(name) || (!is_filler && !courses_.contains(name)))) {
            place(word);
            course_.reset();
        } else if (course_ && !term_ && number) {
            term_ = number;
            place("");
        } else if (const auto found = courses_.find(name); found != courses_.end()) {
            course_ = found->second;
            term_.reset();
        } else if (!is_filler) {
            course_.reset();
        }
    }

    // A remark such as "CSC110: 3 tries" must not undo a placement.
    void place(const std::string& slot) {
        const auto old = answer_.placements.find(*course_);
        const bool has_slot = slots_.contains(lower_case(slot));
        if (has_slot || old == answer_.placements.end() || !slots_.contains(lower_case(old->second.slot))) {
            answer_.placements[*course_] = {*term_, slot};
        }
        answer_.impossible = answer_.impossible && !has_slot;
    }

    Index slots_;
    Index courses_;
    Timetable answer_;
    std::optional<int> course_;
    std::optional<std::int64_t> term_;
};

std::optional<std::string> why_not_offered(const Instance& instance, const Index& slots,
                                           const Offering& course, const Placement& placement) {
    if (placement.term < 1 || placement.term > instance.terms) {
        return fmt::format("{} is in term {}, but the terms are 1 to {}", course.name, placement.term,
                           instance.terms);
    }
    const auto offered = course.offered.find(static_cast<int>(placement.term));
    if (offered == course.offered.end()) {
        return fmt::format("{} is not offered in term {}", course.name, placement.term);
    }
    if (placement.slot.empty()) {
        return fmt::format("{} has a term but no slot", course.name);
    }
    const auto slot = slots.find(lower_case(placement.slot));
    if (slot == slots.end() || !offered->second.contains(slot->second)) {
        return fmt::format("{} is not offered in slot {} of term {}", course.name,
                           excerpt(placement.slot, 30), placement.term);
    }
    return std::nullopt;
}

}  // namespace

Timetable read_answer(const Instance& instance, std::string_view output) {
    return AnswerReader(instance).read(output);
}

std::string format_answer(const Instance& instance, const Timetable& answer) {
    std::string text = answer.impossible ? "impossible\n" : "";
    for (const auto& [course, placement] : answer.placements) {
        text += fmt::format("{} {} {}\n", instance.courses.at(course).name, placement.term, placement.slot);
    }
    return text;
}

std::vector<std::string> broken_constraints(const Instance& instance, const Timetable& answer) {
    const Index slots = index_of_slots(instance);
    std::vector<std::string> broken;
    std::map<std::int64_t, int> loads;
    std::map<std::pair<std::int64_t, int>, std::vector<std::string>> meetings;
    for (int index = 0; index < std::ssize(instance.courses); ++index) {
        const Offering& course = instance.courses[index];
        const auto placed = answer.placements.find(index);
        if (placed == answer.placements.end()) {
            broken.push_back(course.name + " is not scheduled");
            continue;
        }
        const Placement& placement = placed->second;
        if (auto why = why_not_offered(instance, slots, course, placement)) {
            broken.push_back(std::move(*why));
        }
        for (const int needed : course.prerequisites) {
            const auto before = answer.placements.find(needed);
            if (before != answer.placements.end() && before->second.term >= placement.term) {
                broken.push_back(fmt::format("{} (term {}) must come after its prerequisite {} (term {})",
                                             course.name, placement.term, instance.courses[needed].name,
                                             before->second.term));
            }
        }
        ++loads[placement.term];
        if (const auto slot = slots.find(lower_case(placement.slot)); slot != slots.end()) {
            meetings[{placement.term, slot->second}].push_back(course.name);
        }
    }
    for (const auto& [when, names] : meetings) {
        if (names.size() > 1) {
            broken.push_back(fmt::format("{} share slot {} of term {}", join(names, " and "),
                                         instance.slots[when.second], when.first));
        }
    }
    for (const auto& [term, load] : loads) {
        if (load > instance.max_per_term) {
            broken.push_back(fmt::format("term {} has {} courses, but at most {} may be taken", term, load,
                                         instance.max_per_term));
        }
    }
    return broken;
}

Finding check(const Instance& instance, std::string_view output, const std::function<bool()>& is_possible) {
    const Timetable answer = read_answer(instance, output);
    if (answer.impossible) {
        return is_possible() ? Finding{.broken = {"it says \"impossible\", but a schedule exists"}}
                             : Finding{};
    }
    if (answer.placements.empty()) {
        return {.no_answer =
                    fmt::format("a line for each course with its name, term and slot, such as \"{} 1 {}\", "
                                "or a line with the one word \"impossible\"",
                                instance.courses.front().name, instance.slots.front())};
    }
    return {.broken = broken_constraints(instance, answer)};
}

}  // namespace arbiter::schedule
