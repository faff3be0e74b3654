#include "referee/supervisor/process.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "common/error.hpp"
#include "common/text.hpp"
#include "referee/process/ticker.hpp"
#include "referee/supervisor/machine_faults.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

constexpr Duration grace_period = 50ms;
constexpr std::size_t block_size = 65536;

// Never destroyed, since an engine's process is kept in a static that may outlast it.
std::vector<Process*>& limited_processes() {
    static auto& processes = *new std::vector<Process*>;
    return processes;
}

int bytes_in(const Descriptor& pipe) {
    int waiting = 0;
    return pipe && ::ioctl(pipe.get(), FIONREAD, &waiting) == 0 ? waiting : 0;
}

// One read(), whose result it returns. The pipe is closed at its end.
ssize_t read_into(auto& buffer, Descriptor& pipe) {
    std::array<char, block_size> block;
    const ssize_t count = pipe ? ::read(pipe.get(), block.data(), block.size()) : 0;
    if (count > 0) {
        buffer.append({block.data(), static_cast<std::size_t>(count)});
    } else if (count == 0) {
        pipe.close();
    }
    return count;
}

}  // namespace

Process::Process(Box& box, const ProcessOptions& options)
    : box_(box),
      limited_(options.limited),
      needs_polling_(options.needs_polling),
      parent_(options.parent),
      listener_(parent_ != nullptr ? parent_->listener() : std::make_shared<CallListener>()),
      child_(start(box, options)),
      monitor_(box, child_->pid(), parent_ != nullptr ? parent_->usage() : Usage()),
      errors_(parent_ != nullptr ? parent_->errors() : HeadAndTail()) {
    if (limited_) {
        limited_processes().push_back(this);
    }
}

Process::~Process() {
    if (limited_) {
        std::erase(limited_processes(), this);
    }
    stop();
}

std::unique_ptr<Child> Process::start(Box& box, const ProcessOptions& options) {
    Pipe input = make_pipe();
    Pipe output = make_pipe();
    Pipe errors = make_pipe();
    input_pipe_ = std::move(input.write);
    output_pipe_ = std::move(output.read);  // stays blocking, so that a move needs no poll()
    error_pipe_ = std::move(errors.read);
    ::fcntl(input_pipe_.get(), F_SETFL, O_NONBLOCK);
    ::fcntl(error_pipe_.get(), F_SETFL, O_NONBLOCK);
    std::vector<std::string> command = box.program().command;
    command.insert(command.end(), options.arguments.begin(), options.arguments.end());
    const int error_end = (options.redirection == Redirection::merged ? output : errors).write.get();
    const std::vector<int> descriptors =
        options.redirection == Redirection::library
            ? std::vector{-1, error_end, error_end, input.read.get(), output.write.get()}
            : std::vector{input.read.get(), output.write.get(), error_end};
    return parent_ != nullptr ? parent_->release_copy(descriptors)
                              : box.start(command, descriptors, listener_.get(), options.offer);
}

