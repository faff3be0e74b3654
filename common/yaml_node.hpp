#pragma once

// Every failure is an InputError that reads "file:line: what is wrong".

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "common/error.hpp"
#include "common/units.hpp"

namespace arbiter {

// A value that knows where it was written. Copies are cheap. Keys are matched in any letter case.
class YamlNode {
public:
    bool is_null() const { return kind_ == Kind::null; }
    bool is_scalar() const { return kind_ == Kind::scalar; }
    bool is_list() const { return kind_ == Kind::list; }
    bool is_map() const { return kind_ == Kind::map; }

    const std::string& key() const { return key_; }  // that this value, or its list, stands under, as written
    int line() const { return line_; }
    std::string place() const;  // "file:line"
    [[noreturn]] void fail(const std::string& message) const;
    template <typename First, typename... Rest>
    [[noreturn]] void fail(fmt::format_string<const First&, const Rest&...> format, const First& first,
                           const Rest&... rest) const {
        fail(fmt::format(format, first, rest...));
    }

    // Calls `read`, and gives this place to any InputError from it.
    template <typename Read>
    auto blame(Read read) const {
        return arbiter::blame(place(), read);
    }

    const std::string& text() const;
    std::int64_t integer(std::int64_t least = std::numeric_limits<std::int64_t>::min(),
                         std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
    double number() const;  // finite
    bool boolean() const;   // also yes, no, on, off
    Duration duration() const;
    Bytes bytes() const;
    // The one of `names` that the text spells, in any letter case and with "_" or " " for "-".
    std::string choice(const std::vector<std::string>& names) const;

    // In all that follows, a key with no value is an empty list or map.
    const std::vector<YamlNode>& list() const;
    std::vector<YamlNode> one_or_list() const;
    std::vector<std::string> texts() const;  // of one_or_list()

    // A map whose keys are the user's own: its values in order, each with its key().
    const std::vector<YamlNode>& entries() const;
    // Refuses a key that is not known, naming the nearest that is. Returns this node.
    const YamlNode& map(const std::vector<std::string>& known_keys) const;
    const YamlNode* find(std::string_view key) const;  // null where the key is left out
    const YamlNode& at(std::string_view key) const;    // fails where it is

private:
    friend class YamlBuilder;
    enum class Kind { null, scalar, list, map };

    [[noreturn]] void fail_expecting(std::string_view expected) const;

    Kind kind_ = Kind::null;
    std::shared_ptr<const std::string> file_;
    int line_ = 1;
    int key_line_ = 1;
    std::string key_;
    std::string text_;
    std::shared_ptr<std::vector<YamlNode>> children_ = std::make_shared<std::vector<YamlNode>>();
};

}  // namespace arbiter
