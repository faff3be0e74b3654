// How a host follows the staff's files, and keeps a worker on the config that is in use.

#include <thread>

#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/console/progress.hpp"
#include "harness/course/enrolment.hpp"
#include "harness/course/lateness.hpp"
#include "harness/host/host.hpp"

namespace arbiter {
namespace {

constexpr Duration look_interval = std::chrono::milliseconds(200);
constexpr Duration retry_interval = std::chrono::seconds(2);
const std::string unused_edit = "An edit is not in use, and the files as they were still count: ";

// Changes when any of these files does, or any below these folders.
std::string stamp_of_files(std::vector<fs::path> paths) {
    std::string stamp;
    std::error_code ignored;
    for (std::size_t next = 0; next < paths.size(); ++next) {
        const fs::path path = paths[next];
        stamp += file_stamp(path) + ";";
        if (!fs::is_symlink(path, ignored)) {
            paths.insert(paths.end(), fs::directory_iterator(path, ignored), fs::directory_iterator());
        }
    }
    return stamp;
}

}  // namespace

std::string Host::stamp_of_config(const Setting& setting) const {
    std::vector<fs::path> paths(setting.inputs.begin(), setting.inputs.end());
    paths.emplace_back(options_.worker.config);
    return stamp_of_files(paths);
}

// One that has gone serves as it was kept, as on the machine to which a backup is restored.
Documents Host::current_documents() const {
    Documents documents;
    for (const auto& [kind, path] : options_.documents) {
        const auto kept = state_.course.documents.find(kind);
        std::error_code absent;
        const bool is_gone =
            kept != state_.course.documents.end() && kept->second.path == path && !fs::exists(path, absent);
        documents[kind] = is_gone ? kept->second : read_document(path);
    }
    return documents;
}

// Throws InputError, having changed nothing, unless the roster and the adjustments fit the setting.
void Host::take_up(const Setting& setting, const std::function<void()>& before_change) {
    const std::scoped_lock writing(write_mutex_);
    const Course& course = state_.course;
    Course edited{.people = course.people,
                  .handed_in = course.handed_in,
                  .extensions = course.extensions,
                  .documents = current_documents()};
    std::vector<Person> changed = enrol(edited, edited.documents.at("roster"), setting.teams);
    read_rules(edited, setting.tasks);
    before_change();
    if (!changed.empty() || pack(edited.documents) != pack(course.documents)) {
        ledger_.record({{.act = Act{.time = present_time(),
                                    .actor = staff_key,
                                    .kind = Act::Kind::edit,
                                    .people = std::move(changed),
                                    .documents = edited.documents}}});
    }
    {
        const std::unique_lock changing(state_mutex_);
        ledger_.read_into(state_.course);
        state_.course.adjustments = edited.adjustments;
        state_.setting = setting;
    }
    give_links();
    update_export(std::nullopt);
    set_problem("class", "");
}

void Host::start_candidate(bool follows_crash) {
    config_watch_.taken = stamp_of_config(state_.setting);
    options_.worker.follows_crash = follows_crash;
    candidate_.reset();
    candidate_ = std::make_unique<WorkerProcess>(options_.worker);
    candidate_began_ = wall_clock();
    next_try_.reset();
}

void Host::promote(const Setting& setting) {
    // The files that it names may be others now. An edit that came while it loaded is still to be taken up.
    const bool is_current = stamp_of_config(state_.setting) == config_watch_.taken;
    const bool is_new =
        setting.digest != state_.setting.digest || setting.warnings != state_.setting.warnings;
    take_up(setting, [&] {
        if (std::exchange(worker_, nullptr)) {
            end_running(ledger_.database(), false);
        }
        save_fact(ledger_.database(), "assignment", to_json_text(setting.identity));
    });
    config_watch_.taken = is_current ? stamp_of_config(setting) : "";
    worker_ = std::move(candidate_);
    worker_->let_begin();
    set_problem("config", "");
    for (const std::string& warning : is_new ? setting.warnings : std::vector<std::string>()) {
        say("warning: " + warning);
    }
    if (is_open_ && !options_.worker.follows_crash) {
        say("The edited config is in use.");
    }
}

void Host::open(const std::string& address) {
    {
        const std::unique_lock changing(state_mutex_);
        options_.url = options_.url.empty() ? "http://" + address : options_.url;
    }
    documents_watch_.taken =
        stamp_of_files({options_.worker.documents.begin(), options_.worker.documents.end()});
    start_candidate(false);
    std::optional<WorkerReport> report;
    while (!(report = candidate_->report(look_interval))) {
        throw_if_interrupted();
    }
    if (!report->setting) {
        throw InputError(report->error);
    }
    promote(*report->setting);
    is_open_ = true;
}

// A config that failed may need a file that is yet to come, so it is tried again now and then.
void Host::tend_candidate() {
    const std::optional<WorkerReport> report = candidate_->report(look_interval);
    try {
        if (report && !report->setting) {
            throw InputError(report->error);
        }
        if (report) {
            promote(*report->setting);
        }
    } catch (const std::runtime_error& error) {
        set_problem("config", unused_edit + error.what());
        candidate_.reset();
        next_try_ = wall_clock() + std::max(retry_interval, 4 * (wall_clock() - candidate_began_));
    }
}

void Host::tend() {
    candidate_ ? tend_candidate() : std::this_thread::sleep_for(look_interval);
    if (const auto report = worker_ ? worker_->report() : std::nullopt) {
        worker_.reset();
        next_try_ = wall_clock() + retry_interval / 4;
        options_.worker.follows_crash = true;
        const std::string time = course_time(read()->course, present_time());
        set_problem("worker",
                    fmt::format("Grading broke off at {}, and was started again: {}", time, report->error));
        const std::scoped_lock writing(write_mutex_);
        end_running(ledger_.database(), true);
    }
    if (const bool is_edited = config_watch_.fires(stamp_of_config(state_.setting));
        is_edited || (!candidate_ && next_try_ && wall_clock() > *next_try_)) {
        start_candidate(!is_edited && options_.worker.follows_crash);
    }
    if (documents_watch_.fires(
            stamp_of_files({options_.worker.documents.begin(), options_.worker.documents.end()}))) {
        try {
            take_up(Setting(state_.setting));
            say("The edited roster and adjustments are in use.");
        } catch (const InputError& error) {
            set_problem("class", unused_edit + error.what());
        } catch (const std::runtime_error& error) {
            set_problem("class", unused_edit + error.what());
            documents_watch_.taken.clear();  // the fault is the machine's, such as a full disk
        }
    }
    if (wall_clock() > next_export_ && read()->problems.contains("export")) {
        const std::scoped_lock writing(write_mutex_);
        update_export(std::nullopt);
        next_export_ = wall_clock() + retry_interval;
    }
}

}  // namespace arbiter
