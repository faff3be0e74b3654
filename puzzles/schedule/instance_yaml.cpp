#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/text.hpp"
#include "common/yaml_node.hpp"
#include "puzzles/schedule/schedule.hpp"

namespace arbiter::schedule {
namespace {

// The names of one kind, matched in any letter case.
class Names {
public:
    explicit Names(std::string kind) : kind_(std::move(kind)) {}

    void add(const YamlNode& node) {
        constexpr std::size_t longest = 60;
        const std::string name = plain_name(node.text());
        if (name.empty() || name.size() > longest || printable(name) != name ||
            lower_case(name) == "impossible") {
            node.fail("{} cannot name a {}", excerpt(node.text()), kind_);
        }
        if (!indices_.emplace(lower_case(name), names_.size()).second) {
            node.fail("the {} {} is listed twice", kind_, excerpt(name));
        }
        names_.push_back(name);
    }

    int index_of(const YamlNode& node, const std::string& text) const {
        const auto found = indices_.find(lower_case(plain_name(text)));
        if (found == indices_.end()) {
            const auto nearest = nearest_word(text, names_);
            node.fail("{} is not a listed {}{}", excerpt(text), kind_,
                      nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : "");
        }
        return found->second;
    }

    const std::vector<std::string>& all() const { return names_; }

private:
    std::string kind_;
    std::vector<std::string> names_;
    std::map<std::string, int> indices_;
};

std::vector<YamlNode> items_of(const YamlNode* node) {
    return node != nullptr ? node->one_or_list() : std::vector<YamlNode>();
}

class InstanceReader {
public:
    Instance read(const YamlNode& root) && {
        root.map({"terms", "seasons", "max_per_term", "slots", "courses"});
        instance_.terms = static_cast<int>(root.at("terms").integer(1, most_terms));
        if (const YamlNode* most = root.find("max_per_term")) {
            instance_.max_per_term = static_cast<int>(most->integer(1, most_courses));
        }
        for (const YamlNode& season : items_of(root.find("seasons"))) {
            seasons_.add(season);
        }
        for (const YamlNode& slot : counted(root.at("slots"), most_slots)) {
            slots_.add(slot);
        }
        instance_.slots = slots_.all();
        const std::vector<YamlNode> courses = counted(root.at("courses"), most_courses);
        for (const YamlNode& course : courses) {
            courses_.add(course.map({"name", "prerequisites", "offered", "slots"}).at("name"));
        }
        for (const YamlNode& course : courses) {
            instance_.courses.push_back(read_course(course));
        }
        return std::move(instance_);
    }

private:
    static std::vector<YamlNode> counted(const YamlNode& node, int most) {
        std::vector<YamlNode> items = node.one_or_list();
        if (items.empty() || std::ssize(items) > most) {
            node.fail("there must be 1 to {} {}, not {}", most, node.key(), items.size());
        }
        return items;
    }

    std::set<int> read_slots(const YamlNode* node, const std::set<int>& usual) const {
        std::set<int> slots;
        for (const YamlNode& slot : items_of(node)) {
            slots.insert(slots_.index_of(slot, slot.text()));
        }
        return node == nullptr || node->is_null() ? usual : slots;
    }

    // `when` is a term's number or a season.
    void offer(const YamlNode& node, const std::string& when, const std::set<int>& slots,
               Offering& course) const {
        const std::optional<std::int64_t> number = parse_integer(trim(when));
        if (number && (*number < 1 || *number > instance_.terms)) {
            node.fail("there is no term {}: they are 1 to {}", *number, instance_.terms);
        }
        const int first = number ? static_cast<int>(*number) : seasons_.index_of(node, when) + 1;
        const int step = number ? instance_.terms : static_cast<int>(seasons_.all().size());
        for (int term = first; term <= instance_.terms && !slots.empty(); term += step) {
            course.offered[term].insert(slots.begin(), slots.end());
        }
    }

    Offering read_course(const YamlNode& node) const {
        Offering course{.name = courses_.all()[instance_.courses.size()]};
        for (const YamlNode& needed : items_of(node.find("prerequisites"))) {
            const int index = courses_.index_of(needed, needed.text());
            if (std::ranges::count(course.prerequisites, index) == 0) {
                course.prerequisites.push_back(index);
            }
        }
        std::vector<int> every_slot(instance_.slots.size());
        std::iota(every_slot.begin(), every_slot.end(), 0);
        const std::set<int> slots = read_slots(node.find("slots"), {every_slot.begin(), every_slot.end()});
        const YamlNode* offered = node.find("offered");
        if (offered == nullptr) {
            for (int term = 1; term <= instance_.terms; ++term) {
                offer(node, std::to_string(term), slots, course);
            }
        } else if (offered->is_null()) {
            offered->fail("offered is empty; list terms or seasons, or leave it out for every term");
        } else if (offered->is_map()) {
            for (const YamlNode& entry : offered->entries()) {
                offer(entry, entry.key(), read_slots(&entry, slots), course);
            }
        } else {
            for (const YamlNode& when : offered->one_or_list()) {
                offer(when, when.text(), slots, course);
            }
        }
        return course;
    }

    Instance instance_;
    Names seasons_{"season"};
    Names slots_{"slot"};
    Names courses_{"course"};
};

}  // namespace

Instance read_instance(const YamlNode& root) {
    return InstanceReader().read(root);
}

}  // namespace arbiter::schedule
