#include "harness/roster/staff_files.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/roster/cells.hpp"

namespace arbiter {

void StudentIndex::add(const std::string& id, const std::vector<std::string>& other_ids) {
    ids_.insert(id);
    loose_[loose_id(id)].insert(id);
    for (const std::string& other : other_ids) {
        if (!other.empty()) {
            exact_[other].insert(id);
            loose_[loose_id(other)].insert(id);
        }
    }
}

std::string StudentIndex::find(const std::string& written, const std::string& place) const {
    std::string id = ids_.contains(written) ? written : id_in(written);
    if (ids_.contains(id)) {
        return id;
    }
    std::set<std::string> found;
    if (const auto exact = exact_.find(id); exact != exact_.end()) {
        found = exact->second;
    } else if (const auto loose = loose_.find(loose_id(id)); loose != loose_.end()) {
        found = loose->second;
    }
    if (found.size() == 1) {
        return *found.begin();
    }
    const auto nearest = nearest_word(id, {ids_.begin(), ids_.end()});
    const std::string problem =
        found.empty() ? fmt::format("{}: no student has the id {}{}", place, excerpt(id),
                                    nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : "")
                      : fmt::format("{}: the id {} could mean {}; use one of those", place, excerpt(id),
                                    join({found.begin(), found.end()}, " or "));
    throw InputError(problem);
}

}  // namespace arbiter
