#pragma once

// What the server keeps: links, attempts and extensions, in serve.db and in the folders beside it. Each
// change is on disk before its method returns.

#include "harness/serve/setting.hpp"
#include "harness/store/database.hpp"

namespace arbiter {

// Of an attempt's visible suites, as much as a list shows.
struct Grade {
    std::string digest;  // of the setting that it was graded under; empty after a judge error
    std::string score;
    std::string note;
    bool needs_a_look = false;
    std::string parked;  // why it takes no part in the ladder

    FIELDS(digest, score, note, needs_a_look, parked)
};

struct Upload {
    std::int64_t number = 0;
    std::string student;
    std::time_t time = 0;
    bool is_chosen = false;
    std::optional<Grade> grade;
    std::optional<double> rating;  // its last on the ladder

    FIELDS(number, student, time, is_chosen, grade, rating)
};

class Ledger {
public:
    // Locks the folder. Throws InputError.
    Ledger(const ServeOptions& options, const Config& config);

    // Gives newcomers their links, and brings links.csv and submissions/ up to date. The setting must stay
    // alive.
    void enrol(const Setting& setting, const std::string& url);
    const Setting& setting() const { return *setting_; }
    Database& database() { return database_; }
    const std::string& secret() const { return secret_; }

    // The id of a student on the roster or of staff, or else nothing.
    std::string owner_of(const std::string& token) const;
    const std::string& token_of(const std::string& id) const { return tokens_.at(id); }
    // The staff's token comes after a #, which keeps it out of every log.
    std::string link_of(const std::string& id) const {
        return url_ + (id == staff_id ? "/link/#" : "/link/") + token_of(id);
    }
    void renew_link(const std::string& id);

    // A new folder that `add` can take.
    fs::path upload_folder() const;
    const Upload& add(const std::string& student, const fs::path& files);
    void save(const Upload& attempt);
    const Upload* find(std::int64_t number) const;
    const std::map<std::int64_t, Upload>& attempts() const { return attempts_; }
    // With those of the student's team, oldest first.
    std::vector<const Upload*> attempts_of(const std::string& id) const;
    // Holds `class`, a class of one, `run`, its record, and the results.
    fs::path folder_of(std::int64_t number) const { return out_ / "attempts" / std::to_string(number); }

    // The chosen attempt, or else the last that is on time, or else the last.
    const Upload* counted(const std::string& id) const;
    bool is_late(const Upload& attempt) const;
    // With 0, the choice is left to that rule again.
    void choose(const std::string& id, std::int64_t number);
    // The latest of the team's.
    std::string extension_of(const std::string& id) const;
    void extend(const std::string& id, const std::string& until);
    // Tries again whatever could not be written to submissions/.
    void catch_up();

private:
    void read_links();
    void add_link(const std::string& id, const std::string& token);
    void write_links() const;
    void publish(const std::string& id);

    fs::path out_;
    Descriptor lock_;
    Database database_;
    std::string secret_;
    const Setting* setting_ = nullptr;
    std::string url_;
    // serve.db has only the hashes, so that a backup lets nobody in. The tokens themselves are in links.csv.
    std::map<std::string, std::string> tokens_;  // by id
    std::map<std::string, std::string> owners_;  // by a token's hash, so that a lookup's time tells nothing
    std::map<std::string, std::string> extensions_;
    std::map<std::int64_t, Upload> attempts_;
    std::map<std::string, std::vector<std::int64_t>> numbers_;  // by student
    std::set<std::string> unpublished_;
};

}  // namespace arbiter
