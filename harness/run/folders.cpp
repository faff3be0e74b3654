#include "harness/run/folders.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
#include "harness/ledger/ledger.hpp"
#include "harness/store/out_folder.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {

fs::path own_folder(const RunOptions& options, std::string_view name) {
    return fs::canonical(options.out) / name;
}

Descriptor claim_out(const RunOptions& options) {
    if (options.submissions.empty()) {
        return lock_folder(options.out);
    }
    std::error_code error;
    if (!fs::exists(options.submissions, error)) {
        throw InputError("cannot read {}: {}", options.submissions.string(),
                         error ? error.message() : "no such file or folder");
    }
    if (!options.is_servers && is_within(options.out, options.submissions)) {
        throw InputError(
            "--out {} lies inside {}, where it would be taken for a submission; "
            "give another --out",
            options.out.string(), options.submissions.string());
    }
    if (fs::exists(options.out / ledger_name, error)) {
        throw InputError("--out {} is a server's folder; give another", options.out.string());
    }
    for (const std::string_view name : {sources_folder, dry_sources_folder, programs_folder}) {
        if (is_within(options.submissions, options.out / name)) {
            throw InputError("a run would overwrite {}; give another --out", (options.out / name).string());
        }
    }
    return claim_folder(options.out,
                        {sources_folder, dry_sources_folder, programs_folder, "report", "feedback"},
                        {"results.json", "grades.csv", "feedback.zip"});
}

}  // namespace arbiter
