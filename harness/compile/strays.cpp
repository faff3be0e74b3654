#include "harness/compile/strays.hpp"

#include <algorithm>

#include "referee/process/child.hpp"

namespace arbiter {

std::set<const Language*> stray_languages(const Submission& submission,
                                          const std::vector<std::string>& picked,
                                          const std::vector<Language>& languages) {
    std::set<const Language*> strays;
    std::set<const Language*> reading;
    for (const std::string& name : submission.files) {
        const Language* language = language_of_source(name, languages);
        if (language == nullptr || !language->is_optional || reading.contains(language)) {
            continue;
        }
        strays.insert(language);
        if (static_cast<Bytes>(fs::file_size(submission.folder / name)) <= most_source &&
            read_source(submission, name, *language).outline.may_read_input) {
            reading.insert(language);
        }
    }
    const auto is_another_program = [&](const std::string& name) {
        const std::string unwrapped = wrapped_source_name(name);
        const Language* language = language_of_source(unwrapped.empty() ? name : unwrapped, languages);
        if (language != nullptr) {
            return !language->is_optional;
        }
        const std::string head = read_head(submission.folder / name);
        return reading.empty() && (head.starts_with("#!") || head.starts_with("\177ELF"));
    };
    if (strays.empty() || std::ranges::none_of(picked, is_another_program)) {
        return {};
    }
    std::erase_if(strays, [&](const Language* language) {
        return reading.contains(language) && find_program(language->tool);
    });
    return strays;
}

}  // namespace arbiter
