#include "harness/intake/clean_copy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/digest.hpp"
#include "common/encoding.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/intake/unicode_names.hpp"

namespace arbiter {
namespace {

constexpr char dos_end_of_file = '\x1A';
constexpr std::size_t longest_name = 200;  // leaves room for what we and compilers append

// Returns a description of each repair. Line ends are normalised too, without one.
std::vector<std::string> repair_text(std::string& content, Syntax syntax) {
    DecodedText decoded = decode_text(content);
    if (const auto end = decoded.text.find(dos_end_of_file); decoded.text.find('\0') < end) {
        return {};
    }
    std::vector<std::string> repairs;
    if (decoded.format.encoding == "Windows-1252" && (syntax == Syntax::c || syntax == Syntax::pascal)) {
        // These compilers take any bytes, and a character constant must stay one byte.
        decoded.text = with_unix_line_ends(content);
    } else if (decoded.format.encoding != "UTF-8") {
        repairs.push_back(fmt::format("converted from {} to UTF-8", decoded.format.encoding));
    } else if (decoded.format.byte_order_mark) {
        repairs.emplace_back("removed a byte order mark");
    }
    content = std::move(decoded.text);
    // DOS read no further than a Ctrl-Z, and what follows one is padding. One inside a line of code stays.
    const auto end = content.find(dos_end_of_file);
    if (end != std::string::npos &&
        (end == 0 || content[end - 1] == '\n' || content.find('\n', end) >= content.size() - 1)) {
        content.resize(end);
        repairs.emplace_back("removed a closing Ctrl-Z");
    }
    return repairs;
}

// Python would read the file as its declaration says, though it is UTF-8 by now.
void drop_coding_declaration(std::string& source) {
    std::size_t start = 0;
    for (int line = 0; line < 2 && start < source.size(); ++line) {
        const auto end = std::min(source.find('\n', start), source.size());
        if (source[start] == '#' &&
            std::min(source.find("coding:", start), source.find("coding=", start)) < end) {
            source.replace(start, end - start, "#");
            return;
        }
        start = end + 1;
    }
}

// Compilers need lower-case extensions. ".C" means C on DOS but C++ on Unix, so the content decides.
std::string normalised_extension(const std::string& extension, const std::string& content) {
    const auto has = [&](std::string_view text) { return content.find(text) != std::string::npos; };
    if (extension == ".C" && (has("iostream") || has("fstream") || has("std::") || has("using namespace"))) {
        return ".cpp";
    }
    return lower_case(extension);
}

fs::path clean_path(const fs::path& name) {
    fs::path cleaned;
    for (const fs::path& part : name) {
        // Names end up in commands, where braces mark placeholders.
        cleaned /= replace_all(replace_all(clean_name(part.string(), longest_name), "{", "("), "}", ")");
    }
    return cleaned;
}

std::set<fs::path> folders_of(const std::vector<LoadedFile>& files) {
    std::set<fs::path> folders;
    for (const LoadedFile& file : files) {
        for (fs::path folder = clean_path(file.name).parent_path(); !folder.empty();
             folder = folder.parent_path()) {
            folders.insert(folder);
        }
    }
    return folders;
}

// Numbers the name if it is taken, and adds the result to `taken`.
fs::path unique_name(const fs::path& wanted, std::set<fs::path>& taken) {
    fs::path name = wanted;
    for (int copy = 2; !taken.insert(name).second; ++copy) {
        name.replace_filename(
            fmt::format("{}-{}{}", wanted.stem().string(), copy, wanted.extension().string()));
    }
    return name;
}

const Language* language_of_code(const std::string& file, const std::vector<Language>& languages) {
    const Language* language = language_of_source(file, languages);
    return language != nullptr ? language : language_of_header(file, languages);
}

// Repairs the content, and returns the name to store it under.
fs::path repair_file(LoadedFile& file, const std::vector<Language>& languages,
                     std::vector<std::string>& repairs) {
    fs::path name = clean_path(file.name);
    if (const Language* language = language_of_code(name, languages)) {
        repairs = repair_text(file.content, language->syntax);
        name.replace_extension(normalised_extension(name.extension(), file.content));
        if (language->syntax == Syntax::python) {
            drop_coding_declaration(file.content);
        }
    } else if (file.content.starts_with("#!") || file.content.starts_with("\xEF\xBB\xBF#!")) {
        repairs = repair_text(file.content, Syntax::executable);
    }
    return name;
}

using Contents = std::map<std::string, std::string>;

bool holds_exactly(const fs::path& folder, const Contents& contents) {
    std::size_t found = 0;
    try {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
            if (entry.is_directory() && !entry.is_symlink()) {
                continue;
            }
            const auto wanted = contents.find(entry.path().lexically_relative(folder));
            if (wanted == contents.end() || entry.is_symlink() ||
                entry.file_size() != wanted->second.size() || read_file(entry) != wanted->second) {
                return false;
            }
            ++found;
        }
    } catch (const std::system_error&) {
        return false;
    }
    return found == contents.size();
}

}  // namespace

bool is_code(const std::string& file, const std::vector<Language>& languages) {
    return language_of_code(file, languages) != nullptr;
}

std::vector<std::string> write_clean_copy(std::vector<LoadedFile> files,
                                          const std::vector<Language>& languages, Submission& submission) {
    std::set<fs::path> taken = folders_of(files);
    std::vector<std::string> names;
    Contents contents;
    std::multiset<std::string> hashes;
    for (LoadedFile& file : files) {
        std::vector<std::string> repairs;
        const fs::path name = unique_name(repair_file(file, languages, repairs), taken);
        if (name != file.name) {
            repairs.push_back("renamed to " + name.filename().string());
        }
        for (const std::string& repair : repairs) {
            submission.repairs.push_back(printable(file.name.string()) + ": " + repair);
        }
        if (is_code(name, languages) && !trim(file.content).empty()) {
            hashes.insert(sha256(file.content));
        }
        names.push_back(name);
        contents.emplace(name, std::move(file.content));
    }
    submission.digest = hashes.empty() ? "" : sha256(join({hashes.begin(), hashes.end()}, ""));
    std::ranges::transform(contents, std::back_inserter(submission.files), &Contents::value_type::first);
    if (holds_exactly(submission.folder, contents)) {
        return names;
    }
    fs::remove_all(submission.folder);
    fs::create_directories(submission.folder);
    for (const auto& [name, content] : contents) {
        fs::create_directories((submission.folder / name).parent_path());
        write_file(submission.folder / name, content);
    }
    return names;
}

}  // namespace arbiter
