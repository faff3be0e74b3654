#include <nlohmann/json.hpp>

#include "common/config_keys.hpp"
#include "harness/config/config.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* duration_pattern =
    R"(^\s*[0-9.]+\s*([mM]?[sS]([eE][cC]\w*)?|[mM](in\w*|illisecond\w*)?|[hH](our\w*)?|[dD](ay\w*)?)\s*$)";
constexpr const char* size_pattern = R"(^\s*[0-9.]+\s*([kKmMgG]([iI]?[bB])?|[bB]|\w*[bB]ytes?)\s*$)";

Json map_schema(const ConfigKeys& keys);

Json value_schema(const ConfigKey& key) {
    switch (key.type) {
        case KeyType::text:
            return {{"type", Json::array({"string", "number"})}, {"examples", key.choices}};
        case KeyType::texts:
            return {{"type", Json::array({"string", "number", "array"})}};
        case KeyType::boolean:
            return {{"type", "boolean"}};
        case KeyType::integer:
        case KeyType::number:
            return {{"type", key.type == KeyType::integer ? "integer" : "number"},
                    {"minimum", key.least},
                    {"maximum", key.most}};
        case KeyType::duration:
            return {{"type", "string"},
                    {"pattern", duration_pattern},
                    {"examples", Json::array({"1s", "500ms"})}};
        case KeyType::size:
            return {{"type", "string"}, {"pattern", size_pattern}, {"examples", Json::array({"256MiB"})}};
        case KeyType::share:
            return {{"type", Json::array({"string", "number"})}, {"examples", Json::array({"60%"})}};
        case KeyType::choice:
            return {{"enum", key.choices}};
        case KeyType::map:
            return map_schema(key.keys);
        case KeyType::map_or_value:
            return {{"anyOf", Json::array({value_schema(key.keys.front()), map_schema(key.keys)})}};
        case KeyType::list_of_maps:
            return {{"type", "array"}, {"minItems", key.required ? 1 : 0}, {"items", map_schema(key.keys)}};
        case KeyType::named_maps:
            return {{"type", "object"}, {"additionalProperties", map_schema(key.keys)}};
        case KeyType::named_values:
            break;
    }
    return {{"type", Json::array({"object", "null"})}};
}

Json map_schema(const ConfigKeys& keys) {
    Json schema{{"type", Json::array({"object", "null"})}, {"additionalProperties", false}};
    for (const ConfigKey& key : keys) {
        schema["properties"][key.name] = value_schema(key);
        schema["properties"][key.name]["description"] = key.help;
        if (key.required) {
            schema["type"] = "object";
            schema["required"].push_back(key.name);
        }
    }
    return schema;
}

}  // namespace

std::string config_schema() {
    Json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                {"title", "An Arbiter assignment"}};
    schema.update(map_schema(config_keys()));
    return schema.dump(2) + "\n";
}

}  // namespace arbiter
