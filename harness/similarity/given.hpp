#pragma once

// The code that students were given, and so did not copy from each other.

#include <functional>

#include "harness/similarity/grams.hpp"
#include "harness/store/inputs.hpp"

namespace arbiter {

// Keeps their text in the record, since a report is made without the config's files.
void save_starters(Database& record, const Config& config);

// Whether the config names starters, but an earlier release made the record and did not keep them.
bool lacks_starters(const Database& record, const RunInfo& run);

// The config's, or the shipped ones where this release cannot parse it.
std::vector<Language> recorded_languages(const RunInfo& run);

// Every gram of the starters, the task's support and glue, and the kits of these interfaces; sorted.
std::vector<GramHash> given_grams(const Database& record, const Task& task,
                                  const std::set<std::string>& interfaces,
                                  const std::vector<Language>& languages);

}  // namespace arbiter
