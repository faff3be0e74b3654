#include "harness/host/term.hpp"

#include <thread>

#include "common/text.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/console/progress.hpp"
#include "harness/course/enrolment.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

constexpr Duration look_interval = std::chrono::milliseconds(100);
// An assignment's worker stays for this long after it was last needed, so that a busy one is not always
// starting.
constexpr Duration longest_idleness = std::chrono::seconds(30);

}  // namespace

Term::Term(HostOptions options) : options_(std::move(options)), url_(options_.url) {
    const Syllabus first = read_syllabus(options_.worker.config);
    const fs::path out = options_.worker.out;
    if (first.is_single()) {
        if (!assignments_in(out).empty()) {
            throw InputError("{} holds a course; serve it with the course's file, or give another --out",
                             out.string());
        }
        if (!options_.documents.contains("roster") && !fs::exists(out)) {
            parse_config(options_.worker.config);  // it may be a course's file that is damaged
            throw InputError("give --roster and --out; see `arbiter serve --help`");
        }
        syllabus_ = std::make_shared<Syllabus>(first);
        books_ = (hosts_[first.assignments.front().name] = std::make_unique<Host>(
                      options_, Ties{nullptr, &last_attempt_, [this] { give_links(); }}))
                     .get();
        return;
    }
    if (!options_.documents.empty() || !options_.forgotten.empty()) {
        throw InputError(
            "{} names the roster and the adjustments, so leave out --roster, --adjustments and --forget",
            options_.worker.config);
    }
    own_ = std::make_unique<Books>(out, [&] {
        if (fs::exists(out / export_folder)) {
            throw InputError(
                "{} holds one assignment; serve it with that one's config, or give another --out",
                out.string());
        }
        return ClassFiles();
    });
    books_ = own_.get();
    is_first_start_ = own_->read()->course.links.empty();
    roster_ = first.roster;
    watch_.taken = stamp();
    take_up(first);
}

std::shared_ptr<const Syllabus> Term::syllabus() const {
    const std::scoped_lock lock(mutex_);
    return syllabus_;
}

Host& Term::host(const Assignment& assignment) const {
    const std::scoped_lock lock(mutex_);
    return *hosts_.at(assignment.name);
}

std::string Term::url() const {
    const std::scoped_lock lock(mutex_);
    return url_;
}

std::string Term::stamp() const {
    return stamp_of_files({options_.worker.config, roster_});
}

// An assignment is known by its name, so a new name would leave its attempts behind.
void Term::refuse_lost_work(const Syllabus& edited) const {
    for (const auto& [name, folder] : assignments_in(options_.worker.out)) {
        if (edited.find_assignment(name) == nullptr &&
            open_snapshot(folder / ledger_name).number("SELECT count(*) FROM attempts") > 0) {
            throw InputError(
                "{}: the assignment {} has attempts, and is not there. To rename or drop it, stop the server "
                "and rename or move {}",
                edited.path.string(), name, folder.string());
        }
    }
}

// Throws InputError, having changed nothing, unless the roster fits the course.
void Term::take_up(const Syllabus& edited) {
    if (edited.is_single()) {
        throw InputError("{}: it has no \"assignments\"", options_.worker.config);
    }
    roster_ = edited.roster;
    refuse_lost_work(edited);
    Course people{.people = own_->read()->course.people, .schedule = {.zone = edited.zone}};
    people.documents["roster"] = current_document(own_->read()->course, "roster", edited.roster);
    for (const Assignment& assignment : edited.assignments) {
        if (!hosts_.contains(assignment.name)) {
            HostOptions own = options_;
            own.worker.config = assignment.config;
            own.worker.documents = {edited.path, edited.roster, options_.worker.out};
            own.worker.out = fs::path(options_.worker.out) / assignments_folder / assignment.name;
            own.worker.executor.out = fs::path(own.worker.out) / work_folder;
            auto made = std::make_unique<Host>(own, Ties{own_.get(), &last_attempt_});
            const std::scoped_lock lock(mutex_);
            hosts_[assignment.name] = std::move(made);
        }
        const Books::Reader state = hosts_.at(assignment.name)->read();
        people.handed_in.insert(state->course.handed_in.begin(), state->course.handed_in.end());
    }
    enrol(people, people.documents.at("roster"), "none");
    for (const Person* person : people.enrolled()) {
        if (edited.find_staff(staff_key + ":" + lower_case(person->id)) != nullptr) {
            throw InputError(
                "{}: {} is one of the staff and is on the roster too; give them another id in one of the two",
                edited.path.string(), excerpt(person->id));
        }
    }
    own_->record_edit(people);
    for (const Assignment& assignment : edited.assignments) {
        hosts_.at(assignment.name)->follow(assignment);
    }
    const std::scoped_lock lock(mutex_);
    syllabus_ = std::make_shared<Syllabus>(edited);
}

void Term::tend_hosts() {
    const Host* latest = nullptr;
    for (const auto& [name, own] : hosts_) {
        latest = latest == nullptr || own->last_used() > latest->last_used() ? own.get() : latest;
    }
    for (const auto& [name, own] : hosts_) {
        if (syllabus_->find_assignment(name) != nullptr) {
            own->tend();
        }
        if (own.get() != latest &&
            (own->last_used() == Duration() || wall_clock() - own->last_used() > longest_idleness)) {
            own->rest();
        }
    }
}

void Term::open(const std::string& address) {
    {
        const std::scoped_lock lock(mutex_);
        url_ = url_.empty() ? "http://" + address : url_;
    }
    for (const Assignment& assignment : syllabus_->assignments) {
        const Host& own = host(assignment);
        for (tend_hosts(); !own.is_open() && own.failure().empty(); tend_hosts()) {
            throw_if_interrupted();
            std::this_thread::sleep_for(look_interval / 10);
        }
        // Next week's config, half written, must not keep this week's from being served after a reboot.
        if (!own.is_open() && is_first_start_) {
            throw InputError(own.failure());
        }
        if (!own.is_open()) {
            say(fmt::format("warning: {} is not served until this is mended: {}", assignment.name,
                            own.failure()));
        }
    }
    give_links();
}

void Term::tend() {
    std::this_thread::sleep_for(look_interval);
    if (!own_ || !watch_.fires(stamp())) {
        return tend_hosts();
    }
    try {
        take_up(read_syllabus(options_.worker.config));
        give_links();
        tend_hosts();
        own_->set_problem("course", "");
        say("The edited course is taken up.");
    } catch (const InputError& error) {
        own_->set_problem("course", unused_edit + error.what());
    } catch (const std::runtime_error& error) {
        own_->set_problem("course", unused_edit + error.what());
        watch_.taken.clear();  // the fault is the machine's, such as a full disk
    }
}

}  // namespace arbiter
