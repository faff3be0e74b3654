#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "common/clutter.hpp"
#include "common/text.hpp"
#include "harness/compile/recipe.hpp"

namespace arbiter {
namespace {

// Free Pascal writes file names into a linker script without quoting them.
std::string linker_safe(std::string name) {
    const auto is_unsafe = [](unsigned char letter) {
        return std::isalnum(letter) == 0 && letter != '/' && letter != '.' && letter != '-';
    };
    std::ranges::replace_if(name, is_unsafe, '_');
    return name;
}

std::string build_name(const SourceFile& file, bool is_main, const Language& language) {
    fs::path name = file.name;
    const bool is_script = is_main && language_of_source(file.name, {language}) == nullptr;
    if (is_script) {
        name += language.extensions.front();
    }
    if (!file.is_header && !file.outline.required_name.empty()) {
        name.replace_filename(file.outline.required_name);
    }
    const std::string stem = name.stem();
    // A random.py that imports random means the library, but would get itself.
    if (is_main && ((language.syntax == Syntax::python && file.outline.needs.contains(stem)) ||
                    (language.syntax == Syntax::pascal && file.outline.needs.contains(lower_case(stem))))) {
        name.replace_filename(stem + "_main" + name.extension().string());
    }
    if (language.syntax != Syntax::pascal) {
        return name;
    }
    const std::string file_name = name.filename();
    return fs::path(linker_safe(name.parent_path())) /
           (is_main ? linker_safe(file_name) : lower_case(file_name));
}

// Resolves an #include as Windows and DOS do: in any letter case, and with backslashes.
std::string resolve_include(const std::string& written, const SourceFile& user, const SourceList& program) {
    std::string path = replace_all(replace_all(written, "\\\\", "/"), "\\", "/");
    const fs::path folder = user.folder();
    const std::string beside = (folder / path).lexically_normal();
    const auto find = [&](const auto& test) {
        const auto found = std::ranges::find_if(program, test, &SourceFile::name);
        return found == program.end() ? nullptr : *found;
    };
    if (find([&](const std::string& name) { return name == beside || ("/" + name).ends_with("/" + path); })) {
        return path;
    }
    const bool is_dos_path = path.find(':') == 1;
    const std::string wanted = "/" + (is_dos_path ? base_name(path) : lower_case(path));
    const SourceFile* file =
        find([&](const std::string& name) { return lower_case(name) == lower_case(beside); });
    if (file == nullptr) {
        file = find([&](const std::string& name) { return ("/" + lower_case(name)).ends_with(wanted); });
    }
    if (file != nullptr) {
        return fs::path(file->name).lexically_relative(folder.empty() ? "." : folder);
    }
    return path.ends_with(".H") ? lower_case(path) : path;
}

std::string fixed_text(const SourceFile& file, const SourceList& program, Recipe& recipe) {
    if (file.had_no_break_spaces) {
        recipe.notes.push_back(file.name + ": read no-break spaces as spaces");
    }
    if (recipe.language->syntax != Syntax::c) {
        return file.text;
    }
    std::string text = rewrite_includes(file.text, [&](const std::string& path, bool is_quoted) {
        // <time.h> is the system's, though the student may have a Time.h.
        return !is_quoted && path == lower_case(path) ? path : resolve_include(path, file, program);
    });
    if (text != file.text) {
        recipe.notes.push_back(file.name + ": mended the letter case or slashes of an #include");
    }
    if (fix_void_main(text)) {
        recipe.notes.push_back(file.name + ": accepted void main");
    }
    return text;
}

// A C compiler cannot link C++, so one C++ file makes the whole a C++ program.
const Language* language_of_program(const SourceList& program) {
    const auto in_cpp = std::ranges::find_if(program, [](const SourceFile* file) {
        return !file->is_header && file->language->syntax == Syntax::c && !file->name.ends_with(".c");
    });
    return (in_cpp == program.end() ? program.front() : *in_cpp)->language;
}

void add_to_command(const SourceFile& file, const std::string& name, const SourceList& program,
                    Recipe& recipe) {
    const bool is_main = &file == program.front();
    const bool is_c = recipe.language->syntax == Syntax::c;
    if (file.is_header || (is_c && !is_main && is_used(file, program))) {
        return;
    }
    // A C++ compiler compiles .c files as C++, which links unless the program uses extern "C".
    const bool stays_c =
        is_c && file.language != recipe.language && std::ranges::any_of(program, [](const SourceFile* each) {
            return each->text.find("extern \"C\"") != std::string::npos;
        });
    if (stays_c) {
        // The C++ command lacks the flag that loose C needs since gcc 14.
        recipe.compiled.insert(recipe.compiled.end(), {"-fpermissive", "-xc", name, "-xnone"});
    } else {
        recipe.compiled.push_back(name);
    }
}

void add_cells(const SourceFile& file, const std::string& name, Recipe& recipe) {
    if (!file.cells.empty()) {
        recipe.has_glue = true;
        recipe.texts[kit_folder + "/notebooks/" + name] = file.cells;
        recipe.texts[notebook_script] = read_file(data_directory() / "kits/python/arbiter_notebook.py");
        recipe.texts["arbiter_shell.py"] = read_file(data_directory() / "kits/python/arbiter_shell.py");
    }
}

// A header may be named by a macro, and a script may load a module that it never imports.
void add_unnamed(const SourceList& program, const std::vector<SourceFile>& all, Recipe& recipe) {
    const Syntax syntax = recipe.language->syntax;
    const bool is_scripted = syntax == Syntax::python || syntax == Syntax::plain;
    for (const SourceFile& file : all) {
        const auto names_it = [&](const SourceFile* user) {
            return has_quoted(user->text, file.stem()) ||
                   user->text.find(base_name(file.name)) != std::string::npos;
        };
        if ((is_scripted ? file.language == recipe.language : file.is_header && syntax == Syntax::c) &&
            std::ranges::count(program, &file) == 0 &&
            (file.is_picked || std::ranges::any_of(program, names_it))) {
            recipe.texts.emplace(file.name, file.text);
        }
    }
}

}  // namespace

void lay_out_sources(const SourceList& program, const std::vector<SourceFile>& all, Recipe& recipe) {
    recipe.language = language_of_program(program);
    const Syntax syntax = recipe.language->syntax;
    std::set<std::string> folders = {"."};
    for (const SourceFile* file : program) {
        const bool is_main = file == program.front();
        fs::path name = build_name(*file, is_main, *recipe.language);
        while (recipe.texts.contains(name)) {
            name = name.parent_path() / "again" / name.filename();
        }
        if (syntax == Syntax::java && name != file->name) {
            recipe.notes.push_back(
                fmt::format("{}: compiled as {}, after its public class", file->name, name.string()));
        }
        if (!file->is_supplied) {
            recipe.originals.push_back(file->name);
        }
        recipe.texts[name] = fixed_text(*file, program, recipe);
        add_cells(*file, name, recipe);
        // The compiler would read -name as an option, and @name as a file of options.
        const bool looks_like_option = name.string().starts_with('-') || name.string().starts_with('@');
        const std::string word = looks_like_option ? "./" + name.string() : name.string();
        add_to_command(*file, word, program, recipe);
        for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
            folders.insert("./" + folder.string());
        }
        if (is_main) {
            recipe.main = word;
            recipe.entry = file->outline.entry.empty() ? name.stem().string() : file->outline.entry;
        }
    }
    recipe.folders.assign(folders.begin(), folders.end());
    add_unnamed(program, all, recipe);
}

}  // namespace arbiter
