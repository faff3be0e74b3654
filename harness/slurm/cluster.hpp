#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/files.hpp"

namespace arbiter {

// Runs Slurm's commands for the job arrays of one run. They are found by a name that depends only on the
// run's folder, so a later process can take them over.
class Cluster {
public:
    // Throws InputError if Slurm is missing or would refuse `options`, which are sbatch's.
    Cluster(const fs::path& spool, std::vector<std::string> options);

    // Up to `count` tasks that each run `command`: fewer where the site's arrays are smaller.
    // Returns sbatch's error message, if it fails.
    std::optional<std::string> start(int count, const std::vector<std::string>& command) const;
    // Waiting or running, as "ARRAY_INDEX". Nothing where Slurm does not answer.
    std::optional<std::set<std::string>> tasks() const;
    void cancel() const noexcept;

    // For a task: its name among `tasks`.
    static std::string own_task();

private:
    fs::path spool_;
    std::string name_;
    std::vector<std::string> options_;
    std::string clusters_;
    int largest_array_;
};

}  // namespace arbiter
