// What people do. The host's following of files and of its worker is in following.cpp.

#include "harness/host/host.hpp"

#include <thread>

#include "common/digest.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/console/progress.hpp"
#include "harness/course/lateness.hpp"
#include "harness/host/export.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

Descriptor claim_for_server(const fs::path& out) {
    Descriptor lock = claim_servers_folder(out);
    fs::remove_all(out / drafts_folder);
    fs::create_directories(out / drafts_folder);
    return lock;
}

Ledger open_ledger(const HostOptions& options) {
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
    return Ledger::open_to_write(folder, files);
}

Posting act_of(const std::string& actor, Act::Kind kind, std::vector<std::string> whom,
               const std::string& value) {
    return {
        .act = Act{
            .time = present_time(), .actor = actor, .kind = kind, .whom = std::move(whom), .value = value}};
}

}  // namespace

Host::Host(HostOptions options)
    : options_(std::move(options)),
      lock_(claim_for_server(options_.worker.out)),
      ledger_(open_ledger(options_)) {
    ledger_.read_into(state_.course);
    if (state_.course.secret.empty()) {
        ledger_.record({act_of(staff_key, Act::Kind::opening, {}, new_secret())});
        ledger_.read_into(state_.course);
    }
    state_.tokens = read_tokens(folder(), state_.course);
    for (const auto& [kind, document] : state_.course.documents) {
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
        options_.worker.documents.push_back(path = fs::absolute(path));
    }
}

void Host::wait_until_open() const {
    while (!is_open_) {
        throw_if_interrupted();
        std::this_thread::sleep_for(20ms);
    }
}

void Host::record(std::vector<Posting> postings, const std::optional<std::vector<std::string>>& concerned) {
    ledger_.record(std::move(postings));
    {
        const std::unique_lock changing(state_mutex_);
        ledger_.read_into(state_.course);
    }
    update_export(concerned);
}

// Which attempt counts is not known until the deadline is.
void Host::update_export(const std::optional<std::vector<std::string>>& keys) {
    if (state_.setting.digest.empty()) {
        return;
    }
    if (const std::string problem = arbiter::update_export(folder(), ledger_, state_.course, keys);
        !keys || !problem.empty()) {
        set_problem("export",
                    problem.empty() ? "" : "The folder " + problem + ". Grades do not depend on it.");
    }
}

void Host::set_problem(const std::string& where, const std::string& problem) {
    const std::unique_lock changing(state_mutex_);
    if (problem.empty()) {
        state_.problems.erase(where);
    } else if (std::exchange(state_.problems[where], problem) != problem) {
        say(problem);
    }
}

void Host::check_rate(const Course& course, const std::string& key) const {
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

std::int64_t Host::hand_in(const std::string& key, const std::function<Files()>& files) {
    const Timestamp time = present_time();  // waiting for others to be written makes nobody late
    const std::scoped_lock writing(write_mutex_);
    const Course& course = state_.course;
    check_rate(course, key);
    const Person& sender = course.people.at(key);
    const std::vector<std::string> members = course.team_of(sender);
    std::vector<Posting> postings(1);
    postings[0] = {.attempt = Attempt{.sender = key, .members = members, .team = sender.team, .time = time},
                   .files = files()};
    record(std::move(postings), members);
    return course.attempts.rbegin()->first;
}

void Host::choose(const std::string& key, std::int64_t attempt) {
    const Timestamp time = present_time();
    const std::scoped_lock writing(write_mutex_);
    const Course& course = state_.course;
    const std::vector<std::string> team = course.team_of(course.people.at(key));
    if (days_late_at(course, team, time) > 0) {
        throw Refusal{Refusal::Kind::closed,
                      "Your deadline has passed, so only staff can change which attempt counts."};
    }
    // A teammate who had no part in that attempt keeps their own choice.
    std::vector<std::string> whom;
    std::ranges::set_intersection(team, attempt == 0 ? team : course.attempts.at(attempt).members,
                                  std::back_inserter(whom));
    record({act_of(key, Act::Kind::choice, whom, attempt == 0 ? "" : course.attempts.at(attempt).key)}, whom);
}

void Host::extend(const std::string& key, const std::string& until) {
    const std::scoped_lock writing(write_mutex_);
    record({act_of(staff_key, Act::Kind::extension, {key}, until)}, std::nullopt);
}

std::string Host::renew_link(const std::string& key) {
    const std::scoped_lock writing(write_mutex_);
    const std::string token = new_secret();
    record({act_of(staff_key, Act::Kind::renewal, {key}, sha256(token))}, std::vector<std::string>());
    {
        const std::unique_lock changing(state_mutex_);
        state_.tokens[key] = token;
    }
    write_links(folder(), state_.course, state_.tokens, options_.url);
    return link_of(options_.url, key, token);
}

// Whoever is not in links.csv gets a further link, and the earlier ones go on working.
void Host::give_links() {
    Tokens tokens = state_.tokens;
    std::vector<Posting> postings;
    std::vector<std::string> keys = mapped(state_.course.enrolled(), &Person::key);
    keys.push_back(staff_key);
    for (const std::string& key : keys) {
        if (!tokens.contains(key)) {
            postings.push_back(act_of(staff_key, Act::Kind::link, {key}, sha256(tokens[key] = new_secret())));
        }
    }
    if (!postings.empty()) {
        record(std::move(postings), std::vector<std::string>());
        const std::unique_lock changing(state_mutex_);
        state_.tokens = tokens;
    }
    write_links(folder(), state_.course, tokens, options_.url);
}

std::optional<PageAnswer> Host::ask_worker(const PageRequest& request) const {
    Database own = board();
    const std::int64_t number = add_request(own, request);
    std::optional<PageAnswer> answer;
    for (const Duration deadline = wall_clock() + 2min; !answer && wall_clock() < deadline;) {
        throw_if_interrupted();
        std::this_thread::sleep_for(5ms);
        answer = load_answer(own, number);
    }
    remove_request(own, number);
    return answer;
}

}  // namespace arbiter
