#include "referee/protocol/job.hpp"

#include "common/error.hpp"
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

}  // namespace arbiter
