#pragma once

#include <set>

#include "harness/compile/contents.hpp"

namespace arbiter {

// The optional languages whose files in this submission are no source, like the script of a web page: they
// lie beside another program, and either read no input or cannot be run here.
std::set<const Language*> stray_languages(const Submission& submission,
                                          const std::vector<std::string>& picked,
                                          const std::vector<Language>& languages);

}  // namespace arbiter
