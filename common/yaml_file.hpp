#pragma once

// The one reader of YAML. It is strict where yaml-cpp is lenient: duplicate keys, a second document, and
// aliases or nesting without bound are refused, `<<` merges, and numbers are always decimal.
// Every failure is an InputError that reads "file:line: what is wrong".

#include "common/files.hpp"
#include "common/yaml_node.hpp"

namespace arbiter {

inline constexpr Bytes largest_yaml_file = mebibyte;

// The file as UTF-8, however it was saved. Refuses one that is unreadable, too large or not text.
std::string read_yaml_text(const fs::path& path);

YamlNode parse_yaml(const std::string& text, const std::string& name);
YamlNode load_yaml(const fs::path& path);

}  // namespace arbiter
