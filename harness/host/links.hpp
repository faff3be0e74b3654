#pragma once

// links.csv, the only place that holds the tokens themselves. The ledger has their hashes, so that a backup
// lets nobody in.

#include "harness/course/course.hpp"

namespace arbiter {

using Tokens = std::map<std::string, std::string>;  // by a person's key

// Those in the file that still work, however it has been saved.
Tokens read_tokens(const fs::path& folder, const Course& course);
void write_links(const fs::path& folder, const Course& course, const Tokens& tokens, const std::string& url);

// The staff's token comes after a #, which keeps it out of every log.
inline std::string link_of(const std::string& url, const std::string& key, const std::string& token) {
    return url + (key == staff_key ? "/link/#" : "/link/") + token;
}

// The key of a student on the roster or of staff, or else nothing.
std::string owner_of(const Course& course, const std::string& token);

}  // namespace arbiter
