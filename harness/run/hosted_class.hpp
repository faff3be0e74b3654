#pragma once

// A server's folder as a class to grade.

#include "harness/config/config.hpp"
#include "harness/ledger/ledger.hpp"

namespace arbiter {

class HostedClass {
public:
    // The server's own roster and adjustments serve, as their files are now, where `documents` has none and
    // they are not `forgotten`. Throws InputError.
    HostedClass(const fs::path& folder, const Config& config, const Documents& documents,
                std::vector<std::string> forgotten);

    // Also lists everyone's attempts as a download would. This object must outlive that. With `as_kept`, the
    // server's files are as it last took them up.
    Course course(Download& download, bool as_kept) const;

    // A student has seen each attempt's feedback, so an earlier one matters only if it has a program for a
    // task for which the submission has none.
    void look_for_lost_program(Submission& submission, const Download& download,
                               const fs::path& workspace) const;

private:
    fs::path folder_;
    const Config& config_;
    Documents documents_;
    std::vector<std::string> forgotten_;
    Ledger ledger_;
};

}  // namespace arbiter
