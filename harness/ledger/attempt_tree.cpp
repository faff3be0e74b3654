#include "common/lists.hpp"
#include "harness/ledger/ledger.hpp"

namespace arbiter {
namespace {

class AttemptTree final : public EntryTree {
public:
    explicit AttemptTree(const Ledger& ledger) : ledger_(ledger) {}

    std::vector<TreeEntry> list(const std::string& folder) override {
        const std::string prefix = inner_path(folder + "/");
        std::map<std::string, TreeEntry> entries;
        for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix);
             ++file) {
            const std::size_t slash = file->first.find('/', prefix.size());
            const std::string name = file->first.substr(prefix.size(), slash - prefix.size());
            entries[name] = {
                .name = name,
                .path = folder + "/" + name,
                .kind = slash == std::string::npos ? TreeEntry::Kind::file : TreeEntry::Kind::folder,
                .size = std::ssize(file->second)};
        }
        return mapped(entries, [](const auto& entry) { return entry.second; });
    }

    std::string read(const TreeEntry& file) override { return files_.at(inner_path(file.path)); }

private:
    // Also loads that attempt's files.
    std::string inner_path(const std::string& path) {
        if (const std::int64_t attempt = std::stoll(path); attempt != attempt_) {
            files_ = ledger_.files_of(attempt);
            attempt_ = attempt;
        }
        return path.substr(path.find('/') + 1);
    }

    const Ledger& ledger_;
    std::int64_t attempt_ = 0;
    Files files_;
};

}  // namespace

std::unique_ptr<EntryTree> Ledger::tree() const {
    return std::make_unique<AttemptTree>(*this);
}

DownloadEntry folder_of(const Attempt& attempt) {
    return {{.path = std::to_string(attempt.number), .kind = TreeEntry::Kind::folder}};
}

}  // namespace arbiter
