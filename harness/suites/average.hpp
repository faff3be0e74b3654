#pragma once

// Marking by a mean score, in a game or under a judge.

#include "harness/suites/suite_kind.hpp"

namespace arbiter {

ConfigKeys average_keys();

// `floor` is what a fault scores. Where less may be better, a `zero_at` above `average` says that it is.
AverageTerms read_average(const Suite& suite, double floor, bool may_minimise);
void add_to_key(Key& key, const AverageTerms& terms);
// The kind's `bar` must be that of the terms.
Mark mark_average(const SuiteKind& kind, const Suite& suite, Evidence evidence, const AverageTerms& terms);

}  // namespace arbiter
