#include "harness/intake/globs.hpp"

#include <fnmatch.h>

#include "common/files.hpp"

namespace arbiter {

bool matches_glob(const std::string& file, const std::string& glob) {
    std::string pattern = fs::path(glob).relative_path().lexically_normal();
    const bool is_anchored = (glob.starts_with('/') || glob.starts_with("./")) && !pattern.starts_with("**/");
    while (pattern.starts_with("**/")) {
        pattern.erase(0, 3);
    }
    if (pattern.ends_with('/')) {
        pattern.pop_back();
    }
    // At the top, "/*.py" is not meant to reach into folders.
    const int flags = FNM_CASEFOLD | FNM_LEADING_DIR |
                      (is_anchored && pattern.find("**") == std::string::npos ? FNM_PATHNAME : 0);
    for (const std::string& form : {pattern, is_anchored ? pattern : "*/" + pattern}) {
        std::string shallow = form;
        // "src/**/*.c" matches src/a.c too; fnmatch's own star already crosses folders.
        if (const auto stars = shallow.find("/**/"); stars != std::string::npos) {
            shallow.erase(stars, 3);
        }
        for (const std::string& each : {form, shallow}) {
            if (::fnmatch(each.c_str(), file.c_str(), flags) == 0) {
                return true;
            }
        }
    }
    return false;
}

bool is_picked_by(const std::string& file, const std::vector<std::string>& globs) {
    bool takes_all = true;
    bool is_taken = false;
    for (const std::string& glob : globs) {
        if (!glob.starts_with('!')) {
            takes_all = false;
            is_taken = is_taken || matches_glob(file, glob);
        } else if (matches_glob(file, glob.substr(1))) {
            return false;
        }
    }
    return takes_all || is_taken;
}

std::string glob_for(const std::string& file) {
    std::string glob = "/";
    for (const char letter : file) {
        glob += std::string_view("*?[\\").find(letter) != std::string::npos ? std::string{'\\', letter}
                                                                            : std::string{letter};
    }
    return glob;
}

}  // namespace arbiter
