#include "harness/roster/enrolment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/roster/absence.hpp"
#include "harness/roster/cells.hpp"
#include "harness/roster/groups.hpp"
#include "harness/roster/staff_files.hpp"

namespace arbiter {
namespace {

constexpr std::size_t most_identical_listed = 10;
constexpr Bytes largest_document = 64 * mebibyte;

void note(Enrolment& enrolment, std::string_view what, const std::vector<std::string>& whom) {
    if (!whom.empty()) {
        enrolment.notices.push_back(
            fmt::format("{} ({}): {}.", what, with_commas(std::ssize(whom)), list_some(whom)));
    }
}

// Members of one team share their source, so they are not flagged as copies of each other.
void flag_identical_sources(const std::vector<Submission>& submissions, Enrolment& enrolment) {
    std::map<std::string, std::vector<const Submission*>> by_digest;
    for (const Submission& submission : submissions) {
        by_digest[submission.digest].push_back(&submission);
    }
    by_digest.erase("");
    std::set<std::vector<std::string>> groups;
    for (const auto& [digest, identical] : by_digest) {
        std::vector<std::string> group;
        for (const Submission* one : identical) {
            CourseStanding& standing = enrolment.standings.at(one->id);
            for (const Submission* other : identical) {
                const bool is_copy =
                    one != other && (one->origin.team.empty() || one->origin.team != other->origin.team);
                standing.twin_count += is_copy ? 1 : 0;
                if (is_copy && standing.twins.size() < most_identical_listed) {
                    standing.twins.push_back(other->id);
                }
            }
            if (standing.twin_count > 0) {
                group.push_back(with_name(one->id, standing.name));
            }
        }
        groups.insert(group);
    }
    for (const std::vector<std::string>& group : groups) {
        note(enrolment, "Identical source", group);
    }
}

void note_shared_ids(const Roster& roster, std::size_t column, Enrolment& enrolment) {
    std::map<std::string, std::int64_t> lines;
    for (const RosterStudent& student : roster.students) {
        if (column >= student.ids.size() || student.ids[column].empty()) {
            continue;
        }
        if (const auto [earlier, is_new] = lines.emplace(student.ids[column], student.lines.front());
            !is_new) {
            enrolment.notices.push_back(
                fmt::format("Duplicate on the roster: lines {} and {} differ, but both have the id {}.",
                            earlier->second, student.lines.front(), excerpt(earlier->first)));
        }
    }
}

void add_absent(const Roster& roster, const Matching& matching, const std::vector<Submission>& submissions,
                StudentIndex& student_index, Enrolment& enrolment) {
    std::vector<std::string> missing;
    std::map<std::string, std::vector<std::string>> doubtful;  // by the doubt
    for (const auto& [row, doubt] : absent_rows(roster, matching, submissions, enrolment.notices)) {
        const RosterStudent& student = roster.students[row];
        const std::string id = id_for(student, matching.id_column, [&](const std::string& each) {
            return enrolment.standings.contains(each);
        });
        (doubt.empty() ? missing : doubtful[doubt]).push_back(with_name(id, student.name));
        student_index.add(id, student.ids);
        enrolment.standings[id] = {
            .name = student.name, .absent = true, .doubt = doubt, .roster_lines = student.lines};
    }
    note(enrolment, "Missing", missing);
    for (const auto& [doubt, whom] : doubtful) {
        note(enrolment, "Left without a score, as they may have handed in", whom);
        enrolment.notices.back() += " Why: " + doubt + ".";
    }
}

void apply_roster(const Document& document, const std::vector<Submission>& submissions,
                  StudentIndex& student_index, Enrolment& enrolment) {
    const Roster roster = read_roster(document, submissions);
    const Matching matching = match(roster, submissions);
    std::vector<std::string> off_roster;
    std::vector<std::string> renamed;
    for (auto& [id, standing] : enrolment.standings) {
        const auto row = matching.students.find(id);
        if (row == matching.students.end()) {
            standing.off_roster = true;
            off_roster.push_back(with_name(id, standing.name));
            continue;
        }
        const RosterStudent& student = roster.students[row->second];
        if (!standing.name.empty() && !student.name.empty() && !holds_name(standing.name, student.name)) {
            renamed.push_back(
                fmt::format("{} is {} on the roster", with_name(id, standing.name), student.name));
        }
        standing.name = student.name.empty() ? standing.name : student.name;
        standing.roster_lines = student.lines;
        standing.submitted = standing.submitted.empty() ? student.submitted : standing.submitted;
        standing.granted = student.granted.empty() ? standing.granted : student.granted;
        standing.unread_date = student.unread_date;
        standing.late = standing.late || student.late;
        student_index.add(id, student.ids);
    }
    add_absent(roster, matching, submissions, student_index, enrolment);
    note(enrolment, "Joined by id, though the names differ", renamed);
    note(enrolment, "Not on the roster", off_roster);
    std::ranges::copy(matching.notices, std::back_inserter(enrolment.notices));
    std::ranges::copy(roster.notices, std::back_inserter(enrolment.notices));
    note_shared_ids(roster, matching.id_column, enrolment);
}

double points_of(const std::vector<Task>& tasks) {
    constexpr double scale = 1e10;
    double points = 0;
    for (const Task& task : tasks) {
        for (const Suite& suite : task.suites) {
            points += suite.points;
        }
    }
    return std::round(points * scale) / scale;
}

// Calls `apply` with the document of that kind, if there is one.
void with_document(const Documents& documents, const std::string& kind,
                   const std::function<void(const Document&)>& apply) {
    const auto found = documents.find(kind);
    try {
        if (found != documents.end()) {
            apply(found->second);
        }
    } catch (const InputError& error) {
        if (!found->second.is_remembered) {
            throw;
        }
        throw InputError("{}\nThat is the file as an earlier run kept it; give --{} again, or --forget {}",
                         error.what(), kind, kind);
    }
}

}  // namespace

void apply_groups(const Documents& documents, ClassList& list) {
    with_document(documents, "roster", [&](const Document& file) { share_among_members(file, list); });
}

Enrolment enrol_class(const std::vector<Submission>& submissions, const Documents& documents,
                      const std::vector<Task>& tasks) {
    Enrolment enrolment;
    StudentIndex student_index;
    for (const Submission& submission : submissions) {
        const Origin& origin = submission.origin;
        enrolment.standings[submission.id] = {
            .name = origin.name, .submitted = origin.submitted, .late = origin.late};
        enrolment.standings[submission.id].granted = origin.granted;
        enrolment.standings[submission.id].is_on_time = origin.layout == Layout::canvas && !origin.late;
        student_index.add(submission.id, origin.aliases);
    }
    with_document(documents, "roster",
                  [&](const Document& file) { apply_roster(file, submissions, student_index, enrolment); });
    flag_identical_sources(submissions, enrolment);
    with_document(documents, "adjustments", [&](const Document& file) {
        apply_adjustments(file, points_of(tasks), student_index, enrolment);
    });
    with_document(documents, "marks",
                  [&](const Document& file) { apply_marks(file, tasks, student_index, enrolment); });
    return enrolment;
}

void refuse_if_changed(const std::string& kind, const Document& document) {
    if (std::error_code gone; document.is_remembered && fs::is_regular_file(document.path, gone) &&
                              read_document(document.path).content != document.content) {
        throw InputError("{} has changed since it was given; grade again with --{} {}",
                         printable(document.path), kind, shell_word(printable(document.path)));
    }
}

Document read_document(const fs::path& path) {
    try {
        if (fs::is_regular_file(path) && fs::file_size(path) > largest_document) {
            throw InputError("{} is larger than {}", path.string(), format_bytes(largest_document));
        }
        return {.path = path, .content = read_file(path)};
    } catch (const std::system_error& error) {
        throw InputError("cannot read {}: {}", path.string(), error.code().message());
    }
}

}  // namespace arbiter
