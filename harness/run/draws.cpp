#include <fcntl.h>

#include <cstdlib>

#include "common/digest.hpp"
#include "harness/ledger/ledger.hpp"
#include "harness/prepare/prepare.hpp"
#include "harness/prepare/staff_program.hpp"
#include "harness/run/session.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {

// One user gets the same draws from the same config in any folder.
std::string secret_for(const Config& config) {
    if (const char* given = std::getenv("ARBITER_SECRET"); given != nullptr && *given != '\0') {
        return given;
    }
    const std::optional<fs::path> cache = own_cache();
    if (!cache) {
        return new_secret();
    }
    if (const Descriptor file(
            ::open((*cache / "secret").c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
        file) {
        write_all(file.get(), new_secret(), *cache / "secret");
    }
    const std::string own = read_file(*cache / "secret");
    return own.empty() ? new_secret() : sha256(own + config.text);
}

Config prepare_for_grading(Config config, RunOptions& options) {
    std::error_code unreadable;
    if (const auto record =
            fs::exists(options.out / record_name, unreadable) ? find_record(options.out) : std::nullopt) {
        const RunInfo earlier = load_run(*record);
        options.made_secret = earlier.made_secret;
        // A regrade must not change the marks that were given, unless all is to be played again.
        options.keeps_open_draws = !earlier.draws && !(options.force && options.only.empty());
    }
    if (options.keeps_open_draws) {
        if (std::ranges::any_of(config.tasks, &Task::engine)) {
            throw InputError(
                "{} keeps draws that students can foresee, and so could an engine's; give --force, or "
                "another --out",
                options.out.string());
        }
        return prepare_config(std::move(config), options.seed);
    }
    // Each grading of a server's folder must give the grades that it publishes.
    if (const auto server = servers_folder(options.submissions); server && options.made_secret.empty() &&
                                                                 config.secret.empty() &&
                                                                 std::getenv("ARBITER_SECRET") == nullptr) {
        options.made_secret = secret_of_draws(*server);
    }
    if (config.secret.empty()) {
        config.secret = options.made_secret =
            options.made_secret.empty() ? secret_for(config) : options.made_secret;
    }
    const std::string digest = sha256(fmt::format("graded {} {}", options.seed, config.secret));
    return prepare_config(std::move(config), std::stoull(digest.substr(0, 15), nullptr, 16));
}

}  // namespace arbiter
