#pragma once

// Values to and from JSON trees, for the wire and for the record. A struct is an object of its FIELDS, and a
// missing field keeps its default. An enum is its number, or its name if there is a `names_of(Enum)`. A
// variant is its index and its value. So new enumerators and alternatives go at the end.

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <variant>

#include "common/fields.hpp"
#include "common/text.hpp"
#include "common/units.hpp"

namespace arbiter {

template <typename Type, template <typename...> class Template>
constexpr bool is_a = false;
template <template <typename...> class Template, typename... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

template <typename Type>
void for_each_field(Type& value, auto visit) {
    value.visit_fields([&](const char* list, auto&... fields) {
        static const std::vector<std::string> names = split_words(replace_all(list, ",", " "));
        auto name = names.begin();
        (visit(*name++, fields), ...);
    });
}

template <typename Type>
nlohmann::json pack(const Type& value) {
    if constexpr (is_a<Type, std::chrono::duration>) {
        return value.count();
    } else if constexpr (is_a<Type, std::chrono::time_point>) {
        return pack(value.time_since_epoch());
    } else if constexpr (requires { names_of(value); }) {
        return names_of(value).at(static_cast<std::size_t>(value));
    } else if constexpr (is_a<Type, std::optional>) {
        return value ? pack(*value) : nlohmann::json();
    } else if constexpr (is_a<Type, std::variant>) {
        return nlohmann::json::array(
            {value.index(), std::visit([](const auto& held) { return pack(held); }, value)});
    } else if constexpr (is_a<Type, std::vector>) {
        nlohmann::json items = nlohmann::json::array();
        for (const auto& item : value) {
            items.push_back(pack(item));
        }
        return items;
    } else if constexpr (is_a<Type, std::map>) {
        nlohmann::json items = nlohmann::json::object();
        for (const auto& [key, item] : value) {
            items[key] = pack(item);
        }
        return items;
    } else if constexpr (std::is_empty_v<Type>) {
        return nlohmann::json::object();
    } else if constexpr (std::is_aggregate_v<Type>) {
        nlohmann::json fields = nlohmann::json::object();
        for_each_field(const_cast<Type&>(value), [&](const std::string& name, const auto& field) {
            if (nlohmann::json packed = pack(field); !packed.is_null()) {
                fields[name] = std::move(packed);
            }
        });
        return fields;
    } else {
        return value;
    }
}

template <typename Type>
void unpack(const nlohmann::json& packed, Type& value);

template <std::size_t index = 0, typename Variant>
void unpack_alternative(const nlohmann::json& packed, Variant& value) {
    if constexpr (index == std::variant_size_v<Variant>) {
        throw std::runtime_error("a stored value is of an unknown kind");
    } else if (packed.at(0).get<std::size_t>() == index) {
        unpack(packed.at(1), value.template emplace<index>());
    } else {
        unpack_alternative<index + 1>(packed, value);
    }
}

template <typename Type>
void unpack(const nlohmann::json& packed, Type& value) {
    if constexpr (is_a<Type, std::chrono::duration>) {
        value = Type(packed.get<typename Type::rep>());
    } else if constexpr (is_a<Type, std::chrono::time_point>) {
        value = Type(typename Type::duration(packed.get<typename Type::rep>()));
    } else if constexpr (requires { names_of(value); }) {
        const auto& names = names_of(value);
        const auto found = std::ranges::find(names, packed.get_ref<const std::string&>());
        if (found == names.end()) {
            throw std::runtime_error("a stored value has the unknown name " + packed.dump());
        }
        value = static_cast<Type>(found - names.begin());
    } else if constexpr (is_a<Type, std::optional>) {
        value.reset();
        if (!packed.is_null()) {
            unpack(packed, value.emplace());
        }
    } else if constexpr (is_a<Type, std::variant>) {
        unpack_alternative(packed, value);
    } else if constexpr (is_a<Type, std::vector>) {
        value.clear();
        for (const nlohmann::json& item : packed.get_ref<const nlohmann::json::array_t&>()) {
            unpack(item, value.emplace_back());
        }
    } else if constexpr (is_a<Type, std::map>) {
        for (const auto& [key, item] : packed.get_ref<const nlohmann::json::object_t&>()) {
            unpack(item, value[key]);
        }
    } else if constexpr (std::is_empty_v<Type>) {
        value = {};
    } else if constexpr (std::is_aggregate_v<Type>) {
        const auto& fields = packed.get_ref<const nlohmann::json::object_t&>();
        for_each_field(value, [&](const std::string& name, auto& field) {
            if (const auto found = fields.find(name); found != fields.end()) {
                unpack(found->second, field);
            }
        });
    } else {
        packed.get_to(value);
    }
}

template <typename Type>
Type unpack(const nlohmann::json& packed) {
    Type value{};
    unpack(packed, value);
    return value;
}

template <typename Type>
std::string to_msgpack(const Type& value) {
    std::string bytes;
    nlohmann::json::to_msgpack(pack(value), bytes);
    return bytes;
}

template <typename Type>
Type from_msgpack(std::string_view bytes) {
    return unpack<Type>(nlohmann::json::from_msgpack(bytes.begin(), bytes.end()));
}

// Bytes that are not UTF-8 do not survive this; MessagePack keeps them.
template <typename Type>
std::string to_json_text(const Type& value) {
    return pack(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <typename Type>
Type from_json_text(std::string_view text) {
    return unpack<Type>(nlohmann::json::parse(text));
}

}  // namespace arbiter
