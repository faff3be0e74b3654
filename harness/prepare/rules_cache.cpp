#include "harness/prepare/rules_cache.hpp"

#include "common/digest.hpp"
#include "common/serialize.hpp"
#include "harness/prepare/staff_program.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

// Our own solvers decide the findings too, so another build of Arbiter has another file.
std::string file_name_for(const Bundle& program) {
    const fs::path self = "/proc/self/exe";
    return sha256(fmt::format("{} {} {}", program.digest, fs::file_size(self),
                              fs::last_write_time(self).time_since_epoch().count()));
}

}  // namespace

RulesCache::RulesCache(const GameSpec& spec) {
    constexpr std::size_t most_kept = 100'000;
    if (const std::optional<fs::path> cache = own_cache()) {
        file_ = *cache / "rules" / file_name_for(spec.program->bundle);
        try {
            findings_.known = from_json_text<decltype(findings_.known)>(read_file(*file_));
        } catch (const std::exception&) {
            return;  // there is none yet, or it is damaged
        }
        if (findings_.known.size() > most_kept) {
            findings_.known.clear();
        }
        loaded_ = findings_.known.size();
    }
}

RulesCache::~RulesCache() {
    try {
        if (file_ && findings_.known.size() > loaded_) {
            fs::create_directories(file_->parent_path());
            replace_file(*file_, to_json_text(findings_.known));
        }
    } catch (const std::exception&) {
        return;  // the next run searches again
    }
}

}  // namespace arbiter
