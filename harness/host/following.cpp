// How a host follows the staff's files, and keeps its processes on the config that is in use.

#include "common/digest.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/console/progress.hpp"
#include "harness/course/enrolment.hpp"
#include "harness/course/lateness.hpp"
#include "harness/host/host.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

constexpr Duration retry_interval = std::chrono::seconds(2);

std::vector<fs::path> paths_of(const std::map<std::string, fs::path>& documents) {
    return mapped(documents, [](const auto& document) { return document.second; });
}

}  // namespace

std::string Host::stamp_of_config(const Setting& setting) const {
    std::vector<fs::path> paths(setting.inputs.begin(), setting.inputs.end());
    paths.emplace_back(options_.worker.config);
    return stamp_of_files(paths);
}

void Host::follow(const Assignment& assignment) {
    options_.worker.config = assignment.config;
    options_.documents.clear();
    if (!assignment.adjustments.empty()) {
        options_.documents["adjustments"] = assignment.adjustments;
    }
    schedule_ = assignment.schedule;
    documents_watch_ = {.taken = "none", .seen = stamp_of_files(paths_of(options_.documents))};
}

// Throws InputError, having changed nothing, unless the roster and the adjustments fit the setting.
void Host::take_up(const Setting& setting, const std::function<void()>& before_change) {
    const std::scoped_lock writing(write_mutex());
    const Course& course = state().course;
    Course edited{.people = course.people,
                  .handed_in = course.handed_in,
                  .extensions = course.extensions,
                  .schedule = schedule_};
    if (ties_.people != nullptr) {
        const Reader term = ties_.people->read();
        edited.people = term->course.people;
        edited.documents = term->course.documents;
    }
    for (const auto& [kind, path] : options_.documents) {
        edited.documents[kind] = current_document(course, kind, path);
    }
    enrol(edited, edited.documents.at("roster"), setting.teams);
    read_rules(edited, setting.tasks);
    before_change();
    record_edit(edited);
    change([&](State& now) { now.setting = setting; });
    ties_.on_edit();
    recounted(std::nullopt);
    set_problem("class", "");
}

void Host::start_candidate(bool follows_crash) {
    config_watch_.taken = stamp_of_config(state().setting);
    options_.worker.follows_crash = follows_crash;
    WorkerOptions options = options_.worker;
    std::ranges::copy(paths_of(options_.documents), std::back_inserter(options.documents));
    candidate_.reset();
    candidate_ = std::make_unique<WorkerProcess>(options);
    candidate_began_ = wall_clock();
    next_try_.reset();
}

void Host::promote(const Setting& setting) {
    // The files that it names may be others now. An edit that came while it loaded is still to be taken up.
    const bool is_current = stamp_of_config(state().setting) == config_watch_.taken;
    const bool is_new =
        setting.digest != state().setting.digest || setting.warnings != state().setting.warnings;
    const std::string documents = stamp_of_files(paths_of(options_.documents));
    take_up(setting, [&] {
        if (std::exchange(worker_, nullptr)) {
            end_running(ledger().database(), false);
        }
        save_fact(ledger().database(), idle_fact, "");
        save_fact(ledger().database(), "assignment", to_json_text(setting.identity));
    });
    const std::string stamp = stamp_of_config(setting);
    config_watch_.taken = is_current ? stamp : "";
    worker_ = std::move(candidate_);
    worker_->let_begin();
    rests_at_.reset();
    const bool is_edited = state().config_stamp != stamp;
    if (is_edited) {
        change([&](State& now) {
            now.config_stamp = stamp;
            now.config_time = present_time();
        });
    }
    set_problem("config", "");
    for (const std::string& warning : is_new ? setting.warnings : std::vector<std::string>()) {
        say("warning: " + warning);
    }
    if (!is_open_.exchange(true)) {
        documents_watch_.taken = documents;
    } else if (is_edited) {
        say("The edited config is in use.");
    }
}

