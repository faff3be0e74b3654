#include "harness/course/work.hpp"

#include <fmt/core.h>

#include "common/digest.hpp"
#include "common/serialize.hpp"
#include "harness/intake/globs.hpp"
#include "harness/roster/matching.hpp"

namespace arbiter {
namespace {

constexpr std::size_t most_identical_listed = 10;

}  // namespace

std::string digest_of_files(const Submission& submission, const std::vector<std::string>& globs) {
    std::multiset<std::string> hashes;
    for (const std::string& file : submission.files) {
        if (is_picked_by(file, globs) && fs::exists(submission.folder / file)) {
            hashes.insert(sha256(read_file(submission.folder / file)));
        }
    }
    return sha256(join({hashes.begin(), hashes.end()}, ""));
}

void find_partners(const Submissions& submissions, Enrolment& enrolment) {
    std::map<std::string, std::vector<const Submission*>> by_digest;
    std::map<std::pair<std::string, std::string>, std::string> entrants;
    for (const auto& [id, submission] : submissions) {
        by_digest[submission.digest].push_back(&submission);
        CourseStanding& standing = enrolment.standings.at(id);
        if (!submission.origin.team.empty() && !standing.has_left) {
            standing.entrant =
                entrants.try_emplace({submission.origin.team, submission.digest}, id).first->second;
        }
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
        add_notice(enrolment.notices, "Identical source", group);
    }
}

void share_marks(Enrolment& enrolment) {
    std::map<std::pair<std::string, std::string>, std::map<std::optional<double>, StaffMark>> given;
    for (const auto& [id, standing] : enrolment.standings) {
        for (const auto& [task, mark] :
             standing.entrant.empty() ? decltype(standing.marks)() : standing.marks) {
            given[{standing.entrant, task}].emplace(mark.score, mark);
        }
    }
    for (auto& [id, standing] : enrolment.standings) {
        for (auto marks = given.lower_bound({standing.entrant, ""});
             marks != given.end() && marks->first.first == standing.entrant; ++marks) {
            // Where the members were marked differently, each needs their own.
            if (marks->second.size() == 1) {
                standing.marks.emplace(marks->first.second, marks->second.begin()->second);
            }
        }
    }
}

void tie_to_work(CourseStanding& standing, const CourseStanding& before, const Submission& submission,
                 const std::vector<Task>& tasks, const std::function<void()>& add_servers) {
    const CourseStanding by_files = standing;
    add_servers();
    // Work that was never copied, or whose copy has gone, tells nothing.
    if (!standing.absent && !fs::exists(submission.folder)) {
        standing.decided_on = before.decided_on;
        standing.outdated = before.outdated;
        return;
    }
    std::map<std::string, std::string> decided_on;
    const auto tie = [&](const std::string& subject, const std::string& decision, const std::string& work) {
        const std::string name = sha256(subject + "\n" + decision);
        decided_on[name] = before.decided_on.contains(name) ? before.decided_on.at(name) : work;
        if (decided_on[name] != work) {
            standing.outdated.insert(subject);
        }
    };
    std::string marks;
    for (const Task& task : tasks) {
        const auto mark = standing.marks.find(task.name);
        const std::string score = mark == standing.marks.end() ? "" : to_json_text(mark->second.score);
        marks += score.empty() ? "" : " " + score;
        if (const auto set = standing.task_scores.find(task.name); by_files.task_scores.contains(task.name)) {
            tie(task.name, fmt::format("{} {}", set->second, standing.reason),
                digest_of_files(submission, task.files) + score);
        } else if (by_files.marks.contains(task.name) && mark->second.score) {
            tie(task.name, to_json_text(mark->second), digest_of_files(submission, task.files));
        }
    }
    // An override hides the marks, so those are part of what it was for.
    if (standing.override_score) {
        tie("", fmt::format("{} {}", *standing.override_score, standing.reason),
            digest_of_files(submission, {}) + marks);
    }
    standing.decided_on = std::move(decided_on);
}

}  // namespace arbiter
