#include "harness/roster/absence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "harness/intake/unicode_names.hpp"
#include "harness/roster/cells.hpp"
#include "harness/roster/groups.hpp"

namespace arbiter {
namespace {

constexpr std::size_t shortest_typed_id = 5;

// How much of the student's name and ids is on the submission, allowing for slips of the pen.
int likeness(const Submission& submission, const RosterStudent& student) {
    const std::string letters = folded_name(name_on(submission));
    const std::vector<std::string> words = folded_words(name_on(submission));
    int likeness = 0;
    for (const std::string& word : folded_words(student.name)) {
        const bool is_there =
            word.size() > 2 ? letters.find(word) != std::string::npos : std::ranges::count(words, word) > 0;
        const bool is_slip =
            std::ranges::any_of(words, [&](const std::string& each) { return is_slip_for(each, word); });
        likeness += word.size() < 2 ? 0 : is_there ? 2 : word.size() > 3 && is_slip ? 1 : 0;
    }
    const Layout layout = submission.origin.layout;
    const bool is_typed = layout == Layout::plain || layout == Layout::gradescope;
    for (const std::string& written : student.ids) {
        const std::string id = loose_id(written.substr(0, written.find('@')));
        const bool is_near = is_typed && (std::ranges::count(folded_words(submission.id), id, loose_id) > 0 ||
                                          (id.size() >= shortest_typed_id && is_slip_for(submission.id, id)));
        likeness += !id.empty() && (id == loose_id(submission.id) || is_near) ? 1 : 0;
    }
    return likeness;
}

class Doubts {
public:
    Doubts(const Roster& roster, const Matching& matching, const std::vector<Submission>& submissions)
        : roster_(roster), matching_(matching), groups_(handins_by_group(roster, matching, submissions)) {
        for (const Submission& submission : submissions) {
            const auto row = matching.students.find(submission.id);
            if (row == matching.students.end()) {
                // Canvas's own number for a user cannot be another's.
                if (submission.origin.layout != Layout::canvas || roster.kind != RosterKind::canvas ||
                    submission.origin.is_anonymous_canvas()) {
                    unjoined_.push_back(&submission);
                }
            } else if (const std::string& name = roster.students[row->second].name;
                       submission.origin.layout == Layout::canvas && submission.origin.member.empty() &&
                       !name.empty() && !holds_name(submission.origin.name, name)) {
                perhaps_groups_.push_back(with_name(submission.id, submission.origin.name));
            }
        }
    }

    bool fits_nobody() const { return matching_.students.empty() && matching_.doubts.empty(); }

    std::string about(std::size_t row) const {
        const RosterStudent& student = roster_.students[row];
        if (const auto doubt = matching_.doubts.find(row); doubt != matching_.doubts.end()) {
            return doubt->second;
        }
        if (!student.link.empty()) {
            return fmt::format("no submission has the {} {}", link_heading, excerpt(student.link));
        }
        if (const auto group = groups_.find(student.group); group != groups_.end()) {
            return fmt::format("cannot tell which hand-in is that of their group, {}: {}", student.group,
                               list_some(group->second));
        }
        // So many strays mean a wrong roster, and comparing each with each would take long.
        if (constexpr std::size_t most_strays = 100; unjoined_.size() > most_strays) {
            return fits_nobody() ? "no submission fits anyone on the roster"
                                 : count_of(std::ssize(unjoined_), "submission") +
                                       " are joined to nobody on the roster";
        }
        const auto likeliest = std::ranges::max_element(
            unjoined_, {}, [&](const Submission* each) { return likeness(*each, student); });
        if (likeliest != unjoined_.end() && likeness(**likeliest, student) > 0) {
            return may_be_theirs(**likeliest);
        }
        // A roster that matches nobody is probably the wrong one, and must not give the whole class 0.
        if (fits_nobody()) {
            return "no submission fits anyone on the roster";
        }
        // Without ids in common, a stranger cannot be told from a student under another name.
        const auto stranger = std::ranges::find_if(unjoined_, [&](const Submission* each) {
            return std::ranges::none_of(matching_.doubts, [&](const auto& doubt) {
                return holds_name(name_on(*each), roster_.students[doubt.first].name);
            });
        });
        if (stranger != unjoined_.end() && !matching_.ids_agree) {
            return may_be_theirs(**stranger);
        }
        if (!perhaps_groups_.empty()) {
            return fmt::format(
                "{} may be their group's hand-in; give a roster with a column \"Group\", or Canvas's export "
                "of the groups",
                perhaps_groups_.front());
        }
        return student.doubt;
    }

private:
    static std::string may_be_theirs(const Submission& submission) {
        return fmt::format(
            "{} is joined to nobody, and may be theirs; if so, put its id in a column \"{}\" of their row",
            with_name(submission.id, submission.origin.name), link_heading);
    }

    const Roster& roster_;
    const Matching& matching_;
    std::map<std::string, std::vector<std::string>> groups_;
    std::vector<const Submission*> unjoined_;
    // Canvas downloads one member's upload for each group, under the group's name.
    std::vector<std::string> perhaps_groups_;
};

}  // namespace

std::map<std::size_t, std::string> absent_rows(const Roster& roster, const Matching& matching,
                                               const std::vector<Submission>& submissions,
                                               std::vector<std::string>& notices) {
    const Doubts doubts(roster, matching, submissions);
    if (doubts.fits_nobody()) {
        notices.emplace_back(
            "No submission fits anyone on the roster, by id or by name. Is it this class's?");
    }
    std::set<std::size_t> present;
    for (const auto& [id, row] : matching.students) {
        present.insert(row);
    }
    std::map<std::size_t, std::string> absent;
    for (std::size_t row = 0; row < roster.students.size(); ++row) {
        if (!present.contains(row) &&
            (roster.kind != RosterKind::canvas || roster.students[row].name != "Student, Test")) {
            absent[row] = doubts.about(row);
        }
    }
    return absent;
}

}  // namespace arbiter
