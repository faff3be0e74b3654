#include <fmt/core.h>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/course/enrolment.hpp"
#include "harness/course/standing.hpp"
#include "harness/roster/absence.hpp"
#include "harness/roster/groups.hpp"

namespace arbiter {
namespace {

void note_shared_ids(const Roster& roster, std::size_t column, std::vector<std::string>& notices) {
    std::map<std::string, std::int64_t> lines;
    for (const RosterStudent& student : roster.students) {
        if (column >= student.ids.size() || student.ids[column].empty()) {
            continue;
        }
        if (const auto [earlier, is_new] = lines.emplace(student.ids[column], student.lines.front());
            !is_new) {
            notices.push_back(
                fmt::format("Duplicate on the roster: lines {} and {} differ, but both have the id {}.",
                            earlier->second, student.lines.front(), excerpt(earlier->first)));
        }
    }
}

void add_absent(const Roster& roster, const Matching& matching, const std::vector<Submission>& submissions,
                Course& course, std::vector<std::string>& notices) {
    for (const auto& [row, doubt] : absent_rows(roster, matching, submissions, notices)) {
        const RosterStudent& student = roster.students[row];
        const std::string id = id_for(student, matching.id_column,
                                      [&](const std::string& each) { return course.people.contains(each); });
        course.people[id] = {.key = id,
                             .id = id,
                             .name = student.name,
                             .aliases = student.ids,
                             .roster_lines = student.lines,
                             .doubt = doubt};
    }
}

// Moodle's download has no times, and its worksheet has.
void add_worksheet_times(const RosterStudent& student, const std::string& id, Course& course) {
    Attempt& last = course.attempts.at(course.attempts_of(id).back());
    last.time = last.time ? last.time : parse_timestamp(student.submitted);
    last.unread_date = student.unread_date;
    last.is_late = last.is_late || student.late;
    course.people.at(id).granted = parse_timestamp(student.granted);
}

void join_roster(const Document& document, const std::string& teams, ClassList& list, Course& course) {
    const auto submissions = mapped(list.handins, [](const auto& each) {
        return Submission{.id = each.first, .origin = each.second.origin};
    });
    const Roster roster = read_roster(document, submissions, teams);
    const Matching matching = match(roster, submissions);
    std::vector<std::string> off_roster;
    std::vector<std::string> renamed;
    for (auto& [id, person] : course.people) {
        const auto row = matching.students.find(id);
        if (person.is_off_roster = row == matching.students.end(); person.is_off_roster) {
            off_roster.push_back(with_name(id, person.name));
            continue;
        }
        const RosterStudent& student = roster.students[row->second];
        if (!person.name.empty() && !student.name.empty() && !holds_name(person.name, student.name)) {
            renamed.push_back(
                fmt::format("{} is {} on the roster", with_name(id, person.name), student.name));
        }
        person.name = student.name.empty() ? person.name : student.name;
        person.roster_lines = student.lines;
        person.aliases.insert(person.aliases.end(), student.ids.begin(), student.ids.end());
        add_worksheet_times(student, id, course);
    }
    add_absent(roster, matching, submissions, course, list.notices);
    add_notice(list.notices, "Joined by id, though the names differ", renamed);
    add_notice(list.notices, "Not on the roster", off_roster);
    std::ranges::copy(matching.notices, std::back_inserter(list.notices));
    std::ranges::copy(roster.notices, std::back_inserter(list.notices));
    note_shared_ids(roster, matching.id_column, list.notices);
}

}  // namespace

Course course_of_download(ClassList& list, const Documents& documents, const std::string& teams) {
    with_document(documents, "roster", [&](const Document& file) { share_among_members(file, teams, list); });
    std::map<std::string, std::set<std::string>> members;  // by team
    for (const auto& [id, handin] : list.handins) {
        for (const Upload& upload : handin.uploads) {
            members[upload.team].insert(id);
        }
    }
    Course course{.documents = documents};
    for (const auto& [id, handin] : list.handins) {
        const Origin& origin = handin.origin;
        course.people[id] = {id, id, origin.name, origin.aliases, origin.team};
        for (const Upload& upload : handin.uploads) {
            const std::int64_t number = std::ssize(course.attempts) + 1;
            const std::set<std::string> team = upload.team.empty() ? std::set{id} : members.at(upload.team);
            // Each member has a copy of a team's, under one key.
            course.attempts[number] = {.number = number,
                                       .key = upload.parts.empty() ? id : upload.parts.front().entry.path,
                                       .members = {team.begin(), team.end()},
                                       .team = upload.team,
                                       .time = parse_timestamp(upload.submitted),
                                       .is_late = origin.late,
                                       .is_on_time = origin.layout == Layout::canvas && !origin.late};
            course.handed_in[id].push_back(number);
        }
    }
    with_document(documents, "roster", [&](const Document& file) { join_roster(file, teams, list, course); });
    return course;
}

}  // namespace arbiter
