#include "harness/prepare/reach.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "harness/compile/hidden_files.hpp"
#include "harness/prepare/staff_program.hpp"

namespace arbiter {
namespace {

[[noreturn]] void refuse_hand_out(const fs::path& open, const fs::path& secret) {
    throw InputError(
        "students get {} in their kit or their sandbox, and with it {}, which is for staff alone; move that "
        "out",
        printable(open.string()), printable(secret.string()));
}

// Links are followed, as they are when it is handed out.
std::vector<fs::path> files_at(const fs::path& path) {
    std::vector<fs::path> files{path};
    if (fs::is_directory(path)) {
        files.insert(files.end(), fs::recursive_directory_iterator(path), fs::recursive_directory_iterator());
    }
    return files;
}

void refuse_overlap(const std::vector<fs::path>& open, const std::vector<fs::path>& secrets) {
    for (const fs::path& input : open) {
        for (const fs::path& file : files_at(input)) {
            if (file.filename() == "run.db" || file.filename() == "serve.db") {
                refuse_hand_out(input, file.parent_path());
            }
            for (const fs::path& secret :
                 file == input || fs::is_symlink(file) ? secrets : std::vector<fs::path>()) {
                if (is_within(secret, file) || (file != input && is_within(file, secret))) {
                    refuse_hand_out(input, secret);
                }
            }
        }
    }
}

}  // namespace

std::vector<fs::path> check_hand_out(const Inputs& inputs) {
    // A hidden suite may well use a visible one's positions.
    std::vector<fs::path> secrets = inputs.secret;
    std::erase_if(secrets, [&](const fs::path& path) {
        return std::ranges::count(inputs.of_visible_suites, path) > 0;
    });
    std::vector<fs::path> open = inputs.handed_out;
    open.insert(open.end(), inputs.of_visible_suites.begin(), inputs.of_visible_suites.end());
    refuse_overlap(open, secrets);
    return open;
}

void check_reach(const Config& config, std::vector<fs::path> own, const std::vector<std::string>& readable) {
    if (const std::optional<fs::path> cache = own_cache()) {
        own.push_back(*cache);
    }
    refuse_overlap(config.open_inputs, own);
    own.push_back(config.path);
    std::ranges::copy_if(config.inputs, std::back_inserter(own), [&](const fs::path& input) {
        return std::ranges::count(config.open_inputs, input) == 0;
    });
    const std::vector<std::string> hidden = files_to_hide(readable, {});
    for (const fs::path& path : own) {
        const auto holds = [&](const std::string& folder) { return is_within(path, folder); };
        if (const auto folder = std::ranges::find_if(readable, holds);
            folder != readable.end() && std::ranges::none_of(hidden, holds)) {
            throw InputError(
                "submissions could read {}: it lies inside {}, which programs need in order to run; move it "
                "elsewhere",
                printable(path.string()), printable(*folder));
        }
    }
}

}  // namespace arbiter