void Process::flush() {
    if (!unsent_.empty()) {
        const auto count = ::write(input_pipe_.get(), unsent_.data() + written_, unsent_.size() - written_);
        const bool failed = count < 0 && errno != EAGAIN && errno != EINTR;
        has_closed_input_ |= failed;  // no fault: what it writes and how it ends decide the verdict
        written_ += std::max<ssize_t>(count, 0);
        written_in_all_ += std::max<ssize_t>(count, 0);
        if (failed || written_ == unsent_.size()) {
            unsent_.clear();
            written_ = 0;
        }
    }
    if (closing_input_ && unsent_.empty() && input_pipe_) {
        if (!has_read_any_input()) {
            const std::string link = "/proc/self/fd/" + std::to_string(input_pipe_.get());
            unread_input_ = Descriptor(::open(link.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
        }
        input_pipe_.close();
    }
}

void Process::close_input() {
    closing_input_ = true;
    flush();
}

bool Process::read_output() {
    const ssize_t count = read_into(output_, output_pipe_);
    if (count < 0 && errno != EINTR) {
        throw_errno("cannot read from a program");
    }
    return count > 0;
}

void Process::read_errors() {
    needs_polling_ |= read_into(errors_, error_pipe_) > 0;
}

bool Process::has_unread_output() const {
    return bytes_in(output_pipe_) > 0;
}

bool Process::has_read_all_input() const {
    return unsent_.empty() && bytes_in(input_pipe_) == 0;
}

bool Process::has_read_any_input() const {
    return written_in_all_ > bytes_in(input_pipe_ ? input_pipe_ : unread_input_);
}

std::string Process::take_stderr() {
    read_errors();
    return errors_.take();
}

bool Process::wait_any(std::initializer_list<Process*> processes, Duration longest) {
    std::array<pollfd, 2 * watches> events{};
    std::size_t count = 0;
    for (const Process* one : processes) {
        events.at(count++) = {one->is_done_ || one->is_held_ ? -1 : one->output_pipe_.get(), POLLIN, 0};
        events.at(count++) = {one->error_pipe_.get(), POLLIN, 0};
        events.at(count++) = {one->unsent_.empty() ? -1 : one->input_pipe_.get(), POLLOUT, 0};
        events.at(count++) = {one->is_done_ ? -1 : one->child_->exit_descriptor(), POLLIN, 0};
        events.at(count++) = {one->listener_->descriptor().get(), POLLIN, 0};
    }
    const timespec timeout{0, std::chrono::nanoseconds(longest).count()};
    bool output_came = false;
    ::ppoll(events.data(), count, &timeout, nullptr);
    for (std::size_t index = 0; index < processes.size(); ++index) {
        output_came |= std::data(processes)[index]->handle_events(std::span(events).subspan(index * watches));
    }
    return output_came;
}

bool Process::handle_events(std::span<pollfd> events) {
    if (events[1].revents != 0) {
        read_errors();
    }
    if (events[2].revents != 0) {
        flush();
    }
    if (events[4].revents != 0) {
        needs_polling_ |= listener_->answer(events[4].revents) && has_answered_;
    }
    // poll() looked at the pipe before the process, which may have written in between.
    const bool exited = events[3].fd >= 0 ? events[3].revents != 0 : !is_done_ && child_->has_ended();
    const bool output_came = (events[0].revents != 0 || (exited && has_unread_output())) && read_output();
    is_done_ |= exited && !output_came;
    return output_came;
}

void Process::check_all_limits() {
    for (Process* process : limited_processes()) {
        if (!process->exit_) {
            process->read_errors();
            process->fail(process->monitor_.check_on_tick());
            process->keep_paused();
            if (process->parent_ != nullptr) {
                process->parent_->stop_if_awake();
            }
        }
    }
}

void Process::pause(bool at_once) {
    is_paused_ = !box_.is_users_own();  // such commands are not held to one core
    if (is_paused_ && at_once && !exit_ && !std::exchange(is_stopped_, true)) {
        ::kill(-child_->pid(), SIGSTOP);
    }
}

// Only a timer that sends SIGCONT can get a stopped program any CPU time.
void Process::keep_paused() {
    if (!is_paused_ || exit_) {
        return;
    }
    pause(true);
    const Duration cpu = monitor_.usage().cpu;
    cpu_in_pause_ = cpu_in_pause_.value_or(cpu);
    if (cpu - *cpu_in_pause_ > tick / 2) {
        check_sender({SIGCONT}, "was woken on its opponent's turn");
        blame({Verdict::crash, {Code::woke_itself}});
    }
}

void Process::resume() {
    is_paused_ = false;
    cpu_in_pause_.reset();
    if (std::exchange(is_stopped_, false) && !exit_) {
        ::kill(-child_->pid(), SIGCONT);
    }
}

void Process::check_sender(std::initializer_list<int> signals, const std::string& what) const {
    const auto is_own = [this](int signal) { return listener_->may_have_raised(signal); };
    if (!box_.is_users_own() && std::ranges::none_of(signals, is_own)) {
        throw MachineFault("the program " + what + ", but neither it nor Arbiter sent that signal");
    }
}

// The kernel raises the other signals in answer to what the program does.
void Process::check_killer(int signal) const {
    if (std::ranges::count(std::array{SIGKILL, SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGXCPU}, signal) > 0) {
        check_sender({signal}, Exit{.signal = signal}.describe());
    }
}

void Process::begin_game() {
    monitor_.begin_game();
    output_.reset_count();
    republished_ = 0;
}

// Returns whether to go on waiting.
bool Process::wait_on_turn(Duration longest) {
    // An answer that has arrived counts before anything that the program did after it.
    if (!wait(Ticker::due() ? 0us : std::min<Duration>(tick, longest)) && !is_done_ && Ticker::take()) {
        check_all_limits();
        auto idle =
            fault_ ? std::nullopt : monitor_.check_idleness(has_read_all_input(), trim(output_.unread()));
        if (idle && !output_pipe_) {
            idle = Fault{Verdict::no_reply, {Code::output_closed}};
        }
        if (idle && !wait(0us) && !is_done_) {
            if (idle->reason.code == Code::stopped) {
                check_sender({SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU}, "was stopped");
            }
            blame(std::move(*idle));
        }
    }
    return !fault_ && !is_done_;
}

std::unique_ptr<WarmParent> Process::wait_for_offer() {
    if (box_.limits().setup) {
        monitor_.begin_setup();
    }
    monitor_.begin_turn();
    listener_->hold_requests(1);
    // It gets no input until this wait ends, so the wait lasts only while one thread works.
    const auto may_offer = [this] {
        const Activity now = monitor_.stats().activity();
        pollfd call{listener_->descriptor().get(), POLLIN, 0};
        return now.threads <= 1 && (now.runnable || now.waits_for_disk || ::poll(&call, 1, 0) != 0);
    };
    while (wait_on_turn(1ms) && listener_->requests().empty() && output_.unread().empty() && may_offer()) {
    }
    monitor_.interrupt_turn();
    wait(0us);
    if (!listener_->requests().empty() && output_.unread().empty() && !check_limits() &&
        monitor_.has_room_for_copies()) {
        exit_.emplace();
        return std::make_unique<WarmParent>(box_, std::move(child_), listener_, errors_, monitor_.usage(),
                                            monitor_.spare_for_copies());
    }
    for (const auto& request : listener_->requests()) {
        listener_->reply(request, ENOSYS);
    }
    listener_->hold_requests(0);
    return nullptr;
}

void Process::wait_for_setup() {
    monitor_.begin_setup();
    wait_for_start();
    fail(monitor_.end_setup());
}

void Process::wait_for_start() {
    monitor_.begin_turn();
    flush();
    while (!has_read_any_input() && output_.unread().empty() && wait_on_turn(250us)) {
    }
    monitor_.interrupt_turn();
}

std::optional<std::string_view> Process::next_answer(PublishedMoves* published) {
    auto line = output_.next_line();
    if (published == nullptr || !line) {
        return line;
    }
    for (; line && line->starts_with(publish_prefix); line = output_.next_line()) {
        if (published->add(trim(line->substr(publish_prefix.size())))) {
            republished_ += output_.unread().data() - line->data();  // with the line's end
        }
    }
    // Waits check no limits while output keeps coming.
    if (!line && Ticker::take()) {
        check_all_limits();
    }
    return line;
}

// On one core, CPU time grows no faster than wall time, so no wait outlasts the move. The clock is read
// before the pipe: however late we look, we miss nothing that was published in time.
std::optional<std::string_view> Process::answer_in_time(PublishedMoves& published) {
    constexpr Duration shortest_wait = 200us;
    std::optional<std::string_view> line;
    for (bool is_waiting = true; !line && !has_written_too_much();) {
        const Duration left = monitor_.move_time_left();
        const bool is_last_look = !is_waiting || left < 0us;
        if (!is_last_look) {
            is_waiting = wait_on_turn(std::max(left, shortest_wait));
        } else if (has_unread_output()) {
            read_output();
        }
        if (line = next_answer(&published); is_last_look) {
            break;
        }
    }
    published.close();
    if (!line && published.last_legal()) {
        check_limits();
    }
    return line;
}

std::optional<std::string_view> Process::read_line(PublishedMoves* published) {
    resume();
    if (Ticker::take()) {
        check_all_limits();
    }
    if (fault_) {
        return std::nullopt;
    }
    monitor_.begin_turn();
    flush();
    auto line = published != nullptr ? answer_in_time(*published) : output_.next_line();
    // The usual move: one write() and one read(), which a tick interrupts.
    if (!line && has_answered_ && !needs_polling_ && unsent_.empty() && !is_done_ && !fault_ &&
        read_output()) {
        line = next_answer(published);
    }
    for (bool waiting = !is_done_ && !fault_; !line && waiting && !has_written_too_much();) {
        waiting = wait_on_turn();
        line = next_answer(published);
    }
    if (!line && is_done_ && !fault_) {
        output_.append("\n");  // a last line needs no newline, unless a crash may have cut it short
        line = stop().clean() ? next_answer(published) : std::nullopt;
    }
    has_answered_ = true;
    if (auto late = monitor_.end_turn(); late && !fault_) {
        late_line_ = line.value_or("");
        fail(std::move(late));
    }
    if (has_written_too_much()) {
        blame_for_output();
    } else if (!line && !fault_) {
        blame(fault_of_exit());
    }
    return fault_ ? std::nullopt : line;
}

std::string Process::read_to_end() {
    monitor_.begin_turn();
    close_input();
    const auto wrote_too_much = [this] { return std::ssize(output_.unread()) > box_.limits().output; };
    while (!wrote_too_much() && wait_on_turn()) {
    }
    monitor_.end_turn();
    if (wrote_too_much()) {
        blame_for_output();
    }
    stop();
    if (!check_limits() && !exit_->clean()) {
        fail(fault_of_exit());
    }
    return output_.take_unread();
}

std::string Process::take_output() {
    const Bytes room = std::max<Bytes>(box_.limits().output - output_.examined(), 0);
    std::string bytes = output_.take_unread();
    if (std::ssize(bytes) > room) {
        bytes.resize(room);
        blame_for_output();
    }
    if (is_done_ && !exit_) {
        stop();
        check_limits();
    }
    return bytes;
}

bool Process::is_ready_for_more() {
    resume();
    flush();
    const Duration began = wall_clock();
    for (int round = 0; !fault_ && !is_done_; ++round) {
        // It shares our core, so it has not run yet.
        if (round < 2) {
            ::sched_yield();
        } else {
            wait(200us);
        }
        if (Ticker::take()) {
            check_all_limits();
        }
        const bool has_read = has_read_all_input();
        const bool is_waiting = monitor_.stats().is_waiting();
        // It may read its input between those two calls, so unread input counts only in later rounds.
        if ((is_waiting && (has_read || round > 2)) || wall_clock() - began > grace_period) {
            wait(0us);
            return !fault_ && !is_done_ && output_pipe_ && trim(output_.unread()).empty() &&
                   (has_read || !is_waiting);
        }
    }
    return false;
}

void Process::let_finish() {
    close_input();
    const Duration began = wall_clock();
    while (!is_done_ && wall_clock() - began < grace_period && !wait(tick)) {
    }
}

const Exit& Process::stop() {
    if (!exit_) {
        monitor_.stats().kill_descendants();
        exit_ = child_->stop();
        monitor_.record_exit(*exit_);
    }
    return *exit_;
}

void Process::fail(std::optional<Fault> fault) {
    if (fault && !fault_) {
        fault_ = std::move(fault);
        stop();
    }
}

const std::optional<Fault>& Process::check_limits() {
    if (!fault_) {
        fail(monitor_.check_limits());
    }
    return fault_;
}

void Process::blame(Fault fault) {
    check_limits();
    fail(std::move(fault));
}

void Process::blame_for_output() {
    blame({Verdict::output_limit, {Code::too_much_output, {{"limit", box_.limits().output}}}});
}

Fault Process::fault_of_exit() {
    if (exit_->clean()) {
        return {Verdict::quit, {Code::exited_early}};
    }
    if (check_limits()) {
        return *fault_;
    }
    check_killer(exit_->signal);
    read_errors();
    const std::string errors = HeadAndTail(errors_).take();
    check_machine_limits(box_, *exit_, monitor_.usage().memory);
    const std::string& marker = box_.program().out_of_memory;
    if (!marker.empty() && errors.find(marker) != std::string::npos) {
        return {Verdict::memory_limit,
                {Code::memory_refused, {{"marker", marker}, {"limit", box_.limits().memory}}}};
    }
    return {Verdict::crash, exit_->reason()};
}

Fault fault_of_exec(const Program& program, const ExecError& error) {
    const bool bad_file = error.code() == std::errc::executable_format_error ||
                          (error.code() == std::errc::no_such_file_or_directory &&
                           fs::exists(replace_all(program.command.front(), "{program}", program.folder)));
    const bool own_file = program.folder.empty() || program.command.front().starts_with("{program}");
    if (!bad_file || !own_file) {
        throw error;
    }
    return {Verdict::crash, {Code::not_executable}};
}

}  // namespace arbiter
