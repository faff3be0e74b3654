#pragma once

// links.csv, the only place that holds the tokens themselves. The ledger has their hashes, so that a backup
// lets nobody in.

#include "harness/course/syllabus.hpp"

namespace arbiter {

using Tokens = std::map<std::string, std::string>;  // by a person's key

// Those in the file that still work, however it has been saved.
Tokens read_tokens(const fs::path& folder, const Course& course);
void write_links(const fs::path& folder, const std::vector<Member>& everyone, const Tokens& tokens,
                 const std::string& url);

// The staff's token comes after a #, which keeps it out of every log.
inline std::string link_of(const std::string& url, const std::string& key, const std::string& token) {
    return url + (key.starts_with(staff_key) ? "/link/#" : "/link/") + token;
}

// A student on the roster or one of the staff, or else nobody.
std::optional<Member> member_with(const std::string& key, const Course& course, const Syllabus& syllabus);
std::optional<Member> owner_of(const std::string& token, const Course& course, const Syllabus& syllabus);

}  // namespace arbiter
