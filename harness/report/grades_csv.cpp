// grades.csv: one row for each submission.

#include "harness/report/csv_writer.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/student_notes.hpp"

namespace arbiter {

void write_grades_csv(const Gradebook& gradebook, std::ostream& out) {
    CsvWriter csv(out);
    csv.text("id").text("status").text("score").text("max_score");
    for (const Task& task : gradebook.run().tasks) {
        for (const Suite& suite : task.suites) {
            csv.text(suite_label(task, suite));
        }
    }
    for (const char* heading :
         {"message", "name", "automatic_score", "late", "late_penalty", "override", "reason"}) {
        csv.text(heading);
    }
    csv.end_row();

    for (const std::string& id : gradebook.ids()) {
        const StudentResult student = gradebook.student(id);
        csv.text(id)
            .text(name_of(student.mark.status))
            .number(student.mark.score)
            .number(student.mark.max_score);
        for (const SuiteResult& suite : student.suites) {
            csv.number(suite.mark.score);
        }
        const CourseStanding& standing = student.standing;
        csv.text(headline(student))
            .text(standing.name)
            .number(student.automatic.score)
            .text(standing.late ? "yes" : "")
            .number(standing.penalty > 0 ? std::optional(standing.penalty) : std::nullopt)
            .number(standing.override_score)
            .text(reasons_in(standing))
            .end_row();
    }
}

}  // namespace arbiter
