// The costs that no judge can avoid, and our own cost of a start. Each prints seconds.
//
//   floors pipe COUNT               round trips of a line between two processes on one core
//   floors start COUNT PROGRAM      bare starts, by posix_spawn
//   floors MODE COUNT PROGRAM       starts in a sandbox of that mode

#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "common/error.hpp"
#include "referee/process/ticker.hpp"
#include "referee/sandbox/box.hpp"

namespace arbiter {
namespace {

template <typename Step>
double seconds_for(int count, Step step) {
    const Duration began = wall_clock();
    for (int done = 0; done < count; ++done) {
        step();
    }
    return std::chrono::duration<double>(wall_clock() - began).count();
}

double round_trips(int count) {
    Pipe there = make_pipe();
    const Pipe back = make_pipe();
    std::array<char, 64> line{};
    if (::fork() == 0) {
        there.write.close();
        while (::read(there.read.get(), line.data(), line.size()) > 0 &&
               ::write(back.write.get(), "1\n", 2) > 0) {
        }
        ::_exit(0);
    }
    return seconds_for(count, [&] {
        if (::write(there.write.get(), "turn 1000 2\n", 12) < 0 ||
            ::read(back.read.get(), line.data(), line.size()) <= 0) {
            throw_errno("a round trip failed");
        }
    });
}

double bare_starts(int count, char* program) {
    return seconds_for(count, [&] {
        pid_t pid = 0;
        const std::array<char*, 2> words{program, nullptr};
        if (::posix_spawn(&pid, program, nullptr, nullptr, words.data(), &words[1]) != 0) {
            throw std::runtime_error("a start failed");
        }
        ::waitpid(pid, nullptr, 0);
    });
}

double sandboxed_starts(SandboxMode mode, int count, const fs::path& program) {
    enter_sandbox(mode);
    Box box(mode, {.folder = program.parent_path()}, {});
    return seconds_for(count, [&] {
        box.reset_scratch();
        const auto child = box.start({"{program}/" + program.filename().string()}, {-1, -1, -1});
        if (!child->wait().clean()) {
            throw std::runtime_error("a start failed");
        }
    });
}

double measure(const std::vector<char*>& words) {
    cpu_set_t one_core;
    CPU_ZERO(&one_core);
    CPU_SET(::sched_getcpu(), &one_core);
    ::sched_setaffinity(0, sizeof one_core, &one_core);
    const std::string what = words.at(1);
    const int count = std::stoi(words.at(2));
    if (what == "pipe") {
        return round_trips(count);
    }
    return what == "start" ? bare_starts(count, words.at(3))
                           : sandboxed_starts(parse_sandbox_mode(what), count, words.at(3));
}

}  // namespace
}  // namespace arbiter

int main(int count, char** words) {
    try {
        std::puts(std::to_string(arbiter::measure({words, words + count})).c_str());
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "floors: %s\n", error.what());
        return 1;
    }
}
