#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/files.hpp"

namespace arbiter {

// The folder on a shared file system through which jobs reach workers. A job is a file that moves from queue/
// to claimed/ by a rename, which only one worker can win, and its result is another file in results/. Names
// are hashes of the jobs, so a result is good for whoever asks for the same job, in this run or the next.
class Spool {
public:
    struct Claim {
        std::string job;
        std::string worker;
    };

    explicit Spool(fs::path folder) : folder_(std::move(folder)) {}
    const fs::path& folder() const { return folder_; }

    // For the submitting process. Opening keeps an earlier run's claims and results, and drops its queue.
    void open() const;
    void remove() const;
    void enqueue(const std::string& job, std::string_view bytes) const;
    std::vector<std::string> queued() const { return names_in("queue"); }
    std::vector<std::string> completed() const { return names_in("results"); }
    std::vector<Claim> claims() const;
    std::string take_result(const std::string& job) const;
    void drop(const Claim& claim) const;

    // For a worker.
    bool is_open() const;
    std::optional<Claim> claim(const std::string& worker) const;
    std::string read(const Claim& claim) const { return read_file(path_of(claim)); }
    void write_result(const Claim& claim, std::string_view bytes) const;

private:
    std::vector<std::string> names_in(std::string_view part) const;
    fs::path path_of(const Claim& claim) const;

    fs::path folder_;
};

}  // namespace arbiter
