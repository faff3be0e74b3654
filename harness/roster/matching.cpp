#include "harness/roster/matching.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/intake/unicode_names.hpp"
#include "harness/roster/cells.hpp"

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
        : roster_(roster), submissions_(submissions) {
        for (std::size_t row = 0; row < roster.students.size(); ++row) {
            for (const std::string& key : name_keys(roster.students[row].name)) {
                named_[key].insert(row);
            }
        }
    }

    // Tries the most reliable keys first. Each step considers only the submissions that are still unmatched.
    Matching run() {
        join_by([](const RosterStudent& student) { return Keys{student.link}; },
                [](const Submission& submission) { return Keys{submission.id}; }, Basis::link);
        join_by([](const RosterStudent& student) { return Keys{student.identity()}; },
                [](const Submission& submission) { return Keys{submission.origin.member}; }, Basis::link);
        const std::size_t linked = matching_.students.size();
        find_groups_handins();
        find_trusted_columns();
        join_by_ids([](std::string_view id) { return std::string(id); });
        join_by_ids(loose_id);
        join_by_ids([](std::string_view id) { return loose_id(id.substr(0, id.find('@'))); });
        join_by([](const RosterStudent& student) { return mapped(student.ids, loose_id); },
                [prefix = shared_prefix(submissions_)](const Submission& submission) {
                    const bool is_clone = prefix > 0 && submission.origin.layout == Layout::plain;
                    return is_clone ? Keys{loose_id(submission.id.substr(prefix))} : Keys{};
                },
                Basis::id);
        matching_.ids_agree = 2 * (matching_.students.size() - linked) > submissions_.size() - linked;
        join_by([](const RosterStudent& student) { return name_keys(student.name); },
                [](const Submission& submission) { return Keys{folded_name(name_on(submission))}; },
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

    const Rows& rows_named(const Submission& submission) const {
        static const Rows none;
        const auto found = named_.find(folded_name(submission.origin.name));
        return found == named_.end() ? none : found->second;
    }

    // A hand-in is a group's if it has the group's name, and that is no student's name or id.
    void find_groups_handins() {
        std::map<std::string, std::set<std::string>> groups;
        std::set<std::string> ids;
        for (const RosterStudent& student : roster_.students) {
            groups[folded_name(student.group)].insert(student.group);
            std::ranges::transform(student.ids, std::inserter(ids, ids.end()), loose_id);
        }
        groups.erase("");
        const std::size_t prefix = shared_prefix(submissions_);
        for (const Submission& submission : submissions_) {
            const bool is_plain = submission.origin.layout == Layout::plain;
            for (const std::string& name :
                 {name_on(submission), is_plain ? submission.id.substr(prefix) : ""}) {
                const auto group = groups.find(folded_name(name));
                if (group != groups.end() && !matching_.students.contains(submission.id) &&
                    !named_.contains(group->first) && !(is_plain && ids.contains(loose_id(name)))) {
                    matching_.groups.emplace(submission.id, group->second);
                }
            }
        }
    }

    // An LMS's own number for one student may be the university's number for another, or a group's. So a
    // column is trusted only if the names bear it out or, where they say nothing, it holds most of the
    // numbers.
    void find_trusted_columns() {
        for (std::size_t column = 0; column < roster_.students.front().ids.size(); ++column) {
            std::map<std::string, std::size_t> rows;
            for (std::size_t row = 0; row < roster_.students.size(); ++row) {
                rows.emplace(loose_id(roster_.students[row].ids[column]), row);
            }
            int agreeing = 0;
            int differing = 0;
            int found_less_missed = 0;
            for (const Submission& submission : submissions_) {
                if (!submission.origin.member.empty() || matching_.groups.contains(submission.id)) {
                    continue;
                }
                const auto row = rows.find(loose_id(submission.id));
                const std::string& name = row == rows.end() ? "" : roster_.students[row->second].name;
                const Rows& namesakes = rows_named(submission);
                if (!namesakes.empty() && (row == rows.end() || !namesakes.contains(row->second))) {
                    ++differing;
                } else if (namesakes.size() < 2 && holds_name(submission.origin.name, name)) {
                    ++agreeing;
                }
                // Moodle names a folder as it names the student, so under another name it is a group's.
                const bool may_be_group = submission.origin.layout == Layout::moodle &&
                                          !submission.origin.name.empty() && !name.empty() &&
                                          namesakes.empty();
                found_less_missed += row == rows.end() || may_be_group ? -1 : 1;
            }
            trusted_.push_back(agreeing + differing == 0 ? found_less_missed > 0 : agreeing > differing);
        }
    }

    bool is_trusted_number(const Submission& submission, const RosterStudent& student) const {
        for (std::size_t column = 0; column < student.ids.size(); ++column) {
            if (trusted_[column] && loose_id(student.ids[column]) == loose_id(submission.id)) {
                return true;
            }
        }
        return false;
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

    bool can_match(const Submission& submission, std::size_t row, Basis basis) const {
        const Origin& origin = submission.origin;
        const RosterStudent& student = roster_.students[row];
        if (basis == Basis::link || !student.link.empty()) {
            return basis == Basis::link;
        }
        if (matching_.groups.contains(submission.id) || !origin.member.empty() ||
            origin.is_anonymous_canvas()) {
            return false;
        }
        if (is_from_same_lms(submission)) {
            return basis == Basis::id && loose_id(student.ids.front()) == loose_id(submission.id) &&
                   (origin.layout == Layout::canvas || origin.name.empty() || student.name.empty() ||
                    trusted_.front() || holds_name(origin.name, student.name));
        }
        if (basis == Basis::name) {
            // If most submissions matched by id, the same name with a different id is a different person.
            return origin.layout == Layout::plain || !matching_.ids_agree ||
                   std::ranges::all_of(student.ids, &std::string::empty);
        }
        const auto is_theirs = [&](const std::string& alias) {
            return std::ranges::count(student.ids, loose_id(alias), loose_id) > 0;
        };
        if (!is_digits(submission.id) || origin.layout == Layout::plain ||
            origin.layout == Layout::blackboard || std::ranges::any_of(origin.aliases, is_theirs)) {
            return true;
        }
        const Rows& namesakes = rows_named(submission);
        return is_trusted_number(submission, student) && (namesakes.empty() || namesakes.contains(row));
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
        std::erase_if(rows, [&](std::size_t row) { return !can_match(submission, row, basis); });
        // Where two rows have one id, the name may tell them apart.
        Rows namesakes = rows;
        std::erase_if(namesakes, [&](std::size_t row) { return !rows_named(submission).contains(row); });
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
    std::map<std::string, Rows> named_;  // by name_keys
    std::vector<bool> trusted_;          // for each column of ids
};

}  // namespace

Matching match(const Roster& roster, const std::vector<Submission>& submissions) {
    return Matcher(roster, submissions).run();
}

const std::string& name_on(const Submission& submission) {
    return submission.origin.layout == Layout::plain ? submission.id : submission.origin.name;
}

bool holds_name(const std::string& written, const std::string& name) {
    const std::string letters = folded_name(written);
    const std::vector<std::string> words = folded_words(name);
    const auto found = std::ranges::count_if(words, [&](const std::string& word) {
        return (word.size() > 1 || words.size() < 3) && letters.find(word) != std::string::npos;
    });
    return found > 0 && found >= std::min<std::int64_t>(2, std::ssize(words));
}

std::string id_for(const RosterStudent& student, std::size_t column,
                   const std::function<bool(const std::string&)>& is_taken) {
    const auto first = std::ranges::find_if_not(student.ids, &std::string::empty);
    const std::string id = clean_name(first == student.ids.end()    ? student.name
                                      : student.ids[column].empty() ? *first
                                                                    : student.ids[column]);
    return is_taken(id) ? fmt::format("{} (line {})", id, student.lines.front()) : id;
}

std::string with_name(const std::string& id, const std::string& name) {
    return name.empty() || name == id ? id : fmt::format("{} ({})", id, name);
}

}  // namespace arbiter
