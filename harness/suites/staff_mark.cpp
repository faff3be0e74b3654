// The one suite of a manual task.

#include "harness/suites/suite_kind.hpp"

namespace arbiter {
namespace {

class StaffMarkSuite final : public SuiteKind {
public:
    Mark mark(const Suite& /*suite*/, const Evidence& evidence) const override {
        Mark mark = evidence.unplayed;
        if (evidence.staff_mark) {
            return {Status::graded, "", round_points(*evidence.staff_mark), mark.max_score};
        }
        if (mark.status == Status::pending) {
            mark.message = "waits for a mark by staff";
        }
        return mark;
    }
};

}  // namespace

SuiteType staff_mark_suite_type() {
    return {"staff-mark", make_kind<StaffMarkSuite>};
}

}  // namespace arbiter
