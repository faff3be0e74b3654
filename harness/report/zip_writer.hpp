#pragma once

#include <iosfwd>
#include <memory>

#include "harness/intake/unicode_names.hpp"

struct archive;

namespace arbiter {

// Names are UTF-8. Throws for libarchive's errors; the caller checks the stream's.
class ZipWriter {
public:
    explicit ZipWriter(std::ostream& out);

    void add(const std::string& name, std::string_view content, bool executable = false);
    void finish();

private:
    void check(long status);

    Utf8Locale locale_;
    std::unique_ptr<archive, int (*)(archive*)> handle_;
};

}  // namespace arbiter
