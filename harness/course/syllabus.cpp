#include "harness/course/syllabus.hpp"

#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "common/yaml_file.hpp"
#include "harness/course/staff_files.hpp"
#include "harness/intake/calendar.hpp"
#include "harness/roster/cells.hpp"

namespace arbiter {
namespace {

constexpr Bytes largest_upload_limit = 200 * mebibyte;

// It is a folder's name, a part of addresses, and a column beside these three.
std::string assignments_name(const YamlNode& node) {
    const std::string name(trim(node.text()));
    const std::string lower = lower_case(name);
    if (name.empty() || name.size() > 60 || name.starts_with('-') ||
        lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
        node.fail("name: {} is not a short name of letters, digits, - and _", excerpt(name));
    }
    if (lower == "id" || lower == "name" || lower == "total") {
        node.fail("name: the gradebook has a column {} of its own", excerpt(name));
    }
    return name;
}

// The last second of the minute or day that it names.
std::optional<Timestamp> moment_in(const YamlNode& entry, std::string_view key, const std::string& zone,
                                   bool is_start) {
    const YamlNode* node = entry.find(key);
    if (node == nullptr) {
        return std::nullopt;
    }
    const std::string text(tidy_cell(node->text()));
    std::optional<TypedDate> date = node->blame([&] { return parse_typed_date(text); });
    if (!date) {
        node->fail("{}: expected a date such as 2027-01-25 23:59, but found {}", key, excerpt(text));
    }
    if (is_start) {
        date->time.clock -= date->time.span - std::chrono::seconds(1);
    }
    return date->time.offset ? date->time : in_zone(date->time, date->zone.empty() ? zone : date->zone);
}

Dates read_schedule(const YamlNode& entry, const YamlNode* late, const std::string& zone) {
    Dates schedule{zone, moment_in(entry, "opens", zone, true), moment_in(entry, "closes", zone, false)};
    const std::optional<Timestamp> due = moment_in(entry, "due", zone, false);
    const auto refuse_order = [&](const auto& earlier, const auto& later, const char* key,
                                  const char* other) {
        if (earlier && later && (*later - *earlier).count() < 0) {
            entry.at(key).fail("{}: this comes before \"{}\"", key, other);
        }
    };
    refuse_order(schedule.opens, due, "due", "opens");
    refuse_order(due, schedule.closes, "closes", "due");
    refuse_order(schedule.opens, schedule.closes, "closes", "opens");
    // Where nothing says what lateness costs, no late work is taken.
    if (late == nullptr && due && schedule.closes && (*schedule.closes - *due).count() > 0) {
        entry.at("closes").fail("closes: say what late work costs, as in late: {per_day: 10%, cap: 30%}");
    }
    schedule.closes = late == nullptr && due ? due : schedule.closes;
    if (late != nullptr) {
        read_late_policy(late->map({"per_day", "cap", "grace", "reason"}), 100);
    }
    if (due) {
        nlohmann::json policy{
            {"due", entry.at("due").text()}, {"time_zone", zone}, {"per_day", "0%"}, {"cap", "0%"}};
        for (const YamlNode& part : late != nullptr ? late->entries() : std::vector<YamlNode>()) {
            policy[lower_case(part.key())] = part.text();
        }
        schedule.late = policy.dump();
    }
    return schedule;
}

Assignment read_assignment(const YamlNode& entry, const YamlNode& root, const Syllabus& syllabus) {
    entry.map({"name", "config", "opens", "due", "closes", "late", "weight", "upload_limit", "adjustments"});
    const fs::path folder = syllabus.path.parent_path();
    const YamlNode* late = entry.find("late") != nullptr ? entry.find("late") : root.find("late");
    Assignment assignment{.name = assignments_name(entry.at("name")),
                          .config = folder / entry.at("config").text(),
                          .schedule = read_schedule(entry, late, syllabus.zone)};
    if (const YamlNode* adjustments = entry.find("adjustments")) {
        assignment.adjustments = folder / adjustments->text();
    }
    if (const YamlNode* weight = entry.find("weight")) {
        assignment.weight = decimal_in(replace_all(weight->text(), "%", ""));
        if (assignment.weight.value_or(-1) < 0) {
            weight->fail("weight: expected a number from 0, but found {}", excerpt(weight->text()));
        }
    }
    if (const YamlNode* limit = entry.find("upload_limit")) {
        if (assignment.upload_limit = limit->bytes(); assignment.upload_limit > largest_upload_limit) {
            limit->fail("upload_limit: it can be {} at most", format_bytes(largest_upload_limit));
        }
    }
    for (const Assignment& other : syllabus.assignments) {
        if (lower_case(other.name) == lower_case(assignment.name)) {
            entry.fail("two assignments have the name {}", excerpt(assignment.name));
        }
        if (other.weight.has_value() != assignment.weight.has_value()) {
            entry.fail("give a weight to every assignment, or to none");
        }
    }
    return assignment;
}

std::vector<Member> read_staff(const YamlNode& list) {
    std::vector<Member> staff;
    for (const YamlNode& entry : list.list()) {
        const std::string id(trim(entry.map({"id", "name", "role"}).at("id").text()));
        const std::string key = staff_key + ":" + lower_case(id);
        if (id.empty() || std::ranges::count(staff, key, &Member::key) > 0) {
            entry.fail("id: give each of the staff an id of their own");
        }
        staff.push_back(
            {key, id, entry.find("name") != nullptr ? entry.at("name").text() : "",
             entry.at("role").choice({"instructor", "ta"}) == "ta" ? Role::ta : Role::instructor});
    }
    if (std::ranges::count(staff, Role::instructor, &Member::role) == 0) {
        list.fail("staff: one of them must have \"role: instructor\", so that grades can be published");
    }
    return staff;
}

}  // namespace

const Member* Syllabus::find_staff(const std::string& key) const {
    const auto found = std::ranges::find(staff, key, &Member::key);
    return found == staff.end() ? nullptr : &*found;
}

const Assignment* Syllabus::find_assignment(const std::string& name) const {
    const auto found = std::ranges::find(assignments, name, &Assignment::name);
    return found == assignments.end() ? nullptr : &*found;
}

Syllabus read_syllabus(const fs::path& path) {
    const YamlNode root = load_yaml(path);
    if (!root.is_map() || root.find("assignments") == nullptr) {
        return {.assignments = {{.name = path.stem(), .config = path}}};
    }
    root.map({"title", "time_zone", "roster", "staff", "late", "assignments"});
    Syllabus syllabus{.path = fs::absolute(path),
                      .title = root.at("title").text(),
                      .zone = std::string(tidy_cell(root.at("time_zone").text())),
                      .roster = fs::absolute(path).parent_path() / root.at("roster").text()};
    if (!is_time_zone(syllabus.zone)) {
        root.at("time_zone")
            .fail("time_zone: {} is not the name of a time zone, as America/Los_Angeles is",
                  excerpt(syllabus.zone));
    }
    if (const YamlNode* staff = root.find("staff")) {
        syllabus.staff = read_staff(*staff);
    }
    for (const YamlNode& entry : root.at("assignments").list()) {
        syllabus.assignments.push_back(read_assignment(entry, root, syllabus));
    }
    return syllabus;
}

}  // namespace arbiter
