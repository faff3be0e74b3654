#pragma once

// The files of an upload, which wait on the disk while they arrive.

#include "common/files.hpp"
#include "harness/assignment/glue.hpp"

namespace arbiter {

inline constexpr std::size_t most_uploaded_files = 200;

// Thrown to refuse a request.
struct HttpError {
    unsigned status;
    std::string message;
};

class UploadFile {
public:
    // It leaves nothing in the folder.
    UploadFile(const fs::path& folder, Bytes limit);

    Bytes limit() const { return limit_; }
    HttpError too_large() const;

    // The next bytes of a file, from its `offset`. Throws HttpError.
    void add(const std::string& name, std::uint64_t offset, std::string_view bytes);
    // Throws HttpError if there is nothing to hand in.
    void check() const;
    Files files() const;

private:
    struct Part {
        Bytes start = 0;
        Bytes size = 0;
    };

    Descriptor file_;
    Bytes limit_;
    Bytes size_ = 0;
    std::map<std::string, Part> parts_;  // by path
};

}  // namespace arbiter
