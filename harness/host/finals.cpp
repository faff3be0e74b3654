#include "harness/host/finals.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "common/digest.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/course/lateness.hpp"
#include "harness/ledger/board.hpp"
#include "harness/ledger/ledger.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/release.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/run/steps.hpp"
#include "harness/similarity/similarity.hpp"

namespace arbiter {
namespace {

// Returns why a tournament could not be played, if one could not.
std::string play_everything(Config config, const WorkerOptions& worker) {
    RunOptions options{.submissions = worker.out,
                       .out = fs::path(worker.out) / finals_folder,
                       .seed = worker.seed,
                       .sandbox = worker.sandbox,
                       .executor = worker.executor,
                       .says_notices = false,
                       .is_staffs = false,
                       .is_servers = true};
    options.executor.out = options.out;
    config = prepare_for_grading(std::move(config), options);
    Session session(std::move(config), options);
    const Descriptor busy = open_file(options.out, O_RDONLY);
    ::flock(busy.get(), LOCK_SH);  // see is_making_finals
    build_programs(session);
    play_suites(session);
    std::string problem;
    try {
        if (ladder_task(session.config()) != nullptr) {
            check_tournaments(session);
            play_tournaments(session);
        }
    } catch (const InputError& error) {
        problem = error.what();
    }
    session.finish();
    return problem;
}

// The score, with nothing of the hidden suites but their marks.
std::string withheld_result(const StudentResult& student) {
    using Ordered = nlohmann::ordered_json;
    Ordered result = Ordered::parse(result_json(student));
    result.erase("message");
    for (std::size_t place = 0; place < student.suites.size(); ++place) {
        const Ordered whole = std::exchange(result["suites"][place], Ordered::object());
        const Task& task = *student.suites[place].task;
        const bool is_open = std::ranges::none_of(task.suites, has_secrets);
        for (const auto& [key, value] : whole.items()) {
            if (is_open || key == "task" || key == "name" || key == "status" || key == "score" ||
                key == "max_score" || key == "hidden") {
                result["suites"][place][key] = value;
            }
        }
    }
    return result.dump();
}

std::string why_changed(const Course& course, const std::string& key, std::int64_t since) {
    std::vector<std::string> reasons;
    for (const Act& act : course.log) {
        if (act.number <= since || std::ranges::count(act.whom, key) == 0) {
            continue;
        }
        const std::map<Act::Kind, std::string> words{
            {Act::Kind::mark, act.task + " was marked again"},
            {Act::Kind::score, "staff changed the score of " + act.task},
            {Act::Kind::pick, "staff changed which attempt counts"},
            {Act::Kind::program, "staff changed which file is the program"},
            {Act::Kind::extension, "your deadline changed"}};
        if (words.contains(act.kind)) {
            reasons.push_back(words.at(act.kind) + (act.reason.empty() ? "" : ": " + act.reason));
        }
    }
    const auto own = course.adjustments.students.find(key);
    return !reasons.empty()
               ? join(reasons, "; ")
               : "staff changed the assignment's tests, rubric, dates or adjustments" +
                     (own == course.adjustments.students.end() ? "" : "; yours says: " + own->second.reason);
}

void note_shown(Final& grade, const Course& course, const std::string& key) {
    if (grade.last_shown && grade.last_shown != grade.score) {
        grade.changes.push_back(
            {present_time(), *grade.last_shown, why_changed(course, key, grade.last_act)});
    }
    grade.last_shown = grade.score;
    grade.last_act = course.log.back().number;
}

// Who else has the same source is for staff alone.
StudentResult own_result(const Gradebook& gradebook, const std::string& id) {
    StudentResult student = gradebook.student(id);
    student.standing.twins.clear();
    student.standing.twin_count = 0;
    return student;
}

// They are looked for again only once some work has changed.
void post_alike(const Gradebook& gradebook, Database& board, const Config& config) {
    constexpr std::size_t most_pairs = 200;
    const std::string work = sha256(
        config.text + join(gradebook.ids(), "/") +
        join(mapped(submission_ids(gradebook.record()),
                    [&](const std::string& id) { return load_submission(gradebook.record(), id).digest; }),
             "/"));
    if (load_fact(board, "alike work") != work) {
        std::vector<AlikePair> pairs = find_alike(gradebook, most_pairs);
        pairs.resize(std::min(pairs.size(), most_pairs));
        save_fact(board, alike_fact, to_json_text(pairs));
        save_fact(board, "alike work", work);
    }
}

}  // namespace

bool is_making_finals(const fs::path& out) {
    const Descriptor folder(::open((out / finals_folder).c_str(), O_RDONLY | O_CLOEXEC));
    return folder && ::flock(folder.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

void make_finals(const WorkerOptions& options) {
    const Config config = parse_config(options.config);
    if (sha256(config.text) != options.finals.value().config_digest) {
        return;
    }
    Ledger ledger = Ledger::connect(options.out);
    Course course;
    ledger.read_into(course);
    read_rules(course, briefs_of(config.tasks));
    const std::set<std::string> still_open = with_running_extension(course, present_time());
    const std::string problem = play_everything(config, options);
    if (ledger.database().number("SELECT count(*) FROM log WHERE kind = 'edit' AND number > ?",
                                 {course.log.back().number}) > 0) {
        return;
    }

    const fs::path out = fs::path(options.out) / finals_folder;
    Finals finals{options.finals->stamp, course.log.back().number, present_time(),
                  load_finals(ledger.database()).people};
    std::map<std::string, FinalPages> pages;
    set_released(out, true);
    {
        const Gradebook gradebook(out);
        // Those who are still to hand in may change everyone's place.
        const bool waits_for_all = std::ranges::any_of(gradebook.run().tasks, [](const Task& task) {
            return std::ranges::any_of(task.suites, [&](const Suite& suite) {
                return task.tournament() != nullptr && suite.starts.empty() && suite.points > 0;
            });
        });
        const std::string rules =
            to_json_text(load_lineups(gradebook.record())) + config.text + file_stamp("/proc/self/exe");
        const std::string of_class = sha256(rules + (still_open.empty() ? "released" : ""));
        for (const Person* person : course.enrolled()) {
            const StudentResult student = own_result(gradebook, person->id);
            Final& grade = finals.people[person->key];
            grade.score = student.mark.score;
            grade.max_score = student.mark.max_score;
            grade.note =
                student.mark.status == Status::pending && !problem.empty() ? problem : headline(student);
            if (!student.standing.outdated.empty()) {
                grade.note =
                    "the work or its marks have changed since the adjustments gave a score; change that "
                    "score, or its reason to keep it";
            }
            grade.is_whole =
                still_open.empty() || std::ranges::none_of(student.suites, [](const SuiteResult& suite) {
                    return has_secrets(*suite.suite);
                });
            grade.is_shown = grade.score && course.is_published() &&
                             (waits_for_all ? still_open.empty() : !still_open.contains(person->key));
            if (grade.is_shown) {
                note_shown(grade, course, person->key);
            }
            const std::string result = grade.is_whole ? result_json(student) : withheld_result(student);
            if (const std::string made_from = sha256(of_class + result_json(student));
                std::exchange(grade.made_from, made_from) != made_from) {
                const std::string page = feedback_body(gradebook, student, person->id);
                pages[person->key] = {{result, page}, page};
            }
        }
        post_alike(gradebook, ledger.database(), config);
    }
    if (!still_open.empty()) {
        set_released(out, false);
        const Gradebook gradebook(out);
        for (auto& [key, own] : pages) {
            const std::string& id = course.people.at(key).id;
            own.students.page = feedback_body(gradebook, own_result(gradebook, id), id);
        }
    }
    save_finals(ledger.database(), finals, pages);
}

}  // namespace arbiter
