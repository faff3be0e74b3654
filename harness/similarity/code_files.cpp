#include "harness/similarity/code_files.hpp"

#include "common/clutter.hpp"
#include "common/encoding.hpp"
#include "common/error.hpp"
#include "harness/compile/contents.hpp"

namespace arbiter {
namespace {

fs::path existing_copy(const fs::path& folder, const std::string& name) {
    fs::path path = folder / name;
    if (!fs::is_regular_file(path)) {
        throw InputError(
            "{} is missing, and copied work is looked for in the cleaned copies; run the same \"arbiter "
            "grade\" "
            "again to bring them back",
            printable(path.string()));
    }
    return path;
}

std::vector<CodeFile> all_code(const Submission& submission, const std::vector<Language>& languages) {
    std::vector<CodeFile> files;
    for (const std::string& name : submission.files) {
        if (const std::optional<Syntax> syntax = syntax_of_file(name, languages)) {
            files.push_back({name, *syntax});
        } else if (lower_extension(name).empty()) {
            const std::string head = read_head(existing_copy(submission.folder, name));
            if (const Language* language = language_of_script(head, languages)) {
                files.push_back({name, language->syntax});
            }
        }
    }
    return files;
}

// Unless it would leave nothing, as when a browser has numbered the file's name.
void narrow_by_globs(std::vector<CodeFile>& files, const std::vector<std::string>& globs) {
    const auto is_picked = [&](const CodeFile& file) {
        const std::string inner = wrapped_source_name(file.name);
        return is_picked_by(file.name, globs) || (!inner.empty() && is_picked_by(inner, globs));
    };
    if (std::ranges::any_of(files, is_picked)) {
        std::erase_if(files, std::not_fn(is_picked));
    }
}

}  // namespace

std::optional<Syntax> syntax_of_file(const std::string& name, const std::vector<Language>& languages) {
    for (const Language* language : {language_of_source(name, languages), language_of_header(name, languages),
                                     language_of_source(wrapped_source_name(name), languages)}) {
        if (language != nullptr) {
            return language->syntax;
        }
    }
    return std::nullopt;
}

std::string code_in(const std::string& name, const std::string& bytes) {
    std::string text = decode_text(bytes).text;
    if (lower_extension(name) != ".ipynb") {
        return text;
    }
    Notebook notebook = read_notebook(text);
    for (const auto& [module, code] : notebook.modules) {
        notebook.code += code;
    }
    return with_unix_line_ends(notebook.code);
}

std::string read_code(const fs::path& folder, const std::string& name) {
    return code_in(name, read_file(existing_copy(folder, name)));
}

std::vector<CodeFile> code_files(const Submission& submission, const Task& task, const Candidate& candidate,
                                 const std::vector<Language>& languages) {
    std::vector<CodeFile> files = all_code(submission, languages);
    const std::set<std::string> used(candidate.sources.begin(), candidate.sources.end());
    const auto is_used = [&](const CodeFile& file) { return used.contains(file.name); };
    if (!used.empty() && std::ranges::count_if(files, is_used) == std::ssize(used)) {
        std::erase_if(files, std::not_fn(is_used));
    } else {
        narrow_by_globs(files, task.files);
    }
    Bytes room = most_source;
    std::erase_if(files, [&](const CodeFile& file) {
        const auto size = static_cast<Bytes>(fs::file_size(existing_copy(submission.folder, file.name)));
        const bool fits = size <= room;
        room -= fits ? size : 0;
        return !fits;
    });
    return files;
}

}  // namespace arbiter
