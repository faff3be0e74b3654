// From the command line's files to a class, before anything is recorded or run.

#include <fmt/core.h>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/console/progress.hpp"
#include "harness/course/decisions.hpp"
#include "harness/course/enrolment.hpp"
#include "harness/course/staff_files.hpp"
#include "harness/course/work.hpp"
#include "harness/roster/matching.hpp"
#include "harness/run/hosted_class.hpp"
#include "harness/run/session.hpp"
#include "harness/store/out_folder.hpp"
#include "harness/store/schema.hpp"
#include "harness/store/students.hpp"

namespace arbiter {
namespace {

struct Earlier {
    Submissions submissions;
    std::map<std::string, CourseStanding> standings;
    Documents documents;
};

Earlier read_earlier(const Config& config, const fs::path& out) {
    Earlier earlier;
    // This also refuses a foreign or newer record before any file is touched.
    if (const auto record = fs::exists(out / record_name) ? find_record(out) : std::nullopt) {
        const RunInfo run = load_run(*record);
        check_same_assignment(identity_of(run.config_path, run.title, run.tasks), config, out);
        for (const std::string& id : submission_ids(*record)) {
            earlier.submissions[id] = load_submission(*record, id);
        }
        for (const std::string& id : student_ids(*record)) {
            CourseStanding& standing = earlier.standings[id] = load_standing(*record, id);
            // What is not tied to work yet was for the sources that are about to be replaced.
            if (standing.decided_on.empty()) {
                tie_to_work(standing, {}, standing.absent ? Submission() : earlier.submissions.at(id),
                            run.tasks);
            }
        }
        earlier.documents = load_documents(*record);
    }
    return earlier;
}

Documents current_documents(Documents documents, const ClassOptions& options, bool is_hosted) {
    std::erase_if(documents, [&](const auto& document) {
        return std::ranges::count(options.forgotten, document.first) > 0 ||
               (is_hosted && document.second.is_servers);
    });
    for (const auto& [kind, path] : options.documents) {
        documents[kind] = read_document(path);
    }
    for (const auto& [kind, document] : documents) {
        refuse_if_changed(kind, document);
    }
    return documents;
}

// Gives each person their standing, and returns the work that counts.
std::vector<Work> count_attempts(const Course& course, const Handins& handins, Enrolment& enrolment) {
    std::vector<Work> work;
    std::vector<std::string> missing;
    std::vector<std::string> resent;
    std::map<std::string, std::vector<std::string>> doubtful;  // by the doubt
    for (const Person* person : course.enrolled()) {
        enrolment.standings[person->id] = standing_of(course, *person);
        const std::string who = with_name(person->id, person->name);
        const Count count = which_counts(course, person->key);
        if (count.attempt == nullptr) {
            (person->doubt.empty() ? missing : doubtful[person->doubt]).push_back(who);
            continue;
        }
        const Handin& handin = handins.at(person->id);
        work.push_back(work_of(person->id, handin, count.place));
        work.back().picks = picks_for(course, *count.attempt);
        if (count.why == Count::Why::picked || count.why == Count::Why::chosen) {
            work.back().origin.earlier_attempt.clear();
        } else if (count.place + 1 < handin.uploads.size()) {
            resent.push_back(who);
        }
    }
    for (auto& [id, standing] : enrolment.standings) {
        standing.has_left = standing.off_roster && doubtful.empty();
    }
    add_notice(enrolment.notices, "Missing", missing);
    for (const auto& [doubt, whom] : doubtful) {
        add_notice(enrolment.notices, "Left without a score, as they may have handed in", whom);
        enrolment.notices.back() += " Why: " + doubt + ".";
    }
    add_notice(enrolment.notices,
               "Handed in again too late, so the last attempt on time counts unless you give an \"attempt\" "
               "in the adjustments",
               resent);
    return work;
}

// A team's members have each their own hand-in where nothing says which came last. Those must be alike.
void refuse_split_teams(std::vector<Submission>& submissions, const Submissions& everyone) {
    std::map<std::string, std::map<std::string, std::string>> sources;  // by team and digest: an id
    for (const auto& [id, submission] : everyone) {
        if (!submission.origin.team.empty() && submission.origin.submitted.empty() &&
            !submission.folder.empty()) {
            sources[submission.origin.team].emplace(submission.digest, id);
        }
    }
    for (Submission& submission : submissions) {
        if (const auto& own = sources[submission.origin.team]; own.size() > 1 && submission.problem.empty()) {
            submission.stamp.clear();
            submission.problem =
                fmt::format("cannot tell which hand-in is that of the team {}: {}; remove the others",
                            submission.origin.team,
                            join(mapped(own, [](const auto& source) { return source.second; }), " or "));
        }
    }
}

void add_staffs_word(const Config& config, const Course& course, const Submissions& everyone,
                     const Earlier& earlier, const std::vector<std::string>& confirmed,
                     Enrolment& enrolment) {
    find_partners(everyone, enrolment);
    Teams teams;
    for (const auto& [id, submission] : everyone) {
        teams[submission.origin.team].push_back(id);
    }
    teams.erase("");
    with_document(course.documents, "marks",
                  [&](const Document& file) { apply_marks(file, config.tasks, course, teams, enrolment); });
    share_marks(enrolment);
    std::set<std::string> entrants;  // what is confirmed for one member is for the team
    for (const std::string& written : confirmed) {
        const std::string& id = StudentIndex(course).at(written, "--confirm").id;
        entrants.insert({id, enrolment.standings.contains(id) ? enrolment.standings.at(id).entrant : ""});
    }
    entrants.erase("");
    const Briefs tasks = briefs_of(config.tasks);
    for (const Person* person : course.enrolled()) {
        const std::string& id = person->id;
        CourseStanding& standing = enrolment.standings.at(id);
        const bool is_new =
            !earlier.standings.contains(id) || entrants.contains(id) || entrants.contains(standing.entrant);
        const Submission submission = standing.absent ? Submission() : everyone.at(id);
        tie_to_work(standing, is_new ? CourseStanding() : earlier.standings.at(id), submission, config.tasks,
                    [&] { add_decisions(course, person->key, submission, tasks, standing); });
        const std::string reasons = reasons_on_server(course, person->key);
        standing.reason += (standing.reason.empty() || reasons.empty() ? "" : "; ") + reasons;
    }
}

}  // namespace

TakenClass take_class(const Config& config, const RunOptions& options, const fs::path& workspace) {
    const SlowStep step("Reading the submissions");
    Earlier earlier = read_earlier(config, options.out);
    const std::optional<fs::path> server = servers_folder(options.submissions);
    const Documents documents =
        current_documents(std::move(earlier.documents), options.students, server.has_value());
    std::optional<HostedClass> hosted;
    Download download;
    Course course;
    if (server) {
        course = hosted.emplace(*server, config, documents, options.students.forgotten)
                     .course(download, options.is_servers);
    } else {
        download = open_download(options.submissions, workspace, config.languages, options.students.layout);
        course = course_of_download(download.list, documents, config.teams);
    }
    course.adjustments = read_adjustments(course, briefs_of(config.tasks));
    check_known(options.only, download.list.handins, options.submissions);
    TakenClass taken{.documents = course.documents, .enrolment = {.notices = download.list.notices}};
    std::vector<Work> work = count_attempts(course, download.list.handins, taken.enrolment);

    // Those whom --only leaves out stay as they were recorded, and are not missing for having no record.
    Submissions everyone;
    std::erase_if(work, [&](const Work& own) {
        const bool is_left_out = !options.only.empty() && std::ranges::count(options.only, own.id) == 0;
        if (is_left_out) {
            everyone[own.id] = earlier.submissions.contains(own.id)
                                   ? earlier.submissions.at(own.id)
                                   : Submission{.id = own.id, .origin = own.origin};
        }
        return is_left_out;
    });
    taken.submissions = copy_work(*download.tree, work,
                                  {workspace, config.languages, globs_of(config), &earlier.submissions});
    for (Submission& submission : taken.submissions) {
        if (hosted) {
            hosted->look_for_lost_program(submission, download, workspace);
        }
        everyone[submission.id] = submission;
    }
    refuse_split_teams(taken.submissions, everyone);
    add_staffs_word(config, course, everyone, earlier, options.students.confirmed, taken.enrolment);
    // So do those who have since gone from the class.
    for (const auto& [id, standing] :
         options.only.empty() ? decltype(earlier.standings)() : earlier.standings) {
        if (!standing.absent && !everyone.contains(id)) {
            taken.enrolment.standings[id] = standing;
        }
    }
    return taken;
}

}  // namespace arbiter
