// The file has either a row for each student and task, or a row for each student and a column for each task.

#include <fmt/core.h>

#include <algorithm>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/course/staff_files.hpp"
#include "harness/intake/unicode_names.hpp"
#include "harness/roster/cells.hpp"

namespace arbiter {
namespace {

struct MarkColumns {
    const Task* task = nullptr;  // null if each row names its task
    std::size_t mark = 0;
    std::optional<std::size_t> comment;
};

std::optional<std::size_t> id_column(const CsvRow& header) {
    const std::vector<std::size_t> columns = id_columns(header);
    return columns.empty() ? column_headed(header, {"student", "submission", "team", "group"})
                           : columns.front();
}

class MarksReader {
public:
    MarksReader(const Document& document, const std::vector<Task>& tasks, const Course& course,
                const Teams& teams, Enrolment& enrolment)
        : document_(document),
          student_index_(course),
          teams_(teams),
          enrolment_(enrolment),
          reader_(document.content, printable(document.path),
                  [](const CsvRow& row) { return id_column(row).has_value(); }) {
        for (const Task& task : tasks) {
            if (!task.has_program()) {
                tasks_.push_back(&task);
            }
        }
    }

    void read() {
        if (!reader_.header()) {
            reader_.fail(1, "no row has the heading \"id\"; begin with the row: id,mark,comment");
        }
        const CsvRow& header = *reader_.header();
        task_column_ = column_headed(header, {"task", "question"});
        const std::vector<MarkColumns> all_columns = find_columns(header);
        for (CsvRow row; !all_columns.empty() && reader_.next(row);) {
            for (std::size_t extra = header.cells.size(); extra < row.cells.size(); ++extra) {
                if (!row.cell(extra).empty()) {
                    reader_.fail(row.line,
                                 fmt::format("there are more cells than headings; put a mark or comment that "
                                             "holds \"{}\" in quotation marks",
                                             reader_.dialect().separator));
                }
            }
            if (row.cells != header.cells && !is_summary(row)) {
                for (const MarkColumns& columns : all_columns) {
                    read_mark(row, columns);
                }
            }
        }
    }

private:
    std::string id_of(const CsvRow& row) const {
        return std::string(row.cell(*id_column(*reader_.header())));
    }

    bool is_summary(const CsvRow& row) const {
        const std::string word = heading_key(id_of(row));
        return (word == "total" || word == "average") && !enrolment_.standings.contains(id_of(row));
    }

    std::string place(std::int64_t line) const {
        return fmt::format("{}:{}", printable(document_.path), line);
    }

    std::vector<MarkColumns> find_columns(const CsvRow& header) {
        if (tasks_.empty()) {
            reader_.fail(header.line, "the assignment has no task with \"manual: true\" to take these marks");
        }
        const auto comment = column_headed(header, {"comment", "comments", "feedback"});
        std::vector<MarkColumns> found;
        for (const Task* task : tasks_) {
            const std::string key = heading_key(task->name);
            if (const auto mark = column_headed(header, {key, key + "mark", key + "/marks"});
                mark && !task_column_) {
                const auto own = column_headed(header, {key + "comment", key + "comments"});
                found.push_back({task, *mark, own ? own : comment});
            }
        }
        if (!found.empty()) {
            return found;
        }
        const std::vector<std::size_t> marks =
            columns_headed(header, {"mark", "marks", "score", "points", "grade"});
        if (marks.size() > 1) {
            reader_.fail(header.line,
                         fmt::format("both {} and {} could hold the marks; rename one",
                                     excerpt(header.cell(marks[0])), excerpt(header.cell(marks[1]))));
        }
        if (marks.empty() || (!task_column_ && tasks_.size() > 1)) {
            reader_.fail(header.line,
                         fmt::format("expected the headings \"task\" and \"mark\", or a task's name: {}",
                                     join(mapped(tasks_, &Task::name), ", ")));
        }
        return {{task_column_ ? nullptr : tasks_.front(), marks.front(), comment}};
    }

    const Task* task_of(const CsvRow& row) {
        const std::string_view name = row.cell(*task_column_);
        const auto exact = std::ranges::find(tasks_, name, &Task::name);
        const auto task = exact != tasks_.end() ? exact : std::ranges::find_if(tasks_, [&](const Task* each) {
            return heading_key(each->name) == heading_key(name) || (name.empty() && tasks_.size() == 1);
        });
        if (task == tasks_.end()) {
            reader_.fail(row.line, fmt::format("{} is not a manual task; expected {}", excerpt(name),
                                               join(mapped(tasks_, &Task::name), " or ")));
        }
        return *task;
    }

    std::optional<double> score_in(const CsvRow& row, std::size_t column, const Task& task) const {
        const std::string_view cell = row.cell(column);
        if (cell.empty() || cell == "-") {
            return std::nullopt;
        }
        const double points = task.suites.at(0).points;
        const std::size_t slash = cell.find('/');
        if (const std::string doubt = ambiguity_in(cell.substr(0, slash), points); !doubt.empty()) {
            reader_.fail(row.line, "the mark " + doubt);
        }
        const std::optional<double> score = decimal_in(cell.substr(0, slash));
        if (!score || *score < 0 ||
            (slash != std::string_view::npos && decimal_in(cell.substr(slash + 1)) != points)) {
            reader_.fail(row.line,
                         fmt::format("the mark {} is not a number from 0 to {}", excerpt(cell), points));
        }
        if (*score > points) {
            reader_.fail(row.line, fmt::format("the mark {} is above the {} points of \"{}\"", cell, points,
                                               task.name));
        }
        return score;
    }

    void read_mark(const CsvRow& row, const MarkColumns& columns) {
        const std::string comment = columns.comment ? printable(row.cell(*columns.comment)) : "";
        if (row.cell(columns.mark).empty() && comment.empty()) {
            return;
        }
        const Task* task = columns.task != nullptr ? columns.task : task_of(row);
        const auto team = student_index_.find(id_of(row), place(row.line)) != nullptr
                              ? teams_.end()
                              : std::ranges::find(teams_, folded_name(id_of(row)),
                                                  [](const auto& each) { return folded_name(each.first); });
        const Person* person =
            team == teams_.end() ? &student_index_.at(id_of(row), place(row.line)) : nullptr;
        const std::string id = person != nullptr ? person->id : team->first;
        if (const auto [earlier, is_new] = lines_.emplace(std::pair(id, task), row.line); !is_new) {
            reader_.fail(row.line, fmt::format("{} has a mark for \"{}\" on line {} already", id, task->name,
                                               earlier->second));
        }
        const StaffMark mark{score_in(row, columns.mark, *task), comment};
        if (person == nullptr) {
            for (const std::string& member : team->second) {
                enrolment_.standings.at(member).marks.emplace(task->name, mark);
            }
        } else if (!person->has_left) {
            enrolment_.standings.at(id).marks[task->name] = mark;
        }
    }

    const Document& document_;
    StudentIndex student_index_;
    const Teams& teams_;
    Enrolment& enrolment_;
    CsvReader reader_;
    std::vector<const Task*> tasks_;
    std::optional<std::size_t> task_column_;
    std::map<std::pair<std::string, const Task*>, std::int64_t> lines_;
};

}  // namespace

void apply_marks(const Document& document, const std::vector<Task>& tasks, const Course& course,
                 const Teams& teams, Enrolment& enrolment) {
    MarksReader(document, tasks, course, teams, enrolment).read();
}

}  // namespace arbiter
