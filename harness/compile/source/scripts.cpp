// Languages in which any file may be run: Python, and those known only from a config.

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
    const std::string stem = file.stem();
    Outline outline{.is_main = stem == "main" ? IsMain::yes : IsMain::unless_used,
                    .provides = {stem},
                    .may_read_input = true};
    for (const Token& token : tokenize(file.text, Syntax::plain)) {
        if (token.kind == Token::Kind::word && token.text != "main" && token.text != stem) {
            outline.needs.emplace(token.text);
        }
    }
    return outline;
}

}  // namespace arbiter
