#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "puzzles/schedule/schedule.hpp"

namespace arbiter::schedule {
namespace {

int number_in(const std::string& word, int most) {
    const std::optional<std::int64_t> number = parse_integer(word);
    if (!number || *number < 1 || *number > most) {
        throw InputError("expected a number from 1 to {}, not {}", most, excerpt(word));
    }
    return static_cast<int>(*number);
}

int index_in(const std::vector<std::string>& names, const std::string& name, std::string_view kind) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw InputError("there is no {} {}", kind, excerpt(name));
    }
    return static_cast<int>(found - names.begin());
}

// `courses` are the names of all, since a prerequisite may be listed later.
void read_line(const std::string& keyword, const std::vector<std::string>& words,
               const std::vector<std::string>& courses, Instance& instance) {
    const bool in_course = !instance.courses.empty();
    if (keyword == "terms" && words.size() == 1 && !in_course) {
        instance.terms = number_in(words[0], most_terms);
    } else if (keyword == "max_per_term" && words.size() == 1) {
        instance.max_per_term = number_in(words[0], most_courses);
    } else if (keyword == "slots" && !in_course) {
        instance.slots = words;
    } else if (keyword == "name" && words.size() == 1) {
        instance.courses.push_back({.name = words[0]});
    } else if (keyword == "prerequisites" && in_course) {
        for (const std::string& word : words) {
            instance.courses.back().prerequisites.push_back(index_in(courses, word, "course"));
        }
    } else if (parse_integer(keyword) && in_course) {
        for (const std::string& word : words) {
            instance.courses.back().offered[number_in(keyword, instance.terms)].insert(
                index_in(instance.slots, word, "slot"));
        }
    } else if (!words.empty() || (keyword != "courses" && keyword != "offered")) {
        throw InputError("{} is not in the form that a program is given", excerpt(keyword));
    }
}

}  // namespace

// A dot or a dash belongs to a word only between two of its letters, so "A." and "->" hold none.
std::vector<std::string> words_in(std::string_view text) {
    const auto byte = [&](std::size_t place) {
        return static_cast<unsigned char>(place < text.size() ? text[place] : ' ');
    };
    const auto is_letter = [&](std::size_t place) {
        for (int back = 0; back < 3 && place > 0 && (byte(place) & 0xC0U) == 0x80; ++back) {
            --place;
        }
        // In UTF-8, these two begin the no-break space, dashes, arrows and the lines of tables.
        const unsigned char lead = byte(place);
        return std::isalnum(lead) != 0 || lead == '_' || (lead > 0x7F && lead != 0xC2 && lead != 0xE2);
    };
    std::vector<std::string> words;
    bool in_word = false;
    for (std::size_t place = 0; place < text.size(); ++place) {
        const bool joins = in_word && (text[place] == '.' || text[place] == '-') && is_letter(place + 1);
        const bool was_in_word = std::exchange(in_word, is_letter(place) || joins);
        if (in_word) {
            (was_in_word ? words.back() : words.emplace_back()) += text[place];
        }
    }
    return words;
}

std::string plain_name(std::string_view name) {
    return join(words_in(name), "_");
}

std::string format_instance(const Instance& instance) {
    std::string text = fmt::format("terms: {}\nmax_per_term: {}\nslots: [{}]\ncourses:\n", instance.terms,
                                   instance.max_per_term, join(instance.slots, ", "));
    for (const Offering& course : instance.courses) {
        const auto needed =
            mapped(course.prerequisites, [&](int index) { return instance.courses[index].name; });
        text += fmt::format("- name: {}\n  prerequisites: [{}]\n  offered:{}\n", course.name,
                            join(needed, ", "), course.offered.empty() ? " {}" : "");
        for (const auto& [term, slots] : course.offered) {
            const auto names = mapped(slots, [&](int slot) { return instance.slots[slot]; });
            text += fmt::format("    {}: [{}]\n", term, join(names, ", "));
        }
    }
    return text;
}

Instance parse_instance(std::string_view text) {
    std::vector<std::vector<std::string>> lines;
    std::vector<std::string> courses;
    for (const std::string& line : split(text, '\n')) {
        const auto& words = lines.emplace_back(words_in(line.substr(0, line.find('#'))));
        if (words.size() == 2 && words[0] == "name") {
            courses.push_back(words[1]);
        }
    }
    Instance instance;
    for (std::size_t place = 0; place < lines.size(); ++place) {
        blame(fmt::format("line {}", place + 1), [&] {
            if (const auto& words = lines[place]; !words.empty()) {
                read_line(words[0], {words.begin() + 1, words.end()}, courses, instance);
            }
        });
    }
    if (instance.terms == 0 || instance.slots.empty() || instance.courses.empty()) {
        throw InputError("an instance needs terms, slots and courses");
    }
    return instance;
}

}  // namespace arbiter::schedule
