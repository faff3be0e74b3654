#pragma once

#include "referee/sandbox/box.hpp"

namespace arbiter {

// The machine killed or limited a program. Like any fault of ours, it is tried again and is no verdict.
class MachineFault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Throws if a limit that we inherited, or a full disk, explains why a program failed. It takes both the limit
// and a sign of it in the exit or in `errors`, so a program cannot fake one.
void check_machine_limits(const Box& box, const Exit& exit, Bytes peak_memory, std::string_view errors);

// Throws if a compiler's words or exit say that one of its own children was killed.
void check_compilers_children(const Exit& exit, std::string_view log);

}  // namespace arbiter
