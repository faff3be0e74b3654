#pragma once

#include "harness/compile/recipe.hpp"
#include "harness/compile/toolchain.hpp"

namespace arbiter {

// g++ spends longer on <bits/stdc++.h> than on the rest of a student's program, so it is precompiled once a
// few builds have used it. That changes no result: it holds no student's code, and g++ ignores a precompiled
// header that is incompatible with a build.
class PrecompiledHeader {
public:
    explicit PrecompiledHeader(fs::path folder) : folder_(std::move(folder)) {}
    PrecompiledHeader(const PrecompiledHeader&) = delete;
    PrecompiledHeader& operator=(const PrecompiledHeader&) = delete;
    // It is over 100 MB, and of no use once the class is built.
    ~PrecompiledHeader();

    void add_to(BuildJob& job, const Recipe& recipe, const Toolchain& toolchain);

private:
    bool compile(const Recipe& recipe, const Toolchain& toolchain) const;

    fs::path folder_;
    int uses_ = 0;
    bool ready_ = false;
};

}  // namespace arbiter
