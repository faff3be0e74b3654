#pragma once

// The two formats for copied work. Both are for staff, and are made only on request.

#include <iosfwd>

namespace arbiter {

class Gradebook;

void write_similarity_csv(const Gradebook& gradebook, std::ostream& out);
void write_similarity_page(const Gradebook& gradebook, std::ostream& out);

}  // namespace arbiter
