#include "common/text.hpp"
#include "referee/cases/ruling.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace arbiter {

// A program's output, a zero byte, and the answer.
void fuzz(std::string_view bytes) {
    const std::string_view output = bytes.substr(0, bytes.find('\0'));
    const std::string_view answer = bytes.substr(std::min(bytes.size(), output.size() + 1));
    for (const char* flags : {"", "case_sensitive space_change_sensitive", "float_tolerance 1e-6"}) {
        require(compare_output(answer, answer, split_words(flags)).verdict == Verdict::pass);
        const bool passes = compare_output(output, answer, split_words(flags)).verdict == Verdict::pass;
        require(!passes || split_words(output).size() == split_words(answer).size());
    }
}

}  // namespace arbiter
