#pragma once

// Writes a student's files into the submission's folder, with source files as UTF-8 and with safe names.

#include "harness/intake/file_finder.hpp"

namespace arbiter {

// Whether the file is source or a header in any of the languages.
bool is_code(const std::string& file, const std::vector<Language>& languages);

// Loads the files and undoes archives, wrapper folders and Canvas's renaming, except for names that `globs`
// match. Adds to the submission's repairs. Throws Unreadable.
std::vector<LoadedFile> unpack_files(FileFinder& found, const std::vector<Language>& languages,
                                     const std::vector<std::string>& globs, const fs::path& scratch,
                                     Submission& submission);

// Fills in the submission's files and digest, and adds to its repairs. A folder that is up to date is not
// touched. Returns the names that the files got, in their order.
std::vector<std::string> write_clean_copy(std::vector<LoadedFile> files,
                                          const std::vector<Language>& languages, Submission& submission);

}  // namespace arbiter
