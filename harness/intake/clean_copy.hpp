#pragma once

// Writes a student's files into the submission's folder, with source files as UTF-8 and with safe names.

#include "harness/intake/file_finder.hpp"

namespace arbiter {

// Whether the file is source or a header in any of the languages.
bool is_code(const std::string& file, const std::vector<Language>& languages);

// Loads the files and undoes archives, wrapper folders and Canvas's renaming, except for names that `globs`
// match. Adds to the submission's repairs. Throws Unreadable.
std::vector<LoadedFile> unpack_files(const FileFinder& found, const std::vector<Language>& languages,
                                     const std::vector<std::string>& globs, const fs::path& scratch,
                                     Submission& submission);

// Fills in the submission's files and digest, and adds to its repairs. A folder that is up to date is not
// touched.
void write_clean_copy(std::vector<LoadedFile> files, const std::vector<Language>& languages,
                      Submission& submission);

// For a program that is put together file by file, such as an instructor's judge.
class SubmissionWriter {
public:
    SubmissionWriter(Submission& submission, const std::vector<Language>& languages)
        : submission_(submission), languages_(languages) {}

    // Whether one more file of this size is within the limits. If not, the submission gets a problem.
    bool has_room_for(Bytes size);
    // `name` is relative, and has no "..".
    void add(const fs::path& name, std::string content);

private:
    Submission& submission_;
    const std::vector<Language>& languages_;
    Bytes size_ = 0;
};

}  // namespace arbiter
