#include "harness/report/advice.hpp"

namespace arbiter {

std::string advice_on(const Conduct& conduct) {
    const Code code = conduct.reason ? conduct.reason->code : Code::verbatim;
    if (code == Code::not_a_move || code == Code::no_newline) {
        return "Everything on stdout is taken for a move. Print prompts and debugging output to stderr.";
    }
    const auto says = [&](std::string_view words) {
        return conduct.stderr_text.find(words) != std::string::npos;
    };
    if (code != Code::exit_status && code != Code::killed) {
        return "";
    }
    if (says("Read-only file system") || says("Permission denied")) {
        return "The program's own folder is read-only, and most others are closed to it. It may write files "
               "in its "
               "working folder, which is emptied for each process. It has no network.";
    }
    if (says("Operation not permitted")) {
        return "The sandbox refused a system call. A program may start other processes, as multiprocessing "
               "does, "
               "only if the assignment's limits allow more than one.";
    }
    return "";
}

}  // namespace arbiter
