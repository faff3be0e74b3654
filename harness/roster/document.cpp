#include "harness/roster/document.hpp"

#include "common/error.hpp"
#include "common/text.hpp"
#include "common/units.hpp"

namespace arbiter {

Document read_document(const fs::path& path) {
    constexpr Bytes largest_document = 64 * mebibyte;
    try {
        if (fs::is_regular_file(path) && fs::file_size(path) > largest_document) {
            throw InputError("{} is larger than {}", path.string(), format_bytes(largest_document));
        }
        return {.path = path, .content = read_file(path)};
    } catch (const std::system_error& error) {
        throw InputError("cannot read {}: {}", path.string(), error.code().message());
    }
}

Documents reread(Documents documents) {
    for (auto& [kind, document] : documents) {
        if (std::error_code gone; fs::is_regular_file(document.path, gone)) {
            document.content = read_document(document.path).content;
        }
    }
    return documents;
}

void refuse_if_changed(const std::string& kind, const Document& document) {
    if (std::error_code gone; document.is_remembered && fs::is_regular_file(document.path, gone) &&
                              read_document(document.path).content != document.content) {
        throw InputError("{} has changed since it was given; grade again with --{} {}",
                         printable(document.path), kind, shell_word(printable(document.path)));
    }
}

void with_document(const Documents& documents, const std::string& kind,
                   const std::function<void(const Document&)>& apply) {
    const auto found = documents.find(kind);
    try {
        if (found != documents.end()) {
            apply(found->second);
        }
    } catch (const InputError& error) {
        if (!found->second.is_remembered) {
            throw;
        }
        throw InputError("{}\nThat is the file as an earlier run kept it; give --{} again, or --forget {}",
                         error.what(), kind, kind);
    }
}

}  // namespace arbiter
