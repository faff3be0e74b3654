#include "harness/similarity/grams.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

#include "common/random.hpp"
#include "common/text.hpp"
#include "harness/compile/source/tokens.hpp"

namespace arbiter {
namespace {

enum class WordRole { name, keyword, type, library, ignored, import };

using WordRoles = std::unordered_map<std::string_view, WordRole>;

WordRoles roles_from(std::initializer_list<std::pair<WordRole, std::string_view>> lists) {
    WordRoles roles;
    for (auto [role, words] : lists) {
        while (!words.empty()) {
            const std::string_view word = words.substr(0, words.find(' '));
            roles[word] = role;
            words.remove_prefix(std::min(word.size() + 1, words.size()));
        }
    }
    return roles;
}

// A word is ignored where it can be added or dropped with no thought.
const WordRoles& roles_in(Syntax syntax) {
    using enum WordRole;
    static const WordRoles python = roles_from(
        {{keyword,
          "and as assert break class continue def del elif else except finally for global if in is "
          "lambda nonlocal not or raise return try while with yield None True False"},
         {library,
          "abs all any append dict enumerate float index int join len list map max min pop print range "
          "reversed set sorted split str sum tuple zip"},
         {ignored, "pass"},
         {import, "import from"}});
    static const WordRoles pascal = roles_from(
        {{keyword,
          "and array case div do downto else false for function if in mod not of or procedure record repeat "
          "then to true type until var while xor"},
         {type, "boolean byte char double int64 integer longint real string word"},
         {library, "abs dec exit inc length read readln write writeln"},
         {ignored, "begin end const"},
         {import, "uses program"}});
    static const WordRoles like_c = roles_from(
        {{keyword,
          "break case catch cin class continue cout default delete do else enum extends false for goto if "
          "new null nullptr return sizeof struct switch template this throw true try void while"},
         {type, "auto bool boolean byte char double float int long short size_t string String var"},
         {library,
          "abs add begin charAt empty end equals get length max min printf println push_back put scanf size "
          "sort swap"},
         {ignored, "const constexpr final inline private protected public signed static std unsigned"},
         {import, "import package using"}});
    return syntax == Syntax::python ? python : syntax == Syntax::pascal ? pascal : like_c;
}

// A token as it is compared.
struct Term {
    GramHash kind = 0;     // 0 for a name
    std::size_t back = 0;  // how many terms ago a name was last used; 0 if never
    int line = 0;
};

// Python's `from` also follows `yield` and `raise`.
WordRole role_at(const std::vector<Token>& tokens, std::size_t at, Syntax syntax) {
    const WordRoles& roles = roles_in(syntax);
    const auto found = roles.find(tokens[at].text);
    if (found == roles.end() || (found->second == WordRole::library && text_at(tokens, at + 1) != "(")) {
        return WordRole::name;
    }
    const bool begins_statement = at == 0 || tokens[at - 1].kind != Token::Kind::word;
    return found->second == WordRole::import && !begins_statement ? WordRole::keyword : found->second;
}

bool is_ignored_symbol(const std::vector<Token>& tokens, std::size_t at) {
    const std::string_view text = tokens[at].text;
    return text == "{" || text == "}" ||
           (text == ":" && (text_at(tokens, at + 1) == ":" || text_at(tokens, at - 1) == ":"));
}

std::vector<Term> terms_of(std::string_view source, Syntax syntax) {
    const std::vector<Token> tokens = tokenize(source, syntax);
    std::vector<Term> terms;
    std::unordered_map<std::string_view, std::size_t> last_uses;
    std::size_t counted = 0;
    int line = 1;
    bool is_in_import = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        const WordRole role = token.kind == Token::Kind::word ? role_at(tokens, at, syntax)
                              : token.kind == Token::Kind::symbol && !is_ignored_symbol(tokens, at)
                                  ? WordRole::keyword
                                  : WordRole::ignored;
        const auto offset = static_cast<std::size_t>(token.text.data() - source.data());
        const auto lines =
            static_cast<int>(std::ranges::count(source.substr(counted, offset - counted), '\n'));
        counted = offset;
        line += lines;
        if (role == WordRole::import || (is_in_import && lines == 0)) {
            is_in_import = token.text != ";";
            continue;
        }
        is_in_import = false;
        if (role == WordRole::name) {
            std::size_t& last_use = last_uses.try_emplace(token.text, terms.size()).first->second;
            terms.push_back({.back = terms.size() - std::exchange(last_use, terms.size()), .line = line});
        } else if (role != WordRole::ignored) {
            terms.push_back(
                {.kind = derive_seed(1, role == WordRole::type ? "int" : token.text), .line = line});
        }
    }
    return terms;
}

}  // namespace

std::vector<Gram> grams_of(const std::string& source, Syntax syntax) {
    const std::vector<Term> terms = terms_of(syntax == Syntax::pascal ? lower_case(source) : source, syntax);
    std::vector<Gram> grams;
    for (std::size_t first = 0; first + tokens_in_a_gram <= terms.size(); ++first) {
        GramHash hash = 0;
        for (std::size_t place = 0; place < tokens_in_a_gram; ++place) {
            // A name counts only by where else this gram has it, which no renaming changes.
            const Term& term = terms[first + place];
            hash = Random(hash ^ (term.kind + (term.back <= place ? term.back : 0))).next();
        }
        grams.push_back({hash, terms[first].line, terms[first + tokens_in_a_gram - 1].line});
    }
    return grams;
}

void mark_given(std::vector<Gram>& grams, const std::vector<GramHash>& given) {
    std::size_t marked = 0;
    for (std::size_t at = 0; at < grams.size(); ++at) {
        if (!std::ranges::binary_search(given, grams[at].hash)) {
            continue;
        }
        // Those that overlap it too, or every student's first words after it would look alike.
        marked = std::max(marked, at - std::min(at, tokens_in_a_gram - 1));
        for (; marked < std::min(at + tokens_in_a_gram, grams.size()); ++marked) {
            grams[marked].is_given = true;
        }
    }
}

std::vector<GramHash> winnow(const std::vector<Gram>& grams) {
    std::vector<GramHash> kept;
    for (std::size_t first = 0; first + grams_in_a_window <= grams.size(); ++first) {
        const auto window = std::span(grams).subspan(first, grams_in_a_window);
        if (std::ranges::none_of(window, &Gram::is_given)) {
            kept.push_back(std::ranges::min(window, {}, &Gram::hash).hash);
        }
    }
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    return kept;
}

void sort_and_drop_repeats(std::vector<GramHash>& hashes) {
    std::ranges::sort(hashes);
    hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
}

}  // namespace arbiter
