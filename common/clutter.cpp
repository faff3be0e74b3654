#include "common/clutter.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <initializer_list>

#include "common/files.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

bool matches_any(const std::string& name, std::initializer_list<const char*> patterns) {
    return std::ranges::any_of(
        patterns, [&](const char* pattern) { return ::fnmatch(pattern, name.c_str(), FNM_CASEFOLD) == 0; });
}

}  // namespace

bool is_clutter(const std::string& name) {
    return matches_any(name, {".*",           "*~",          "#*#",           "~$*",
                              "*.bak",        "*.swp",       "*.orig",        "*:Zone.Identifier",
                              "__MACOSX",     "Thumbs.db",   "desktop.ini",   "__pycache__",
                              "node_modules", "CMakeFiles",  "cmake-build-*", "nbproject",
                              "*.dSYM",       "*.xcodeproj", "__history",     "site-packages"});
}

bool is_document(const std::string& file) {
    return matches_any(fs::path(file).filename(),
                       {"readme", "readme.txt", "license", "license.txt", "*.md", "*.pdf", "*.doc", "*.docx",
                        "*.odt", "*.rtf", "*.ppt", "*.pptx", "*.png", "*.jpg", "*.jpeg", "*.gif"});
}

bool is_part_of_venv(const std::string& name) {
    return matches_any(name, {"pyvenv.cfg", "bin", "scripts", "include", "lib64", "share", "etc", "man"});
}

bool has_quoted(std::string_view source, const std::string& name) {
    const auto is_edge = [&](std::size_t at) {
        return at < source.size() && std::string_view("\"'`/\\").find(source[at]) != std::string::npos;
    };
    for (auto at = source.find(name); at != std::string::npos; at = source.find(name, at + 1)) {
        if (is_edge(at - 1) && is_edge(at + name.size())) {
            return true;
        }
    }
    return false;
}

std::string lower_extension(const std::string& name) {
    return lower_case(std::filesystem::path(name).extension().string());
}

}  // namespace arbiter
