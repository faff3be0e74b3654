#pragma once

#include <array>
#include <functional>
#include <optional>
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
    std::string earlier_attempt;  // one that the download holds too, in words
    std::string granted;          // the end of an extension that was given on our own server

    bool is_anonymous_canvas() const { return layout == Layout::canvas && name.empty(); }

    FIELDS(layout, name, aliases, submitted, late, team, feedback_prefix, member, earlier_attempt, granted)
};

inline constexpr std::string_view anonymous_canvas_notice =
    "This download from Canvas is anonymous: its ids are not the students', so no grade can be imported. "
    "Turn off "
    "anonymous grading, and download the submissions again.";

// In a plain class, this folder may have a file for each id. Its lines are `submitted` and `granted`.
inline constexpr std::string_view times_folder = ".handed-in";
// An empty file, which a server makes while it cannot keep the class up to date.
inline constexpr std::string_view behind_file = ".behind";

struct Submission {
    std::string id;                    // printable UTF-8 without a slash
    fs::path folder;                   // a cleaned copy of its files
    std::vector<std::string> files;    // relative to `folder`, sorted
    std::vector<std::string> repairs;  // what was changed or left out in the copy
    std::string problem;               // why staff must review it; empty if they need not
    Origin origin;
    std::string digest;  // a hash of its source code, whatever the files are called; empty if it has none
    std::string stamp;   // changes when the original or the copy does

    FIELDS(id, folder, files, repairs, problem, origin, digest, stamp)
};

struct ClassList;

struct IntakeOptions {
    std::vector<std::string> only;
    std::optional<Layout> layout;    // by default it is recognised
    std::vector<std::string> globs;  // the tasks' `files`: a name that these ask for is not changed
    // Looks up the last run's submission, which is reused if its stamp still holds.
    std::function<std::optional<Submission>(const std::string&)> earlier;
    // May change whose each hand-in is, before any is read.
    std::function<void(ClassList&)> regroup;
};

struct CollectedClass {
    std::vector<Submission> submissions;  // by id
    std::vector<Submission> passed_over;  // those that `only` leaves out, with just an id and an origin
    std::vector<std::string> notices;     // about the download as a whole
};

// Copies each submission in `source`, a folder or an archive, to a folder of its own below `workspace`.
// Throws InputError where `source` cannot be read or holds nothing, two entries have one id, or `only` names
// an unknown id. Neither may lie within the other.
CollectedClass collect_class(const fs::path& source, const fs::path& workspace,
                             const std::vector<Language>& languages, const IntakeOptions& options);

std::vector<Submission> collect_submissions(const fs::path& source, const fs::path& workspace,
                                            const std::vector<Language>& languages,
                                            const std::vector<std::string>& only = {});

// Removes the copies of submissions other than these.
void prune_copies(const fs::path& workspace, const std::vector<std::string>& ids);

}  // namespace arbiter
