#include "harness/run/hosted_class.hpp"

#include "common/text.hpp"
#include "harness/compile/recipe.hpp"
#include "harness/course/enrolment.hpp"
#include "harness/course/standing.hpp"
#include "harness/roster/matching.hpp"

namespace arbiter {
namespace {

// It would be passed over without a word.
void refuse_added_entry(const fs::path& exported, const Course& course) {
    std::set<std::string> senders;
    for (const auto& [key, person] : course.people) {
        senders.insert(course.attempts_of(key).empty() ? "" : person.id);
    }
    std::error_code absent;
    for (const fs::path& entry : fs::directory_iterator(exported, absent)) {
        const std::string name = entry.filename();
        if (!name.starts_with('.') && !senders.contains(name) &&
            !fs::is_symlink(exported / marks_of_export / name, absent) && fs::exists(entry, absent)) {
            throw InputError(
                "{} is no attempt of the server's, and only those are graded; move it out, and hand it in "
                "through "
                "the student's link",
                printable(entry.string()));
        }
    }
}

}  // namespace

HostedClass::HostedClass(const fs::path& folder, const Config& config, const Documents& documents,
                         std::vector<std::string> forgotten)
    : folder_(folder),
      config_(config),
      documents_(documents),
      forgotten_(std::move(forgotten)),
      ledger_(Ledger::open_to_read(folder, {documents, config.teams})) {}

Course HostedClass::course(Download& download, bool as_kept) const {
    Course course;
    ledger_.read_into(course);
    if (!as_kept) {
        refuse_added_entry(folder_ / export_folder, course);
    }
    const std::string own_roster =
        course.documents.contains("roster") ? course.documents.at("roster").path : "";
    Documents documents = documents_;
    for (auto& [kind, document] : as_kept ? Documents(course.documents) : reread(course.documents)) {
        if (std::ranges::count(forgotten_, kind) == 0) {
            document.is_servers = true;
            documents.emplace(kind, document);
        }
    }
    course.documents = documents;
    with_document(documents, "roster", [&](const Document& file) {
        // Another roster, such as an LMS's gradebook, need not know the teams.
        const bool is_own =
            file.is_servers || fs::weakly_canonical(file.path) == fs::weakly_canonical(own_roster);
        const std::map<std::string, Person> before = course.people;
        if (!as_kept) {
            enrol(course, file, is_own ? config_.teams : "none");
        }
        for (const auto& [key, person] : is_own ? decltype(before)() : before) {
            course.people.at(key).team = person.team;
        }
    });

    download.tree = ledger_.tree();
    std::vector<std::string> gone;
    for (auto& [key, person] : course.people) {
        const std::vector<std::int64_t>& numbers = course.attempts_of(key);
        if (numbers.empty()) {
            person.doubt = why_work_may_be_theirs(course, person);
        } else if (person.has_left) {
            gone.push_back(with_name(person.id, person.name));
        } else {
            Handin& handin = download.list.handins[person.id] = {
                .origin = {.name = person.name, .aliases = person.aliases}};
            for (const std::int64_t number : numbers) {
                const Attempt& attempt = course.attempts.at(number);
                handin.uploads.push_back(
                    {{folder_of(attempt)}, format_timestamp(attempt.time.value()), attempt.team});
            }
        }
    }
    download.list.notices = {
        fmt::format("Read as a server's folder, with {}.", count_of(std::ssize(course.attempts), "attempt"))};
    std::ranges::sort(gone);
    add_notice(download.list.notices, "No longer on the roster, so not graded", gone);
    return course;
}

void HostedClass::look_for_lost_program(Submission& submission, const Download& download,
                                        const fs::path& workspace) const {
    const auto has_program = [&](const Submission& own, const Task& task) {
        return task.has_program() &&
               plan_recipe(own, task, config_.languages).status != ProgramStatus::missing;
    };
    if (std::exchange(submission.origin.earlier_attempt, "").empty()) {
        return;
    }
    std::vector<Task> lacked;
    std::ranges::copy_if(config_.tasks, std::back_inserter(lacked), [&](const Task& task) {
        return task.has_program() && !has_program(submission, task);
    });
    const Handin& handin = download.list.handins.at(submission.id);
    for (std::size_t place = handin.uploads.size(); !lacked.empty() && place-- > 0;) {
        if (handin.uploads[place].submitted > submission.origin.submitted) {
            continue;
        }
        const Submission other = copy_work(*download.tree, {work_of(".earlier", handin, place)},
                                           {workspace, config_.languages, globs_of(config_)})
                                     .at(0);
        const auto task =
            std::ranges::find_if(lacked, [&](const Task& each) { return has_program(other, each); });
        fs::remove_all(other.folder);
        if (task != lacked.end()) {
            submission.origin.earlier_attempt =
                fmt::format("attempt {}, which has a program for {}", place + 1, task->name);
            return;
        }
    }
}

}  // namespace arbiter
