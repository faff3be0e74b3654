#pragma once

#include "common/serialize.hpp"
#include "harness/suites/suite_kind.hpp"

namespace arbiter {

// A kind of suite whose settings are one struct with FIELDS.
template <typename Settings>
class StoredKind : public SuiteKind {
public:
    std::string save() const override { return to_msgpack(settings); }
    void load(std::string_view bytes) override { settings = from_msgpack<Settings>(bytes); }

    Settings settings;
};

}  // namespace arbiter
