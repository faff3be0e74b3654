#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/suites/suite_kind.hpp"

// One line for each kind of suite: the function in its file that gives its entry.
#define EACH_KIND(KIND)            \
    KIND(games_suite_type)         \
    KIND(proof_suite_type)         \
    KIND(single_move_suite_type)   \
    KIND(search_suite_type)        \
    KIND(exact_rate_suite_type)    \
    KIND(win_rate_suite_type)      \
    KIND(average_suite_type)       \
    KIND(puzzle_suite_type)        \
    KIND(judge_suite_type)         \
    KIND(judge_average_suite_type) \
    KIND(tests_suite_type)         \
    KIND(award_suite_type)         \
    KIND(staff_mark_suite_type)

namespace arbiter {

#define DECLARE(entry) SuiteType entry();
EACH_KIND(DECLARE)

const std::vector<SuiteType>& suite_types() {
#define CALL(entry) entry(),
    static const std::vector<SuiteType> types{EACH_KIND(CALL)};
    return types;
}

std::shared_ptr<SuiteKind> make_suite_kind(std::string_view name) {
    for (const SuiteType& type : suite_types()) {
        if (type.name == name) {
            std::shared_ptr<SuiteKind> kind = type.make();
            kind->type_name = name;
            return kind;
        }
    }
    throw InputError("the record has a suite of the unknown kind " + excerpt(name) + "; use a newer Arbiter");
}

}  // namespace arbiter
