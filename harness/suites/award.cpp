#include "harness/suites/kinds.hpp"
#include "harness/suites/stored_kind.hpp"

namespace arbiter {
namespace {

class AwardSuite final : public StoredKind<Award> {
public:
    std::string opponent() const override { return "the class"; }

    Mark mark(const Suite& suite, const Evidence& evidence) const override {
        if (evidence.unplayed.status != Status::pending) {
            return evidence.unplayed;
        }
        const double most = evidence.unplayed.max_score;
        const std::optional<Placing> placing = evidence.placing();
        if (!placing) {
            return {Status::pending, "waits for `arbiter tournament`", std::nullopt, most};
        }
        if (!placing->left_out.empty()) {
            return {placing->is_judge_error ? Status::judge_error : Status::needs_review,
                    "left out of the tournament: " + placing->left_out, std::nullopt, most};
        }
        return {Status::graded, "", round_points(points_for(*placing, suite.points)), most};
    }

private:
    double points_for(const Placing& placing, double most) const {
        if (!settings.opponent.empty()) {
            return placing.beaten.contains(settings.opponent) ? most : 0;
        }
        if (!settings.places.empty()) {
            return placing.place < std::ssize(settings.places) ? settings.places[placing.place] : 0;
        }
        return placing.place == 0 ? most : most * (1 - placing.place / (placing.submissions - 1.0));
    }
};

}  // namespace

SuiteType award_suite_type() {
    return {"award", make_kind<AwardSuite>};
}

std::shared_ptr<SuiteKind> award_for(const Award& award) {
    auto kind = make_suite_kind("award");
    static_cast<AwardSuite&>(*kind).settings = award;
    return kind;
}

}  // namespace arbiter
