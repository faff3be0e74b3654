#include "harness/host/worker.hpp"

#include <poll.h>
#include <unistd.h>

#include "common/serialize.hpp"
#include "harness/console/interrupt.hpp"
#include "harness/executor/scheduler.hpp"
#include "harness/host/finals.hpp"
#include "harness/host/hand_games.hpp"
#include "harness/host/ladder.hpp"
#include "referee/protocol/wire.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

// Nothing once the server has gone.
std::optional<std::string> next_order(std::string& buffer) {
    std::optional<std::string> message = take_frame(buffer);
    for (std::string bytes; !message && !(bytes = read_some(STDIN_FILENO)).empty();) {
        message = take_frame(buffer += bytes);
    }
    return message;
}

void send_report(const WorkerReport& report) {
    write_all(STDOUT_FILENO, frame(to_msgpack(report)), "to the server");
}

// Runs the ordinary pipeline from the ledger's rows, and posts what comes of it on the board.
class Worker {
public:
    Worker(const WorkerOptions& options, Setting setting, Config config)
        : out_(options.out),
          setting_(std::move(setting)),
          ledger_(Ledger::connect(options.out)),
          session_(std::move(config), {.out = fs::path(options.out) / work_folder,
                                       .seed = options.seed,
                                       .sandbox = options.sandbox,
                                       .executor = options.executor,
                                       .is_staffs = false}),
          gradebook_(session_.record()),
          queue_(session_, gradebook_, ledger_, course_, setting_, !options.follows_crash),
          ladder_(session_, gradebook_, ledger_.database(), course_, queue_),
          hand_games_(session_, gradebook_, ledger_.database(), queue_, setting_.opponents) {}

    [[noreturn]] void run() {
        Progress silent("", 0, "");
        const auto practice = [this] { return is_making_finals(out_) ? nullptr : ladder_.next_plan(); };
        // A newcomer waits for the end of a slice, so they are short.
        Scheduler scheduler({[&] { return queue_.next_plan(silent); }, practice, 500ms}, session_.executor(),
                            silent);
        while (true) {
            read_rows();
            if (queue_.post_grades()) {
                ladder_.update_entrants();
            }
            hand_games_.advance();
            scheduler.fill();
            ladder_.rate_if_due();
            queue_.tidy_if_due([this] {
                std::set<std::int64_t> used = ladder_.attempts_in_use();
                used.merge(hand_games_.attempts_in_use());
                return used;
            });
            const bool is_idle = queue_.is_idle() && ladder_.is_idle() && hand_games_.is_idle();
            if (const std::string idle = is_idle ? progress_of(course_) : "";
                std::exchange(idle_, idle) != idle) {
                save_fact(ledger_.database(), idle_fact, idle);
            }
            scheduler.wait(queue_.has_news() ? 0ms : hand_games_.is_busy() ? 2ms : 20ms);
        }
    }

private:
    void read_rows() {
        Database& board = ledger_.database();
        if (const std::int64_t version = board.number("PRAGMA data_version");
            std::exchange(version_, version) == version) {
            return;
        }
        const std::size_t acts = course_.log.size();
        ledger_.read_into(course_);
        if (std::any_of(course_.log.begin() + static_cast<std::ptrdiff_t>(acts), course_.log.end(),
                        [](const Act& act) { return act.kind == Act::Kind::edit; })) {
            read_rules(course_, setting_.tasks);
        }
        using enum Act::Kind;
        queue_.recount(std::any_of(course_.log.begin() + static_cast<std::ptrdiff_t>(acts), course_.log.end(),
                                   [](const Act& act) {
                                       return act.kind == edit || act.kind == extension ||
                                              act.kind == choice || act.kind == pick || act.kind == program;
                                   }));
        for (auto& [number, request] : load_requests(board, last_request_)) {
            last_request_ = number;
            request.game > 0 ? save_answer(board, number, ladder_.show_game(request))
                             : hand_games_.add(number, std::move(request));
        }
    }

    fs::path out_;
    Setting setting_;
    Ledger ledger_;
    Course course_;
    Session session_;
    Gradebook gradebook_;
    Queue queue_;
    Ladder ladder_;
    HandGames hand_games_;
    std::optional<std::string> idle_;
    std::int64_t version_ = -1;
    std::int64_t last_request_ = 0;
};

}  // namespace

WorkerProcess::WorkerProcess(const WorkerOptions& options)
    : orders_(make_pipe()),
      reports_(make_pipe()),
      child_(
          {.command = {program_directory() / "arbiter", std::string(course_worker_flag)},
           .environment = own_environment(),
           .descriptors = {orders_.read.get(), reports_.write.get(), options.finals ? -1 : STDERR_FILENO}}) {
    reports_.write.close();
    write_all(orders_.write.get(), frame(to_msgpack(options)), "to the worker");
}

// It is given time to stop its referees, and its tasks on a cluster.
WorkerProcess::~WorkerProcess() {
    if (!child_.has_ended()) {
        ::kill(child_.pid(), SIGTERM);
        child_.ends_within(5s);
    }
}

std::optional<WorkerReport> WorkerProcess::report() {
    pollfd pipe{.fd = reports_.read.get(), .events = POLLIN};
    std::optional<std::string> message = take_frame(received_);
    while (!message && ::poll(&pipe, 1, 0) > 0) {
        const std::string bytes = read_some(pipe.fd);
        if (bytes.empty()) {
            return WorkerReport{.error = "the worker " + child_.wait().describe()};
        }
        message = take_frame(received_ += bytes);
    }
    return message ? std::optional(from_msgpack<WorkerReport>(*message)) : std::nullopt;
}

void WorkerProcess::let_begin() const {
    write_all(orders_.write.get(), frame(""), "to the worker");
}

void work_for_server() try {
    std::string buffer;
    const auto options = from_msgpack<WorkerOptions>(next_order(buffer).value_or(""));
    if (options.finals) {
        const DeferInterrupt defer;
        make_finals(options);
        return send_report({});
    }
    auto [setting, config] = load_setting(options);
    send_report({setting});
    if (next_order(buffer)) {
        const DeferInterrupt defer;
        Worker(options, std::move(setting), std::move(config)).run();
    }
} catch (const Interrupted&) {
    return;
} catch (const std::exception& error) {
    send_report({.error = error.what()});
}

}  // namespace arbiter
