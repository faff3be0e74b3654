#include "harness/course/course.hpp"

#include <algorithm>

namespace arbiter {

void Course::add(const Attempt& attempt) {
    attempts[attempt.number] = attempt;
    numbers[attempt.key] = attempt.number;
    const auto order = [this](std::int64_t number) {
        return std::pair(attempts.at(number).time.value().clock, number);
    };
    for (const std::string& member : attempt.members) {
        std::vector<std::int64_t>& own = handed_in[member];
        own.insert(std::ranges::upper_bound(own, order(attempt.number), {}, order), attempt.number);
    }
}

void Course::add(Act act) {
    switch (act.kind) {
        case Act::Kind::opening:
            secret = secret.empty() ? act.value : secret;
            break;
        case Act::Kind::edit:
            documents = std::exchange(act.documents, {});
            schedule = act.schedule.value_or(Dates());
            for (const Person& person : act.people) {
                people[person.key] = person;
            }
            break;
        case Act::Kind::renewal:
            std::erase_if(links, [&](const auto& link) { return link.second == act.whom.at(0); });
            [[fallthrough]];
        case Act::Kind::link:
            links[act.value] = act.whom.at(0);
            break;
        case Act::Kind::extension:
            extensions[act.whom.at(0)] = parse_timestamp(act.value);
            break;
        default:
            break;
    }
    for (const std::string& key : act.whom.empty() ? std::vector<std::string>{""} : act.whom) {
        places[{act.kind, key, act.task}] = log.size();
    }
    using enum Act::Kind;
    if (act.kind != link && act.kind != renewal && act.kind != regrade && act.kind != answer) {
        last_change = act.number;
    }
    log.push_back(std::move(act));
}

const Act* Course::latest(Act::Kind kind, const std::string& key, const std::string& task) const {
    const auto place = places.find({kind, key, task});
    return place == places.end() ? nullptr : &log[place->second];
}

std::vector<const Act*> Course::latest_by_task(Act::Kind kind, const std::string& key) const {
    std::vector<const Act*> acts;
    for (auto place = places.lower_bound({kind, key, ""});
         place != places.end() && std::get<0>(place->first) == kind && std::get<1>(place->first) == key;
         ++place) {
        acts.push_back(&log[place->second]);
    }
    return acts;
}

bool Course::is_published() const {
    const Act* act = latest(Act::Kind::publication);
    return act != nullptr && !act->value.empty();
}

const std::vector<std::int64_t>& Course::attempts_of(const std::string& key) const {
    static const std::vector<std::int64_t> none;
    const auto found = handed_in.find(key);
    return found == handed_in.end() ? none : found->second;
}

std::vector<std::string> Course::team_of(const Person& person) const {
    if (person.team.empty() || person.has_left) {
        return {person.key};
    }
    std::vector<std::string> team;
    for (const auto& [key, other] : people) {
        if (other.team == person.team && !other.has_left) {
            team.push_back(key);
        }
    }
    return team;
}

std::vector<const Person*> Course::enrolled() const {
    std::vector<const Person*> present;
    for (const auto& [key, person] : people) {
        if (!person.has_left) {
            present.push_back(&person);
        }
    }
    std::ranges::sort(present, {}, &Person::id);
    return present;
}

}  // namespace arbiter
