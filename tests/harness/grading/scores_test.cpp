#include <gtest/gtest.h>

#include "harness/grading/gradebook.hpp"

namespace arbiter {
namespace {

Mark mark_for(const std::map<Verdict, int>& counts, const Suite& suite = {.points = 30}) {
    std::vector<GameRow> games;
    for (const auto& [verdict, count] : counts) {
        games.insert(games.end(), count, {.verdict = verdict});
    }
    return mark_games(suite, tally_of(games));
}

TEST(Scores, AForcedLossNeitherCostsNorEarns) {
    EXPECT_EQ(mark_for({{Verdict::pass, 992}, {Verdict::outplayed, 992}, {Verdict::excused, 13}}).score, 15);
    EXPECT_EQ(mark_for({{Verdict::excused, 2}}).score, 30);
    EXPECT_EQ(mark_for({{Verdict::excused, 2}, {Verdict::crash, 1}}).score, 0);
    EXPECT_EQ(mark_for({{Verdict::pass, 1}, {Verdict::time_limit, 1}, {Verdict::skipped, 1}}).score, 10);
    EXPECT_EQ(mark_for({{Verdict::pass, 3}}, {.points = 0.1}).score, 0.1);
}

TEST(Scores, AllOrNothing) {
    const Suite suite{.points = 30, .scoring = Scoring::all_or_nothing};
    EXPECT_EQ(mark_for({{Verdict::pass, 99}, {Verdict::excused, 1}}, suite).score, 30);
    EXPECT_EQ(mark_for({{Verdict::pass, 99}, {Verdict::outplayed, 1}}, suite).score, 0);
}

TEST(Scores, WhatIsNotTheStudentsDoingNeverBecomesAGrade) {
    const Mark unsupported = mark_for({{Verdict::pass, 5}, {Verdict::unsupported, 1}});
    EXPECT_EQ(unsupported.status, Status::needs_review);
    EXPECT_FALSE(unsupported.score);
    EXPECT_FALSE(mark_for({{Verdict::pass, 5}, {Verdict::judge_error, 1}}).score);

    const auto unplayed = [](const ProgramEntry& program) {
        return mark_unplayed({.points = 5}, &program, {});
    };
    EXPECT_EQ(unplayed({.candidate = {.status = ProgramStatus::build_error}}).score, 0);
    EXPECT_EQ(unplayed({.candidate = {.status = ProgramStatus::missing}}).score, 0);
    EXPECT_FALSE(unplayed({.candidate = {.status = ProgramStatus::needs_review}}).score);
    EXPECT_EQ(unplayed({.error = "the referee died"}).status, Status::judge_error);
    EXPECT_FALSE(unplayed({.error = "the referee died"}).score);
    EXPECT_EQ(unplayed({}).status, Status::pending);
}

TEST(Scores, ASubmissionTakesANullSuitesStatusElseGradedElseItsFirst) {
    const Mark graded{Status::graded, "", 0.1, 1};
    const Mark missing{Status::missing, "no file", 0.0, 2};
    const Mark broken{Status::build_error, "syntax", 0.0, 4};
    const Mark review{Status::needs_review, "two programs", std::nullopt, 8};

    const Mark open = total_of({graded, review, missing});
    EXPECT_EQ(open.status, Status::needs_review);
    EXPECT_EQ(open.message, "two programs");
    EXPECT_FALSE(open.score);
    EXPECT_EQ(open.max_score, 11);

    const Mark partial = total_of({missing, graded, graded, graded});
    EXPECT_EQ(partial.status, Status::graded);
    EXPECT_EQ(partial.message, "");
    EXPECT_EQ(partial.score, 0.3);

    EXPECT_EQ(total_of({broken, missing}).status, Status::build_error);
    EXPECT_EQ(total_of({broken, missing}).score, 0);
}

TEST(Scores, GamesNearTheLimitAreCounted) {
    const Tally tally =
        tally_of({{.verdict = Verdict::pass, .usage = {.cpu = Duration(79), .time_share = 0.79}},
                  {.verdict = Verdict::pass, .usage = {.cpu = Duration(81), .time_share = 0.81}},
                  {.verdict = Verdict::time_limit, .usage = {.time_share = 1.01}}});
    EXPECT_EQ(tally.close, 1);
    EXPECT_EQ(tally.cpu, Duration(160));
    EXPECT_EQ(tally.peak.cpu, Duration(81));
}

}  // namespace
}  // namespace arbiter
