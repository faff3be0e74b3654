#include "common/text.hpp"
#include "harness/compile/source/outline.hpp"
#include "harness/compile/source/tokens.hpp"

namespace arbiter {

Outline outline_pascal(const SourceFile& file) {
    const std::string name = base_name(file.name);
    Outline outline{.is_main = IsMain::unless_used, .provides = {name, fs::path(name).stem()}};
    const std::string text = lower_case(file.text);
    const std::vector<Token> tokens = tokenize(text, Syntax::pascal);
    bool is_first_word = true;
    bool in_uses = false;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (token.text.starts_with("{$i ") || token.text.starts_with("{$include ")) {
            const std::string argument =
                replace_all(std::string(token.text.substr(token.text.find(' '))), "}", "");
            outline.needs.insert(base_name(replace_all(std::string(trim(argument)), "'", "")));
        } else if (token.text == "uses" || token.text == ";") {
            in_uses = token.text == "uses";
        } else if (token.kind != Token::Kind::word) {
            continue;
        } else if (std::exchange(is_first_word, false) && token.text == "unit") {
            outline.is_main = IsMain::no;
            outline.provides = {std::string(text_at(tokens, index + 1))};
            // The compiler finds a unit only in a file named after it, wholly in one letter case.
            outline.required_name = std::string(text_at(tokens, index + 1)) + ".pas";
        } else if (in_uses) {
            outline.needs.emplace(token.text);
        } else if (token.text == "program") {
            outline.is_main = IsMain::yes;
            outline.provides = {name};
        }
    }
    outline.may_read_input =
        has_any_word(tokens, {"read", "readln", "input", "fpread", "fileread", "newgame"});
    return outline;
}

}  // namespace arbiter
