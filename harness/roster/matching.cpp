#include "harness/roster/matching.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/intake/unicode_names.hpp"
#include "harness/roster/cells.hpp"
#include "harness/roster/staff_files.hpp"

namespace arbiter {
namespace {

using Keys = std::vector<std::string>;
using Rows = std::set<std::size_t>;

// Each rotation of the words, without spaces: "Ada Example" gives "adaexample" and "exampleada".
Keys name_keys(const std::string& name) {
    Keys keys;
    std::vector<std::string> words = folded_words(name);
    for (std::size_t turn = 0; turn < words.size(); ++turn) {
        keys.push_back(join(words, ""));
        std::ranges::rotate(words, words.begin() + 1);
    }
    return keys;
}

bool share_a_word(const std::string& name, const std::string& run_together) {
    const std::string letters = join(folded_words(run_together), "");
    return std::ranges::any_of(folded_words(name), [&](const std::string& word) {
        return word.size() > 1 && letters.find(word) != std::string::npos;
    });
}

using Normalise = std::string (*)(std::string_view id);

// The length of the prefix in cloned repositories' names, such as "homework-1-" in "homework-1-ada".
std::size_t shared_prefix(const std::vector<Submission>& submissions) {
    std::string prefix = submissions.size() > 1 ? submissions.front().id : "";
    for (const Submission& submission : submissions) {
        prefix.erase(std::ranges::mismatch(prefix, submission.id).in1, prefix.end());
    }
    return prefix.find_last_of("-_") + 1;
}

class Matcher {
public:
    Matcher(const Roster& roster, const std::vector<Submission>& submissions)
        : roster_(roster), submissions_(submissions) {}

    // Tries the most reliable keys first. Each step considers only the submissions that are still unmatched.
    Matching run() {
        join_by([](const RosterStudent& student) { return Keys{student.link}; },
                [](const Submission& submission) { return Keys{submission.id}; }, Basis::link);
        const std::size_t linked = matching_.students.size();
        join_by_ids([](std::string_view id) { return std::string(id); });
        join_by_ids(loose_id);
        join_by_ids([](std::string_view id) { return loose_id(id.substr(0, id.find('@'))); });
        join_by([](const RosterStudent& student) { return mapped(student.ids, loose_id); },
                [prefix = shared_prefix(submissions_)](const Submission& submission) {
                    const bool is_clone = prefix > 0 && submission.origin.layout == Layout::plain;
                    return is_clone ? Keys{loose_id(submission.id.substr(prefix))} : Keys{};
                },
                Basis::id);
        ids_agree_ = 2 * (matching_.students.size() - linked) > submissions_.size();
        join_by([](const RosterStudent& student) { return name_keys(student.name); },
                [](const Submission& submission) {
                    const Origin& origin = submission.origin;
                    return Keys{
                        join(folded_words(origin.layout == Layout::plain ? submission.id : origin.name), "")};
                },
                Basis::name);
        std::erase_if(matching_.doubts, [&](const auto& doubt) { return taken_.contains(doubt.first); });
        for (const auto& [id, notice] : ambiguous_) {
            if (!matching_.students.contains(id)) {
                matching_.notices.push_back(notice);
            }
        }
        choose_id_column();
        return std::move(matching_);
    }

private:
    enum class Basis { link, id, name };

    // If the roster and the download come from the same LMS, only the roster's first id counts.
    bool is_from_same_lms(const Submission& submission) const {
        const Layout layout = submission.origin.layout;
        return (layout == Layout::canvas && roster_.kind == RosterKind::canvas) ||
               (layout == Layout::moodle && roster_.kind == RosterKind::moodle_worksheet);
    }

    void join_by_ids(Normalise normalise) {
        const auto ids_of = [&](const Submission& submission) {
            Keys ids = submission.origin.aliases;
            ids.push_back(submission.id);
            return mapped(ids, normalise);
        };
        join_by([&](const RosterStudent& student) { return mapped(student.ids, normalise); }, ids_of,
                Basis::id);
    }

    bool can_match(const Submission& submission, const RosterStudent& student, Basis basis) const {
        const Origin& origin = submission.origin;
        if (basis == Basis::link || !student.link.empty()) {
            return basis == Basis::link;
        }
        if (is_from_same_lms(submission)) {
            return basis == Basis::id && loose_id(student.ids.front()) == loose_id(submission.id);
        }
        if (basis == Basis::name) {
            // If most submissions matched by id, the same name with a different id is a different person.
            return origin.layout == Layout::plain || !ids_agree_ ||
                   std::ranges::all_of(student.ids, &std::string::empty);
        }
        // An LMS's own number for one student may be the university's number for another.
        return !is_digits(submission.id) || origin.name.empty() || student.name.empty() ||
               origin.layout == Layout::blackboard || share_a_word(student.name, origin.name);
    }

