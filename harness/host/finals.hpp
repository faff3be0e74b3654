#pragma once

// The final grading on a server: the ordinary run of `arbiter grade` and `arbiter tournament` on its folder.

#include "harness/host/setting.hpp"

namespace arbiter {

// The pairs of submissions that are most alike.
inline constexpr std::string_view alike_fact = "alike";

// Posts each student's grade on the board. It posts nothing if an edit overtakes it.
void make_finals(const WorkerOptions& options);
// Whether a process is doing that for this server's folder.
bool is_making_finals(const fs::path& out);

}  // namespace arbiter
