#include "harness/host/books.hpp"

#include "common/digest.hpp"
#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/console/progress.hpp"
#include "harness/course/lateness.hpp"

namespace arbiter {
namespace {

Descriptor claim_for_server(const fs::path& out) {
    Descriptor lock = claim_servers_folder(out);
    fs::remove_all(out / drafts_folder);
    fs::create_directories(out / drafts_folder);
    return lock;
}

}  // namespace

Books::Books(fs::path folder, const std::function<ClassFiles()>& files)
    : folder_(std::move(folder)),
      lock_(claim_for_server(folder_)),
      ledger_(Ledger::open_to_write(folder_, files())) {
    ledger_.read_into(state_.course);
    if (state_.course.secret.empty()) {
        record({{.act = Act{.time = present_time(), .actor = staff_key, .value = new_secret()}}});
    }
    state_.tokens = read_tokens(folder_, state_.course);
    state_.finals = load_finals(ledger_.database());
}

void Books::change(const std::function<void(State&)>& edit) {
    const std::unique_lock changing(state_mutex_);
    edit(state_);
}

void Books::record(std::vector<Posting> postings) {
    ledger_.record(std::move(postings));
    change([this](State& state) { ledger_.read_into(state.course); });
}

bool Books::act(const std::string& actor, const Decide& decide) {
    const Timestamp time = present_time();
    const std::scoped_lock writing(write_mutex_);
    std::optional<Act> made = decide(read().state);
    if (!made) {
        return false;
    }
    made->actor = actor;
    made->time = time;
    record({{.act = made}});
    if (made->kind == Act::Kind::extension) {
        recounted(std::nullopt);
    } else if (made->kind == Act::Kind::choice || made->kind == Act::Kind::pick) {
        recounted(made->whom);
    }
    return true;
}

void Books::record_edit(const Course& edited) {
    const std::scoped_lock writing(write_mutex_);
    const Course& course = state_.course;
    Act edit{.time = present_time(),
             .actor = staff_key,
             .kind = Act::Kind::edit,
             .documents = edited.documents,
             .schedule = edited.schedule};
    for (const auto& [key, person] : edited.people) {
        if (const auto before = course.people.find(key);
            before == course.people.end() || pack(before->second) != pack(person)) {
            edit.people.push_back(person);
        }
    }
    if (!edit.people.empty() || pack(edited.documents) != pack(course.documents) ||
        pack(edited.schedule) != pack(course.schedule)) {
        ledger_.record({{.act = edit}});
    }
    change([&](State& state) {
        ledger_.read_into(state.course);
        state.course.adjustments = edited.adjustments;
    });
}

// Whoever is not in links.csv gets a further link, and the earlier ones go on working.
void Books::give_links(const std::vector<Member>& staff, const std::string& url) {
    const std::scoped_lock writing(write_mutex_);
    std::vector<Member> everyone = staff;
    for (const Person* person : state_.course.enrolled()) {
        everyone.push_back({person->key, person->id, person->name, Role::student});
    }
    Tokens tokens = state_.tokens;
    std::vector<Posting> postings;
    for (const Member& one : everyone) {
        if (!tokens.contains(one.key)) {
            postings.push_back({.act = Act{.time = present_time(),
                                           .actor = staff_key,
                                           .kind = Act::Kind::link,
                                           .whom = {one.key},
                                           .value = sha256(tokens[one.key] = new_secret())}});
        }
    }
    if (!postings.empty()) {
        record(std::move(postings));
        change([&](State& state) { state.tokens = tokens; });
    }
    write_links(folder_, everyone, tokens, url);
}

void Books::renew_link(const std::string& actor, const std::string& key, const std::string& old) {
    const std::scoped_lock writing(write_mutex_);
    if (old.empty() || (state_.tokens.contains(key) && old == sha256(state_.tokens.at(key)))) {
        const std::string token = new_secret();
        act(actor, [&](const State& /*now*/) {
            return Act{.kind = Act::Kind::renewal, .whom = {key}, .value = sha256(token)};
        });
        change([&](State& state) { state.tokens[key] = token; });
    }
}

void Books::set_problem(const std::string& where, const std::string& problem) {
    change([&](State& state) {
        if (problem.empty()) {
            state.problems.erase(where);
        } else if (std::exchange(state.problems[where], problem) != problem) {
            say(problem);
        }
    });
}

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

Document current_document(const Course& course, const std::string& kind, const fs::path& path) {
    const auto kept = course.documents.find(kind);
    std::error_code absent;
    return kept != course.documents.end() && kept->second.path == path && !fs::exists(path, absent)
               ? kept->second
               : read_document(path);
}

}  // namespace arbiter
