#include "harness/compile/choose_program.hpp"

#include <fmt/core.h>

#include "common/files.hpp"
#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/compile/source/tokens.hpp"

namespace arbiter {
namespace {

bool can_use(const SourceFile& user, const SourceFile& file) {
    const bool both_in_c = user.language->syntax == Syntax::c && file.language->syntax == Syntax::c;
    return &user != &file && (user.language == file.language || file.is_header || both_in_c);
}

bool uses(const SourceFile& user, const SourceFile& file) {
    return can_use(user, file) && std::ranges::any_of(file.outline.provides, [&](const std::string& name) {
               return user.outline.needs.contains(name);
           });
}

// The files that define a name that `user` needs.
SourceList files_defining(const SourceFile& user, const std::string& name, const SourceList& files) {
    const Syntax syntax = user.language->syntax;
    if (syntax == Syntax::java && user.outline.provides.contains(name)) {
        return {};
    }
    SourceList found;
    std::ranges::copy_if(files, std::back_inserter(found), [&](const SourceFile* file) {
        return file->outline.provides.contains(name) && can_use(user, *file);
    });
    // Other languages refer to a file by its path, so they resolve files of the same name themselves.
    if (syntax == Syntax::java || syntax == Syntax::pascal) {
        const fs::path folder = user.folder();
        prefer(found, [&](const SourceFile* file) { return file->folder() == folder; });
        prefer(found, [](const SourceFile* file) { return file->is_picked; });
        prefer_nearest(found, user);
    }
    return found;
}

bool is_test(const SourceFile* file) {
    const std::string stem = file->stem();
    const std::string lower = lower_case(stem);
    return lower.starts_with("test") || lower.ends_with("_test") || lower.ends_with("_tests") ||
           stem.ends_with("Test") || stem.ends_with("Tests");
}

// C and C++ files do not name the other sources. So every picked file without a main is linked in, and so is
// any source with the same stem as an included header.
bool is_linked(const SourceFile& main, const SourceFile& file, const SourceList& program) {
    if (main.language->syntax != Syntax::c || !can_use(main, file) || file.is_header ||
        file.outline.is_main != IsMain::no) {
        return false;
    }
    const bool is_unit_test = std::ranges::any_of(file.outline.needs, [](const std::string& header) {
        return header == "gtest.h" || header == "doctest.h" || header == "catch.hpp" ||
               header.starts_with("catch_");
    });
    return (file.is_picked && !is_unit_test) || std::ranges::any_of(program, [&](const SourceFile* header) {
               return header->is_header && header->stem() == file.stem();
           });
}

SourceList find_main_files(const SourceList& picked) {
    SourceList users = picked;
    std::erase_if(users, is_test);
    SourceList mains = picked;
    std::erase_if(mains, [](const SourceFile* file) { return file->outline.is_main == IsMain::no; });
    prefer(mains, [&](const SourceFile* file) {
        return file->outline.is_main == IsMain::yes || !is_used(*file, users);
    });
    if (mains.empty()) {
        // Build it anyway, so that the student sees the linker's error about the missing main.
        const auto in_c = std::ranges::find(picked, Syntax::c,
                                            [](const SourceFile* file) { return file->language->syntax; });
        if (in_c != picked.end()) {
            mains.push_back(*in_c);
        }
    }
    return mains;
}

// The same for copies of one program, wherever they lie. A file beside the main one hides others of its name.
std::set<std::string_view> texts_of(const SourceFile& main, const SourceList& all) {
    const SourceList program = with_dependencies(main, all);
    std::set<std::string_view> texts;
    for (const SourceFile* file : program) {
        const auto hides = [&](const SourceFile* other) {
            return other->folder() == main.folder() && file->folder() != main.folder() &&
                   base_name(other->name) == base_name(file->name);
        };
        if (std::ranges::none_of(program, hides)) {
            texts.insert(file->text);
        }
    }
    return texts;
}

void drop_copies(SourceList& mains, const SourceList& all) {
    std::set<std::pair<std::string_view, std::set<std::string_view>>> seen;
    std::erase_if(mains, [&](const SourceFile* main) {
        return !seen.emplace(main->text, texts_of(*main, all)).second;
    });
}

std::string list_file_names(const SourceList& files) {
    return list_names(mapped(files, &SourceFile::name));
}

}  // namespace

SourceList with_dependencies(const SourceFile& main, const SourceList& files) {
    SourceList program = {&main};
    const auto add = [&](const SourceFile* file) {
        if (std::ranges::count(program, file) == 0) {
            program.push_back(file);
        }
    };
    for (std::size_t next = 0; next < program.size(); ++next) {
        for (const std::string& name : program[next]->outline.needs) {
            std::ranges::for_each(files_defining(*program[next], name, files), add);
        }
        if (next + 1 < program.size()) {
            continue;
        }
        for (const SourceFile* file : files) {
            if (is_linked(main, *file, program)) {
                add(file);
            }
        }
    }
    return program;
}

SourceList pointers_to(const std::vector<SourceFile>& sources) {
    return mapped(sources, [](const SourceFile& file) { return &file; });
}

SourceList picked_sources(SourceList files) {
    std::erase_if(files, [](const SourceFile* file) {
        return !file->is_picked || file->is_header || file->is_supplied;
    });
    return files;
}

bool parses_turn(const SourceFile* file) {
    const std::vector<Token> tokens = tokenize(file->text, file->language->syntax);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        if (tokens[index].kind != Token::Kind::literal) {
            continue;
        }
        std::string_view text = tokens[index].text.substr(1);
        text.remove_prefix(std::min(text.find_first_not_of("^ "), text.size()));
        const std::string_view rest = text.starts_with("turn") ? trim(text.substr(4)) : "x";
        const bool is_pattern = rest.find_first_of("\"'%(\\") == 0;
        const bool is_shown = text_at(tokens, index - 1) == "+" || text_at(tokens, index + 1) == "+" ||
                              text_at(tokens, index - 2).starts_with("print");
        const bool is_key = is_one_of(text_at(tokens, index - 1), {"[", "{"});
        if (is_pattern && !is_shown && !is_key) {
            return true;
        }
    }
    return false;
}

