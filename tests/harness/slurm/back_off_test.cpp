#include "harness/slurm/back_off.hpp"

#include <gtest/gtest.h>

namespace arbiter {
namespace {

using namespace std::chrono_literals;

TEST(BackOff, WaitsLongerUntilThereIsNews) {
    BackOff polls(5s, 60s);
    EXPECT_TRUE(polls.is_due());
    for (const Duration wait : {5s, 10s, 20s, 40s, 60s, 60s}) {
        polls.looked(false);
        EXPECT_EQ(polls.interval(), wait);
    }
    EXPECT_FALSE(polls.is_due());
    polls.looked(true);
    EXPECT_EQ(polls.interval(), 5s);
}

}  // namespace
}  // namespace arbiter
