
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

void sort_into_uploads(const std::vector<DownloadEntry>& parts, Handin& handin) {
    // An attempt that is only a comment does not withdraw the files before it.
    const bool has_files = !std::ranges::all_of(parts, is_receipt);
    if (!has_files && handin.origin.layout == Layout::blackboard) {
        handin.problem = "no file is attached; any program would be in the text field, which the receipt has";
    }
    std::set<std::string> attempts;
    std::set<std::string> empty_attempts;
    for (const DownloadEntry& part : parts) {
        (has_files && is_receipt(part) ? empty_attempts : attempts).insert(part.name.attempt);
    }
    const auto time_of = normalised_timestamp;
    if (attempts.size() > 1 && std::ranges::count(attempts, "", time_of) > 0) {
        handin.problem = "cannot tell which attempt is the latest: " +
                         printable(join({attempts.begin(), attempts.end()}, "; ")) + "; remove the others";
        handin.uploads.emplace_back();
        return;
    }
    for (const std::string& attempt : attempts) {
        Upload& upload = handin.uploads.emplace_back(Upload{.submitted = time_of(attempt)});
        std::ranges::copy_if(parts, std::back_inserter(upload.parts), [&](const DownloadEntry& part) {
            return part.name.attempt == attempt && !is_receipt(part);
        });
    }
    std::ranges::stable_sort(handin.uploads, {}, &Upload::submitted);
    const Upload& latest = handin.uploads.back();
    handin.origin.submitted = latest.submitted;
    handin.origin.feedback_prefix = latest.parts.empty() ? "" : latest.parts.back().name.feedback_prefix;
    for (const std::string& attempt : empty_attempts) {
        if (time_of(attempt) > latest.submitted) {
            handin.repairs.push_back(
                fmt::format("passed over the attempt from {}, which has no files", time_of(attempt)));
        }
    }
}

}  // namespace

Handins lms_handins(Layout layout, std::vector<DownloadEntry> entries, EntryTree& tree) {
    if (layout == Layout::blackboard && !entries.empty()) {
        name_blackboard_users(entries, tree);
    }
    std::ranges::stable_sort(entries, {}, [](const DownloadEntry& file) { return file.name.upload; });
    std::map<std::string, std::vector<DownloadEntry>> by_student;
    for (DownloadEntry& file : entries) {
        by_student[clean_name(file.name.id)].push_back(std::move(file));
    }
    Handins handins;
    for (const auto& [id, parts] : by_student) {
        const LmsName& last = parts.back().name;
        handins[id].origin = {.layout = layout,
                              .name = last.student.empty() ? "" : clean_name(last.student),
                              .late = last.late};
        sort_into_uploads(parts, handins[id]);
    }
    return handins;
}

void add_in_order(std::vector<Upload>& uploads, const Upload& upload) {
    const auto is_later = [time = parse_timestamp(upload.submitted).value()](const Upload& other) {
        return (parse_timestamp(other.submitted).value() - time).count() > 0;
    };
    uploads.insert(std::ranges::find_if(uploads, is_later), upload);
}

Work work_of(const std::string& id, const Handin& handin, std::size_t upload) {
    const Upload& taken = handin.uploads.at(upload);
    Work work{id, handin.origin, taken.parts, handin.repairs, handin.problem};
    work.origin.submitted = taken.submitted;
    work.origin.team = taken.team;
    if (const std::size_t count = handin.uploads.size(); count > 1) {
        work.repairs.insert(
            work.repairs.begin(),
            fmt::format("took {} of {} attempts, from {}",
                        upload + 1 == count ? "the latest" : fmt::format("number {}", upload + 1), count,
                        taken.submitted));
    }
    if (upload > 0) {
        work.origin.earlier_attempt = "the earlier attempt from " + handin.uploads[upload - 1].submitted;
    }
    return work;
}

}  // namespace arbiter
