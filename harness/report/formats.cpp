#include "harness/report/formats.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "common/error.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/report/similarity_reports.hpp"
#include "harness/report/summaries.hpp"
#include "harness/store/out_folder.hpp"

namespace arbiter {
namespace {

constexpr std::array formats{
    Format{"text", "", write_text},
    Format{"json", "results.json", write_json},
    Format{"csv", "grades.csv", write_grades_csv},
    Format{"html", "report/index.html", write_staff_page},
    Format{"junit", "", write_junit},
    Format{"gradescope", "", nullptr, write_gradescope},
    Format{"canvas", "", nullptr, write_canvas, true},
    Format{"moodle", "", nullptr, write_moodle, true},
    Format{"brightspace", "", nullptr, write_brightspace, true},
    Format{"feedback", "", write_feedback_zip},
    Format{"similarity", "", write_similarity_csv},
    Format{"similarity-page", "", write_similarity_page},
};

}  // namespace

std::vector<std::string> format_names() {
    return mapped(formats, [](const Format& format) { return std::string(format.name); });
}

const Format& find_format(std::string_view name) {
    for (const Format& format : formats) {
        if (format.name == lower_case(name)) {
            return format;
        }
    }
    throw InputError("--format: {} is unknown; use one of {}", excerpt(name), join(format_names(), ", "));
}

std::vector<fs::path> write_report_files(const Gradebook& gradebook, Rewrite which) {
    std::vector<fs::path> written;
    bool new_feedback = false;
    for (const Format& format : formats) {
        // The staff page reads the summaries that this leaves. The grades are safely written by then.
        if (format.write == write_staff_page) {
            new_feedback = Summaries(gradebook).refresh_files();
        }
        const fs::path path = gradebook.folder() / format.file;
        const bool is_wanted =
            format.write == write_staff_page || (!format.file.empty() && has_suites(gradebook.run().tasks));
        if (is_wanted && (which == Rewrite::all || new_feedback || !fs::exists(path))) {
            stream_to_file(claim_file(gradebook.folder(), std::string(format.file)),
                           [&](std::ostream& out) { format.write(gradebook, out); });
            written.push_back(path);
        }
    }
    if (which == Rewrite::all || new_feedback) {
        written.push_back(gradebook.folder() / feedback_folder / "");
    }
    return written;
}

void stream_to_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
    const fs::path draft = path.parent_path() / fmt::format(".draft-{}", ::getpid());
    try {
        fs::create_directories(fs::absolute(path).parent_path());
        std::ofstream out(draft, std::ios::binary);
        if (out) {
            write(out);
            out.close();
        }
        if (!out) {
            throw_errno("cannot write " + path.string());
        }
        fs::rename(draft, path);
    } catch (...) {
        ::unlink(draft.c_str());
        throw;
    }
}

}  // namespace arbiter
