#include "harness/host/links.hpp"

#include <fcntl.h>

#include <algorithm>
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

void write_links(const fs::path& folder, const std::vector<Member>& everyone, const Tokens& tokens,
                 const std::string& url) {
    std::ostringstream text;
    CsvWriter csv(text);
    text << "id,name,token,link\n";
    for (const Member& one : everyone) {
        const std::string& token = tokens.at(one.key);
        csv.text(one.id).text(one.name).text(token).text(link_of(url, one.key, token)).end_row();
    }
    if (fs::exists(folder / links_name) && read_file(folder / links_name) == text.view()) {
        return;
    }
    const fs::path draft = folder / drafts_folder / links_name;
    write_all(open_file(draft, O_WRONLY | O_CREAT | O_TRUNC, 0600).get(), text.view(), draft);
    fs::rename(draft, folder / links_name);
}

std::optional<Member> member_with(const std::string& key, const Course& course, const Syllabus& syllabus) {
    if (const auto person = course.people.find(key);
        person != course.people.end() && !person->second.has_left) {
        return Member{key, person->second.id, person->second.name, Role::student};
    }
    const Member* staff = syllabus.find_staff(key);
    return staff != nullptr ? std::optional(*staff) : std::nullopt;
}

// By its hash, so that a lookup's time tells nothing.
std::optional<Member> owner_of(const std::string& token, const Course& course, const Syllabus& syllabus) {
    const auto link = course.links.find(sha256(token));
    return link == course.links.end() ? std::nullopt : member_with(link->second, course, syllabus);
}

}  // namespace arbiter
