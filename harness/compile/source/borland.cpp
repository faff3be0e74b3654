
#include <set>

#include "common/text.hpp"
#include "harness/compile/source/outline.hpp"
#include "harness/compile/source/tokens.hpp"

namespace arbiter {
namespace {

using Tokens = std::vector<Token>;

// Numbers and commas make no tokens, so consecutive tokens may not be adjacent in the source.
bool is_next_adjacent(const Tokens& tokens, std::size_t index) {
    return index < tokens.size() - 1 &&
           trim(std::string_view(tokens[index].text.end(), tokens[index + 1].text.begin())).empty();
}

bool follows_a_type(const Tokens& tokens, std::size_t index) {
    return is_next_adjacent(tokens, index - 1) && tokens[index - 1].kind == Token::Kind::word &&
           !is_one_of(tokens[index - 1].text, {"return", "else", "do", "case", "and", "or", "not", "sizeof"});
}

// A variable of that name is followed by neither a word nor a star where it is declared.
bool is_memory_model(const Tokens& tokens, std::size_t index) {
    return is_one_of(tokens[index].text, {"far", "near", "huge"}) && follows_a_type(tokens, index) &&
           is_next_adjacent(tokens, index) &&
           (tokens[index + 1].kind == Token::Kind::word || tokens[index + 1].text == "*");
}

// `random()` with no bound is the C library's. After these symbols it may be a member or a declaration.
bool is_borland_call(const Tokens& tokens, std::size_t index) {
    const bool is_bare = text_at(tokens, index + 2) == ")" && is_next_adjacent(tokens, index + 1);
    return text_at(tokens, index + 1) == "(" && tokens[index].text == (is_bare ? "randomize" : "random") &&
           !follows_a_type(tokens, index) && !is_one_of(text_at(tokens, index - 1), {".", ">", "*", "&"});
}

// A word that is used even once in any other way is the program's own name, and is never rewritten.
void add_own_names(const Tokens& tokens, std::set<std::string, std::less<>>& names) {
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::string_view text = tokens[index].text;
        if (tokens[index].kind == Token::Kind::directive) {
            const Tokens words = tokenize(text.substr(1), Syntax::plain);
            if (text_at(words, 0) == "define") {
                names.emplace(text_at(words, 1));
            }
        } else if (!is_memory_model(tokens, index) && !is_borland_call(tokens, index)) {
            names.emplace(text);
        }
    }
}

std::string fixed(const std::string& source, const std::set<std::string, std::less<>>& own_names) {
    const Tokens tokens = tokenize(source, Syntax::c);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::string_view word = tokens[index].text;
        const bool is_dropped = is_memory_model(tokens, index);
        if ((is_dropped || is_borland_call(tokens, index)) && !own_names.contains(word)) {
            const std::size_t start = word.data() - source.data();
            result.append(source, copied, start - copied).append(is_dropped ? "" : "borland_");
            copied = start + (is_dropped ? word.size() : 0);
        }
    }
    return result.append(source, copied);
}

}  // namespace

void fix_borland(std::map<std::string, std::string>& files) {
    std::set<std::string, std::less<>> own_names;
    for (const auto& [name, text] : files) {
        add_own_names(tokenize(text, Syntax::c), own_names);
    }
    for (auto& [name, text] : files) {
        text = fixed(text, own_names);
    }
}

}  // namespace arbiter
