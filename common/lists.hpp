#pragma once

#include <functional>
#include <type_traits>
#include <vector>

namespace arbiter {

// What a function, or a pointer to a member, makes of each item.
template <typename Items, typename Function>
auto mapped(const Items& items, Function function) {
    std::vector<std::decay_t<decltype(std::invoke(function, *std::begin(items)))>> results;
    results.reserve(std::size(items));
    for (const auto& item : items) {
        results.push_back(std::invoke(function, item));
    }
    return results;
}

}  // namespace arbiter
