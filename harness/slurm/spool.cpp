#include "harness/slurm/spool.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "common/error.hpp"

namespace arbiter {
namespace {

constexpr char claim_mark = '@';

// The rename hides a partial file from other machines. The fsync reports a full disk, which NFS would delay.
void write_atomically(const fs::path& draft, const fs::path& path, std::string_view bytes) {
    const Descriptor file = open_file(draft, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    write_all(file.get(), bytes, path);
    if (::fsync(file.get()) != 0) {
        throw_errno("cannot write " + path.string());
    }
    fs::rename(draft, path);
}

}  // namespace

void Spool::open() const {
    fs::create_directories(folder_);
    fs::permissions(folder_, fs::perms::owner_all);
    for (const char* part : {"queue", "claimed", "results", "drafts", "logs"}) {
        fs::create_directory(folder_ / part);
    }
    for (const std::string& job : queued()) {
        fs::remove(folder_ / "queue" / job);
    }
}

void Spool::remove() const {
    std::error_code still_in_use;
    fs::remove_all(folder_, still_in_use);
}

bool Spool::is_open() const {
    std::error_code gone;
    return fs::is_directory(folder_ / "queue", gone);
}

std::vector<std::string> Spool::names_in(std::string_view part) const {
    std::vector<std::string> names;
    std::error_code gone;
    for (fs::directory_iterator entry(folder_ / part, gone); !gone && entry != fs::directory_iterator();
         entry.increment(gone)) {
        // NFS gives a hidden name to a file that was removed while open.
        if (std::string name = entry->path().filename(); !name.starts_with('.')) {
            names.push_back(std::move(name));
        }
    }
    return names;
}

fs::path Spool::path_of(const Claim& claim) const {
    return folder_ / "claimed" / (claim.job + claim_mark + claim.worker);
}

void Spool::enqueue(const std::string& job, std::string_view bytes) const {
    write_atomically(folder_ / "drafts" / job, folder_ / "queue" / job, bytes);
}

std::vector<Spool::Claim> Spool::claims() const {
    std::vector<Claim> found;
    for (const std::string& name : names_in("claimed")) {
        const auto mark = name.find(claim_mark);
        found.push_back({name.substr(0, mark), name.substr(mark + 1)});
    }
    return found;
}

std::string Spool::take_result(const std::string& job) const {
    std::string bytes = read_file(folder_ / "results" / job);
    fs::remove(folder_ / "results" / job);
    return bytes;
}

void Spool::drop(const Claim& claim) const {
    fs::remove(path_of(claim));
}

std::optional<Spool::Claim> Spool::claim(const std::string& worker) const {
    for (const std::string& job : queued()) {
        Claim wanted{job, worker};
        // Over NFS a rename that worked may be reported as failed, so check for the new name instead.
        std::error_code lost;
        fs::rename(folder_ / "queue" / job, path_of(wanted), lost);
        if (fs::exists(path_of(wanted), lost)) {
            return wanted;
        }
    }
    return std::nullopt;
}

void Spool::write_result(const Claim& claim, std::string_view bytes) const {
    write_atomically(folder_ / "drafts" / path_of(claim).filename(), folder_ / "results" / claim.job, bytes);
    drop(claim);
}

}  // namespace arbiter
