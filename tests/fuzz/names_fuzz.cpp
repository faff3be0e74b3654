#include "common/text.hpp"
#include "harness/intake/lms_names.hpp"
#include "harness/intake/timestamp.hpp"
#include "harness/intake/unicode_names.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace arbiter {

void fuzz(std::string_view bytes) {
    const std::string name = clean_name(bytes);
    require(is_utf8(name) && name.size() < 256 && name.find_first_of("/\n") == std::string::npos);
    require(is_utf8(clean_name(from_zip_name(bytes))) && without_copy_number(name).size() <= name.size());
    for (const Layout layout :
         {Layout::canvas, Layout::moodle, Layout::blackboard, Layout::brightspace, Layout::gradescope}) {
        const auto read = read_lms_name(layout, bytes);
        require(!read || !read->id.empty());
    }
    if (const auto timestamp = parse_timestamp(bytes)) {
        require(parse_timestamp(format_timestamp(*timestamp)).value().clock == timestamp->clock);
    }
}

}  // namespace arbiter
