// Languages in which any file may be run: Python, and those that are only data.

#include <algorithm>
#include <cctype>

#include "common/text.hpp"
#include "harness/compile/source/outline.hpp"
#include "harness/compile/source/tokens.hpp"

namespace arbiter {

Outline outline_python(const SourceFile& file) {
    const fs::path path = file.name;
    const bool is_package = path.stem() == "__init__";
    Outline outline{.is_main = is_package                  ? IsMain::no
                               : path.stem() == "__main__" ? IsMain::yes
                                                           : IsMain::unless_used,
                    .provides = {is_package ? path.parent_path().filename() : path.stem()}};
    const std::vector<Token> tokens = tokenize(file.text, Syntax::python);
    bool starts_statement = true;
    bool in_import = false;
    bool in_brackets = false;
    for (const Token& token : tokens) {
        if (starts_statement) {
            in_import = token.text == "import" || token.text == "from";
            const std::string_view rest =
                std::string_view(file.text).substr(token.text.end() - file.text.data());
            outline.imports_relatively |=
                token.text == "from" && trim(rest.substr(0, rest.find('\n'))).starts_with('.');
        } else if (in_import && token.kind == Token::Kind::word) {
            outline.needs.emplace(token.text);
        }
        in_brackets = in_import && (token.text == "(" || (in_brackets && token.text != ")"));
        starts_statement =
            !in_brackets && (token.kind == Token::Kind::line_end || is_one_of(token.text, {";", ":"}));
        if (!is_package && (token.text == "'__main__'" || token.text == "\"__main__\"")) {
            outline.is_main = IsMain::yes;
        }
    }
    outline.may_read_input =
        has_any_word(tokens, {"stdin", "__stdin__", "input", "raw_input", "fileinput"}) ||
        file.text.find("open(0") != std::string::npos || file.text.find("read(0") != std::string::npos ||
        file.text.find("/dev/stdin") != std::string::npos;
    return outline;
}

Outline outline_plain(const SourceFile& file) {
    const Language& language = *file.language;
    const std::string stem = file.stem();
    // Without markers, any text may do it.
    const auto has = [](std::string_view text, const std::vector<std::string>& markers) {
        return markers.empty() || std::ranges::any_of(markers, [&](const std::string& marker) {
                   return text.find(marker) != std::string_view::npos;
               });
    };
    Outline outline{.may_read_input = has(file.text, language.input_markers)};
    // Such a program need not name its other files, so it has all those that start none.
    if (!language.main_markers.empty()) {
        const auto starts = [&](const std::string& line) {
            return std::ranges::any_of(language.main_markers, [&](const std::string& marker) {
                return trim(line).starts_with(marker);
            });
        };
        outline.is_main = std::ranges::any_of(split(file.text, '\n'), starts) ? IsMain::yes : IsMain::no;
        (outline.is_main == IsMain::yes ? outline.needs : outline.provides) = {language.name};
        return outline;
    }
    outline.is_main = stem == "main" ? IsMain::yes : IsMain::unless_used;
    // A folder's index is imported by the folder's name.
    outline.provides = {stem, stem == "index" ? file.folder().filename().string() : stem};
    const auto is_gap = [](unsigned char letter) {
        return letter < 0x80 && std::isalnum(letter) == 0 && letter != '_';
    };
    for (std::string& line : split(file.text, '\n')) {
        if (!has(line, language.import_markers)) {
            continue;
        }
        for (const Token& token : tokenize(line, Syntax::plain)) {
            if (token.kind == Token::Kind::literal) {
                outline.needs.insert(fs::path(token.text.substr(1, token.text.size() - 2)).stem());
            }
        }
        if (language.import_markers.empty()) {
            std::ranges::replace_if(line, is_gap, ' ');
            std::ranges::copy(split_words(line), std::inserter(outline.needs, outline.needs.end()));
        }
    }
    std::erase_if(outline.needs,
                  [&](const std::string& name) { return name.empty() || name == "main" || name == stem; });
    return outline;
}

}  // namespace arbiter
