#include "harness/host/links.hpp"

#include <fcntl.h>

#include <sstream>

#include "common/digest.hpp"
#include "common/text.hpp"
#include "harness/ledger/ledger.hpp"
#include "harness/report/csv_writer.hpp"

namespace arbiter {

Tokens read_tokens(const fs::path& folder, const Course& course) {
    std::string text = fs::exists(folder / links_name) ? read_file(folder / links_name) : "";
    std::ranges::replace_if(text, [](unsigned char letter) { return std::isxdigit(letter) == 0; }, ' ');
    Tokens tokens;
    for (const std::string& word : split_words(text)) {
        if (const auto owner = course.links.find(sha256(word)); owner != course.links.end()) {
            tokens[owner->second] = word;
        }
    }
    return tokens;
}

void write_links(const fs::path& folder, const Course& course, const Tokens& tokens, const std::string& url) {
    std::ostringstream text;
    CsvWriter csv(text);
    const auto add = [&](const Person& person) {
        const std::string& token = tokens.at(person.key);
        csv.text(person.id).text(person.name).text(token).text(link_of(url, person.key, token)).end_row();
    };
    text << "id,name,token,link\n";
    add({staff_key, staff_key});
    for (const Person* person : course.enrolled()) {
        add(*person);
    }
    if (fs::exists(folder / links_name) && read_file(folder / links_name) == text.view()) {
        return;
    }
    const fs::path draft = folder / drafts_folder / links_name;
    write_all(open_file(draft, O_WRONLY | O_CREAT | O_TRUNC, 0600).get(), text.view(), draft);
    fs::rename(draft, folder / links_name);
}

// By its hash, so that a lookup's time tells nothing.
std::string owner_of(const Course& course, const std::string& token) {
    const auto link = course.links.find(sha256(token));
    if (link == course.links.end()) {
        return "";
    }
    const auto person = course.people.find(link->second);
    return link->second == staff_key || (person != course.people.end() && !person->second.has_left)
               ? link->second
               : "";
}

}  // namespace arbiter
