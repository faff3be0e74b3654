#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/fields.hpp"
#include "common/units.hpp"

namespace arbiter {

class YamlNode;
struct ConfigKey;

// Words that may hold placeholders such as {main}; languages.yaml lists them.
using Command = std::vector<std::string>;

// How a language's source is read to find the program in it.
enum class Syntax { plain, c, pascal, java, python, executable };

struct Library {
    std::string name;     // as programs import it
    std::string package;  // as it is installed
    std::string place;    // in the config
    std::string pin;      // ">=1.20,<2", or nothing
};

struct Language {
    std::string name;
    std::vector<std::string> extensions;  // lower case, with the dot
    std::vector<std::string> headers;     // extensions of source that is only ever included
    Syntax syntax = Syntax::plain;
    bool is_optional = false;  // a machine may lack it, and its files may be strays in another program

    // For the plain syntax: text that shows where a program starts, that it reads its input, and that a line
    // names other files.
    std::vector<std::string> main_markers;
    std::vector<std::string> input_markers;
    std::vector<std::string> import_markers;

    std::string tool;     // the compiler or interpreter: a name on PATH, or a path
    std::string package;  // Debian's
    Command locate;       // prints where the real tool is, behind any shim
    std::string locate_marker;
    Command version;
    Command imports;      // prints the folders that programs import from, one a line
    Command has_library;  // succeeds if a program can import {library}, and prints its version
    std::vector<Library> libraries;
    std::vector<std::string> static_libraries;  // {static} is -static where the tool finds all of these
    std::vector<std::string> readable;          // globs
    std::map<std::string, std::string> environment;

    std::vector<Command> build;
    Command run;

    Duration startup{};
    double time_factor = 1;
    Bytes memory_allowance = 0;
    std::string flush_hint;
    std::string out_of_memory;

    FIELDS(name, extensions, headers, syntax)  // all that intake needs
};

std::vector<ConfigKey> language_keys();

// The shipped languages, changed and extended by a config's `languages` map, if there is one.
// Throws InputError: "file:line: what is wrong".
std::vector<Language> load_languages(const YamlNode* overrides);

// For the instructor's own programs: where the config changes how a shipped language is run, that is undone.
std::vector<Language> for_staff(std::vector<Language> languages);

// Whether a version, such as "1.24.2", meets a library's pin.
bool meets_pin(std::string_view version, std::string_view pin);

// Reads a config's `libraries`. Throws InputError.
void read_libraries(const YamlNode& node, std::vector<Language>& languages);

// "a.py" for a.ipynb or a.py.txt. Empty for a file that is neither a notebook nor text.
std::string wrapped_source_name(const std::string& file);

// The language that a file's extension, in any letter case, belongs to. Null if there is none.
const Language* language_of_source(const std::string& file, const std::vector<Language>& languages);
const Language* language_of_header(const std::string& file, const std::vector<Language>& languages);

}  // namespace arbiter
