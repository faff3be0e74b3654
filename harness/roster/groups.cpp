#include "harness/roster/groups.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/roster/cells.hpp"

namespace arbiter {
namespace {

// Whether the first of a student's ids is that LMS's own number for them.
bool has_ids_of(const Roster& roster, Layout layout) {
    return layout == Layout::canvas
               ? roster.kind == RosterKind::canvas || column_headed(roster.header, {"canvasuserid"})
               : layout == Layout::moodle && roster.kind == RosterKind::moodle_worksheet;
}

Origin origin_of_member(Origin origin, const RosterStudent& member, bool has_lms_id, bool lms_knows_group) {
    if (!lms_knows_group) {
        // Moodle takes feedback for any participant. The others take it only in answer to a student's own
        // upload.
        origin.feedback_prefix = origin.layout == Layout::moodle && has_lms_id
                                     ? moodle_feedback_prefix(member.name, member.ids.front())
                                     : "";
    }
    // An export takes the id of a submission from an LMS for that LMS's number.
    origin.layout = has_lms_id ? origin.layout : Layout::plain;
    origin.name = member.name.empty() ? member.group : member.name;
    origin.aliases.clear();
    origin.member = member.identity();
    return origin;
}

void name_team(Handin& handin, const std::string& team) {
    handin.origin.team = handin.origin.team.empty() ? team : handin.origin.team;
    for (Upload& upload : handin.uploads) {
        upload.team = upload.team.empty() ? team : upload.team;
    }
}

// Where each upload has its time, all are every member's. Otherwise each member keeps their own.
void pool_uploads(const std::vector<std::string>& ids, const std::string& team, Handins& handins) {
    std::vector<Upload> pooled;
    bool has_times = true;
    for (const std::string& id : ids) {
        for (Upload& upload : handins.at(id).uploads) {
            upload.team = handins.at(id).origin.team = team;
            has_times = has_times && !upload.submitted.empty();
            const auto is_same = [&](const Upload& other) {
                return mapped(other.parts, [](const DownloadEntry& part) { return part.entry.path; }) ==
                       mapped(upload.parts, [](const DownloadEntry& part) { return part.entry.path; });
            };
            if (has_times && std::ranges::none_of(pooled, is_same)) {
                add_in_order(pooled, upload);
            }
        }
    }
    for (const std::string& id : has_times ? ids : std::vector<std::string>()) {
        handins.at(id).uploads = pooled;
    }
}

// Moodle puts a copy of a team's files in a folder for each member, named as in "Owls-Ada Sample".
void find_teams(const Roster& roster, const Matching& matching, std::vector<Submission>& submissions,
                Handins& handins) {
    std::map<std::string, std::vector<std::string>> teams;
    for (Submission& submission : submissions) {
        const auto row = matching.students.find(submission.id);
        const std::string& group = row == matching.students.end() ? "" : roster.students[row->second].group;
        Origin& origin = submission.origin;
        if (!group.empty() &&
            (roster.has_teams || (origin.layout == Layout::moodle && origin.name.starts_with(group + "-")))) {
            teams[origin.team = group].push_back(submission.id);
        }
    }
    for (const auto& [team, ids] : teams) {
        pool_uploads(ids, team, handins);
    }
}

}  // namespace

std::map<std::string, std::vector<std::string>> handins_by_group(const Roster& roster,
                                                                 const Matching& matching,
                                                                 const std::vector<Submission>& submissions) {
    std::map<std::string, std::vector<std::string>> handins;
    std::set<std::pair<std::string, std::string>> teams;
    for (const Submission& submission : submissions) {
        const auto row = matching.students.find(submission.id);
        const std::string& group = row == matching.students.end() ? "" : roster.students[row->second].group;
        if (!group.empty() &&
            (submission.origin.team.empty() || teams.emplace(group, submission.origin.team).second)) {
            handins[group].push_back(submission.id);
        }
    }
    const auto several =
        std::ranges::count_if(handins, [](const auto& group) { return group.second.size() > 1; });
    if (!roster.has_teams &&
        (roster.kind == RosterKind::moodle_gradebook || (several > 0 && 2 * several > std::ssize(handins)))) {
        handins.clear();
    }
    for (const auto& [id, groups] : matching.groups) {
        for (const std::string& group : groups) {
            handins[group].push_back(id);
        }
    }
    return handins;
}

void share_among_members(const Document& roster_file, const std::string& teams, ClassList& list) {
    auto submissions = mapped(list.handins, [](const auto& each) {
        return Submission{.id = each.first, .origin = each.second.origin};
    });
    const Roster roster = read_roster(roster_file, submissions, teams);
    const Matching matching = match(roster, submissions);
    find_teams(roster, matching, submissions, list.handins);
    Handins shared;  // by group
    std::set<std::string> known_to_lms;
    for (const auto& [group, ids] : handins_by_group(roster, matching, submissions)) {
        const auto named = matching.groups.find(ids.front());
        if (ids.size() > 1 || (named != matching.groups.end() && named->second.size() > 1)) {
            continue;
        }
        Handin& handin = list.handins.at(ids.front());
        name_team(handin, group);
        shared[group] = handin;
        if (named != matching.groups.end()) {
            known_to_lms.insert(group);
            list.handins.erase(ids.front());
        }
    }
    std::set<std::size_t> served;
    for (const auto& [id, row] : matching.students) {
        served.insert(row);
    }
    std::map<std::string, std::vector<std::string>> members;
    for (std::size_t row = 0; row < roster.students.size(); ++row) {
        const RosterStudent& student = roster.students[row];
        if (!shared.contains(student.group) || served.contains(row) || matching.doubts.contains(row) ||
            !student.link.empty()) {
            continue;
        }
        Handin handin = shared.at(student.group);
        const bool has_lms_ids = has_ids_of(roster, handin.origin.layout);
        const std::string id = id_for(student, has_lms_ids ? 0 : matching.id_column,
                                      [&](const std::string& each) { return list.handins.contains(each); });
        handin.origin = origin_of_member(handin.origin, student, has_lms_ids && id == student.ids.front(),
                                         known_to_lms.contains(student.group));
        list.handins[id] = std::move(handin);
        members[student.group].push_back(with_name(id, student.name));
    }
    if (!members.empty()) {
        list.notices.push_back(fmt::format("Graded by their group's hand-in: {}.",
                                           list_some(mapped(members, [](const auto& group) {
                                               return group.first + ": " + join(group.second, ", ");
                                           }))));
    }
}

}  // namespace arbiter
