#include "common/yaml_node.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/lists.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

std::string spelling(std::string_view name) {
    std::string plain = lower_case(trim(name));
    std::ranges::replace_if(plain, [](char letter) { return letter == '_' || letter == ' '; }, '-');
    return plain;
}

std::string advice(std::string_view word, const std::vector<std::string>& known) {
    return did_you_mean(word, known, "expected one of " + join(known, ", "));
}

template <typename Parse>
auto parse_under_key(const YamlNode& node, Parse parse) {
    const std::string& text = node.text();
    return blame(node.place() + ": " + printable(node.key()), [&] { return parse(text); });
}

}  // namespace

std::string YamlNode::place() const {
    return fmt::format("{}:{}", file_ ? *file_ : "", line_);
}

void YamlNode::fail(const std::string& message) const {
    throw InputError(place() + ": " + message);
}

void YamlNode::fail_expecting(std::string_view expected) const {
    const std::string found = is_scalar() ? excerpt(text_)
                              : is_list() ? "a list"
                              : is_map()  ? "keys and values"
                                          : "nothing";
    fail(fmt::format("{}expected {}, but found {}", key_.empty() ? "" : printable(key_) + ": ", expected,
                     found));
}

const std::string& YamlNode::text() const {
    if (!is_scalar()) {
        fail_expecting("one value");
    }
    return text_;
}

std::int64_t YamlNode::integer(std::int64_t least, std::int64_t most) const {
    const auto number = parse_integer(trim(text_));
    if (number && *number >= least && *number <= most) {
        return *number;
    }
    if (most < std::numeric_limits<std::int64_t>::max()) {
        fail_expecting(fmt::format("a whole number from {} to {}", with_commas(least), with_commas(most)));
    }
    fail_expecting(number ? "at least " + with_commas(least) : "a whole number");
}

double YamlNode::number() const {
    const std::optional<double> value = parse_number(trim(text_));
    if (!value) {
        fail_expecting("a number such as 10 or 2.5");
    }
    return *value;
}

bool YamlNode::boolean() const {
    const std::string word = spelling(text_);
    if (word == "true" || word == "yes" || word == "on") {
        return true;
    }
    if (word != "false" && word != "no" && word != "off") {
        fail_expecting("true or false");
    }
    return false;
}

Duration YamlNode::duration() const {
    return parse_under_key(*this, parse_duration);
}

Bytes YamlNode::bytes() const {
    return parse_under_key(*this, parse_bytes);
}

std::string YamlNode::choice(const std::vector<std::string>& names) const {
    const auto found = std::ranges::find(names, spelling(text()), spelling);
    if (found == names.end()) {
        fail(fmt::format("unknown {} {}; {}", printable(lower_case(key_)), excerpt(text_),
                         advice(text_, names)));
    }
    return *found;
}

const std::vector<YamlNode>& YamlNode::list() const {
    if (!is_list() && !is_null()) {
        fail_expecting("a list, each item starting with \"- \"");
    }
    return *children_;
}

std::vector<YamlNode> YamlNode::one_or_list() const {
    return is_list() || is_null() ? *children_ : std::vector{*this};
}

std::vector<std::string> YamlNode::texts() const {
    return mapped(one_or_list(), &YamlNode::text);
}

const std::vector<YamlNode>& YamlNode::entries() const {
    if (!is_map() && !is_null()) {
        fail_expecting("keys and values (\"key: value\")");
    }
    return *children_;
}

const YamlNode& YamlNode::map(const std::vector<std::string>& known_keys) const {
    for (const YamlNode& entry : entries()) {
        if (std::ranges::count(known_keys, lower_case(entry.key_), lower_case) == 0) {
            const bool lacks_space = entry.is_null() && entry.key_.find(':') != std::string::npos;
            throw InputError("{}:{}: unknown key {}; {}", *file_, entry.key_line_, excerpt(entry.key_),
                             lacks_space ? "put a space after the colon" : advice(entry.key_, known_keys));
        }
    }
    return *this;
}

const YamlNode* YamlNode::find(std::string_view key) const {
    const auto found = std::ranges::find(entries(), lower_case(key),
                                         [](const YamlNode& entry) { return lower_case(entry.key_); });
    return found == children_->end() ? nullptr : &*found;
}

const YamlNode& YamlNode::at(std::string_view key) const {
    const YamlNode* value = find(key);
    if (value == nullptr) {
        fail(fmt::format("the key \"{}\" is missing", key));
    }
    return *value;
}

}  // namespace arbiter
