#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "common/fields.hpp"
#include "common/files.hpp"
#include "harness/config/language.hpp"

namespace arbiter {

enum class Layout { plain, canvas, moodle, blackboard, brightspace, gradescope };

constexpr auto names_of(Layout /*any*/) {
    return std::array{"plain", "canvas", "moodle", "blackboard", "brightspace", "gradescope"};
}

// What a download says about a submission, besides its files.
struct Origin {
    Layout layout = Layout::plain;
    std::string name;                  // the student's
    std::vector<std::string> aliases;  // their other ids
    std::string submitted;             // as format_timestamp writes it; empty if unknown
    bool late = false;                 // the LMS marked it late
    std::string team;                  // the same for those who handed in together
    std::string feedback_prefix;       // the LMS returns a file to the student if its name begins with this
    std::string member;           // for a group's hand-in, the RosterStudent::identity of this copy's owner
    std::string earlier_attempt;  // one that may hold the real program, in words

    bool is_anonymous_canvas() const { return layout == Layout::canvas && name.empty(); }

    FIELDS(layout, name, aliases, submitted, late, team, feedback_prefix, member, earlier_attempt)
};

inline constexpr std::string_view anonymous_canvas_notice =
    "This download from Canvas is anonymous: its ids are not the students', so no grade can be imported. "
    "Turn off "
    "anonymous grading, and download the submissions again.";

// By task: the globs that say which file is the program.
using Picks = std::map<std::string, std::vector<std::string>>;

// A student's picks are handed in with the files, as lines such as "nim: src/agent.py".
inline const std::string picks_file = "arbiter-program.txt";

struct Submission {
    std::string id;                    // printable UTF-8 without a slash
    fs::path folder;                   // a cleaned copy of its files
    std::vector<std::string> files;    // relative to `folder`, sorted
    std::vector<std::string> repairs;  // what was changed or left out in the copy
    std::string problem;               // why staff must review it; empty if they need not
    Origin origin;
    std::string digest;  // a hash of its source code, whatever the files are called; empty if it has none
    std::string stamp;   // changes when the original or the copy does
    Picks picks;

    FIELDS(id, folder, files, repairs, problem, origin, digest, stamp, picks)
};

// Copies the last upload of each student in `source`, a folder or an archive, to a folder of its own below
// `workspace`. Throws InputError as open_download and check_known do.
std::vector<Submission> collect_submissions(const fs::path& source, const fs::path& workspace,
                                            const std::vector<Language>& languages,
                                            const std::vector<std::string>& only = {});

// Removes the copies of submissions other than these.
void prune_copies(const fs::path& workspace, const std::vector<std::string>& ids);

}  // namespace arbiter
