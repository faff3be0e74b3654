#pragma once

// What the server's pages show. None that a student gets holds anything of another student's but a pseudonym.

#include <nlohmann/json_fwd.hpp>

#include "harness/course/standing.hpp"
#include "harness/host/host.hpp"
#include "harness/tournament/standings.hpp"

namespace arbiter {

// The course stands still for as long as one exists. Each `key` is that of whoever asks.
class Views {
public:
    explicit Views(const Host& host);

    const Course& course() const { return state_->course; }

    nlohmann::json home(const std::string& key) const;
    nlohmann::json staff() const;
    nlohmann::json attempt(const Attempt& attempt, const std::string& key) const;
    std::string result(const Attempt& attempt, const std::string& key) const;
    nlohmann::json ladder(const std::string& key) const;
    // Under pseudonyms, but for the caller's own row. Staff get every id.
    Standings standings(const std::string& key) const;

private:
    std::string_view state_of(const Attempt& attempt, const std::optional<Grade>& grade) const;
    nlohmann::json summary(const Attempt& attempt, const std::string& owner) const;
    std::string lost_program(const std::string& key, const Count& count) const;
    nlohmann::json student_row(const Person& person) const;
    std::string words_for(const Act& act) const;
    std::string ids_of(const std::vector<std::string>& keys) const;

    const HostOptions& options_;
    Database board_;
    Host::Reader state_;
    std::map<std::int64_t, std::int64_t> running_;
};

}  // namespace arbiter
