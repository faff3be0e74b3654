// Languages in which any file may be run: Python, and those known only from a config.

#include "common/text.hpp"
#include "harness/compile/source/outline.hpp"
#include "harness/compile/source/tokens.hpp"

namespace arbiter {
namespace {

// `open` is the index of the bracket. Commas make no tokens, so they are looked for between the tokens.
std::vector<std::string> required_parameters(const std::vector<Token>& tokens, std::size_t open) {
    std::vector<std::string> names;
    int depth = 1;
    for (std::size_t index = open + 1; index < tokens.size() && depth > 0; ++index) {
        const std::string_view text = tokens[index].text;
        const std::string_view gap(tokens[index - 1].text.end(), text.begin());
        const bool is_first = index == open + 1 || tokens[index - 1].kind == Token::Kind::line_end ||
                              gap.find(',') != std::string_view::npos;
        if (is_one_of(text, {"(", "[", "{"})) {
            ++depth;
        } else if (is_one_of(text, {")", "]", "}"})) {
            --depth;
        } else if (depth == 1 && is_first && tokens[index].kind == Token::Kind::word) {
            names.emplace_back(text);
        } else if (depth == 1 && (text == "=" || text == "*")) {
            if (text == "=" && !names.empty()) {
                names.pop_back();
            }
            break;
        }
    }
    return names;
}

}  // namespace

std::vector<PythonFunction> python_functions(const std::string& source) {
    std::vector<PythonFunction> functions;
    const std::vector<Token> tokens = tokenize(source, Syntax::python);
    bool in_function = false;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        const std::size_t offset = token.text.data() - source.data();
        if (token.kind != Token::Kind::word) {
            continue;
        }
        if (offset == 0 || source[offset - 1] == '\n') {
            in_function = token.text == "def" && text_at(tokens, index + 2) == "(";
            if (in_function) {
                ++index;
                functions.push_back(
                    {std::string(tokens[index].text), required_parameters(tokens, index + 1)});
            }
        } else if (in_function && text_at(tokens, index + 1) == "(") {
            functions.back().calls.emplace(token.text);
        }
    }
    return functions;
}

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
