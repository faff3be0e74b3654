#include "referee/protocol/job.hpp"

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/text.hpp"

namespace arbiter {

Tell parse_tell(const std::vector<std::string>& texts) {
    Tell tell;
    for (const std::string& word : split_words(replace_all(lower_case(join(texts, " ")), ",", " "))) {
        if (word != "played" && word != "legal" && word != "clock") {
            throw InputError("a program can be told played, legal and clock, but not {}", excerpt(word));
        }
        (word == "played" ? tell.played : word == "legal" ? tell.legal : tell.clock) = true;
    }
    return tell;
}

bool Program::has_lost_files() const {
    // A count of 0 is from an older record, or from a build that left no file.
    return !folder.empty() && (files > 0 ? count_files(folder) < files : !fs::exists(folder));
}

void PlayJob::set_entrants(const std::vector<Contestant>& entrants) {
    player = entrants.front();
    opponent = entrants.size() > 1 ? entrants[1] : Contestant();
    others.assign(entrants.size() > 2 ? entrants.begin() + 2 : entrants.end(), entrants.end());
}

}  // namespace arbiter
