#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "harness/config/language.hpp"

namespace arbiter {

struct Token {
    enum class Kind { word, literal, directive, symbol, line_end };

    Kind kind = Kind::symbol;
    std::string_view text;  // a view into the source; a literal keeps its quotes
};

// Enough of a lexer to tell code from comments and strings, in source that may not even compile.
// Numbers and commas are dropped, so large tables cost nothing. Only Python's line ends are kept.
std::vector<Token> tokenize(std::string_view source, Syntax syntax);

// The text of a token, or nothing beyond either end.
inline std::string_view text_at(const std::vector<Token>& tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index].text : std::string_view();
}

// Replaces no-break spaces, which come with code pasted from a web page, except in literals. Returns whether
// there were any.
bool fix_no_break_spaces(std::string& source, Syntax syntax);

// The texts of the tokens from `index` up to the next semicolon, joined: "games.nim".
std::string text_to_semicolon(const std::vector<Token>& tokens, std::size_t index);

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);
bool has_any_word(const std::vector<Token>& tokens, std::initializer_list<std::string_view> words);

}  // namespace arbiter
