#pragma once

// A course that is being served: its people and their links, and a host for each assignment.

#include "harness/host/host.hpp"

namespace arbiter {

class Term {
public:
    // The worker's config is a course's file or an assignment's config. Locks the folder. Throws InputError.
    explicit Term(HostOptions options);

    // These two are for the main thread, and the others for any.
    // Waits for the configs. Until then only attempts are taken in. Throws InputError if one fails on the
    // first start, or in a course of one.
    void open(const std::string& address);
    // Takes up edits, and tends each host. It takes a moment, so that a loop can call it.
    void tend();

    // As it was last taken up. Each of its assignments has a host, for as long as the term lasts.
    std::shared_ptr<const Syllabus> syllabus() const;
    Host& host(const Assignment& assignment) const;
    // With the people and their links. In a course of one, these are the assignment's.
    Books& books() const { return *books_; }
    std::string url() const;
    int attempts_an_hour() const { return options_.attempts_an_hour; }

    // Writes links.csv too.
    void give_links() const { books_->give_links(syllabus()->staff, url()); }

private:
    void take_up(const Syllabus& edited);
    void refuse_lost_work(const Syllabus& edited) const;
    std::string stamp() const;
    void tend_hosts();

    HostOptions options_;
    std::atomic<std::int64_t> last_attempt_ = 0;
    std::unique_ptr<Books> own_;
    mutable std::mutex mutex_;  // for the next three
    std::shared_ptr<const Syllabus> syllabus_;
    std::map<std::string, std::unique_ptr<Host>> hosts_;
    std::string url_;
    Books* books_ = nullptr;
    bool is_first_start_ = true;
    fs::path roster_;  // the last that the course's file has named
    Watch watch_;
};

}  // namespace arbiter
