#pragma once

// Lists the members of a struct that are sent and stored, under their own names; see common/serialize.hpp.
// Records keep these names for ever, so add members freely and never rename one.
#define FIELDS(...)                         \
    void visit_fields(auto visitor) {       \
        visitor(#__VA_ARGS__, __VA_ARGS__); \
    }
