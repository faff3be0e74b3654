#include "harness/assignment/limits.hpp"

#include "common/text.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

void read_time(const YamlNode* node, std::optional<Duration>& limit) {
    if (node == nullptr) {
        return;
    }
    limit = node->duration();
    if (*limit < 1ms || *limit > 24h) {
        node->fail("{} must be from 1 ms to 24 hours, not {}", node->key(), excerpt(node->text()));
    }
}

void read_size(const YamlNode* node, Bytes least, Bytes& limit) {
    if (node == nullptr) {
        return;
    }
    constexpr Bytes most = 1024 * gibibyte;
    limit = node->bytes();
    if (limit < least || limit > most) {
        node->fail("{} must be from {} to {}, not {}", node->key(), format_bytes(least), format_bytes(most),
                   excerpt(node->text()));
    }
}

}  // namespace

ConfigKey limits_key(std::string name, std::string help) {
    using enum KeyType;
    return map_key(std::move(name), std::move(help),
                   {{"time", duration, "CPU time for one game"},
                    {"move_time", duration, "CPU time for one move"},
                    {"setup", duration, "CPU time before a player first reads its input"},
                    {"idle", duration, "Time asleep on its turns"},
                    {"memory", size, "Resident memory"},
                    {"output", size, "Output in one game"},
                    {"scratch", size, "Files in the working folder"},
                    {"processes", integer, "Processes at once", 1, 4096},
                    {"threads", integer, "Threads at once", 1, 4096}});
}

Limits read_limits(const ConfigMap& map, Limits inherited, const std::string& no_moves) {
    read_time(map.find("time"), inherited.time);
    read_time(map.find("move_time"), inherited.move_time);
    read_time(map.find("setup"), inherited.setup);
    read_time(map.find("idle"), inherited.idle);
    read_size(map.find("memory"), mebibyte, inherited.memory);
    read_size(map.find("output"), 1, inherited.output);
    read_size(map.find("scratch"), 1, inherited.scratch);
    map.read("processes", inherited.processes);
    map.read("threads", inherited.threads);
    if (!no_moves.empty()) {
        map.refuse({"setup"}, "is only for a player of a game");
    }
    if (inherited.move_time && !no_moves.empty()) {
        map.at("move_time").fail(no_moves);
    }
    return inherited;
}

Limits with_default_time(Limits limits) {
    if (!limits.time && !limits.move_time) {
        limits.time = 1s;
    }
    return limits;
}

Limits read_build_limits(const YamlNode* node) {
    const Limits usual{.time = 30s,
                       .memory = gibibyte,
                       .output = 4 * mebibyte,
                       .scratch = 256 * mebibyte,
                       .processes = 32,
                       .threads = 256};
    return read_limits({node != nullptr ? *node : YamlNode(), limits_key().keys}, usual,
                       "a build makes no moves; limit it with \"time\"");
}

}  // namespace arbiter
