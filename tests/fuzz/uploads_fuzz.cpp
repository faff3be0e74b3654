// An upload's way from its parts to a cleaned submission. A part is a line with its name and then its bytes,
// and a line "--" comes between two.

#include "common/text.hpp"
#include "harness/intake/submission.hpp"
#include "harness/serve/upload.hpp"
#include "referee/sandbox/folders.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace arbiter {
namespace {

std::optional<Files> receive(std::string_view bytes, const fs::path& folder) try {
    constexpr std::string_view between = "\n--\n";
    UploadFile upload(folder, mebibyte);
    while (!bytes.empty()) {
        const std::string_view part = bytes.substr(0, bytes.find(between));
        const std::size_t name_size = std::min(part.find('\n'), part.size());
        // The server hands over a name as a C string.
        upload.add(std::string(part.substr(0, std::min(name_size, part.find('\0')))), 0,
                   part.substr(std::min(name_size + 1, part.size())));
        bytes.remove_prefix(std::min(part.size() + between.size(), bytes.size()));
    }
    upload.check();
    return upload.files();
} catch (const HttpError& refusal) {
    require(!refusal.message.empty());
    return std::nullopt;
}

}  // namespace

void fuzz(std::string_view bytes) {
    static const std::vector<Language> languages = load_languages(nullptr);
    const TemporaryFolder folder;
    const std::optional<Files> files = receive(bytes, folder.path());
    if (!files) {
        return;
    }
    const fs::path own = folder.path() / "class" / "ada";
    for (const auto& [name, content] : *files) {
        require((own / name).lexically_normal().native().starts_with((own / "").native()));
        fs::create_directories((own / name).parent_path());
        write_file(own / name, content);
    }
    for (const Submission& cleaned :
         collect_submissions(own.parent_path(), folder.path() / "sources", languages)) {
        for (const std::string& name : cleaned.files) {
            require(is_utf8(name) && fs::is_regular_file(fs::symlink_status(cleaned.folder / name)));
            require(!fs::path(name).lexically_normal().native().starts_with("../"));
        }
    }
    require(std::distance(fs::directory_iterator(folder.path()), {}) <= 2);
}

}  // namespace arbiter
