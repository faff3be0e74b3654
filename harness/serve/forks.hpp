#pragma once

// Work that is done in a copy of the server, which has one thread. The copy has the prepared config for
// nothing, and whatever goes wrong in it costs only that work.

#include <functional>
#include <list>
#include <optional>

#include "common/files.hpp"

namespace arbiter {

struct Errand {
    std::function<std::string()> work;  // in the copy; it must not touch the ledger
    std::function<void(bool worked, const std::string& bytes)>
        done;                               // gets what that returned, or else the error
    int urgency = 0;                        // a higher one may take its place
    std::function<void()> put_off = [] {};  // called in place of `done` if so
};

class Forks {
public:
    // Each copy is held to a core of its own, if `cores` are given.
    explicit Forks(int most, std::vector<int> cores = {}) : most_(most), cores_(std::move(cores)) {}
    Forks(const Forks&) = delete;
    Forks& operator=(const Forks&) = delete;
    ~Forks();

    bool is_idle() const { return running_.empty(); }
    bool has_room() const { return std::ssize(running_) < most_; }
    // Puts off the least urgent errand if it has to, and that is less urgent than this.
    bool make_room(int urgency);
    void put_off_all();
    void start(Errand errand);
    // Concludes those that have ended.
    void collect();

private:
    struct Copy {
        Errand errand;
        pid_t pid = 0;
        int slot = 0;
        Descriptor output;
    };

    void put_off(std::list<Copy>::iterator copy);

    int most_;
    std::vector<int> cores_;
    std::list<Copy> running_;
};

}  // namespace arbiter
