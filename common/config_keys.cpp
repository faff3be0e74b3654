#include "common/config_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/lists.hpp"
#include "common/text.hpp"

namespace arbiter {

ConfigKey choice_key(std::string name, std::string help, std::vector<std::string> choices) {
    return {.name = std::move(name),
            .type = KeyType::choice,
            .help = std::move(help),
            .choices = std::move(choices)};
}

ConfigKey map_key(std::string name, std::string help, ConfigKeys keys, KeyType type) {
    return {.name = std::move(name), .type = type, .help = std::move(help), .keys = std::move(keys)};
}

ConfigKey required(ConfigKey key) {
    key.required = true;
    return key;
}

ConfigKeys operator+(ConfigKeys keys, const ConfigKeys& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

ConfigMap::ConfigMap(const YamlNode& node, ConfigKeys keys) : node_(node), keys_(std::move(keys)) {
    node.map(mapped(keys_, &ConfigKey::name));
}

const ConfigKey& ConfigMap::key(std::string_view name) const {
    const auto found = std::ranges::find(keys_, name, &ConfigKey::name);
    if (found == keys_.end()) {
        throw std::logic_error(fmt::format("the key {} is not in its table", name));
    }
    return *found;
}

const YamlNode* ConfigMap::find(std::string_view name) const {
    if (is_first_value_) {
        return &key(name) == keys_.data() ? &node_ : nullptr;
    }
    return node_.find(key(name).name);
}

const YamlNode& ConfigMap::at(std::string_view name) const {
    const YamlNode* given = find(name);
    return given != nullptr ? *given : node_.at(name);
}

ConfigMap ConfigMap::map(std::string_view name) const {
    const ConfigKey& entry = key(name);
    const YamlNode* given = find(name);
    if (given != nullptr && (given->is_map() || entry.type != KeyType::map_or_value)) {
        return {*given, entry.keys};
    }
    ConfigMap inner(YamlNode(), entry.keys);
    if (given != nullptr) {
        inner.node_ = *given;
        inner.is_first_value_ = true;
    }
    return inner;
}

void ConfigMap::refuse(const std::vector<std::string>& names, std::string_view why) const {
    for (const std::string& name : names) {
        if (const YamlNode* given = node_.find(name)) {
            given->fail("{} {}", name, why);
        }
    }
}

std::size_t ConfigMap::place_of_choice(const YamlNode& given, const ConfigKey& key) {
    return std::ranges::find(key.choices, given.choice(key.choices)) - key.choices.begin();
}

std::int64_t ConfigMap::integer(const YamlNode& given, const ConfigKey& key) {
    return key.type == KeyType::size
               ? given.bytes()
               : given.integer(static_cast<std::int64_t>(key.least), static_cast<std::int64_t>(key.most));
}

double ConfigMap::number(const YamlNode& given, const ConfigKey& key) {
    if (key.type == KeyType::share) {
        const std::string_view text = trim(given.text());
        const bool is_percent = text.ends_with('%');
        const double share =
            parse_number(trim(text.substr(0, text.size() - (is_percent ? 1 : 0)))).value_or(0) /
            (is_percent ? 100 : 1);
        if (share <= 0 || share > 1) {
            given.fail("{} must be a share above 0 and up to 100%, written like 60%; not {}", key.name,
                       excerpt(text));
        }
        return share;
    }
    const double value = given.number();
    if (value < key.least || value > key.most) {
        given.fail("{} must be from {} to {}, not {}", key.name, key.least, key.most, excerpt(given.text()));
    }
    return value;
}

}  // namespace arbiter
