#include "harness/report/past_exports.hpp"

#include <unistd.h>

#include "common/serialize.hpp"

namespace arbiter {

Export note_export(const fs::path& folder, const std::string& column, const Export& now) {
    using History = std::map<std::string, std::vector<Export>>;
    const fs::path file = folder / ".arbiter-exports";
    History history = fs::exists(file) ? from_msgpack<History>(read_file(file)) : History();
    std::vector<Export>& last_two = history[column];
    if (last_two.resize(2); last_two.back() != now) {
        last_two = {last_two.back(), now};
        if (::access(folder.c_str(), W_OK) == 0) {
            replace_file(file, to_msgpack(history));
        }
    }
    return last_two.front();
}

}  // namespace arbiter