    template <typename StudentKeys, typename SubmissionKeys>
    void join_by(const StudentKeys& student_keys, const SubmissionKeys& submission_keys, Basis basis) {
        std::map<std::string, Rows> index;
        for (std::size_t row = 0; row < roster_.students.size(); ++row) {
            for (const std::string& key : student_keys(roster_.students[row])) {
                index[key].insert(row);
            }
        }
        index.erase("");
        std::map<std::size_t, std::vector<const Submission*>> claims;
        for (const Submission& submission : submissions_) {
            if (matching_.students.contains(submission.id)) {
                continue;
            }
            Rows rows;
            for (const std::string& key : submission_keys(submission)) {
                rows.insert(index[key].begin(), index[key].end());
            }
            narrow(rows, submission, basis);
            if (rows.size() == 1 && !taken_.contains(*rows.begin())) {
                claims[*rows.begin()].push_back(&submission);
            } else if (!rows.empty()) {
                note_ambiguous(submission, rows);
            }
        }
        for (const auto& [row, claimants] : claims) {
            if (claimants.size() == 1) {
                matching_.students[claimants[0]->id] = row;
                taken_.insert(row);
                continue;
            }
            for (const Submission* submission : claimants) {
                note_ambiguous(*submission, {row});
            }
        }
    }

    void narrow(Rows& rows, const Submission& submission, Basis basis) const {
        std::erase_if(rows,
                      [&](std::size_t row) { return !can_match(submission, roster_.students[row], basis); });
        // Where two rows have one id, the name may tell them apart.
        Rows namesakes = rows;
        const std::string name = rows.size() > 1 ? join(folded_words(submission.origin.name), "") : "";
        std::erase_if(namesakes, [&](std::size_t row) {
            return name.empty() || std::ranges::count(name_keys(roster_.students[row].name), name) == 0;
        });
        if (basis == Basis::id && namesakes.size() == 1) {
            rows = namesakes;
        }
    }

    void note_ambiguous(const Submission& submission, const Rows& rows) {
        const std::string who = with_name(submission.id, submission.origin.name);
        std::vector<std::string> lines;
        for (const std::size_t row : rows) {
            lines.push_back(std::to_string(roster_.students[row].lines.front()));
            matching_.doubts.emplace(row,
                                     "a submission may be this student's, but its name or id is not unique");
        }
        ambiguous_.emplace(
            submission.id,
            fmt::format("Not unique, so not joined to the roster: {} {} {}. Put its id in a column \"{}\" of "
                        "the right row.",
                        who, lines.size() > 1 ? "fits lines" : "is not the only submission that fits line",
                        join(lines, " and "), link_heading));
    }

    void choose_id_column() {
        std::vector<int> joined(roster_.students.front().ids.size());
        for (const auto& [id, row] : matching_.students) {
            for (std::size_t column = 0; column < joined.size(); ++column) {
                joined[column] += loose_id(roster_.students[row].ids[column]) == loose_id(id) ? 1 : 0;
            }
        }
        matching_.id_column = std::ranges::max_element(joined) - joined.begin();
    }

    const Roster& roster_;
    const std::vector<Submission>& submissions_;
    Matching matching_;
    Rows taken_;
    std::map<std::string, std::string> ambiguous_;
    bool ids_agree_ = false;
};

}  // namespace

Matching match(const Roster& roster, const std::vector<Submission>& submissions) {
    return Matcher(roster, submissions).run();
}

std::string with_name(const std::string& id, const std::string& name) {
    return name.empty() || name == id ? id : fmt::format("{} ({})", id, name);
}

void reject_entry(const Document& document, const std::string& problem, std::vector<std::string>& notices) {
    if (!document.is_remembered) {
        throw InputError(problem);
    }
    notices.push_back("Not applied: " + problem);
}

void StudentIndex::add(const std::string& id, const std::vector<std::string>& other_ids) {
    ids_.insert(id);
    loose_[loose_id(id)].insert(id);
    for (const std::string& other : other_ids) {
        if (!other.empty()) {
            exact_[other].insert(id);
            loose_[loose_id(other)].insert(id);
        }
    }
}

std::optional<std::string> StudentIndex::find(const std::string& written, const std::string& place,
                                              const Document& document,
                                              std::vector<std::string>& notices) const {
    std::string id = ids_.contains(written) ? written : id_in(written);
    if (ids_.contains(id)) {
        return id;
    }
    std::set<std::string> found;
    if (const auto exact = exact_.find(id); exact != exact_.end()) {
        found = exact->second;
    } else if (const auto loose = loose_.find(loose_id(id)); loose != loose_.end()) {
        found = loose->second;
    }
    if (found.size() == 1) {
        return *found.begin();
    }
    const auto nearest = nearest_word(id, {ids_.begin(), ids_.end()});
    const std::string problem =
        found.empty() ? fmt::format("{}: no student has the id {}{}", place, excerpt(id),
                                    nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : "")
                      : fmt::format("{}: the id {} could mean {}; use one of those", place, excerpt(id),
                                    join({found.begin(), found.end()}, " or "));
    reject_entry(document, problem, notices);
    return std::nullopt;
}

}  // namespace arbiter
