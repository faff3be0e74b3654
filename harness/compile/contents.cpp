#include "harness/compile/contents.hpp"

#include <elf.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>

#include "common/clutter.hpp"
#include "common/encoding.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/compile/source/tokens.hpp"
#include "harness/compile/strays.hpp"
#include "harness/compile/toolchain.hpp"

namespace arbiter {
namespace {

bool matches_any(const std::string& file, const std::vector<std::string>& globs) {
    return std::ranges::any_of(globs, [&](const std::string& glob) { return matches_glob(file, glob); });
}

// Files of compilers and IDEs, which are never a program's data.
bool is_build_product(const std::string& file) {
    static const std::vector<std::string> globs = {
        "*.exe",    "*.com",      "*.o",     "*.obj",     "*.a",        "*.lib",   "*.so",
        "*.so.*",   "*.dll",      "*.class", "*.jar",     "*.pyc",      "*.ppu",   "*.tpu",
        "*.dcu",    "*.gch",      "*.pch",   "*.pdb",     "*.ilk",      "*.prj",   "*.dsk",
        "*.sln",    "*.cbp",      "*.dev",   "*.iml",     "*.lpi",      "*.lps",   "*.layout",
        "*.depend", "*.vcxproj*", "*.cmake", "makefile*", "cmake*.txt", "pom.xml", "*.gradle"};
    return matches_any(base_name(file), globs);
}

Outline outline_of(const SourceFile& file) {
    switch (file.language->syntax) {
        case Syntax::c:
            return outline_c(file);
        case Syntax::java:
            return outline_java(file);
        case Syntax::pascal:
            return outline_pascal(file);
        case Syntax::python:
            return outline_python(file);
        default:
            return outline_plain(file);
    }
}

// A path, or the bare name that env is to look up.
std::string interpreter_of(std::string_view head) {
    if (!head.starts_with("#!")) {
        return {};
    }
    const std::vector<std::string> words = split_words(head.substr(2, head.find('\n') - 2));
    if (words.empty() || fs::path(words.front()).filename() != "env") {
        return words.empty() ? "" : words.front();
    }
    const auto name = std::find_if(words.begin() + 1, words.end(), [](const std::string& word) {
        return !word.starts_with('-') && word.find('=') == std::string::npos;
    });
    return name == words.end() ? "" : *name;
}

SourceFile source_from(std::string name, std::string text, const Language& language) {
    SourceFile file{.name = std::move(name), .text = std::move(text), .language = &language};
    if (language.syntax == Syntax::c || language.syntax == Syntax::java ||
        language.syntax == Syntax::pascal) {
        file.had_no_break_spaces = fix_no_break_spaces(file.text, language.syntax);
    }
    file.outline = outline_of(file);
    return file;
}

// The source in a notebook, or in a file such as player.py.txt, unless there is a file of the name that it
// would have.
std::optional<SourceFile> read_wrapped(const Submission& submission, const std::string& name,
                                       const std::vector<Language>& languages) {
    const std::string plain = wrapped_source_name(name);
    const Language* language = language_of_source(plain, languages);
    if (language == nullptr || std::ranges::count(submission.files, plain) > 0 ||
        static_cast<Bytes>(fs::file_size(submission.folder / name)) > most_source) {
        return std::nullopt;
    }
    const std::string text = decode_text(read_file(submission.folder / name)).text;
    SourceFile file =
        source_from(plain, lower_extension(name) == ".ipynb" ? code_of_notebook(text) : text, *language);
    file.read_from = name;
    return trim(file.text).empty() ? std::nullopt : std::optional(std::move(file));
}

bool is_copy_of(const std::string& file, const std::string& name) {
    return lower_case("/" + file).ends_with(lower_case("/" + name));
}

// It goes where the student's own copy was, or else beside the topmost source.
void add_support(const Files& support, const std::vector<Language>& languages, Contents& contents) {
    const auto rank = [](const SourceFile& file) {
        return std::pair(!file.is_picked, std::ranges::count(file.name, '/'));
    };
    const fs::path home =
        contents.sources.empty() ? "" : std::ranges::min_element(contents.sources, {}, rank)->folder();
    for (const auto& [name, bytes] : support) {
        const auto copy = std::ranges::find_if(
            contents.replaced, [&own = name](const std::string& file) { return is_copy_of(file, own); });
        const std::string place = copy != contents.replaced.end()
                                      ? copy->substr(0, copy->size() - name.size()) + name
                                      : (home / name).string();
        std::optional<SourceFile> source = supplied_source(place, bytes, languages);
        contents.support[place] = source ? source->text : bytes;
        if (source) {
            source->outline.is_main = IsMain::no;
            contents.sources.push_back(std::move(*source));
        }
    }
}

void add_other_file(const std::string& name, const std::string& head, Bytes size, bool is_picked,
                    Contents& contents) {
    if (is_picked && (head.starts_with("#!") || may_be_program(name))) {
        contents.unrun.push_back(name);
    }
    if (head.starts_with("#!") || head.starts_with("\177ELF")) {
        if (is_picked && (!is_build_product(name) || base_name(name).ends_with(".exe"))) {
            contents.executables.push_back(name);
        }
    } else if (lower_extension(name) == ".jar") {
        contents.jars.push_back(name);
    } else if (!is_build_product(name) && !is_document(name)) {
        contents.data.push_back({name, size, is_picked});
    }
}

}  // namespace

std::optional<SourceFile> supplied_source(const std::string& name, const std::string& bytes,
                                          const std::vector<Language>& languages) {
    const Language* language = language_of_source(name, languages);
    const Language* header = language_of_header(name, languages);
    if (language == nullptr && header == nullptr) {
        return std::nullopt;
    }
    SourceFile file = source_from(name, replace_all(decode_text(bytes).text, "\r\n", "\n"),
                                  language != nullptr ? *language : *header);
    file.is_header = language == nullptr;
    file.is_supplied = true;
    return file;
}

bool may_be_program(const std::string& file) {
    static const std::vector<std::string> globs = split_words(
        "*.js *.mjs *.ts *.rs *.go *.rb *.cs *.fs *.kt *.scala *.swift *.hs *.ml *.lisp *.lsp *.scm *.rkt "
        "*.clj *.pl *.pro *.php "
        "*.lua *.r *.m *.jl *.dart *.zig *.nim *.ex *.erl *.adb *.f90 *.vb *.pyw *.pyx *.ipynb *.sh *.bat "
        "*.py.txt "
        "makefile gnumakefile cmakelists.txt meson.build pom.xml build.xml build.gradle* pyproject.toml "
        "setup.cfg");
    return matches_any(base_name(file), globs);
}

bool is_installed(const std::string& program) {
    const std::vector<std::string> folders = split(system_search_path, ':');
    return std::ranges::any_of(folders, [&](const std::string& folder) {
        std::error_code absent;
        const fs::path path = (fs::path(folder) / program).lexically_normal();
        return is_system_path(path) && fs::is_regular_file(path, absent);
    });
}

std::string read_head(const fs::path& path) {
    std::string head(256, '\0');
    const auto count = ::read(open_file(path, O_RDONLY).get(), head.data(), head.size());
    if (count < 0) {
        throw_errno("cannot read " + path.string());
    }
    head.resize(count);
    return head;
}

bool matches_glob(const std::string& file, const std::string& glob) {
    std::string pattern = fs::path(glob).lexically_normal();
    while (pattern.starts_with("**/")) {
        pattern.erase(0, 3);
    }
    if (pattern.ends_with('/')) {
        pattern.pop_back();
    }
    for (const std::string& form : {pattern, "*/" + pattern}) {
        std::string shallow = form;
        // "src/**/*.c" matches src/a.c too; fnmatch's own star already crosses folders.
        if (const auto stars = shallow.find("/**/"); stars != std::string::npos) {
            shallow.erase(stars, 3);
        }
        for (const std::string& each : {form, shallow}) {
            if (::fnmatch(each.c_str(), file.c_str(), FNM_CASEFOLD | FNM_LEADING_DIR) == 0) {
                return true;
            }
        }
    }
    return false;
}

SourceFile read_source(const Submission& submission, const std::string& name, const Language& language) {
    return source_from(name, read_file(submission.folder / name), language);
}

Contents read_contents(const Submission& submission, const Task& task,
                       const std::vector<Language>& languages) {
    Contents contents;
    Bytes source_size = 0;
    static const GameTask no_game;
    const Files& support = (task.as<GameTask>() != nullptr ? *task.as<GameTask>() : no_game).support;
    std::vector<std::string> picked = submission.files;
    std::erase_if(picked, [&](const std::string& name) {
        return !task.files.empty() && !matches_any(name, task.files);
    });
    const std::set<const Language*> strays = stray_languages(submission, picked, languages);
    for (const std::string& name : submission.files) {
        if (std::ranges::any_of(support, [&](const auto& own) { return is_copy_of(name, own.first); })) {
            contents.replaced.push_back(name);
            continue;
        }
        const bool is_picked = task.files.empty() || matches_any(name, task.files);
        if (is_picked) {
            contents.picked.push_back(name);
        }
        const auto size = static_cast<Bytes>(fs::file_size(submission.folder / name));
        const Language* language = language_of_source(name, languages);
        const Language* header = language_of_header(name, languages);
        if ((language != nullptr && !strays.contains(language)) || header != nullptr) {
            source_size += size;
            contents.has_too_much_source = source_size > most_source;
            if (!contents.has_too_much_source) {
                contents.sources.push_back(
                    read_source(submission, name, language != nullptr ? *language : *header));
                contents.sources.back().is_header = language == nullptr;
                contents.sources.back().is_picked = is_picked;
            }
            continue;
        }
        if (std::optional<SourceFile> wrapped = read_wrapped(submission, name, languages)) {
            wrapped->is_picked = is_picked || matches_any(wrapped->name, task.files);
            contents.sources.push_back(std::move(*wrapped));
            continue;
        }
        add_other_file(name, read_head(submission.folder / name), size, is_picked, contents);
    }
    add_support(support, languages, contents);
    return contents;
}

// Submissions that are ready to run: ELF programs and #! scripts.
const Language* language_of_script(std::string_view head, const std::vector<Language>& languages) {
    const auto unversioned = [](const fs::path& path) {
        const std::string name = path.filename();
        return name.substr(0, name.find_last_not_of("0123456789.") + 1);
    };
    const std::string name = unversioned(interpreter_of(head));
    const auto found = std::ranges::find_if(languages, [&](const Language& language) {
        return !name.empty() && !language.extensions.empty() &&
               (name == language.name || name == unversioned(language.tool));
    });
    return found == languages.end() ? nullptr : &*found;
}

std::optional<std::string> why_unrunnable(std::string_view head) {
    if (head.starts_with("#!")) {
        const std::string interpreter = interpreter_of(head);
        if (is_installed(interpreter)) {
            return std::nullopt;
        }
        return fmt::format("is a script for {}, which is not among the system's programs",
                           excerpt(interpreter));
    }
    const auto machine = [](std::string_view header) {
        return header.substr(offsetof(Elf64_Ehdr, e_machine), 2);
    };
    if (head.size() < sizeof(Elf64_Ehdr)) {
        return "is a damaged executable";
    }
    if (const std::string own = read_head("/proc/self/exe"); machine(head) != machine(own)) {
        return "is built for another kind of processor";
    }
    return std::nullopt;
}

}  // namespace arbiter
