#pragma once

#include <fmt/core.h>

#include <string>

#include "common/digest.hpp"

namespace arbiter {

// Builds the hash under which results are filed, from named facts. A fact at its default is left out, so a
// new one changes no key of a config that does not use it. Write defaults out at the call, and never change
// them.
class Key {
public:
    template <typename Value>
    Key& add(std::string_view name, const Value& value) {
        const std::string text = fmt::format("{}", value);
        facts_ += fmt::format("{} {}:{}\n", name, text.size(), text);
        return *this;
    }

    template <typename Value, typename Default>
    Key& add(std::string_view name, const Value& value, const Default& by_default) {
        return value == by_default ? *this : add(name, value);
    }

    template <typename Values>
    Key& add_each(std::string_view name, const Values& values) {
        for (const auto& value : values) {
            add(name, value);
        }
        return *this;
    }

    std::string hash() const { return sha256(facts_); }

private:
    std::string facts_;
};

}  // namespace arbiter
