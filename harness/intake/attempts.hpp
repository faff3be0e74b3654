#pragma once

#include "harness/intake/class_list.hpp"

namespace arbiter {

// Groups an LMS's entries by student, and keeps each one's latest attempt.
Handins latest_attempts(Layout layout, std::vector<DownloadEntry> entries, EntryTree& tree);

}  // namespace arbiter
