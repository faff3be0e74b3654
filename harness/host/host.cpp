// What students do. The host's following of files and of its processes is in following.cpp.

#include "harness/host/host.hpp"

#include <thread>

#include "common/digest.hpp"
#include "common/serialize.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/console/progress.hpp"
#include "harness/course/lateness.hpp"
#include "harness/host/export.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

// An assignment of a course is known by its name, and its config may be broken for a while.
ClassFiles class_files(const HostOptions& options, const Ties& ties) {
    if (ties.people != nullptr) {
        return {};
    }
    const Config config = parse_config(options.worker.config);
    const fs::path folder = options.worker.out;
    if (fs::exists(folder / ledger_name)) {
        const Database before = open_snapshot(folder / ledger_name);
        if (before.number("SELECT count(*) FROM sqlite_master WHERE name = 'facts'") > 0 &&
            !load_fact(before, "assignment").empty()) {
            check_same_assignment(from_json_text<Identity>(load_fact(before, "assignment")), config, folder);
        }
    }
    ClassFiles files{.teams = config.teams};
    for (const auto& [kind, path] : options.documents) {
        files.documents[kind] = read_document(fs::absolute(path));
    }
    return files;
}

bool wait_for(const std::function<bool()>& is_done, Duration patience) {
    const Duration deadline = wall_clock() + patience;
    for (Duration pause = 2ms; !is_done(); pause = std::min<Duration>(pause + 1ms, 50ms)) {
        if (throw_if_interrupted(); wall_clock() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(pause);
    }
    return true;
}

}  // namespace

Host::Host(HostOptions options, Ties ties)
    : Books(options.worker.out, [&] { return class_files(options, ties); }),
      options_(std::move(options)),
      ties_(std::move(ties)) {
    const Course& course = state().course;
    *ties_.last_attempt = std::max<std::int64_t>(
        *ties_.last_attempt, course.attempts.empty() ? 0 : course.attempts.rbegin()->first);
    if (ties_.people != nullptr) {
        return;
    }
    for (const auto& [kind, document] : course.documents) {
        if (std::ranges::count(options_.forgotten, kind) == 0 &&
            options_.documents.emplace(kind, document.path).second) {
            say(fmt::format("The {} are those of the last start: {}", kind == "roster" ? "students" : kind,
                            document.path));
        }
    }
    if (!options_.documents.contains("roster")) {
        throw InputError("give --roster; see `arbiter serve --help`");
    }
    for (auto& [kind, path] : options_.documents) {
        path = fs::absolute(path);
    }
}

void Host::wait_until_open() const {
    if (wait_for([this] { return is_open_ || has_failed_; }, 24h); !is_open_) {
        throw Refusal{Refusal::Kind::unavailable,
                      "This assignment cannot be used until staff have mended its files."};
    }
}

bool Host::wait_for_finals(Duration patience) const {
    bool is_current = false;
    wait_for(
        [&] {
            const Reader now = read();
            is_current = now->finals.stamp == finals_stamp(now.state);
            return is_current || now->problems.contains("finals") || now->problems.contains("config");
        },
        patience);
    return is_current;
}

// Which attempt counts is not known until the deadline is.
void Host::recounted(const std::optional<std::vector<std::string>>& keys) {
    if (state().setting.digest.empty()) {
        return;
    }
    if (const std::string problem = update_export(folder(), ledger(), state().course, keys);
        !keys || !problem.empty()) {
        set_problem("export",
                    problem.empty() ? "" : "The folder " + problem + ". Grades do not depend on it.");
    }
}

