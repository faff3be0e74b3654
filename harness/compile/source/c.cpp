#include <algorithm>

#include "common/text.hpp"
#include "harness/compile/source/outline.hpp"
#include "harness/compile/source/tokens.hpp"

namespace arbiter {
namespace {

// Empty unless the token is an #include.
std::string_view included_path(const Token& token) {
    if (token.kind != Token::Kind::directive || !trim(token.text.substr(1)).starts_with("include")) {
        return {};
    }
    const auto open = token.text.find_first_of("<\"");
    const auto close = token.text.find_first_of(">\"", open + 1);
    if (open == std::string_view::npos || close == std::string_view::npos) {
        return {};
    }
    return token.text.substr(open + 1, close - open - 1);
}

bool names_main(const std::vector<Token>& tokens, std::size_t index) {
    return tokens[index].text == "main" && text_at(tokens, index + 1) == "(" &&
           !is_one_of(text_at(tokens, index - 1), {".", ":", ">"});
}

bool defines_main(const std::vector<Token>& tokens, std::size_t index) {
    if (!names_main(tokens, index)) {
        return false;
    }
    while (index < tokens.size() && tokens[index].text != ")" && tokens[index].text != "{") {
        ++index;
    }
    return text_at(tokens, index + 1) != ";";
}

}  // namespace

std::string base_name(std::string_view path) {
    return lower_case(path.substr(path.find_last_of("/\\") + 1));
}

Outline outline_c(const SourceFile& file) {
    Outline outline{.provides = {base_name(file.name)}};
    const std::vector<Token> tokens = tokenize(file.text, Syntax::c);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        if (const std::string_view path = included_path(tokens[index]); !path.empty()) {
            outline.needs.insert(base_name(path));
        } else if (defines_main(tokens, index)) {
            outline.is_main = IsMain::unless_used;
        }
    }
    outline.may_read_input =
        has_any_word(tokens, {"cin", "wcin", "stdin", "scanf", "scanf_s", "getchar", "getchar_unlocked",
                              "gets", "read", "fdopen", "syscall", "STDIN_FILENO", "newgame"});
    return outline;
}

std::string rewrite_includes(const std::string& source, const IncludeChange& change) {
    std::string result;
    std::size_t copied = 0;
    for (const Token& token : tokenize(source, Syntax::c)) {
        if (const std::string_view path = included_path(token); !path.empty()) {
            const std::size_t start = path.data() - source.data();
            result.append(source, copied, start - copied);
            result += change(std::string(path), source[start - 1] == '"');
            copied = start + path.size();
        }
    }
    return result.append(source, copied);
}

bool fix_void_main(std::string& source) {
    const std::vector<Token> tokens = tokenize(source, Syntax::c);
    std::vector<std::size_t> places;
    bool is_defined = false;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        if (!names_main(tokens, index)) {
            continue;
        }
        if (defines_main(tokens, index)) {
            if (text_at(tokens, index - 1) != "void") {
                return false;
            }
            is_defined = true;
        }
        places.push_back(tokens[index].text.data() - source.data());
    }
    if (!is_defined) {
        return false;
    }
    // Making it `int` would break a bare `return;`, and leave the exit status to chance.
    std::ranges::reverse(places);
    for (const std::size_t place : places) {
        source.insert(place, "void_");
    }
    source +=
        "\n\ntypedef void (*void_main_type)(signed, char**);\n"
        "signed main(signed void_main_count, char** void_main_words) {\n"
        "    volatile void_main_type void_main_call = (void_main_type)void_main;\n"
        "    void_main_call(void_main_count, void_main_words);\n"
        "    return 0;\n"
        "}\n";
    return true;
}

}  // namespace arbiter
