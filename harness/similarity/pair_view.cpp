#include "harness/similarity/pair_view.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "harness/similarity/code_files.hpp"

namespace arbiter {
namespace {

constexpr int most_lines_shown = 400;  // on each side of a pair
constexpr std::size_t most_bytes_in_a_line = 300;
constexpr int most_lines_bridged = 4;

// The start of a long line, cut between two characters.
std::string shown_line(const std::string& line) {
    if (line.size() <= most_bytes_in_a_line) {
        return line;
    }
    std::size_t end = most_bytes_in_a_line;
    while (end > 0 && (static_cast<unsigned char>(line[end]) & 0xC0U) == 0x80) {
        --end;
    }
    return line.substr(0, end) + "…";
}

// One side of passages that are shown together.
struct Excerpt {
    std::string file;
    std::set<int> matching;

    bool leads_to(const std::string& next_file, int first) const {
        return next_file == file && first >= *matching.begin() &&
               first <= *matching.rbegin() + 1 + most_lines_bridged;
    }
    void add(int first, int last) {
        for (int line = first; line <= std::max(first, last); ++line) {
            matching.insert(line);
        }
    }
};

std::vector<std::pair<Excerpt, Excerpt>> excerpts_of(const std::vector<Passage>& passages) {
    std::vector<std::pair<Excerpt, Excerpt>> excerpts;
    for (const Passage& passage : passages) {
        if (excerpts.empty() || !excerpts.back().first.leads_to(passage.one_file, passage.one_first) ||
            !excerpts.back().second.leads_to(passage.another_file, passage.another_first)) {
            excerpts.emplace_back(Excerpt{passage.one_file, {}}, Excerpt{passage.another_file, {}});
        }
        excerpts.back().first.add(passage.one_first, passage.one_last);
        excerpts.back().second.add(passage.another_first, passage.another_last);
    }
    return excerpts;
}

struct PairSide {
    std::string id;
    fs::path folder;
    int room = most_lines_shown;  // below 0 once a line has been left out
    std::map<std::string, std::vector<std::string>> files;

    nlohmann::json view(const Excerpt& excerpt) {
        if (!files.contains(excerpt.file)) {
            files[excerpt.file] = split(read_code(folder, excerpt.file), '\n');
        }
        const std::vector<std::string>& text = files.at(excerpt.file);
        const int last = std::min(*excerpt.matching.rbegin(), static_cast<int>(text.size()));
        nlohmann::json lines = nlohmann::json::array();
        for (int line = std::max(*excerpt.matching.begin(), 1); line <= last && --room >= 0; ++line) {
            lines.push_back({{"number", line},
                             {"text", shown_line(text[line - 1])},
                             {"matches", excerpt.matching.contains(line)}});
        }
        return {{"id", id}, {"file", excerpt.file}, {"lines", lines}};
    }
};

}  // namespace

nlohmann::json pair_view(const AlikePair& pair, const fs::path& one_folder, const fs::path& another_folder) {
    PairSide one{.id = pair.one, .folder = one_folder};
    PairSide another{.id = pair.another, .folder = another_folder};
    const auto excerpts = excerpts_of(pair.passages);
    nlohmann::json blocks = nlohmann::json::array();
    for (const auto& [ours, theirs] : excerpts) {
        if (one.room > 0 && another.room > 0) {
            blocks.push_back({{"sides", nlohmann::json::array({one.view(ours), another.view(theirs)})}});
        }
    }
    return {{"task", pair.task},
            {"one", pair.one},
            {"another", pair.another},
            {"percent", std::lround(100 * pair.share)},
            {"blocks", blocks},
            {"is_cut", one.room < 0 || another.room < 0 || blocks.size() < excerpts.size()}};
}

}  // namespace arbiter
