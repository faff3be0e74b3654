#include "harness/store/students.hpp"

#include "common/serialize.hpp"

namespace arbiter {

void save_documents(Database& record, const Documents& documents) {
    record.run("DELETE FROM documents");
    for (const auto& [kind, document] : documents) {
        record.run("INSERT INTO documents VALUES (?, ?, ?, ?)",
                   {kind, fs::absolute(document.path).string(), Blob{document.content},
                    document.is_servers ? 1 : 0});
    }
}

Documents load_documents(const Database& record) {
    Documents documents;
    for (const auto& row : record.rows("SELECT kind, path, content, is_servers FROM documents")) {
        documents[row[0]] = {
            .path = row[1], .content = row[2], .is_remembered = true, .is_servers = row[3] == "1"};
    }
    return documents;
}

void save_enrolment(Database& record, const Enrolment& enrolment) {
    record.run("DELETE FROM students");
    for (const auto& [id, standing] : enrolment.standings) {
        record.run("INSERT INTO students VALUES (?, ?, ?)",
                   {id, standing.absent ? 1 : 0, to_json_text(standing)});
    }
    record.run("REPLACE INTO run VALUES ('notices', ?)", {to_json_text(enrolment.notices)});
}

CourseStanding load_standing(const Database& record, const std::string& id) {
    const std::string details = record.text("SELECT details FROM students WHERE id = ?", {id});
    return details.empty() ? CourseStanding() : from_json_text<CourseStanding>(details);
}

std::vector<std::string> load_notices(const Database& record) {
    return record.column(
        "SELECT notice.value FROM run, json_each(run.value) AS notice WHERE name = 'notices'");
}

std::vector<std::string> student_ids(const Database& record) {
    return record.column("SELECT id FROM submissions UNION SELECT id FROM students WHERE absent ORDER BY id");
}

void save_past_scores(Database& record, const std::map<std::string, PastScore>& scores) {
    record.run("DELETE FROM past_scores");
    for (const auto& [id, score] : scores) {
        record.run("INSERT INTO past_scores VALUES (?, ?)", {id, to_json_text(score)});
    }
}

std::map<std::string, PastScore> load_past_scores(const Database& record) {
    std::map<std::string, PastScore> scores;
    for (const auto& row : record.rows("SELECT id, details FROM past_scores")) {
        scores[row[0]] = from_json_text<PastScore>(row[1]);
    }
    return scores;
}

}  // namespace arbiter
