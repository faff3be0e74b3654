#include "harness/compile/contents.hpp"

#include <elf.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "common/clutter.hpp"
#include "common/digest.hpp"
#include "common/encoding.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/compile/source/tokens.hpp"
#include "harness/compile/strays.hpp"
#include "harness/compile/toolchain.hpp"

namespace arbiter {
namespace {

// Files of compilers and IDEs.
bool is_build_product(const std::string& file) {
    static const std::vector<std::string> globs = {
        "*.exe",    "*.com",      "*.o",     "*.obj",     "*.a",        "*.lib",   "*.so",
        "*.so.*",   "*.dll",      "*.class", "*.jar",     "*.pyc",      "*.ppu",   "*.tpu",
        "*.dcu",    "*.gch",      "*.pch",   "*.pdb",     "*.ilk",      "*.prj",   "*.dsk",
        "*.sln",    "*.cbp",      "*.dev",   "*.iml",     "*.lpi",      "*.lps",   "*.layout",
        "*.depend", "*.vcxproj*", "*.cmake", "makefile*", "cmake*.txt", "pom.xml", "*.gradle"};
    return is_picked_by(base_name(file), globs);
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

// A browser saves a second agent.py as "agent (1).py".
std::string without_download_number(const std::string& name) {
    const std::size_t open = name.rfind('(');
    const std::size_t close = name.find(").", open);
    if (close == std::string::npos || !is_digits(name.substr(open + 1, close - open - 1))) {
        return name;
    }
    const std::string stem(trim(name.substr(0, open)));
    return fs::path(stem).has_filename() ? stem + name.substr(close + 1) : name;
}

// The source in a notebook, or in a file such as player.py.txt, unless there is a file of the name that it
// would have.
std::vector<SourceFile> read_wrapped(const Submission& submission, const std::string& name,
                                     const std::vector<Language>& languages) {
    const std::string plain = wrapped_source_name(name);
    const Language* language = language_of_source(plain, languages);
    if (language == nullptr || std::ranges::count(submission.files, plain) > 0 ||
        static_cast<Bytes>(fs::file_size(submission.folder / name)) > most_source) {
        return {};
    }
    const std::string text = decode_text(read_file(submission.folder / name)).text;
    const bool is_notebook = lower_extension(name) == ".ipynb";
    const Notebook notebook = is_notebook ? read_notebook(text) : Notebook{.code = text};
    std::vector<SourceFile> files;
    if (!trim(notebook.code).empty()) {
        files.push_back(source_from(plain, notebook.code, *language));
        files.back().cells = notebook.cells;
    }
    for (const auto& [written, code] : notebook.modules) {
        const std::string place = fs::path(name).parent_path() / written;
        if (std::ranges::count(submission.files, place) == 0) {
            // Where it writes a module of its own name, that is the program.
            std::erase_if(files, [&](const SourceFile& file) { return file.name == place; });
            files.push_back(source_from(place, code, *language));
        }
    }
    for (SourceFile& file : files) {
        file.read_from = name;
    }
    return files;
}

// No other file can refer to such a name, so it gets the one that it was meant to have, if that is free.
void drop_download_numbers(std::vector<SourceFile>& sources) {
    std::multiset<std::string> meant;
    for (const SourceFile& file : sources) {
        meant.insert(without_download_number(file.name));
    }
    for (SourceFile& file : sources) {
        if (const std::string name = without_download_number(file.name);
            name != file.name && meant.count(name) == 1) {
            file.read_from = file.read_from.empty() ? file.name : file.read_from;
            file.name = name;
            file.outline = outline_of(file);
        }
    }
}

// Staff or the student have said which is the program, so nothing else can be.
void narrow_to_pick(const std::vector<std::string>& globs, Contents& contents) {
    const bool only_leaves_out =
        std::ranges::all_of(globs, [](const std::string& glob) { return glob.starts_with('!'); });
    const auto is_left_out = [&](const std::string& name) { return !is_picked_by(name, globs); };
    for (SourceFile& file : contents.sources) {
        const bool is_named = !is_left_out(file.name) ||
                              (!only_leaves_out && !file.read_from.empty() && !is_left_out(file.read_from));
        file.is_picked = only_leaves_out ? file.is_picked && is_named
                                         : is_named || (file.is_picked && file.outline.is_main == IsMain::no);
        if (file.is_picked && is_named) {
            contents.picked.push_back(file.name);
        }
    }
    std::erase_if(contents.executables, is_left_out);
    std::erase_if(contents.unrun, is_left_out);
    std::erase_if(contents.picked, is_left_out);
    const std::set<std::string> picked(contents.picked.begin(), contents.picked.end());
    contents.picked.assign(picked.begin(), picked.end());
}

bool is_copy_of(const std::string& file, const std::string& name) {
    return lower_case("/" + file).ends_with(lower_case("/" + name));
}

// It goes where the student's nearest copy was, or else beside the topmost source.
void add_support(const Files& support, const std::vector<Language>& languages, Contents& contents) {
    const auto rank = [](const SourceFile& file) {
        return std::pair(!file.is_picked, std::ranges::count(file.name, '/'));
    };
    const fs::path home =
        contents.sources.empty() ? "" : std::ranges::min_element(contents.sources, {}, rank)->folder();
    for (const auto& [name, bytes] : support) {
        std::vector<std::string> places;
        for (const std::string& copy : contents.replaced) {
            if (is_copy_of(copy, name)) {
                places.push_back(copy.substr(0, copy.size() - name.size()) + name);
            }
        }
        const std::string beside = home / name;
        const std::string place =
            places.empty() ? beside : std::ranges::min(places, {}, [&](const fs::path& own) {
                const fs::path way = own.lexically_relative(beside);
                return std::distance(way.begin(), way.end());
            });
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
    const bool is_executable = head.starts_with("#!") || head.starts_with("\177ELF");
    if (is_executable) {
        if (is_picked && (!is_build_product(name) || base_name(name).ends_with(".exe"))) {
            contents.executables.push_back(name);
        }
    } else if (lower_extension(name) == ".jar") {
        contents.jars.push_back(name);
    }
    contents.data.push_back(
        {name, size, is_picked, is_executable || is_build_product(name) || is_document(name)});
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
    return is_picked_by(base_name(file), globs);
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

std::string digest_of_text(const std::string& text) {
    return sha256(trim(with_unix_line_ends(text)));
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
    std::erase_if(picked, [&](const std::string& name) { return !is_picked_by(name, task.files); });
    const std::set<const Language*> strays = stray_languages(submission, picked, languages);
    for (const std::string& name : submission.files) {
        if (std::ranges::any_of(support, [&](const auto& own) { return is_copy_of(name, own.first); })) {
            contents.replaced.push_back(name);
            continue;
        }
        const auto picks = [&](const std::string& file) {
            return is_picked_by(file, task.files) || is_picked_by(without_download_number(file), task.files);
        };
        const bool is_picked = picks(name);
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
        std::vector<SourceFile> wrapped = read_wrapped(submission, name, languages);
        for (SourceFile& file : wrapped) {
            if (!is_picked && picks(file.name)) {
                contents.picked.push_back(file.name);
            }
            file.is_picked = is_picked || picks(file.name);
            contents.sources.push_back(std::move(file));
        }
        if (wrapped.empty()) {
            add_other_file(name, read_head(submission.folder / name), size, is_picked, contents);
        }
    }
    drop_download_numbers(contents.sources);
    for (SourceFile& file : contents.sources) {
        file.is_starter = task.starters.contains(digest_of_text(file.text));
    }
    if (const auto pick = submission.picks.find(task.name); pick != submission.picks.end()) {
        narrow_to_pick(pick->second, contents);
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
