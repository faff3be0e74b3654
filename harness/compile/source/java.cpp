#include "harness/compile/source/outline.hpp"
#include "harness/compile/source/tokens.hpp"

namespace arbiter {
namespace {

bool declares_type(const std::vector<Token>& tokens, std::size_t index) {
    const std::string_view word = tokens[index].text;
    const bool is_record = word == "record" && is_one_of(text_at(tokens, index + 2), {"(", "<"});
    return (is_record || is_one_of(word, {"class", "interface", "enum"})) &&
           text_at(tokens, index - 1) != "." && index + 1 < tokens.size() &&
           tokens[index + 1].kind == Token::Kind::word;
}

bool declares_main(const std::vector<Token>& tokens, std::size_t index) {
    if (tokens[index].text != "main" || text_at(tokens, index - 1) != "void") {
        return false;
    }
    for (; index < tokens.size() && tokens[index].text != ")"; ++index) {
        if (tokens[index].text == "String") {
            return true;
        }
    }
    return false;
}

JavaClass describe_class(const std::vector<Token>& tokens, std::size_t index, std::string full_name) {
    JavaClass type{.name = std::string(tokens[index + 1].text), .full_name = std::move(full_name)};
    for (std::size_t before = index - 1; before < index && tokens[before].kind == Token::Kind::word;
         --before) {
        type.is_abstract = type.is_abstract || tokens[before].text == "abstract";
    }
    if (text_at(tokens, index + 2) == "extends") {
        for (index += 3; text_at(tokens, index + 1) == "."; index += 2) {
        }
        type.base = text_at(tokens, index);
    }
    return type;
}

}  // namespace

Outline outline_java(const SourceFile& file) {
    Outline outline;
    const std::vector<Token> tokens = tokenize(file.text, Syntax::java);
    const std::string prefix = text_at(tokens, 0) == "package" ? text_to_semicolon(tokens, 1) + "." : "";
    outline.package = prefix.substr(0, prefix.rfind('.'));
    std::string leading_type = file.stem();
    std::vector<std::string> owners;  // the class to which each open brace belongs: "Outer$Inner"
    std::string opening;              // the class whose brace comes next
    bool is_public = false;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::string text(tokens[index].text);
        const std::string owner = owners.empty() ? "" : owners.back();
        if (text == "{") {
            owners.push_back(opening.empty() ? owner : std::exchange(opening, ""));
        } else if (text == "}" && !owners.empty()) {
            owners.pop_back();
        } else if (text == "public" && owners.empty()) {
            is_public = true;
        } else if (declares_type(tokens, index)) {
            const std::string name(tokens[index + 1].text);
            opening = owners.empty() ? name : owner + "$" + name;
            outline.classes.push_back(describe_class(tokens, index, prefix + opening));
            if (owners.empty()) {
                outline.provides.insert(name);
            }
            if (std::exchange(is_public, false) && outline.required_name.empty()) {
                leading_type = name;
                outline.required_name = name + ".java";
            }
        } else if (declares_main(tokens, index) && (outline.entry.empty() || owner == leading_type)) {
            outline.is_main = IsMain::yes;
            outline.entry = prefix + owner;
        } else if (tokens[index].kind == Token::Kind::word) {
            outline.needs.insert(text);
        }
    }
    // A file that declares no class is compiled anyway, so that the student sees the compiler's error.
    if (outline.provides.empty() && file.name.find("-info.") == std::string::npos) {
        outline.is_main = IsMain::unless_used;
    }
    outline.may_read_input = has_any_word(tokens, {"in", "console", "IO"});
    return outline;
}

}  // namespace arbiter
