#pragma once

// Games by hand in a browser. Each has a referee of its own, with the student in a seat. The page holds the
// moves so far, or under an engine just the student's own, so a game whose referee has gone, or that is taken
// back, is led to that point again.

#include "harness/host/queue.hpp"

namespace arbiter {

class HandGames {
public:
    HandGames(Session& session, const Gradebook& gradebook, Database& board, Queue& queue,
              const std::vector<std::string>& opponents)
        : session_(session), gradebook_(gradebook), board_(board), queue_(queue), opponents_(opponents) {}

    // A student's requests are answered in order.
    void add(std::int64_t number, PageRequest request) { requests_.emplace(number, std::move(request)); }
    void advance();

    bool is_idle() const { return requests_.empty() && games_.empty(); }
    bool is_busy() const { return !requests_.empty(); }
    std::set<std::int64_t> attempts_in_use() const;

private:
    struct Live {
        std::unique_ptr<Executor> referee;
        std::string against;
        std::int64_t attempt = 0;  // of the opponent, if it is the student's own
        GameOrder order;
        JobResult last;                   // from the referee
        std::vector<std::string> wanted;  // the moves that the game is to begin with
        std::string objection;
        std::map<std::string, std::string> form;  // of the last request, which a second click repeats
        std::int64_t request = 0;                 // that it is answering
        bool is_thinking = false;
        bool is_engines = false;
        bool has_moved = false;  // since the referee's last objection
        Duration used{};
    };

    // These two return false while the request has to wait.
    bool answer(std::int64_t number, PageRequest& request);
    bool take_up(PageRequest& request, Live& live);
    void start(Live& live, const Contestant& opponent);
    static bool catch_up(Live& live);
    std::string view_of(const Live& live) const;

    Session& session_;
    const Gradebook& gradebook_;
    Database& board_;
    Queue& queue_;
    const std::vector<std::string>& opponents_;
    std::map<std::int64_t, PageRequest> requests_;
    std::map<std::string, Live> games_;  // by person
};

}  // namespace arbiter
