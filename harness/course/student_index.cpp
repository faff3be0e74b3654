#include <fmt/core.h>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/course/staff_files.hpp"
#include "harness/roster/cells.hpp"

namespace arbiter {

StudentIndex::StudentIndex(const Course& course) {
    for (const auto& [key, person] : course.people) {
        if (!person.has_left || !ids_.contains(person.id)) {
            ids_[person.id] = &person;
        }
        loose_[loose_id(person.id)].insert(&person);
        for (const std::string& alias : person.aliases) {
            if (!alias.empty()) {
                exact_[alias].insert(&person);
                loose_[loose_id(alias)].insert(&person);
            }
        }
    }
}

const Person* StudentIndex::find(const std::string& written, const std::string& place) const {
    const std::string id = ids_.contains(written) ? written : id_in(written);
    if (ids_.contains(id)) {
        return ids_.at(id);
    }
    std::set<const Person*> found;
    if (const auto exact = exact_.find(id); exact != exact_.end()) {
        found = exact->second;
    } else if (const auto loose = loose_.find(loose_id(id)); loose != loose_.end()) {
        found = loose->second;
    }
    if (found.size() > 1) {
        std::vector<std::string> ids = mapped(found, &Person::id);
        std::ranges::sort(ids);
        throw InputError("{}: the id {} could mean {}; use one of those", place, excerpt(id),
                         join(ids, " or "));
    }
    return found.empty() ? nullptr : *found.begin();
}

const Person& StudentIndex::at(const std::string& written, const std::string& place) const {
    if (const Person* person = find(written, place)) {
        return *person;
    }
    const std::string id = id_in(written);
    const auto nearest = nearest_word(id, mapped(ids_, [](const auto& entry) { return entry.first; }));
    throw InputError("{}: no student has the id {}{}", place, excerpt(id),
                     nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : "");
}

}  // namespace arbiter
