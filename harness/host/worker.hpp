#pragma once

// The process that grades for a server. It has one config for its whole life: after an edit, another loads
// the new one while this one works on.

#include "harness/host/setting.hpp"
#include "referee/process/child.hpp"

namespace arbiter {

inline constexpr std::string_view course_worker_flag = "--course-worker";

// Sent once the config is loaded, or cannot be, and again if the work breaks off. A process that makes the
// final grades sends one, as it ends.
struct WorkerReport {
    std::optional<Setting> setting;
    std::string error;

    FIELDS(setting, error)
};

class WorkerProcess {
public:
    explicit WorkerProcess(const WorkerOptions& options);
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;
    ~WorkerProcess();

    // It does not wait. If the process has ended without one, that is the error.
    std::optional<WorkerReport> report();
    // Until then it touches nothing.
    void let_begin() const;

private:
    Pipe orders_;
    Pipe reports_;
    Child child_;
    std::string received_;
};

// That process's main function.
void work_for_server();

}  // namespace arbiter
