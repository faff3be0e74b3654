#include "harness/ledger/board.hpp"

#include <fmt/core.h>

#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/store/compression.hpp"

namespace arbiter {

void save_grade(Database& board, std::int64_t attempt, const Grade& grade, const Feedback& feedback) {
    board.run("REPLACE INTO feedback VALUES (?, ?, ?)",
              {attempt, Blob{compress(feedback.result)}, Blob{compress(feedback.page)}});
    board.run("REPLACE INTO grades VALUES (?, ?)", {attempt, to_json_text(grade)});
    board.run("DELETE FROM running WHERE attempt = ?", {attempt});
}

std::optional<Grade> load_grade(const Database& board, std::int64_t attempt) {
    const std::string details = board.text("SELECT details FROM grades WHERE attempt = ?", {attempt});
    return details.empty() ? std::nullopt : std::optional(from_json_text<Grade>(details));
}

Feedback load_feedback(const Database& board, std::int64_t attempt) {
    const auto row = board.rows("SELECT result, page FROM feedback WHERE attempt = ?", {attempt}).at(0);
    return {decompress(row[0]).value(), decompress(row[1]).value()};
}

std::vector<std::int64_t> ungraded_attempts(const Database& board) {
    return mapped(
        board.column("SELECT number FROM attempts WHERE number NOT IN (SELECT attempt FROM grades)"),
        [](const std::string& number) -> std::int64_t { return std::stoll(number); });
}

void save_finals(Database& board, const Finals& finals, const std::map<std::string, FinalPages>& pages) {
    std::map<std::string, std::array<std::string, 3>> packed;  // before the lock is taken
    for (const auto& [person, own] : pages) {
        packed[person] = {compress(own.students.result), compress(own.students.page), compress(own.staffs)};
    }
    board.transaction([&] {
        for (const auto& [person, own] : packed) {
            board.run("REPLACE INTO finals VALUES (?, '', ?, ?, ?)",
                      {person, Blob{own[0]}, Blob{own[1]}, Blob{own[2]}});
        }
        for (const auto& [person, own] : finals.people) {
            board.run("UPDATE finals SET details = ? WHERE person = ?", {to_json_text(own), person});
        }
        save_fact(board, "finals", to_json_text(finals));
    });
}

Finals load_finals(const Database& board) {
    const std::string fact = load_fact(board, "finals");
    Finals finals = fact.empty() ? Finals() : from_json_text<Finals>(fact);
    for (const auto& row : board.rows("SELECT person, details FROM finals")) {
        finals.people[row[0]] = from_json_text<Final>(row[1]);
    }
    return finals;
}

FinalPages load_final_pages(const Database& board, const std::string& person) {
    const auto row =
        board.rows("SELECT result, page, staffs_page FROM finals WHERE person = ?", {person}).at(0);
    return {{decompress(row[0]).value(), decompress(row[1]).value()}, decompress(row[2]).value()};
}

void save_running(Database& board, std::int64_t attempt) {
    board.run("INSERT OR IGNORE INTO running VALUES (?, 0)", {attempt});
}

std::map<std::int64_t, std::int64_t> load_running(const Database& board) {
    std::map<std::int64_t, std::int64_t> running;
    for (const auto& row : board.rows("SELECT attempt, crashes FROM running")) {
        running[std::stoll(row[0])] = std::stoll(row[1]);
    }
    return running;
}

void end_running(Database& board, bool has_crashed) {
    board.run(has_crashed ? "UPDATE running SET crashes = crashes + 1" : "DELETE FROM running");
}

void save_entry(Database& board, std::int64_t attempt, const LadderEntry& entry) {
    board.run("INSERT INTO ladder VALUES (?1, NULL, ?2) ON CONFLICT DO UPDATE SET details = ?2",
              {attempt, to_json_text(entry)});
}

LadderEntry load_entry(const Database& board, std::int64_t attempt) {
    const std::string details = board.text("SELECT details FROM ladder WHERE attempt = ?", {attempt});
    return details.empty() ? LadderEntry() : from_json_text<LadderEntry>(details);
}

void save_rating(Database& board, std::int64_t attempt, double rating) {
    board.run("INSERT INTO ladder VALUES (?1, ?2, '') ON CONFLICT DO UPDATE SET rating = ?2",
              {attempt, rating});
}

std::optional<double> load_rating(const Database& board, std::int64_t attempt) {
    return parse_number(board.text("SELECT rating FROM ladder WHERE attempt = ?", {attempt}));
}

std::string ladder_match_key(const std::vector<std::string>& sides, std::int64_t meeting) {
    return fmt::format("{} {}", join(sides, " "), meeting);
}

std::int64_t add_request(Database& board, const PageRequest& request) {
    return board.number("INSERT INTO requests (details) VALUES (?) RETURNING number",
                        {Blob{to_msgpack(request)}});
}

std::map<std::int64_t, PageRequest> load_requests(const Database& board, std::int64_t after) {
    std::map<std::int64_t, PageRequest> requests;
    for (const auto& row :
         board.rows("SELECT number, details FROM requests WHERE number > ? AND answer IS NULL", {after})) {
        requests[std::stoll(row[0])] = from_msgpack<PageRequest>(row[1]);
    }
    return requests;
}

void save_answer(Database& board, std::int64_t request, const PageAnswer& answer) {
    board.run("UPDATE requests SET answer = ? WHERE number = ?", {Blob{to_msgpack(answer)}, request});
}

std::optional<PageAnswer> load_answer(const Database& board, std::int64_t request) {
    const std::string answer = board.text("SELECT answer FROM requests WHERE number = ?", {request});
    return answer.empty() ? std::nullopt : std::optional(from_msgpack<PageAnswer>(answer));
}

void remove_request(Database& board, std::int64_t request) {
    board.run("DELETE FROM requests WHERE number = ?", {request});
}

void save_fact(Database& board, std::string_view name, const std::string& value) {
    board.run("REPLACE INTO facts VALUES (?, ?)", {name, value});
}

std::string load_fact(const Database& board, std::string_view name) {
    return board.text("SELECT value FROM facts WHERE name = ?", {name});
}

}  // namespace arbiter
