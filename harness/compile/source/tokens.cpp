#include "harness/compile/source/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "common/text.hpp"

namespace arbiter {
namespace {

using Kind = Token::Kind;

// A stretch of the source. One without a kind, such as a comment, makes no token.
struct Lexeme {
    std::size_t length = 0;
    std::optional<Kind> kind;
};

std::size_t length_through(std::string_view text, std::string_view closer, std::size_t from) {
    const auto found = text.find(closer, from);
    return found == std::string_view::npos ? text.size() : found + closer.size();
}

// Excludes the newline. A backslash continues the line.
std::size_t logical_line_length(std::string_view text) {
    auto end = text.find('\n');
    while (end != std::string_view::npos && text[end - 1] == '\\') {
        end = text.find('\n', end + 1);
    }
    return std::min(end, text.size());
}

std::size_t line_length(std::string_view text) {
    return std::min(text.find('\n'), text.size());
}

// An unclosed literal ends with its line, unless it is triple-quoted.
std::size_t literal_length(std::string_view text, std::size_t quotes, bool has_escapes) {
    const std::string_view closer = text.substr(0, quotes);
    for (std::size_t at = quotes; at < text.size(); ++at) {
        if (has_escapes && text[at] == '\\') {
            ++at;
        } else if (text.substr(at).starts_with(closer)) {
            return at + quotes;
        } else if (text[at] == '\n' && quotes == 1) {
            return at;
        }
    }
    return text.size();
}

bool is_word_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || letter == '_' || letter == '$' || byte >= 0x80;
}

Lexeme pascal_lexeme(std::string_view text) {
    if (text.starts_with('{')) {
        return {length_through(text, "}", 1),
                text.starts_with("{$") ? std::optional(Kind::directive) : std::nullopt};
    }
    if (text.starts_with("(*")) {
        return {length_through(text, "*)", 2)};
    }
    if (text.starts_with("//")) {
        return {line_length(text)};
    }
    return text.starts_with('\'') ? Lexeme{literal_length(text, 1, false), Kind::literal} : Lexeme{};
}

Lexeme quoted_lexeme(std::string_view text, Syntax syntax) {
    if (!text.starts_with('"') && !text.starts_with('\'')) {
        return {};
    }
    const bool is_triple = syntax != Syntax::c && (text.starts_with(R"(""")") || text.starts_with("'''"));
    return {literal_length(text, is_triple ? 3 : 1, true), Kind::literal};
}

Lexeme python_lexeme(std::string_view text) {
    if (text.starts_with('#')) {
        return {line_length(text)};
    }
    if (text.starts_with("\\\n")) {
        return {2};
    }
    return text.starts_with('\n') ? Lexeme{1, Kind::line_end} : quoted_lexeme(text, Syntax::python);
}

Lexeme c_family_lexeme(std::string_view text, Syntax syntax) {
    if (text.starts_with("//")) {
        return {line_length(text)};
    }
    if (text.starts_with("/*")) {
        return {length_through(text, "*/", 2)};
    }
    if (syntax == Syntax::c && text.starts_with('#')) {
        const std::string_view line = text.substr(0, logical_line_length(text));
        return {std::min({line.size(), line.find("/*"), line.find("//")}), Kind::directive};
    }
    if (syntax == Syntax::c && text.starts_with("R\"")) {
        const auto open = length_through(text, "(", 2);
        return {length_through(text, ")" + std::string(text.substr(2, open - 3)) + "\"", open),
                Kind::literal};
    }
    return quoted_lexeme(text, syntax);
}

Lexeme next_lexeme(std::string_view text, Syntax syntax) {
    const Lexeme special = syntax == Syntax::pascal   ? pascal_lexeme(text)
                           : syntax == Syntax::python ? python_lexeme(text)
                           : syntax == Syntax::plain  ? quoted_lexeme(text, syntax)
                                                      : c_family_lexeme(text, syntax);
    if (special.length > 0) {
        return special;
    }
    const auto first = static_cast<unsigned char>(text.front());
    if (!is_word_letter(text.front())) {
        return {1, std::isspace(first) != 0 || first == ',' ? std::nullopt : std::optional(Kind::symbol)};
    }
    const bool is_number = std::isdigit(first) != 0;
    const auto continues = [&](char letter) {
        return is_word_letter(letter) || (is_number && syntax == Syntax::c && letter == '\'');
    };
    const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, continues) - text.begin());
    return {length, is_number ? std::nullopt : std::optional(Kind::word)};
}

}  // namespace

std::vector<Token> tokenize(std::string_view source, Syntax syntax) {
    std::vector<Token> tokens;
    while (!source.empty()) {
        const Lexeme lexeme = next_lexeme(source, syntax);
        if (lexeme.kind) {
            tokens.push_back({*lexeme.kind, source.substr(0, lexeme.length)});
        }
        source.remove_prefix(lexeme.length);
    }
    return tokens;
}

bool fix_no_break_spaces(std::string& source, Syntax syntax) {
    if (source.find('\xA0') == std::string::npos) {
        return false;
    }
    const std::string_view space = is_utf8(source) ? "\xC2\xA0" : "\xA0";
    std::string fixed;
    for (std::string_view rest = source; !rest.empty();) {
        // A directive is scanned word by word, because it may hold literals.
        const Lexeme lexeme =
            syntax == Syntax::c && rest.starts_with('#') ? Lexeme{1} : next_lexeme(rest, syntax);
        const std::string text(rest.substr(0, lexeme.length));
        const bool is_code = lexeme.kind != Kind::literal && is_word_letter(text.front());
        fixed += is_code ? replace_all(text, space, " ") : text;
        rest.remove_prefix(lexeme.length);
    }
    return std::exchange(source, fixed) != fixed;
}

std::string text_to_semicolon(const std::vector<Token>& tokens, std::size_t index) {
    std::string text;
    for (; index < tokens.size() && tokens[index].text != ";"; ++index) {
        text += tokens[index].text;
    }
    return text;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

bool has_any_word(const std::vector<Token>& tokens, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(tokens, [&](const Token& token) { return is_one_of(token.text, words); });
}

}  // namespace arbiter
