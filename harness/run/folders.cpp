#include "harness/run/folders.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {

fs::path own_folder(const RunOptions& options, std::string_view name) {
    return fs::canonical(options.out) / name;
}

Descriptor claim_out(const RunOptions& options) {
    std::error_code error;
    if (!fs::exists(options.submissions, error)) {
        throw InputError("cannot read {}: {}", options.submissions.string(),
                         error ? error.message() : "no such file or folder");
    }
    if (is_within(options.out, options.submissions)) {
        throw InputError(
            "--out {} lies inside {}, where it would be taken for a submission; "
            "give another --out",
            options.out.string(), options.submissions.string());
    }
    const bool ours =
        fs::exists(options.out / lock_name, error) || fs::exists(options.out / record_name, error);
    for (const std::string_view name : {sources_folder, dry_sources_folder, programs_folder}) {
        const fs::path folder = options.out / name;
        if (is_within(options.submissions, folder) || (!ours && fs::exists(folder, error))) {
            throw InputError("a run would overwrite {}; give another --out", folder.string());
        }
    }
    return lock_folder(options.out);
}

std::vector<std::string> exposure_warnings(const std::vector<fs::path>& private_paths,
                                           const std::vector<std::string>& readable) {
    std::vector<std::string> warnings;
    for (const fs::path& path : private_paths) {
        const auto folder =
            std::ranges::find_if(readable, [&](const std::string& shown) { return is_within(path, shown); });
        if (folder != readable.end()) {
            warnings.push_back(fmt::format(
                "SUBMISSIONS CAN READ {}: it lies inside {}, which programs need in order to run. "
                "Move it elsewhere",
                path.string(), *folder));
        }
    }
    return warnings;
}

}  // namespace arbiter