// A config that failed may need a file that is yet to come, so it is tried again now and then.
void Host::tend_candidate() {
    const std::optional<WorkerReport> report = candidate_->report();
    try {
        if (report && !report->setting) {
            throw InputError(report->error);
        }
        if (report) {
            promote(*report->setting);
        }
    } catch (const std::runtime_error& error) {
        if (is_open_) {
            set_problem("config", unused_edit + error.what());
        } else {
            change([&](State& now) { now.problems["config"] = failure_ = error.what(); });
            has_failed_ = true;
        }
        candidate_.reset();
        next_try_ = wall_clock() + std::max(retry_interval, 4 * (wall_clock() - candidate_began_));
    }
}

void Host::tend_worker() {
    if (const auto report = worker_ ? worker_->report() : std::nullopt) {
        worker_.reset();
        next_try_ = wall_clock() + retry_interval / 4;
        options_.worker.follows_crash = true;
        const std::string time = course_time(read()->course, present_time());
        set_problem("worker",
                    fmt::format("Grading broke off at {}, and was started again: {}", time, report->error));
        const std::scoped_lock writing(write_mutex());
        end_running(ledger().database(), true);
    }
    if (rests_at_ && (asking_ > 0 || *rests_at_ != progress_of(read()->course))) {
        rests_at_.reset();
        next_try_ = Duration();
        last_used_ = wall_clock();
    }
    if (const bool is_edited = config_watch_.fires(stamp_of_config(state().setting));
        is_edited || (!candidate_ && next_try_ && wall_clock() > *next_try_)) {
        start_candidate(!is_edited && options_.worker.follows_crash);
    }
}

void Host::rest() {
    if (!worker_ || candidate_ || asking_ > 0) {
        return;
    }
    const std::scoped_lock writing(write_mutex());
    // With a broken config, no other worker could take its place.
    if (const std::string progress = progress_of(state().course);
        !read()->problems.contains("config") && load_fact(ledger().database(), idle_fact) == progress) {
        worker_.reset();
        rests_at_ = progress;
    }
}

void Host::tend_documents() {
    if (documents_watch_.fires(stamp_of_files(paths_of(options_.documents)))) {
        try {
            take_up(Setting(state().setting));
            say(ties_.people == nullptr
                    ? "The edited roster and adjustments are in use."
                    : fmt::format("The edited files are in use for {}.", folder().filename().string()));
        } catch (const InputError& error) {
            set_problem("class", unused_edit + error.what());
        } catch (const std::runtime_error& error) {
            set_problem("class", unused_edit + error.what());
            documents_watch_.taken = "none";  // the fault is the machine's, such as a full disk
        }
    }
    if (wall_clock() > next_export_ && read()->problems.contains("export")) {
        const std::scoped_lock writing(write_mutex());
        recounted(std::nullopt);
        next_export_ = wall_clock() + retry_interval;
    }
}

// Published grades follow every change. Before that, they are made when staff ask.
void Host::tend_finals() {
    if (const auto report = grader_ ? grader_->report() : std::nullopt) {
        grader_.reset();
        Finals finals = load_finals(board());
        change([&](State& now) { now.finals = std::move(finals); });
        set_problem("finals", report->error.empty()
                                  ? ""
                                  : "The final grading broke off, and will be tried again: " + report->error);
        next_grading_ = wall_clock() + (report->error.empty() ? Duration() : 15 * retry_interval);
    }
    const Reader now = read();
    const Act* request = now->course.latest(Act::Kind::grading);
    const bool is_wanted =
        now->course.is_published() || (request != nullptr && request->number > now->finals.last_act);
    if (!is_wanted || grader_ || candidate_ || now->problems.contains("config")) {
        return;
    }
    WorkerOptions options = options_.worker;
    options.finals = {finals_stamp(now.state), now->setting.config_digest};
    if (options.finals->stamp != now->finals.stamp &&
        (options.finals->stamp != graded_stamp_ || wall_clock() > next_grading_)) {
        graded_stamp_ = options.finals->stamp;
        grader_ = std::make_unique<WorkerProcess>(options);
    }
}

void Host::tend() {
    if (candidate_) {
        tend_candidate();
    }
    tend_worker();
    if (is_open_) {
        tend_documents();
        tend_finals();
    }
}

}  // namespace arbiter
