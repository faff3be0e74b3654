#pragma once

// An attempt's files, as they are graded and as staff read them.

#include "harness/serve/views.hpp"

namespace arbiter {

// The cleaned copy, which lasts as long as this. No reader may be held while one is made.
class OpenedWork {
public:
    // With 0 it has no files.
    OpenedWork(const Call& call, std::int64_t attempt);

    const Submission& submission() const { return submission_; }
    // For serve_files.html: those that the globs pick, with these comments on their lines.
    Json view(const std::vector<std::string>& globs, const std::vector<LineNote>& notes = {}) const;

private:
    std::int64_t attempt_;
    TemporaryFolder folder_;
    Submission submission_;
};

// Of the attempt that the form names, or else the one that counts for the student that it names.
Subject subject_of(const Call& call);

}  // namespace arbiter
