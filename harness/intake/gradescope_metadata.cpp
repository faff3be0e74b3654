// submission_metadata.yml holds every autograder result, so it is too large for the YAML reader of configs.

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <set>

#include "common/encoding.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/intake/class_list.hpp"
#include "harness/intake/timestamp.hpp"
#include "harness/intake/unicode_names.hpp"

namespace arbiter {
namespace {

struct Submitter {
    std::string name;
    std::string sid;
    std::string email;
};

struct Upload {
    std::vector<Submitter> submitters;
    std::string created;
};

// Keys are Ruby's symbols, with a colon in front.
YAML::Node field(const YAML::Node& map, const std::string& key) {
    for (const std::string& spelling : {":" + key, key}) {
        if (map.IsMap() && map[spelling]) {
            return map[spelling];
        }
    }
    return {};
}

std::string text_of(const YAML::Node& node) {
    const std::string_view text = node.IsScalar() ? trim(node.Scalar()) : "";
    return printable(text);
}

Upload read_upload(const YAML::Node& node) {
    Upload upload{.created = normalised_timestamp(text_of(field(node, "created_at")))};
    for (const YAML::Node& person : field(node, "submitters")) {
        upload.submitters.push_back(
            {text_of(field(person, "name")), text_of(field(person, "sid")), text_of(field(person, "email"))});
    }
    return upload;
}

std::map<std::string, Upload> read_uploads(EntryTree& tree, const TreeEntry& metadata,
                                           const fs::path& source) {
    const std::string place = printable((source / metadata.path).string());
    std::map<std::string, Upload> uploads;
    try {
        if (metadata.size > largest_submission) {
            throw Unreadable("it is larger than " + format_bytes(largest_submission));
        }
        tree.prepare({metadata});
        // Ruby ends a document, with "...", after some texts of several lines.
        for (const YAML::Node& document : YAML::LoadAll(decode_text(tree.read(metadata)).text)) {
            for (const auto& entry : document) {
                uploads[text_of(entry.first)] = read_upload(entry.second);
            }
        }
    } catch (const Unreadable& error) {
        throw InputError("cannot read {}: {}", place, error.what());
    } catch (const YAML::Exception& error) {
        throw InputError("{}:{}: this is not Gradescope's list of submissions ({}); export it again", place,
                         std::max(error.mark.line, 0) + 1, printable(error.msg));
    }
    return uploads;
}

// Students may type their own ids into Gradescope, so two people can have the same one.
std::set<std::string> shared_ids(const std::map<std::string, Upload>& uploads) {
    std::map<std::string, std::string> owners;
    std::set<std::string> shared;
    for (const auto& [folder, upload] : uploads) {
        for (const Submitter& person : upload.submitters) {
            const std::string who = person.email.empty() ? person.name : lower_case(person.email);
            if (!person.sid.empty() && owners.emplace(person.sid, who).first->second != who) {
                shared.insert(person.sid);
            }
        }
    }
    return shared;
}

void keep_later(Handin& kept, Handin other) {
    const std::optional<Timestamp> kept_time = parse_timestamp(kept.origin.submitted);
    const std::optional<Timestamp> other_time = parse_timestamp(other.origin.submitted);
    if (!kept_time || !other_time) {
        kept.problem = fmt::format("cannot tell which attempt is the latest: {}; {}; remove one",
                                   kept.origin.team, other.origin.team);
        return;
    }
    if ((*other_time - *kept_time).count() > 0) {
        std::swap(kept, other);
        kept.repairs = other.repairs;
        kept.problem = other.problem;
    }
    kept.repairs.push_back(fmt::format("passed over the earlier attempt in {}", other.origin.team));
    kept.origin.earlier_attempt = "the earlier attempt in " + other.origin.team;
}

}  // namespace

Handins gradescope_handins(const std::vector<DownloadEntry>& folders, EntryTree& tree,
                           const TreeEntry& metadata, const fs::path& source,
                           std::vector<std::string>& notices) {
    std::map<std::string, Upload> uploads = read_uploads(tree, metadata, source);
    const std::set<std::string> shared = shared_ids(uploads);
    Handins handins;
    for (const DownloadEntry& folder : folders) {
        const std::string& team = folder.entry.name;
        Upload& upload = uploads[team];
        if (upload.submitters.empty()) {
            notices.push_back(
                fmt::format("{} names nobody for {}, which is graded under that name.", metadata.name, team));
            upload.submitters.emplace_back();
        }
        for (const Submitter& person : upload.submitters) {
            const bool is_shared = shared.contains(person.sid);
            const std::string id = clean_name(!person.sid.empty() && !is_shared ? person.sid
                                              : person.email.empty()            ? team
                                                                                : person.email);
            if (is_shared) {
                notices.push_back(fmt::format("{} shares the id {} with someone else, and is graded as {}.",
                                              person.name, person.sid, id));
            }
            Handin handin{.origin = {.layout = Layout::gradescope,
                                     .name = person.name.empty() ? "" : clean_name(person.name),
                                     .submitted = upload.created,
                                     .team = team},
                          .parts = {folder}};
            if (!person.email.empty()) {
                handin.origin.aliases = {person.email};
            }
            if (const auto [kept, is_new] = handins.emplace(id, handin);
                !is_new && kept->second.origin.team != team) {
                keep_later(kept->second, std::move(handin));
            }
        }
    }
    return handins;
}

}  // namespace arbiter
