// The olympiad's library for the pile game, in C, C++ and Pascal. Its code is in kits/moveun.

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"
#include "harness/compile/interfaces/interface.hpp"
#include "harness/compile/source/outline.hpp"
#include "harness/compile/source/tokens.hpp"

namespace arbiter {
namespace {

bool is_library(const std::string& path) {
    const std::string name = base_name(path);
    return name == "moveun" || name.starts_with("moveun.");
}

bool has_library(const Language& language) {
    return language.syntax == Syntax::c || language.syntax == Syntax::pascal;
}

// A program may declare the two functions itself, and never name the library.
bool calls_library(const SourceFile& file) {
    return file.language->syntax == Syntax::c && lower_case(file.text).find("game.in") != std::string::npos &&
           has_any_word(tokenize(file.text, Syntax::c), {"newgame"});
}

bool detects(const SourceList& files) {
    return std::ranges::any_of(files, [](const SourceFile* file) {
        return has_library(*file->language) &&
               (std::ranges::any_of(file->outline.needs, is_library) || calls_library(*file));
    });
}

bool supplies(const std::string& file) {
    return is_library(file) || base_name(file) == "game.in";
}

void adapt_c(Recipe& recipe) {
    for (auto& [name, text] : recipe.texts) {
        text = rewrite_includes(
            text, [](const std::string& path, bool) { return is_library(path) ? "moveun.h" : path; });
    }
    fix_borland(recipe.texts);
    add_kit("moveun/c", recipe);
    recipe.compiled.push_back(kit_folder + "/moveun.c");
    recipe.flags = {"-I" + kit_folder, "-includeborland.h", "-fpermissive", "-w",
                    "-Wl,--wrap=freopen,--wrap=open,--wrap=system"};
}

// {$M 16384,0,655360} would become the bound of the stack check, and is far too small for 64-bit code.
// A unit that does not use ours calls the system's Assign, so its path to game.in is rewritten.
std::string fix_pascal(const std::string& source) {
    const std::string lower = lower_case(source);
    const std::vector<Token> tokens = tokenize(lower, Syntax::pascal);
    const bool has_our_assign = has_any_word(tokens, {"moveun"});
    std::string fixed;
    std::size_t copied = 0;
    for (const Token& token : tokens) {
        const bool is_memory_size = token.text.starts_with("{$m ");
        const bool is_path = token.text == "'game.in'" || token.text.ends_with("\\game.in'") ||
                             token.text.ends_with("/game.in'");
        if (is_memory_size || (is_path && !has_our_assign)) {
            const std::size_t start = token.text.data() - lower.data();
            fixed += source.substr(copied, start - copied) + (is_memory_size ? "" : "'game.in'");
            copied = start + token.text.size();
        }
    }
    return fixed + source.substr(copied);
}

void adapt_pascal(Recipe& recipe) {
    for (auto& [name, text] : recipe.texts) {
        text = fix_pascal(text);
    }
    add_kit("moveun/pascal", recipe);
    recipe.wrapper = {"/bin/sh", kit_folder + "/any-dialect.sh"};
    recipe.flags = {"-Fu" + kit_folder};
}

void adapt(Recipe& recipe) {
    if (!has_library(*recipe.language)) {
        recipe.status = ProgramStatus::needs_review;
        recipe.message = fmt::format(
            "the task asks for the moveun library, which needs source in C, C++ or Pascal, "
            "but {} is {}",
            recipe.originals.front(), recipe.language->name);
    } else if (recipe.language->syntax == Syntax::c) {
        adapt_c(recipe);
    } else {
        adapt_pascal(recipe);
    }
}

std::optional<std::string> unsupported(const Task& /*task*/, const std::string& start, Seat seat) {
    if (seat != Seat::first) {
        return "the moveun library only moves first";
    }
    const std::vector<std::string> words = split_words(start);
    if (words.size() != 2 || parse_integer(words[0]) != parse_integer(words[1]).value_or(0) + 1) {
        return "the moveun library starts only from an untouched pile";
    }
    return std::nullopt;
}

}  // namespace

const Interface moveun_interface = {"moveun", Channel::moveun, detects, supplies, adapt, unsupported};

}  // namespace arbiter
