#pragma once

// A table of config keys gives the parser its names, bounds and choices, and the JSON schema its entries.

#include "common/yaml_node.hpp"

namespace arbiter {

enum class KeyType {
    text,
    texts,  // one value or a list
    boolean,
    integer,
    number,
    duration,
    size,
    share,  // "60%" or 0.6
    choice,
    map,           // of `keys`
    map_or_value,  // a map of `keys`, or just the value of the first of them
    list_of_maps,
    named_maps,    // a map of `keys` under each of the user's own names
    named_values,  // one value under each of the user's own names
};

inline constexpr double unbounded = 9e18;

struct ConfigKey {
    std::string name;
    KeyType type = KeyType::text;
    std::string help;
    double least = -unbounded;  // of an integer or a number
    double most = unbounded;
    std::vector<std::string> choices;  // all that a choice may be; examples for a text
    std::vector<ConfigKey> keys;
    bool required = false;
};

using ConfigKeys = std::vector<ConfigKey>;

ConfigKey choice_key(std::string name, std::string help, std::vector<std::string> choices);
ConfigKey map_key(std::string name, std::string help, ConfigKeys keys, KeyType type = KeyType::map);
ConfigKey required(ConfigKey key);
ConfigKeys operator+(ConfigKeys keys, const ConfigKeys& more);

// A YAML map, read by its table. Asking for a key that the table lacks is a bug, and throws std::logic_error.
class ConfigMap {
public:
    // Refuses a key that the table lacks, naming the nearest that it has.
    ConfigMap(const YamlNode& node, ConfigKeys keys);

    const YamlNode& node() const { return node_; }
    const YamlNode* find(std::string_view name) const;  // null where the key is left out
    const YamlNode& at(std::string_view name) const;    // fails where it is
    ConfigMap map(std::string_view name) const;         // empty where it is
    // Fails at the first of these keys that is given, with "<key> <why>".
    void refuse(const std::vector<std::string>& names, std::string_view why) const;

    // The key's value, or `usual` if it is left out and not required. An enum is the place of a choice.
    template <typename Value>
    Value get(std::string_view name, Value usual = {}) const {
        read(name, usual);
        return usual;
    }

    template <typename Value>
    void read(std::string_view name, Value& value) const {
        const ConfigKey& entry = key(name);
        if (const YamlNode* given = entry.required ? &at(name) : find(name)) {
            convert(*given, entry, value);
        }
    }

private:
    const ConfigKey& key(std::string_view name) const;
    static std::int64_t integer(const YamlNode& given, const ConfigKey& key);
    static double number(const YamlNode& given, const ConfigKey& key);
    static std::size_t place_of_choice(const YamlNode& given, const ConfigKey& key);

    template <typename Value>
    static void convert(const YamlNode& given, const ConfigKey& key, Value& value) {
        if constexpr (requires { value.has_value(); }) {
            convert(given, key, value.emplace());
        } else if constexpr (std::is_same_v<Value, bool>) {
            value = given.boolean();
        } else if constexpr (std::is_enum_v<Value>) {
            value = static_cast<Value>(place_of_choice(given, key));
        } else if constexpr (std::is_integral_v<Value>) {
            value = static_cast<Value>(integer(given, key));
        } else if constexpr (std::is_same_v<Value, double>) {
            value = number(given, key);
        } else if constexpr (std::is_same_v<Value, Duration>) {
            value = given.duration();
        } else if constexpr (std::is_same_v<Value, std::string>) {
            value = key.type == KeyType::choice ? given.choice(key.choices) : given.text();
        } else {
            value = given.texts();
        }
    }

    YamlNode node_;
    ConfigKeys keys_;
    bool is_first_value_ = false;  // the node is no map, but the value of the first key
};

}  // namespace arbiter