bool may_read_input(const SourceList& files) {
    return std::ranges::any_of(files, [](const SourceFile* file) { return file->outline.may_read_input; });
}

void prefer_nearest(SourceList& files, const SourceFile& user) {
    const fs::path folder = user.folder();
    prefer(files, [&](const SourceFile* file) { return file->folder() == folder; });
    std::string prefix;
    for (const fs::path& part : folder) {
        prefix += part.string() + "/";
        prefer(files, [&](const SourceFile* file) { return file->name.starts_with(prefix); });
    }
}

bool is_used(const SourceFile& file, const SourceList& files) {
    return std::ranges::any_of(files, [&](const SourceFile* user) { return uses(*user, file); });
}

std::string list_names(std::vector<std::string> names) {
    constexpr std::size_t most = 10;
    if (names.size() > most) {
        names[most - 1] = fmt::format("{} more", names.size() - most + 1);
        names.resize(most);
    }
    if (names.size() < 2) {
        return join(names, "");
    }
    const std::string last = names.back();
    names.pop_back();
    return join(names, ", ") + " and " + last;
}

void prefer_written(SourceList& mains, const SourceList& all) {
    prefer(mains, [&](const SourceFile* main) {
        return !main->is_starter ||
               std::ranges::any_of(with_dependencies(*main, all), [](const SourceFile* file) {
                   return !file->is_starter && !file->is_supplied;
               });
    });
}

Choice choose_program(const std::vector<SourceFile>& sources, bool plays_a_game) {
    const SourceList all = pointers_to(sources);
    const SourceList picked = picked_sources(all);
    SourceList mains = find_main_files(picked);
    if (mains.size() > most_main_files) {
        // These stand alone and read nothing, which is known without tracing.
        prefer(mains, [&](const SourceFile* main) {
            return main->outline.may_read_input || main->language->syntax == Syntax::c ||
                   std::ranges::any_of(all, [&](const SourceFile* file) { return uses(*main, *file); });
        });
    }
    if (mains.size() <= most_main_files) {
        drop_copies(mains, all);
    }
    if (mains.empty()) {
        return {.problem = fmt::format("no program starts in {}: there is no main method or main program",
                                       list_file_names(picked))};
    }
    SourceList candidates = mains;
    if (candidates.size() <= most_main_files) {
        prefer(candidates,
               [&](const SourceFile* main) { return may_read_input(with_dependencies(*main, all)); });
        prefer_written(candidates, all);
        // Programs in two languages are more likely two players than a player and its helper.
        const bool is_one_language = std::ranges::count(candidates, candidates.front()->language,
                                                        &SourceFile::language) == std::ssize(candidates);
        prefer(candidates, [&](const SourceFile* main) {
            return plays_a_game && is_one_language &&
                   std::ranges::any_of(with_dependencies(*main, all), parses_turn);
        });
        // A name counts only for a file that uses other main files: a player may well be called test.c.
        const auto others_used = [&, rivals = candidates](const SourceFile* main) {
            const SourceList program = with_dependencies(*main, all);
            return std::ranges::count_if(rivals, [&](const SourceFile* rival) {
                return rival != main && std::ranges::count(program, rival) > 0;
            });
        };
        const auto others = std::ssize(candidates) - 1;
        prefer(candidates, [&](const SourceFile* main) { return !is_test(main) || others_used(main) == 0; });
        // A file that reads its input for itself, and leaves the protocol to another program, is a dialogue
        // with a person.
        prefer(candidates, [&](const SourceFile* main) {
            return !plays_a_game || parses_turn(main) || !main->outline.may_read_input ||
                   others_used(main) == 0;
        });
        prefer(candidates, [&](const SourceFile* main) {
            const std::string stem = lower_case(main->stem());
            return (stem == "main" || stem == "__main__") && others_used(main) == others;
        });
    }
    if (candidates.size() > 1) {
        return {.rivals = mapped(candidates, &SourceFile::name)};
    }
    Choice choice{.files = with_dependencies(*candidates.front(), all)};
    SourceList others = mains;
    std::erase(others, candidates.front());
    for (const SourceFile* other : others) {
        if (!other->is_starter && (!is_test(other) || other->outline.may_read_input)) {
            choice.passed_over.push_back(other->read_from.empty() ? other->name : other->read_from);
        }
    }
    if (!others.empty()) {
        choice.note = fmt::format(
            "chose {} over {}: tests, parts of it, untouched starters and programs that read no input are "
            "passed over",
            candidates.front()->name, list_file_names(others));
    }
    return choice;
}

}  // namespace arbiter
