#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "common/error.hpp"
#include "harness/executor/cores.hpp"
#include "harness/executor/executor.hpp"
#include "referee/process/child.hpp"
#include "referee/protocol/wire.hpp"

namespace arbiter {
namespace {

using Clock = std::chrono::steady_clock;

// How long a referee gets to stop its players and clear their scratch folders.
constexpr std::chrono::seconds shutdown_grace{2};

int milliseconds_in(Clock::duration span) {
    return static_cast<int>(
        std::chrono::ceil<std::chrono::milliseconds>(std::max(span, Clock::duration::zero())).count());
}

// Each referee takes three descriptors, and the usual soft limit is too low for a machine with many cores.
void raise_file_limit(int referees) {
    const rlim_t needed = 3 * static_cast<rlim_t>(referees) + 64;
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) {
        return;
    }
    limit.rlim_cur = needed;
    if (::setrlimit(RLIMIT_NOFILE, &limit) != 0) {
        throw InputError("this many referees need more open files than `ulimit -Hn` allows; lower --jobs");
    }
}

// One `arbiter-referee --serve` process.
class Referee {
public:
    Referee(const fs::path& program, SandboxMode sandbox, int core)
        : jobs_(make_pipe()),
          results_(make_pipe()),
          child_({.command = {program, "--serve", "--sandbox", std::string(name_of(sandbox)), "--core",
                              std::to_string(core)},
                  .environment = own_environment(),
                  .descriptors = {jobs_.read.get(), results_.write.get(), STDERR_FILENO}}) {
        jobs_.read.close();
        results_.write.close();
    }

    Referee(const Referee&) = delete;
    Referee& operator=(const Referee&) = delete;

    ~Referee() {
        request_stop();
        wait_for_exit();
    }

    bool has_ended() const { return child_.has_ended(); }
    int result_descriptor() const { return results_.read.get(); }
    int exit_descriptor() const { return child_.exit_descriptor(); }

    void send(const Job& job) { write_all(jobs_.write.get(), frame(encode(job)), "to a referee"); }

    // Reads what has arrived, without waiting for more. Throws if the referee has died.
    std::optional<JobResult> receive() {
        const bool had_ended = has_ended();
        std::array<char, 65536> block;
        pollfd pipe{.fd = result_descriptor(), .events = POLLIN};
        bool closed = false;
        while (!closed && TEMP_FAILURE_RETRY(::poll(&pipe, 1, 0)) > 0) {
            const auto count = TEMP_FAILURE_RETRY(::read(pipe.fd, block.data(), block.size()));
            closed = count <= 0;
            received_.append(block.data(), closed ? 0 : count);
        }
        if (const auto message = take_frame(received_)) {
            return decode_result(*message);
        }
        if (closed || had_ended) {
            deadline_ = Clock::now() + shutdown_grace;
            wait_for_exit();
            throw std::runtime_error("the referee " + child_.stop().describe());
        }
        return std::nullopt;
    }

    void request_stop() {
        if (!deadline_) {
            deadline_ = Clock::now() + shutdown_grace;
            jobs_.write.close();
            // It may be blocked writing a result that nobody will read.
            results_.read.close();
            ::kill(child_.pid(), SIGTERM);
        }
    }

private:
    void wait_for_exit() const { child_.ends_within(std::chrono::ceil<Duration>(*deadline_ - Clock::now())); }

    Pipe jobs_;
    Pipe results_;
    Child child_;
    std::string received_;
    std::optional<Clock::time_point> deadline_;  // set once it is stopping
};

class LocalPool final : public Executor {
public:
    LocalPool(int jobs, SandboxMode sandbox) : sandbox_(sandbox), slots_(jobs) {
        if (::access(program_.c_str(), X_OK) != 0) {
            throw InputError(program_.string() + " is missing; it must be installed beside arbiter");
        }
        raise_file_limit(jobs);
        const std::vector<int> cores = usable_cores();
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            slots_[index].core = cores[index % cores.size()];
        }
    }

    ~LocalPool() override {
        // Signal them all first, so that they shut down in parallel.
        for (Slot& slot : slots_) {
            if (slot.referee) {
                slot.referee->request_stop();
            }
        }
    }

    bool has_room() const override { return std::ranges::any_of(slots_, &Slot::is_free); }

    void submit(Ticket ticket, const Job& job) override {
        Slot& slot = *std::ranges::find_if(slots_, &Slot::is_free);
        slot.ticket = ticket;
        try {
            if (!slot.referee || slot.referee->has_ended()) {
                slot.referee.reset();
                slot.referee = std::make_unique<Referee>(program_, sandbox_, slot.core);
            }
            slot.referee->send(job);
        } catch (const std::runtime_error& error) {
            slot.result = JobResult{.error = error.what()};
        }
    }

    bool can_cancel() const override { return true; }

    void cancel(Ticket ticket) override {
        Slot& slot = *std::ranges::find(slots_, ticket, &Slot::ticket);
        slot = {slot.core};
    }

    std::optional<Finished> wait(Duration timeout) override {
        if (auto finished = take_finished()) {
            return finished;
        }
        std::vector<pollfd> watched;
        for (const Slot& slot : slots_) {
            watched.push_back({.fd = slot.ticket ? slot.referee->result_descriptor() : -1, .events = POLLIN});
            watched.push_back({.fd = slot.ticket ? slot.referee->exit_descriptor() : -1, .events = POLLIN});
        }
        // poll refuses more entries than a process may have descriptors, even unused ones.
        while (!watched.empty() && watched.back().fd < 0) {
            watched.pop_back();
        }
        if (::poll(watched.data(), watched.size(), milliseconds_in(timeout)) < 0 && errno != EINTR) {
            throw_errno("cannot wait for the referees");
        }
        for (std::size_t index = 0; index < watched.size(); index += 2) {
            if (watched[index].revents != 0 || watched[index + 1].revents != 0) {
                slots_[index / 2].receive();
            }
        }
        return take_finished();
    }

private:
    struct Slot {
        int core = 0;
        std::unique_ptr<Referee> referee;
        std::optional<Ticket> ticket;
        std::optional<JobResult> result;

        bool is_free() const { return !ticket; }

        void receive() {
            try {
                result = referee->receive();
            } catch (const std::runtime_error& error) {
                result = JobResult{.error = error.what()};
            }
        }
    };

    std::optional<Finished> take_finished() {
        for (Slot& slot : slots_) {
            if (slot.result) {
                Finished finished{*std::exchange(slot.ticket, {}), *std::exchange(slot.result, {})};
                if (!finished.result.error.empty()) {
                    slot.referee.reset();
                }
                return finished;
            }
        }
        return std::nullopt;
    }

    fs::path program_ = program_directory() / "arbiter-referee";
    SandboxMode sandbox_;
    std::vector<Slot> slots_;
};

}  // namespace

std::unique_ptr<Executor> make_local_pool(int jobs, SandboxMode sandbox) {
    return std::make_unique<LocalPool>(jobs, sandbox);
}

}  // namespace arbiter
