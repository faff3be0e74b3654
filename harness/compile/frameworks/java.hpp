#pragma once

// csc421 has two Java frameworks, for games and for constraint problems. Each has a class named Search.

#include "harness/compile/recipe.hpp"

namespace arbiter {

struct JavaFramework {
    struct Part {
        std::string name;
        std::vector<std::string> markers;  // any of these words tells it from another class of that name
    };

    std::string kit;          // below kits/
    std::vector<Part> parts;  // the first is the class that students extend
};

extern const JavaFramework games_framework;
extern const JavaFramework csp_framework;

struct FoundClass {
    const SourceFile* file;
    const JavaClass* type;
};

// The concrete classes in `files` that extend `base`, directly or through any class in `all`.
std::vector<FoundClass> find_subclasses(const std::string& base, const SourceList& files,
                                        const SourceList& all);

bool uses_csp(const SourceList& program);

// Lays out `user` and all that it needs, with our own copy of any part that the student left out.
// Returns each part's qualified name, by its simple name.
std::map<std::string, std::string> lay_out_with_framework(const JavaFramework& framework,
                                                          const SourceFile& user,
                                                          const std::vector<SourceFile>& all, Recipe& recipe);

}  // namespace arbiter
