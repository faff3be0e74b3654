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
    return matches_any(
        name, {".*", "*~", "#*#", "~$*", "*.bak", "*.swp", "*.orig", "*:Zone.Identifier", "__MACOSX",
               "Thumbs.db", "desktop.ini", "__pycache__", "node_modules", "CMakeFiles", "cmake-build-*",
               "nbproject", "*.dSYM", "*.xcodeproj", "__history"});
}

bool is_document(const std::string& file) {
    return matches_any(fs::path(file).filename(),
                       {"readme", "readme.txt", "license", "license.txt", "*.md", "*.pdf", "*.doc", "*.docx",
                        "*.odt", "*.rtf", "*.ppt", "*.pptx", "*.png", "*.jpg", "*.jpeg", "*.gif"});
}

std::string lower_extension(const std::string& name) {
    return lower_case(std::filesystem::path(name).extension().string());
}

}  // namespace arbiter