void Host::check_may_hand_in(const Course& course, const std::string& key, Timestamp time) const {
    const auto person = course.people.find(key);
    if (person == course.people.end() || person->second.has_left) {
        throw Refusal{Refusal::Kind::unavailable,
                      "This assignment does not have you on its roster yet. Try again, or tell staff."};
    }
    // Extensions are not known until the config is.
    if (const std::string why = is_open_ ? why_closed(course, course.team_of(person->second), time) : "";
        !why.empty()) {
        throw Refusal{Refusal::Kind::closed, why};
    }
    const std::vector<std::int64_t>& own = course.attempts_of(key);
    const int most = options_.attempts_an_hour;
    const std::chrono::seconds wait =
        std::ssize(own) < most
            ? 0s
            : course.attempts.at(own[own.size() - most]).time.value() - present_time() + 1h;
    if (wait > 0s) {
        throw Refusal{Refusal::Kind::too_often,
                      fmt::format("You may hand in {} an hour. Try again in {}.", count_of(most, "attempt"),
                                  count_of(wait / 1min + 1, "minute"))};
    }
}

std::pair<std::int64_t, bool> Host::hand_in(const std::string& key, const std::function<Files()>& files,
                                            bool unless_repeated) {
    const Timestamp time = present_time();  // waiting makes nobody late
    const auto is_surely_allowed = [&](const Reader& now) {
        return access_of(now->course, {}, time) == Access::open && now->course.people.contains(key);
    };
    if (const bool waits = !is_open_ && !is_surely_allowed(read()); waits) {
        wait_until_open();
    }
    const std::scoped_lock writing(write_mutex());
    const Course& course = state().course;
    check_may_hand_in(course, key, time);
    const Person& sender = course.people.at(key);
    const std::vector<std::string> members = course.team_of(sender);
    std::vector<Posting> postings(1);
    postings[0].files = files();
    if (const std::vector<std::int64_t>& own = course.attempts_of(key); unless_repeated && !own.empty()) {
        if (const Attempt& last = course.attempts.at(own.back());
            last.members == members && time - last.time.value() < 10min &&
            ledger().files_of(last.number) == postings[0].files) {
            return {last.number, false};
        }
    }
    std::int64_t number = ++*ties_.last_attempt;
    postings[0].attempt = {
        .number = number, .sender = key, .members = members, .team = sender.team, .time = time};
    try {
        record(std::move(postings));
    } catch (const std::exception&) {
        ties_.last_attempt->compare_exchange_strong(number, number - 1);
        throw;
    }
    recounted(members);
    last_used_ = wall_clock();
    return {course.attempts.rbegin()->first, true};
}

std::optional<PageAnswer> Host::ask_worker(const PageRequest& request) {
    ++asking_;
    const std::shared_ptr<void> place(nullptr, [this](void* /*nothing*/) { --asking_; });
    last_used_ = wall_clock();
    Database own = board();
    const std::int64_t number = add_request(own, request);
    std::optional<PageAnswer> answer;
    wait_for([&] { return (answer = load_answer(own, number)).has_value(); }, 2min);
    remove_request(own, number);
    return answer;
}

std::string finals_stamp(const State& state) {
    const Course& course = state.course;
    return sha256(fmt::format("{} {} {} {} {}", state.config_stamp, state.setting.digest,
                              course.attempts.size(), course.last_change,
                              to_json_text(with_running_extension(course, present_time()))));
}

std::string why_closed(const Course& course, const std::vector<std::string>& members, Timestamp time) {
    switch (access_of(course, members, time)) {
        case Access::unopened:
            return fmt::format("This assignment opens at {}.",
                               course_time(course, course.schedule.opens.value()));
        case Access::closed:
            return "This assignment is closed, so nothing more can be handed in. Staff can give an "
                   "extension.";
        default:
            return "";
    }
}

const Final* shown_final(const State& state, const std::string& key) {
    const Course& course = state.course;
    const auto found = state.finals.people.find(key);
    // Grades that were made before the last publication may be from before a withdrawal.
    return found != state.finals.people.end() && found->second.is_shown && course.is_published() &&
                   state.finals.last_act >= course.latest(Act::Kind::publication)->number &&
                   !has_running_extension(course, course.team_of(course.people.at(key)), present_time())
               ? &found->second
               : nullptr;
}

}  // namespace arbiter
