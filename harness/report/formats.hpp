#pragma once

// A format is one function, declared here, and one line of the table in formats.cpp.

#include <functional>
#include <iosfwd>

#include "harness/grading/gradebook.hpp"
#include "harness/store/students.hpp"

namespace arbiter {

struct Request {
    std::string column;  // the title of the gradebook's column to fill in
    std::string only;    // the one submission to report
    bool all_columns = false;
    bool all_rows = false;
    std::optional<double> out_of;  // the column's maximum, where the gradebook does not say
};

struct Format {
    std::string_view name;
    std::string_view file;  // where every run leaves it in --out; empty if it is made only on request
    // Exactly one of these two is set.
    void (*write)(const Gradebook& gradebook, std::ostream& out) = nullptr;
    void (*write_requested)(const Gradebook& gradebook, const Request& request, std::ostream& out) = nullptr;
    bool is_gradebook = false;  // for an LMS to import, along with the zip of feedback
};

void write_text(const Gradebook& gradebook, std::ostream& out);
void write_json(const Gradebook& gradebook, std::ostream& out);
std::string result_json(const StudentResult& student);  // one entry of that
void write_grades_csv(const Gradebook& gradebook, std::ostream& out);
void write_staff_page(const Gradebook& gradebook, std::ostream& out);
void write_junit(const Gradebook& gradebook, std::ostream& out);

// These go back to a learning management system. They throw InputError before they write anything.
void write_canvas(const Gradebook& gradebook, const Request& request, std::ostream& out);
void write_moodle(const Gradebook& gradebook, const Request& request, std::ostream& out);
void write_brightspace(const Gradebook& gradebook, const Request& request, std::ostream& out);
void write_gradescope(const Gradebook& gradebook, const Request& request, std::ostream& out);

inline constexpr std::string_view feedback_zip_name = "feedback.zip";
void write_feedback_zip(const Gradebook& gradebook, std::ostream& out);

std::vector<std::string> format_names();
// Throws InputError for an unknown name.
const Format& find_format(std::string_view name);

enum class Rewrite { all, missing };

// Writes the files that a run leaves beside its record, and returns their paths. Feedback is written only
// where it is out of date, and is listed as its one folder.
std::vector<fs::path> write_report_files(const Gradebook& gradebook, Rewrite which);

// Like replace_file, for content that is too large to hold in memory.
void stream_to_file(const fs::path& path, const std::function<void(std::ostream&)>& write);

// Whose score a regrade has changed, and why.
using Scores = std::map<std::string, PastScore>;

Scores scores_in(const Gradebook& gradebook);

// Writes nothing where there is no earlier score.
void write_changes(const Scores& before, const Scores& now, std::ostream& out);

// One student's feedback. It holds nothing about anyone else, and nothing of a withheld suite.
std::string feedback_text(const Gradebook& gradebook, const StudentResult& student);

struct FeedbackFiles {
    std::string html;
    std::string text;
};

FeedbackFiles feedback_files(const Gradebook& gradebook, const StudentResult& student);

// The body of that page, under this name.
std::string feedback_body(const Gradebook& gradebook, const StudentResult& student, const std::string& name);

// The name of a student's files, less the extension: the id itself, unless no file can safely have that name.
std::string file_stem(const std::string& id);

}  // namespace arbiter
