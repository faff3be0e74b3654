#include "harness/course/enrolment.hpp"

#include <fmt/core.h>

#include "common/clutter.hpp"
#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/intake/unicode_names.hpp"
#include "harness/roster/cells.hpp"
#include "harness/roster/matching.hpp"
#include "referee/protocol/job.hpp"

namespace arbiter {
namespace {

// Teammates see each other's work, so groups that are large or numbered, as tutorials are, need the config's
// word.
void refuse_doubtful_groups(const Roster& roster, const std::string& path) {
    constexpr int largest_sure_team = 4;
    const std::string heading(roster.header.cell(roster.group_column.value()));
    std::map<std::string, int> sizes;
    for (const RosterStudent& student : roster.students) {
        const std::vector<std::string> words = folded_words(student.group);
        if (words.empty() || mentions(lower_case(heading + student.group), "team")) {
            continue;
        }
        const bool is_numbered =
            words.back().size() == 1 || student.group.find_first_of("0123456789") != std::string::npos;
        if (++sizes[student.group] > (is_numbered ? 1 : largest_sure_team)) {
            throw InputError(
                "{}:{}: is {} a team, whose members hand in together? If so, put \"teams: {}\" in the "
                "config. If "
                "each student hands in their own, put \"teams: none\"",
                path, student.lines.front(), excerpt(student.group), printable(heading));
        }
    }
}

// Who each row is, by its index. People are joined to rows as a download's submissions are.
std::map<std::size_t, std::string> join_people(const Course& course, const Roster& roster,
                                               const std::string& path) {
    std::map<std::size_t, std::string> keys;
    // One who has left comes back only to a row that is nobody else's.
    for (const bool has_left : {false, true}) {
        std::map<std::string, std::string> by_id;
        std::vector<Submission> known;
        for (const auto& [key, person] : course.people) {
            if (person.has_left == has_left && by_id.emplace(person.id, key).second) {
                known.push_back(
                    {.id = person.id, .origin = {.name = person.name, .aliases = person.aliases}});
            }
        }
        const Matching matching = match(roster, known);
        for (const auto& [id, row] : matching.students) {
            keys.emplace(row, by_id.at(id));
        }
        for (const auto& [row, doubt] : matching.doubts) {
            if (!keys.contains(row)) {
                throw InputError("{}:{}: {}", path, roster.students[row].lines.front(),
                                 matching.notices.at(0));
            }
        }
    }
    return keys;
}

// As when a spreadsheet's ids are numbered anew, or one column is sorted without the others.
void refuse_moved_name(const Roster& roster, const RosterStudent& student, const Person& person,
                       const std::string& path) {
    const auto has_name = [name = folded_name(person.name)](const RosterStudent& row) {
        return name.empty() || folded_name(row.name) == name;
    };
    if (person.name == student.name || !student.link.empty() || has_name(student)) {
        return;
    }
    if (const auto other = std::ranges::find_if(roster.students, has_name); other != roster.students.end()) {
        throw InputError(
            "{}:{}: this row has the id of {}, whose name is now on line {}. Put {} in a column \"{}\" of "
            "the row "
            "that is theirs",
            path, student.lines.front(), with_name(person.id, person.name), other->lines.front(),
            excerpt(person.id), link_heading);
    }
}

// A link would take the row from the one who has handed in under its id.
void refuse_second_owner(const Course& course, const std::map<std::string, Person>& now,
                         const RosterStudent& student, const std::string& path) {
    for (const auto& [key, person] : course.people) {
        if (!person.has_left && now.at(key).has_left && !course.attempts_of(key).empty() &&
            std::ranges::count(student.ids, person.id) > 0) {
            throw InputError(
                "{}:{}: {} has handed in as the student of this row, so it cannot become {}; empty its "
                "\"{}\"",
                path, student.lines.front(), excerpt(person.id), excerpt(student.link), link_heading);
        }
    }
}

// A new row may be a student whose ids have all changed.
void note_replacements(const Course& course, std::map<std::string, Person>& now, const std::string& path) {
    std::vector<std::string> gone;
    std::size_t staying = 0;
    for (const auto& [key, person] : course.people) {
        staying += now.at(key).has_left ? 0 : 1;
        if (!person.has_left && now.at(key).has_left && !course.attempts_of(key).empty()) {
            gone.push_back(key);
        }
    }
    if (gone.size() > staying && now.size() > course.people.size()) {
        throw InputError(
            "{}: most of those who have handed in, such as {}, are not on it. Is it this class's? If so, "
            "give it a column "
            "with the ids that they had",
            path, excerpt(now.at(gone.front()).id));
    }
    for (auto& [key, person] : now) {
        person.came_for = course.people.contains(key) || gone.empty() ? person.came_for : gone.front();
    }
}

// It names a folder in submissions/.
std::string checked_id(const RosterStudent& student, const std::string& earlier, const std::string& path) {
    constexpr std::size_t longest = 250;
    const std::string id = !student.link.empty() ? clean_name(student.link)
                           : std::ranges::count(student.ids, earlier) > 0 && !earlier.empty()
                               ? earlier
                               : id_for(student, 0, [](const std::string&) { return false; });
    if (id == staff_key || id.size() > longest || is_clutter(id) || id.starts_with(reference_prefix)) {
        throw InputError("{}:{}: {} cannot be a student's id on the server", path, student.lines.front(),
                         excerpt(id));
    }
    return id;
}

}  // namespace

void enrol(Course& course, const Document& roster_file, const std::string& teams) {
    const std::string path = printable(roster_file.path);
    const Roster roster = read_roster(roster_file, {}, teams);
    if (teams.empty() && roster.group_column) {
        refuse_doubtful_groups(roster, path);
    }
    const std::map<std::size_t, std::string> keys = join_people(course, roster, path);
    std::map<std::string, Person> people = course.people;
    for (auto& [key, person] : people) {
        person.has_left = true;
    }
    std::map<std::string, std::int64_t> lines;  // by id
    for (std::size_t row = 0; row < roster.students.size(); ++row) {
        const RosterStudent& student = roster.students[row];
        const std::string key = keys.contains(row) ? keys.at(row) : new_key();
        Person& person = people[key];
        refuse_moved_name(roster, student, person, path);
        person = {.key = key,
                  .id = checked_id(student, person.id, path),
                  .name = student.name,
                  .aliases = student.ids,
                  .team = student.group,
                  .granted = parse_timestamp(student.granted),
                  .came_for = person.came_for,
                  .roster_lines = student.lines};
        if (const auto [other, is_new] = lines.emplace(person.id, student.lines.front()); !is_new) {
            throw InputError("{}:{}: line {} is {} too; give each student an id of their own", path,
                             student.lines.front(), other->second, excerpt(person.id));
        }
    }
    for (const RosterStudent& student : roster.students) {
        if (!student.link.empty()) {
            refuse_second_owner(course, people, student, path);
        }
    }
    note_replacements(course, people, path);
    course.people = std::move(people);
}

std::string why_work_may_be_theirs(const Course& course, const Person& person) {
    const Person* gone = nullptr;
    for (const auto& [key, other] : course.people) {
        const std::vector<std::int64_t>& theirs = course.attempts_of(key);
        if (theirs.empty()) {
            continue;
        }
        if (other.has_left &&
            (loose_id(other.id) == loose_id(person.id) || holds_name(other.name, person.name) ||
             (key == person.came_for && gone == nullptr))) {
            gone = &other;
        }
        if (!person.team.empty() && course.attempts.at(theirs.back()).team == person.team) {
            return fmt::format(
                "their team, {}, handed in before they joined it; it can hand in again, or staff can give a "
                "\"score\" in the adjustments",
                person.team);
        }
    }
    return gone == nullptr ? ""
                           : fmt::format(
                                 "{} has left the roster, and may be the same person; if so, put that id in "
                                 "a column \"{}\" of their row",
                                 with_name(gone->id, gone->name), link_heading);
}

}  // namespace arbiter
