#pragma once

// What the staff page shows of each student. A summary costs a read of all the student's games, so it is kept
// in report/.cache with a stamp of what it was made from. While that stamp holds, the student's feedback
// files are current too.

#include <nlohmann/json_fwd.hpp>

#include "harness/grading/gradebook.hpp"

namespace arbiter {

inline constexpr std::string_view feedback_folder = "feedback";

// Of each student's losing positions, this many of the smallest count toward the class's commonest.
inline constexpr std::size_t mistakes_per_summary = 40;

nlohmann::json summarise(const Gradebook& gradebook, const StudentResult& student);

class Summaries {
public:
    explicit Summaries(const Gradebook& gradebook);

    // From the cache where that is current. It writes nothing.
    nlohmann::json of(const std::string& id) const;

    // Brings the cache and the feedback files up to date, and removes those of students who have gone.
    // Returns whether any feedback was written.
    bool refresh_files() const;
    // Just for these students, and it removes nothing of others.
    bool refresh_files(const std::vector<std::string>& ids) const;

private:
    std::string stamp_of(const std::string& id) const;
    // Null unless there is one with this stamp.
    nlohmann::json cached(const std::string& id, const std::string& stamp) const;
    bool refresh(const std::string& id) const;
    void remove_stale_files() const;

    const Gradebook& gradebook_;
    fs::path cache_;
    fs::path feedback_;
    std::string run_stamp_;
};

}  // namespace arbiter
