#include "harness/report/summaries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "common/digest.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/page.hpp"
#include "harness/store/out_folder.hpp"
#include "referee/protocol/wire.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

std::string serialised(const std::vector<std::vector<std::string>>& rows) {
    std::string all;
    for (const auto& row : rows) {
        for (const std::string& cell : row) {
            all += frame(cell);
        }
    }
    return frame(all);
}

// Changes when the file is replaced, edited or removed.
std::string file_stamp(const fs::path& path) {
    std::error_code ignored;
    return fmt::format("{} {};", fs::file_size(path, ignored),
                       fs::last_write_time(path, ignored).time_since_epoch().count());
}

// Tournament points and a suite's zero depend on others' games, so the stamp holds the marks themselves.
std::string awards_of(const Gradebook& gradebook, const std::string& id) {
    std::string marks;
    if (std::ranges::any_of(gradebook.run().tasks, [](const Task& task) {
            return task.tournament() != nullptr || std::ranges::any_of(task.suites, [](const Suite& suite) {
                       return !suite.zero_key.empty();
                   });
        })) {
        for (const SuiteResult& suite : gradebook.student(id).suites) {
            marks += frame(fmt::format("{} {} {}", name_of(suite.mark.status), suite.mark.score.value_or(-1),
                                       suite.mark.message));
        }
    }
    return marks;
}

std::string tournaments_stamp(const Gradebook& gradebook) {
    std::string names;
    for (const Event& event : gradebook.events()) {
        names += serialised({event.names});
    }
    return names + serialised(gradebook.record().rows("SELECT lineup FROM tournaments")) +
           serialised(gradebook.record().rows(
               "SELECT substr(result, -4) FROM trials JOIN batches ON trial = trials.id WHERE suite_key LIKE "
               "'tournament/%' ORDER BY batches.rowid"));
}

// Leaves an unchanged file alone: a student's summary may change while their feedback does not.
void update_file(const fs::path& path, const std::string& content) {
    if (!fs::is_regular_file(path) || read_file(path) != content) {
        replace_file(path, content);
    }
}

}  // namespace

// The stamps must cover every table that the gradebook reads. They leave out `games`, which follows from
// `batches`, and identify a batch by its trailing checksum.
Summaries::Summaries(const Gradebook& gradebook)
    : gradebook_(gradebook),
      cache_(gradebook.folder() / "report" / ".cache"),
      feedback_(gradebook.folder() / feedback_folder) {
    const Database& record = gradebook.record();
    run_stamp_ =
        sha256(file_stamp("/proc/self/exe") + templates_digest() +
               serialised(record.rows(
                   "SELECT name, value FROM run WHERE name NOT IN ('notices', 'finished') ORDER BY name")) +
               serialised(record.rows("SELECT settings, terms FROM tasks ORDER BY position")) +
               serialised(record.rows("SELECT key, settings, terms FROM suites ORDER BY position")) +
               tournaments_stamp(gradebook));
}

std::string Summaries::stamp_of(const std::string& id) const {
    const Database& record = gradebook_.record();
    return sha256(
        run_stamp_ + awards_of(gradebook_, id) +
        serialised(
            record.rows("SELECT id, json_remove(details, '$.stamp') FROM submissions WHERE id = ?", {id})) +
        serialised(record.rows("SELECT id, details FROM students WHERE id = ?", {id})) +
        serialised(
            record.rows("SELECT task, key, details FROM programs WHERE submission = ? ORDER BY task", {id})) +
        serialised(record.rows("SELECT suite_key, finished, error, batch, substr(result, -4) FROM programs "
                               "JOIN trials ON program_key = key LEFT JOIN batches ON trial = trials.id "
                               "WHERE submission = ? ORDER BY task, suite_key, batch",
                               {id})));
}

Json Summaries::cached(const std::string& id, const std::string& stamp) const {
    const fs::path path = cache_ / (file_stem(id) + ".json");
    Json entry = Json::parse(std::ifstream(path), nullptr, false);
    const bool current = entry.is_object() && entry["stamp"] == stamp && entry["summary"].is_object();
    return current ? std::move(entry) : Json();
}

Json Summaries::of(const std::string& id) const {
    Json entry = cached(id, stamp_of(id));
    return entry.is_null() ? summarise(gradebook_, gradebook_.student(id)) : std::move(entry["summary"]);
}

bool Summaries::refresh(const std::string& id) const {
    const std::string stem = file_stem(id);
    const fs::path html = feedback_ / (stem + ".html");
    const fs::path text = feedback_ / (stem + ".txt");
    const std::string stamp = stamp_of(id);
    if (Json entry = cached(id, stamp);
        !entry.is_null() && entry["files"] == file_stamp(html) + file_stamp(text)) {
        return false;
    }
    const StudentResult student = gradebook_.student(id);
    const FeedbackFiles files = feedback_files(gradebook_, student);
    if (student.standing.absent) {
        fs::remove(html);  // a large roster would make thousands that say nothing
    } else {
        update_file(html, files.html);
    }
    update_file(text, files.text);
    replace_file(cache_ / (stem + ".json"), embed_json({{"stamp", stamp},
                                                        {"files", file_stamp(html) + file_stamp(text)},
                                                        {"summary", summarise(gradebook_, student)}}));
    return true;
}

// Files that staff have put among the feedback are left alone.
void Summaries::remove_stale_files() const {
    std::set<std::string> current;
    for (const std::string& id : gradebook_.ids()) {
        current.insert(file_stem(id));
    }
    std::set<std::string> gone;
    for (const fs::path& folder : {cache_, feedback_}) {
        for (const fs::path& file : fs::directory_iterator(folder)) {
            if (!current.contains(file.stem()) &&
                (folder == cache_ ? file.extension() == ".json"
                                  : file.extension() == ".html" && is_our_page(file))) {
                gone.insert(file.stem());
            }
        }
    }
    for (const std::string& stem : gone) {
        fs::remove(feedback_ / (stem + ".txt"));
        fs::remove(feedback_ / (stem + ".html"));
        fs::remove(cache_ / (stem + ".json"));
    }
}

bool Summaries::refresh_files(const std::vector<std::string>& ids) const {
    fs::create_directories(cache_);
    fs::create_directories(feedback_);
    bool written = false;
    for (const std::string& id : ids) {
        written = refresh(id) || written;
    }
    if (written) {
        // It must not be uploaded in place of the new.
        fs::remove(claim_file(gradebook_.folder(), std::string(feedback_zip_name)));
    }
    return written;
}

bool Summaries::refresh_files() const {
    const bool written = refresh_files(gradebook_.ids());
    remove_stale_files();
    return written;
}

}  // namespace arbiter
