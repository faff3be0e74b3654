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

struct Listing {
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

Listing read_listing(const YAML::Node& node) {
    Listing listing{.created = normalised_timestamp(text_of(field(node, "created_at")))};
    for (const YAML::Node& person : field(node, "submitters")) {
        listing.submitters.push_back(
            {text_of(field(person, "name")), text_of(field(person, "sid")), text_of(field(person, "email"))});
    }
    return listing;
}

std::map<std::string, Listing> read_listings(EntryTree& tree, const TreeEntry& metadata,
                                             const fs::path& source) {
    const std::string place = printable((source / metadata.path).string());
    std::map<std::string, Listing> listings;
    try {
        if (metadata.size > largest_submission) {
            throw Unreadable("it is larger than " + format_bytes(largest_submission));
        }
        tree.prepare({metadata});
        // Ruby ends a document, with "...", after some texts of several lines.
        for (const YAML::Node& document : YAML::LoadAll(decode_text(tree.read(metadata)).text)) {
            for (const auto& entry : document) {
                listings[text_of(entry.first)] = read_listing(entry.second);
            }
        }
    } catch (const Unreadable& error) {
        throw InputError("cannot read {}: {}", place, error.what());
    } catch (const YAML::Exception& error) {
        throw InputError("{}:{}: this is not Gradescope's list of submissions ({}); export it again", place,
                         std::max(error.mark.line, 0) + 1, printable(error.msg));
    }
    return listings;
}

// Students may type their own ids into Gradescope, so two people can have the same one.
std::set<std::string> shared_ids(const std::map<std::string, Listing>& listings) {
    std::map<std::string, std::string> owners;
    std::set<std::string> shared;
    for (const auto& [folder, listing] : listings) {
        for (const Submitter& person : listing.submitters) {
            const std::string who = person.email.empty() ? person.name : lower_case(person.email);
            if (!person.sid.empty() && owners.emplace(person.sid, who).first->second != who) {
                shared.insert(person.sid);
            }
        }
    }
    return shared;
}

void add_upload(Handin& kept, const Handin& other) {
    if (kept.origin.submitted.empty() || other.origin.submitted.empty()) {
        kept.problem = fmt::format("cannot tell which attempt is the latest: {}; {}; remove one",
                                   kept.origin.team, other.origin.team);
        return;
    }
    add_in_order(kept.uploads, other.uploads.front());
    kept.origin = kept.uploads.back().team == other.origin.team ? other.origin : kept.origin;
}

}  // namespace

Handins gradescope_handins(const std::vector<DownloadEntry>& folders, EntryTree& tree,
                           const TreeEntry& metadata, const fs::path& source,
                           std::vector<std::string>& notices) {
    std::map<std::string, Listing> listings = read_listings(tree, metadata, source);
    const std::set<std::string> shared = shared_ids(listings);
    Handins handins;
    for (const DownloadEntry& folder : folders) {
        const std::string& team = folder.entry.name;
        Listing& listing = listings[team];
        if (listing.submitters.empty()) {
            notices.push_back(
                fmt::format("{} names nobody for {}, which is graded under that name.", metadata.name, team));
            listing.submitters.emplace_back();
        }
        for (const Submitter& person : listing.submitters) {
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
                                     .submitted = listing.created,
                                     .team = team},
                          .uploads = {{{folder}, listing.created, team}}};
            if (!person.email.empty()) {
                handin.origin.aliases = {person.email};
            }
            if (const auto [kept, is_new] = handins.emplace(id, handin);
                !is_new && kept->second.origin.team != team) {
                add_upload(kept->second, handin);
            }
        }
    }
    return handins;
}

}  // namespace arbiter
