#pragma once

// What a source file defines and uses, found without compiling it. Each syntax has a file in this folder.

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/files.hpp"
#include "harness/config/language.hpp"

namespace arbiter {

// Whether a file can be a program's main file. `unless_used`: only if no other file includes or imports it.
enum class IsMain { no, unless_used, yes };

struct JavaClass {
    std::string name;       // "Inner"
    std::string full_name;  // "games.Outer$Inner"
    std::string base;       // what it extends, without a package
    bool is_abstract = false;
};

struct Outline {
    IsMain is_main = IsMain::no;
    std::string entry;          // the class to run, where there is one
    std::string required_name;  // the file name that the compiler requires, if any
    std::set<std::string> provides;
    std::set<std::string> needs;
    bool may_read_input = false;
    bool imports_relatively = false;
    std::string package;  // "games.nim", or nothing
    std::vector<JavaClass> classes;
};

struct SourceFile {
    std::string name;  // in the submission
    std::string text;
    const Language* language = nullptr;
    bool is_header = false;
    bool is_picked = true;  // by the task's `files`; others count only where a picked one needs them
    bool had_no_break_spaces = false;
    Outline outline;
    std::string read_from;     // the notebook or .txt file that holds it, if any
    bool is_supplied = false;  // by the task's `support` or adapter
    bool is_starter = false;   // as it was handed out
    std::string cells;         // a notebook's, as a JSON list; the build makes the program from these

    fs::path folder() const { return fs::path(name).parent_path(); }
    std::string stem() const { return fs::path(name).stem(); }
};

Outline outline_c(const SourceFile& file);
Outline outline_java(const SourceFile& file);
Outline outline_pascal(const SourceFile& file);
Outline outline_python(const SourceFile& file);
Outline outline_plain(const SourceFile& file);

struct Notebook {
    std::string code;                            // its cells of Python, joined, with their magics
    std::string cells;                           // as in SourceFile
    std::map<std::string, std::string> modules;  // that it writes, by name
};

// Empty for any text but a Jupyter notebook in Python.
Notebook read_notebook(const std::string& text);

// The same however the lines end.
std::string digest_of_text(const std::string& text);

// The last part of a path written with either kind of slash, in lower case.
std::string base_name(std::string_view path);

using IncludeChange = std::function<std::string(const std::string& path, bool is_quoted)>;

// Replaces the path in every #include with what `change` makes of it.
std::string rewrite_includes(const std::string& source, const IncludeChange& change);

// Gives a `void main` a caller that returns 0. Returns whether there was one.
bool fix_void_main(std::string& source);

// Rewrites what only Borland's C and C++ compilers accept: `far`, `near` and `huge` are removed, and calls of
// `randomize` and `random(n)` go to kits/moveun/c/borland.h unless the program defines its own.
void fix_borland(std::map<std::string, std::string>& files);

}  // namespace arbiter
