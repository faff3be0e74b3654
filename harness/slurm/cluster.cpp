#include "harness/slurm/cluster.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "common/digest.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/console/progress.hpp"
#include "referee/process/child.hpp"

namespace arbiter {
namespace {

Reply run_slurm(const std::string& tool, std::vector<std::string> words) {
    const auto path = find_program(tool);
    if (!path) {
        throw InputError("--executor slurm needs {}, which is not on PATH; run this on a login node", tool);
    }
    words.insert(words.begin(), *path);
    // A user's default filters for squeue and scancel could hide our tasks.
    std::vector<std::string> environment = own_environment();
    std::erase_if(environment, [](const std::string& setting) {
        return setting.starts_with("SQUEUE_") || setting.starts_with("SCANCEL_");
    });
    try {
        return run_tool(words, environment);
    } catch (const InputError& timeout) {
        return {false, timeout.what()};
    }
}

// What sbatch's options or its environment give for --clusters, or nothing.
std::string clusters_in(const std::vector<std::string>& options) {
    const char* preset = std::getenv("SBATCH_CLUSTERS");
    std::string names = preset != nullptr ? preset : "";
    for (auto word = options.begin(); word != options.end(); ++word) {
        const std::string flag = word->substr(0, word->starts_with("--") ? word->find('=') : 2);
        if (flag == "-M" || flag == "--clusters" || flag == "--cluster") {
            names = flag != *word               ? word->substr(flag == "-M" ? 2 : flag.size() + 1)
                    : word + 1 != options.end() ? *++word
                                                : "";
        }
    }
    return names;
}

std::vector<std::string> on_clusters(const std::string& names, std::vector<std::string> words) {
    if (!names.empty()) {
        words.insert(words.begin(), "--clusters=" + names);
    }
    return words;
}

int read_largest_array(const std::string& clusters) {
    // scontrol takes only one.
    const std::string first = clusters == "all" ? "" : clusters.substr(0, clusters.find(','));
    const Reply reply = run_slurm("scontrol", on_clusters(first, {"show", "config"}));
    if (!reply.succeeded) {
        throw InputError("Slurm does not answer: {}", trim(reply.text));
    }
    long largest = 1001;  // Slurm's default
    for (const std::string_view key : {"\nMaxArraySize", "max_array_tasks"}) {
        if (const auto at = reply.text.find(key); at != std::string::npos) {
            largest = std::min(largest, std::strtol(&reply.text[reply.text.find('=', at) + 1], nullptr, 10));
        }
    }
    if (largest < 1) {
        throw InputError("this cluster allows no job arrays (MaxArraySize is 0)");
    }
    return static_cast<int>(largest);
}

std::string user_option() {
    return fmt::format("--user={}", ::getuid());
}

}  // namespace

Cluster::Cluster(const fs::path& spool, std::vector<std::string> options)
    : spool_(spool),
      name_("arbiter-" + sha256(spool.string()).substr(0, 12)),
      options_(std::move(options)),
      clusters_(clusters_in(options_)),
      largest_array_(read_largest_array(clusters_)) {
    std::vector<std::string> words = options_;
    words.insert(words.end(), {"--test-only", "--wrap=true"});
    if (const Reply reply = run_slurm("sbatch", words); !reply.succeeded) {
        throw InputError("Slurm refuses the job: {}", trim(reply.text));
    }
}

std::optional<std::string> Cluster::start(int count, const std::vector<std::string>& command) const {
    // The command comes as arguments, so that no shell interprets a path.
    const fs::path script = spool_ / "task.sh";
    write_file(script, "#!/bin/sh\nexec \"$@\"\n");
    const std::string logs = replace_all(spool_ / "logs", "%", "%%");
    std::vector<std::string> words = {"--ntasks=1", "--cpus-per-task=1"};
    words.insert(words.end(), options_.begin(), options_.end());
    // We replace lost tasks ourselves; one that Slurm requeued would keep its claim while it waited.
    words.insert(words.end(), {"--no-requeue", "--job-name=" + name_, "--chdir=" + spool_.string(),
                               "--output=" + logs + "/%A_%a",
                               fmt::format("--array=0-{}", std::min(count, largest_array_) - 1), script});
    words.insert(words.end(), command.begin(), command.end());
    const Reply reply = run_slurm("sbatch", words);
    return reply.succeeded ? std::nullopt : std::optional(std::string(trim(reply.text)));
}

std::optional<std::set<std::string>> Cluster::tasks() const {
    const Reply reply = run_slurm(
        "squeue", on_clusters(clusters_, {"--noheader", "--array", "--all",
                                          "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED",
                                          "--format=task:%F_%K", "--name=" + name_, user_option()}));
    if (!reply.succeeded) {
        return std::nullopt;
    }
    std::set<std::string> names;
    for (const std::string& word : split_words(reply.text)) {
        if (word.starts_with("task:")) {
            names.insert(word.substr(word.find(':') + 1));
        }
    }
    return names;
}

void Cluster::cancel() const noexcept {
    try {
        const auto words = on_clusters(clusters_, {"--name=" + name_, user_option()});
        if (const Reply reply = run_slurm("scancel", words); !reply.succeeded) {
            say(fmt::format("warning: cancel the tasks with `scancel {}`: {}", join(words, " "),
                            trim(reply.text)));
        }
    } catch (const std::exception&) {
        return;  // idle tasks end by themselves
    }
}

std::string Cluster::own_task() {
    const char* array = std::getenv("SLURM_ARRAY_JOB_ID");
    const char* index = std::getenv("SLURM_ARRAY_TASK_ID");
    if (array == nullptr || index == nullptr) {
        throw InputError("a worker runs only as a task of the job array that --executor slurm submits");
    }
    return fmt::format("{}_{}", array, index);
}

}  // namespace arbiter
