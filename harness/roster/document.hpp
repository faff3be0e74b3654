#pragma once

#include <functional>
#include <map>

#include "common/fields.hpp"
#include "common/files.hpp"

namespace arbiter {

// A roster, adjustments or marks file, byte for byte.
struct Document {
    std::string path;
    std::string content;
    bool is_remembered = false;  // from an earlier run
    bool is_servers = false;     // it came with a server's folder, and each run takes it from there anew

    FIELDS(path, content)
};

// By the flag that names each: "roster", "adjustments", "marks".
using Documents = std::map<std::string, Document>;

// Throws InputError.
Document read_document(const fs::path& path);

// Each as its file is now, or as it was kept if the file has gone. Throws InputError.
Documents reread(Documents documents);

// Throws InputError if a document that an earlier run kept is no longer what its file holds.
void refuse_if_changed(const std::string& kind, const Document& document);

// Calls `apply` with the document of that kind, if there is one.
void with_document(const Documents& documents, const std::string& kind,
                   const std::function<void(const Document&)>& apply);

}  // namespace arbiter
