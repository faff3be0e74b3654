#pragma once

// What a run keeps about people: the instructor's files, what they say of each student, and the scores that
// were last announced. Callers make the transactions.

#include "harness/course/standing.hpp"
#include "harness/store/database.hpp"

namespace arbiter {

// Enough to say why a score has changed.
struct PastSuite {
    std::string status;
    std::optional<double> score;
    double points = 0;
    std::string program_key;
    std::string suite_key;

    FIELDS(status, score, points, program_key, suite_key)
};

struct PastScore {
    std::string name;
    bool absent = false;
    std::string digest;
    std::optional<double> score;
    double penalty = 0;
    std::optional<double> override_score;
    double bonus = 0;
    std::map<std::string, double> task_scores;
    bool is_outdated = false;                 // a decision of staff's was for other work
    std::map<std::string, PastSuite> suites;  // by label

    FIELDS(name, absent, digest, score, penalty, override_score, suites, bonus, task_scores, is_outdated)
};

// Each `save` replaces all that was there.
void save_documents(Database& record, const Documents& documents);
Documents load_documents(const Database& record);

void save_enrolment(Database& record, const Enrolment& enrolment);
CourseStanding load_standing(const Database& record, const std::string& id);
std::vector<std::string> load_notices(const Database& record);
// Those of the submissions, and of the students who have none; sorted.
std::vector<std::string> student_ids(const Database& record);

void save_past_scores(Database& record, const std::map<std::string, PastScore>& scores);
std::map<std::string, PastScore> load_past_scores(const Database& record);

}  // namespace arbiter
