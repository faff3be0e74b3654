#pragma once

#include <linux/seccomp.h>

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "common/files.hpp"
#include "common/units.hpp"

namespace arbiter {

// In a sandbox, all of these lead to the scratch folder.
inline constexpr std::array temporary_folders{"/tmp", "/var/tmp", "/dev/shm"};

// Makes calls on files for a program, where the kernel could not keep them inside its scratch folder: those
// that change modes, times and lengths and, without a mount namespace, those that name /tmp or /etc.
//
// We are not confined. So each path is copied out of the program once, and the kernel resolves it beneath the
// scratch folder, whatever links lie there.
class FileCalls {
public:
    struct Place {
        fs::path scratch;
        std::string scratch_inside;
        std::vector<std::string> kept;  // paths in or above these mean what they say
        Bytes longest_file = 0;
    };

    struct Outcome {
        std::int64_t value = 0;  // or an error, negated
        Descriptor file;         // to be given to the program, in place of the value
        bool closes_on_exec = false;
    };

    // The calls that we must hear in any sandbox, and those that we must hear for /tmp.
    static std::vector<std::string> changing_calls();
    static std::vector<std::string> naming_calls();
    static bool takes(int call);

    FileCalls() = default;
    explicit FileCalls(Place place) : place_(std::move(place)) {}

    // Nothing where the kernel is to make the call.
    std::optional<Outcome> make(const seccomp_notif& notice);
    // A signal has interrupted the caller. It will call again, and a second mkdir would fail.
    void keep_for_restart(const seccomp_notif& notice, Outcome outcome);

private:
    struct Call;
    struct Rewriting {
        std::uint64_t address;
        std::string before;
        std::string after;
    };

    std::string read_text(std::uint64_t address);
    bool write(std::uint64_t address, const void* bytes, std::size_t size) const;
    bool is_kept(std::string_view path) const;
    std::string_view temporary_folder_of(std::string_view path) const;
    std::optional<fs::path> in_scratch(int folder, const std::string& path) const;
    std::optional<Outcome> enter(const Call& call, const fs::path& target);
    std::int64_t change(const Call& call, const std::optional<fs::path>& path) const;
    std::int64_t look_at(const Call& call, const fs::path& path) const;
    std::int64_t edit_folder(const Call& call, const std::vector<fs::path>& paths);

    Place place_;
    pid_t thread_ = 0;
    Descriptor memory_;  // that thread's
    std::optional<Rewriting> rewriting_;
    std::map<pid_t, std::pair<seccomp_data, Outcome>> interrupted_;
};

}  // namespace arbiter
