
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/encoding.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/intake/class_list.hpp"
#include "harness/intake/timestamp.hpp"
#include "harness/intake/unicode_names.hpp"

namespace arbiter {
namespace {

constexpr Bytes largest_receipt = mebibyte;

bool is_receipt(const DownloadEntry& file) {
    return file.name.file.empty() && file.entry.kind == TreeEntry::Kind::file;
}

// Blackboard adds a text file, the receipt, to each attempt. It opens with "Name: Ada Example (aexample)", in
// the course's language.
std::optional<LmsName> read_receipt(const DownloadEntry& receipt, EntryTree& tree) {
    std::string text;
    try {
        text = decode_text(tree.read(receipt.entry)).text;
    } catch (const Unreadable&) {
        return std::nullopt;  // the file names still identify the student
    }
    const std::string line(trim(std::string_view(text).substr(0, text.find('\n'))));
    const std::size_t colon = line.find(':');
    const std::size_t open = line.rfind('(');
    if (open == std::string::npos || colon > open || !line.ends_with(')')) {
        return std::nullopt;
    }
    return LmsName{.id = line.substr(open + 1, line.size() - open - 2),
                   .student = std::string(trim(line.substr(colon + 1, open - colon - 1)))};
}

// Entries begin with "<assignment title>_<username>", and both parts may hold underscores. A receipt gives
// the username. Without one, the title is taken to be the prefix that all entries share.
void name_blackboard_users(std::vector<DownloadEntry>& entries, EntryTree& tree) {
    std::vector<DownloadEntry> receipts;
    std::string title = entries.front().name.student;
    for (const DownloadEntry& file : entries) {
        title.erase(std::ranges::mismatch(title, file.name.student).in1, title.end());
        if (is_receipt(file) && file.entry.size <= largest_receipt) {
            receipts.push_back(file);
        }
    }
    title.resize(title.rfind('_') + 1);
    tree.prepare(mapped(receipts, &DownloadEntry::entry));
    std::map<std::string, LmsName> known;
    for (const DownloadEntry& receipt : receipts) {
        if (const std::optional<LmsName> user = read_receipt(receipt, tree)) {
            const std::string& whole = receipt.name.student;
            known[whole] = *user;
            if (whole.ends_with("_" + user->id) && title.size() > whole.size() - user->id.size()) {
                title.resize(whole.size() - user->id.size());
            }
        }
    }
    for (DownloadEntry& file : entries) {
        const std::string whole = std::exchange(file.name.student, "");
        const auto user = known.find(whole);
        if (user != known.end()) {
            file.name.student = user->second.student;
        }
        if (user != known.end() && whole.ends_with("_" + user->second.id)) {
            file.name.id = user->second.id;
        } else if (!title.empty()) {
            file.name.id = whole.substr(title.size());
        }
    }
}

void keep_latest_attempt(Handin& handin) {
    std::vector<DownloadEntry>& parts = handin.parts;
    // An attempt that is only a comment does not withdraw the files before it.
    const bool has_files = !std::ranges::all_of(parts, is_receipt);
    std::set<std::string> attempts;
    std::set<std::string> empty_attempts;
    for (const DownloadEntry& part : parts) {
        (has_files && is_receipt(part) ? empty_attempts : attempts).insert(part.name.attempt);
    }
    const auto time_of = normalised_timestamp;
    if (attempts.size() > 1 && std::ranges::count(attempts, "", time_of) > 0) {
        handin.problem = "cannot tell which attempt is the latest: " +
                         printable(join({attempts.begin(), attempts.end()}, "; ")) + "; remove the others";
        parts.clear();
        return;
    }
    const std::string latest = std::ranges::max(attempts, {}, time_of);
    handin.origin.submitted = time_of(latest);
    if (attempts.size() > 1) {
        handin.repairs.push_back(
            fmt::format("took the latest of {} attempts, from {}", attempts.size(), time_of(latest)));
        attempts.erase(latest);
        handin.origin.earlier_attempt =
            "the earlier attempt from " + time_of(std::ranges::max(attempts, {}, time_of));
    }
    for (const std::string& attempt : empty_attempts) {
        if (time_of(attempt) > time_of(latest)) {
            handin.repairs.push_back(
                fmt::format("passed over the attempt from {}, which has no files", time_of(attempt)));
        }
    }
    std::erase_if(parts,
                  [&](const DownloadEntry& part) { return part.name.attempt != latest || is_receipt(part); });
}

}  // namespace

Handins latest_attempts(Layout layout, std::vector<DownloadEntry> entries, EntryTree& tree) {
    if (layout == Layout::blackboard && !entries.empty()) {
        name_blackboard_users(entries, tree);
    }
    std::ranges::stable_sort(entries, {}, [](const DownloadEntry& file) { return file.name.upload; });
    Handins handins;
    for (DownloadEntry& file : entries) {
        Handin& handin = handins[clean_name(file.name.id)];
        handin.origin = {.layout = layout,
                         .name = file.name.student.empty() ? "" : clean_name(file.name.student),
                         .late = file.name.late};
        handin.parts.push_back(std::move(file));
    }
    for (auto& [id, handin] : handins) {
        keep_latest_attempt(handin);
        if (!handin.parts.empty()) {
            handin.origin.feedback_prefix = handin.parts.back().name.feedback_prefix;
        }
    }
    return handins;
}

}  // namespace arbiter
