#include "harness/compile/frameworks/java.hpp"

#include <fmt/core.h>

#include "harness/compile/source/tokens.hpp"

namespace arbiter {
namespace {

using Part = JavaFramework::Part;

const JavaClass* class_in(const SourceFile& file, const std::string& name) {
    const auto found = std::ranges::find(file.outline.classes, name, &JavaClass::name);
    return found == file.outline.classes.end() ? nullptr : &*found;
}

bool has_marker(const SourceFile& file, const Part& part) {
    return std::ranges::any_of(
        part.markers, [&](const std::string& marker) { return file.outline.needs.contains(marker); });
}

// "games" for the name "Game", if the file has `import games.Game;`.
std::optional<std::string> imported_package(const SourceFile& user, const std::string& name) {
    const std::vector<Token> tokens = tokenize(user.text, Syntax::java);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::string path = tokens[index].text == "import" ? text_to_semicolon(tokens, index + 1) : "";
        if (path.ends_with("." + name)) {
            return path.substr(0, path.size() - name.size() - 1);
        }
    }
    return std::nullopt;
}

bool is_visible(const SourceFile& file, const SourceFile& user) {
    const std::string& package = file.outline.package;
    return package == user.outline.package ||
           (!package.empty() && user.text.find(package + ".") != std::string::npos);
}

bool is_from_other_framework(const SourceFile& file, const Part& part) {
    return !has_marker(file, part) &&
           std::ranges::any_of(std::array{&games_framework, &csp_framework}, [&](const JavaFramework* other) {
               return other->parts.back().name == part.name && has_marker(file, other->parts.back());
           });
}

// The student's copy: a changed one beside their class, or else the nearest that is recognisably this part.
const SourceFile* find_part(const Part& part, const SourceFile& user, SourceList files) {
    if (class_in(user, part.name) != nullptr) {
        return &user;
    }
    std::erase_if(files, [&](const SourceFile* file) {
        const bool is_beside = file->folder() == user.folder();
        return class_in(*file, part.name) == nullptr || is_from_other_framework(*file, part) ||
               (!is_beside && !has_marker(*file, part));
    });
    prefer(files, [&](const SourceFile* file) { return has_marker(*file, part); });
    prefer(files, [&](const SourceFile* file) { return is_visible(*file, user); });
    prefer_nearest(files, user);
    prefer(files, [&](const SourceFile* file) { return file->stem() == part.name; });
    return files.empty() || !is_visible(*files.front(), user) ? nullptr : files.front();
}

}  // namespace

const JavaFramework games_framework = {
    "csc421/games",
    {{"Game", {"getSuccessors"}}, {"State", {"player"}}, {"Search", {"bestSuccessorState", "Game"}}}};
const JavaFramework csp_framework = {"csc421/csp",
                                     {{"CSP", {"isGood"}}, {"Search", {"BacktrackingSearch", "CSP"}}}};

std::vector<FoundClass> find_subclasses(const std::string& base, const SourceList& files,
                                        const SourceList& all) {
    std::set<std::string> family = {base};
    for (std::size_t known = 0; std::exchange(known, family.size()) != family.size();) {
        for (const SourceFile* file : all) {
            for (const JavaClass& type : file->outline.classes) {
                if (family.contains(type.base)) {
                    family.insert(type.name);
                }
            }
        }
    }
    std::vector<FoundClass> found;
    for (const SourceFile* file : files) {
        for (const JavaClass& type : file->outline.classes) {
            if (family.contains(type.base) && !type.is_abstract) {
                found.push_back({file, &type});
            }
        }
    }
    return found;
}

bool uses_csp(const SourceList& program) {
    return std::ranges::any_of(program, [](const SourceFile* file) {
        return file->language->syntax == Syntax::java && file->outline.needs.contains("CSP") &&
               file->outline.needs.contains("isGood");
    });
}

std::map<std::string, std::string> lay_out_with_framework(const JavaFramework& framework,
                                                          const SourceFile& user,
                                                          const std::vector<SourceFile>& all,
                                                          Recipe& recipe) {
    std::map<std::string, std::string> full_names;
    std::vector<std::string> missing;
    SourceList usable = pointers_to(all);
    SourceList roots = {&user};
    std::string package = imported_package(user, framework.parts.front().name).value_or(user.outline.package);
    for (const Part& part : framework.parts) {
        const SourceFile* own = find_part(part, user, usable);
        std::erase_if(usable, [&](const SourceFile* file) {
            return file != own && file->outline.provides.contains(part.name);
        });
        if (own == nullptr) {
            missing.push_back(part.name);
            continue;
        }
        roots.push_back(own);
        full_names[part.name] = class_in(*own, part.name)->full_name;
        package = &part == &framework.parts.front() ? own->outline.package : package;
    }
    SourceList program;
    for (const SourceFile* root : roots) {
        std::ranges::copy_if(with_dependencies(*root, usable), std::back_inserter(program),
                             [&](const SourceFile* file) { return std::ranges::count(program, file) == 0; });
    }
    lay_out_sources(program, all, recipe);
    for (std::string& name : missing) {
        full_names[name] = package.empty() ? name : fmt::format("{}.{}", package, name);
        name += ".java";
        const std::string path = fs::path(kit_folder) / name;
        // On the first line, so that a stack trace's line numbers match the starter kit's.
        recipe.texts[path] = (package.empty() ? "" : fmt::format("package {}; ", package)) +
                             read_file(data_directory() / "kits" / framework.kit / name);
        recipe.compiled.push_back(path);
    }
    if (!missing.empty()) {
        recipe.notes.push_back("supplied the framework's " + list_names(missing) +
                               ", which the submission lacks");
    }
    return full_names;
}

}  // namespace arbiter
