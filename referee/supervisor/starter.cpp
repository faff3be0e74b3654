#include "referee/supervisor/starter.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <list>

namespace arbiter {
namespace {

Limits limits_for(const Program& program, Limits limits) {
    limits.setup = limits.setup ? limits.setup : program.setup;
    limits.processes += program.has_driver ? 1 : 0;
    return limits;
}

ino_t inode_of(const std::string& path) {
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace

Starter::Starter(SandboxMode mode, const Program& program, const Limits& limits)
    : granted_(limits),
      folder_(inode_of(program.folder)),
      box_(mode, program, limits_for(program, limits)),
      offer_(!box_.allows_copies() ? Offer::never
             : limits.setup        ? Offer::after_setup
                                   : Offer::at_start) {}

bool Starter::serves(SandboxMode mode, const Program& program, const Limits& limits) const {
    return box_.mode() == mode && box_.program() == program && granted_ == limits &&
           folder_ == inode_of(program.folder);
}

std::unique_ptr<Process> Starter::start(const ProcessOptions& options,
                                        const std::function<void()>& add_files) {
    if (offer_ == Offer::never || (parent_ && parent_->is_worn())) {
        parent_.reset();
    }
    while (true) {
        try {
            if (auto process = try_start(options, add_files)) {
                return process;
            }
        } catch (const LostCopy&) {
            parent_.reset();
            offer_ = Offer::never;
        }
    }
}

// Null where the process has become a warm parent, or has failed to before any of the student's code ran.
std::unique_ptr<Process> Starter::try_start(ProcessOptions options, const std::function<void()>& add_files) {
    box_.reset_scratch();
    if (parent_ && !parent_->fork()) {
        throw LostCopy();
    }
    add_files();
    options.parent = parent_.get();
    options.offer = parent_ ? Offer::never : offer_;
    auto process = std::make_unique<Process>(box_, options);
    process->begin_game();
    if (options.offer == Offer::never) {
        return process;
    }
    parent_ = process->wait_for_offer();
    if (parent_) {
        return nullptr;
    }
    // One that has begun its set-up plays the game itself, so a fault there gets no second try. A time-out
    // does, since it may have been polling for the input that we held back.
    const bool has_begun = offer_ == Offer::after_setup;
    offer_ = has_begun ? Offer::at_start : Offer::never;
    const bool ran_out = process->fault() && is_timeout(process->fault()->verdict);
    return has_begun && !ran_out ? std::move(process) : nullptr;
}

void Starter::note(const Usage& usage) {
    const auto most_memory = static_cast<double>(box_.limits().memory + box_.program().memory_allowance);
    if (std::max(usage.time_share, static_cast<double>(usage.memory) / most_memory) >= close_to_limit) {
        offer_ = Offer::never;
    }
}

PooledStarter take_starter(SandboxMode mode, const Program& program, const Limits& limits) {
    static constexpr std::size_t most_idle = 3;
    static std::list<std::unique_ptr<Starter>> idle;  // the one used last comes first
    const auto give_back = [](Starter* starter) {
        idle.emplace_front(starter);
        idle.resize(std::min(idle.size(), most_idle));
    };
    const auto found = std::ranges::find_if(
        idle, [&](const auto& starter) { return starter->serves(mode, program, limits); });
    if (found == idle.end()) {
        return {new Starter(mode, program, limits), give_back};
    }
    PooledStarter starter(found->release(), give_back);
    idle.erase(found);
    return starter;
}

}  // namespace arbiter
