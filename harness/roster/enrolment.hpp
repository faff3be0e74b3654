#pragma once

#include "harness/config/config.hpp"
#include "harness/intake/submission.hpp"
#include "harness/roster/standing.hpp"

namespace arbiter {

// Gives the members of each group on the roster its hand-in. Throws InputError.
void apply_groups(const Documents& documents, ClassList& list);

// A standing for each submission, and for each student on the roster who has none. Throws InputError.
Enrolment enrol_class(const std::vector<Submission>& submissions, const Documents& documents,
                      const std::vector<Task>& tasks);

// Throws InputError.
Document read_document(const fs::path& path);

// Throws InputError if a document that an earlier run kept is no longer what its file holds.
void refuse_if_changed(const std::string& kind, const Document& document);

}  // namespace arbiter
