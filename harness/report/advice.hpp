#pragma once

#include "referee/protocol/record.hpp"

namespace arbiter {

// What a student can do about a fault whose cause is a rule of the grader's. Empty for any other.
std::string advice_on(const Conduct& conduct);

}  // namespace arbiter
