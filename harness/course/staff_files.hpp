#pragma once

// The adjustments and marks files, in which staff may name a student by any of their ids.

#include "harness/assignment/task.hpp"
#include "harness/course/standing.hpp"

namespace arbiter {

class YamlNode;

class StudentIndex {
public:
    explicit StudentIndex(const Course& course);

    // Null where nobody has that id. `place` is "file:line". Throws InputError if several have.
    const Person* find(const std::string& written, const std::string& place) const;
    // Throws InputError for an unknown id too.
    const Person& at(const std::string& written, const std::string& place) const;

private:
    std::map<std::string, const Person*> ids_;
    std::map<std::string, std::set<const Person*>> exact_;
    std::map<std::string, std::set<const Person*>> loose_;
};

// All that staff's files and pages need to know of a task.
struct TaskBrief {
    std::string name;
    double points = 0;
    bool has_program = false;
    std::vector<std::string> files;
    ManualTask marking;  // a task with no rubric has one item, for all its points

    FIELDS(name, points, has_program, files, marking)
};

using Briefs = std::vector<TaskBrief>;
Briefs briefs_of(const std::vector<Task>& tasks);
double points_of(const Briefs& tasks);

// These throw InputError: "file:line: what is wrong".
LatePolicy read_late_policy(const YamlNode& node, double max_score);
// From the course's schedule and its adjustments file, either of which it may lack.
Adjustments read_adjustments(const Course& course, const Briefs& tasks);
// A row may name a team, and is then for each member that has none of their own. `teams` has their ids.
using Teams = std::map<std::string, std::vector<std::string>>;
void apply_marks(const Document& document, const std::vector<Task>& tasks, const Course& course,
                 const Teams& teams, Enrolment& enrolment);

}  // namespace arbiter
