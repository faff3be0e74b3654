#include "harness/compile/hidden_files.hpp"

#include <algorithm>
#include <set>

#include "common/text.hpp"

namespace arbiter {

std::vector<std::string> files_to_hide(const std::vector<std::string>& readable,
                                       std::vector<fs::path> others) {
    std::error_code missing;
    std::vector<fs::path> roots{program_directory(), data_directory().parent_path()};
    roots.insert(roots.end(), readable.begin(), readable.end());
    for (const fs::path& root : roots) {
        for (const std::string& name : split_words("arbiter arbiter-player arbiter-referee doc/arbiter")) {
            others.insert(others.end(), {root / name, root / "bin" / name, root / "share" / name});
        }
    }
    // A build's data are links into its source tree.
    if (const fs::path folder = fs::canonical(data_directory() / "kits", missing).parent_path();
        folder.filename() == "harness") {
        others.push_back(folder.parent_path());
    }
    std::set<std::string> hidden;
    for (const fs::path& path : others) {
        if (fs::exists(path, missing) &&
            std::ranges::any_of(readable, [&](const std::string& shown) { return is_within(path, shown); }) &&
            std::ranges::none_of(readable,
                                 [&](const std::string& shown) { return is_within(shown, path); })) {
            hidden.insert(fs::canonical(path));
        }
    }
    return {hidden.begin(), hidden.end()};
}

}  // namespace arbiter
