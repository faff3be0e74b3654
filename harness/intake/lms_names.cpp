#include "harness/intake/lms_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/intake/timestamp.hpp"

namespace arbiter {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::array<std::string_view, 6> layout_names{"plain",      "Canvas",      "Moodle",
                                                       "Blackboard", "Brightspace", "Gradescope"};

// A database id: digits without a leading zero.
bool is_serial(std::string_view text) {
    return is_digits(text) && text[0] != '0' && text.size() <= 18;
}

// Removes the text up to and including the separator, and returns it without the separator.
std::string_view take_until(std::string_view& text, std::string_view separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), part.size() + separator.size()));
    return part;
}

// lastfirst[_LATE]_<user>_<file id>_<file>, [LATE_]anon_<user>_..., and ..._<user>_text.html or _link.html.
std::optional<LmsName> read_canvas(std::string_view name) {
    LmsName read;
    std::vector<std::string> words;
    std::string_view rest = name;
    while (read.id.empty() && !rest.empty()) {
        const std::string_view part = take_until(rest, "_");
        if (part == "anon" && words.empty()) {
            read.id = take_until(rest, "_");
        } else if (is_digits(part) && !words.empty()) {
            read.id = part;
        } else if (part == "LATE" || (part == "late" && !words.empty())) {
            read.late = true;
        } else {
            words.emplace_back(part);
        }
    }
    read.student = join(words, "_");
    const bool is_anonymous_id =
        std::ranges::all_of(read.id, [](unsigned char c) { return std::isalnum(c); });
    if (read.id.empty() || !(words.empty() ? is_anonymous_id : is_serial(read.id)) ||
        read.student != lower_case(read.student) || read.student.find_first_of(" .,") != npos) {
        return std::nullopt;
    }
    if (rest != "text.html" && rest != "link.html") {
        const std::string_view upload = take_until(rest, "_");
        if (!is_serial(upload) || rest.empty()) {
            return std::nullopt;
        }
        read.upload = parse_integer(upload).value_or(0);
        read.feedback_prefix = name.substr(0, name.size() - rest.size());
    }
    read.file = rest;
    return read;
}

// <Full Name>_<participant>_assignsubmission_<plugin>[_[<file>]]
std::optional<LmsName> read_moodle(std::string_view name) {
    const std::string_view who = take_until(name, "_assignsubmission_");
    const std::string_view plugin = take_until(name, "_");
    const std::size_t gap = who.rfind('_');
    if (plugin.empty() || gap == npos || !is_digits(who.substr(gap + 1))) {
        return std::nullopt;
    }
    const std::string student(who.substr(0, gap));
    const std::string id(who.substr(gap + 1));
    return LmsName{.id = id,
                   .student = student == "Participant" ? "" : student,
                   .file = std::string(name),
                   .feedback_prefix = moodle_feedback_prefix(student, id)};
}

// <assignment>_<user>_attempt_<2025-10-10-22-05-00>, then _<file> or, for the receipt, .txt
std::optional<LmsName> read_blackboard(std::string_view name) {
    constexpr std::string_view marker = "_attempt_";
    constexpr std::size_t time_size = 19;
    for (std::size_t at = name.find(marker); at != npos; at = name.find(marker, at + 1)) {
        const std::string_view time = name.substr(at + marker.size(), time_size);
        const std::string_view rest = name.substr(at + marker.size() + time.size());
        const std::size_t gap = name.substr(0, at).rfind('_');
        if (gap != npos && gap + 1 < at && time.size() == time_size && parse_timestamp(time) &&
            (rest == ".txt" || (rest.size() > 1 && rest[0] == '_'))) {
            // A username may hold underscores, so this id is a guess. `student` keeps the title and the
            // username, for lms_handins to separate.
            return LmsName{.id = std::string(name.substr(gap + 1, at - gap - 1)),
                           .student = std::string(name.substr(0, at)),
                           .file = std::string(rest == ".txt" ? "" : rest.substr(1)),
                           .attempt = std::string(time)};
        }
    }
    return std::nullopt;
}

bool holds_year(std::string_view text) {
    for (std::size_t at = text.find("20"); at != npos; at = text.find("20", at + 1)) {
        if (at + 4 <= text.size() && is_digits(text.substr(at, 4))) {
            return true;
        }
    }
    return false;
}

// <user>-<assignment> - <Full Name> - <Oct 10, 2025 1022 AM>[ - <file>]
std::optional<LmsName> read_brightspace(std::string_view name) {
    std::string_view rest = name;
    std::string_view assignment = take_until(rest, " - ");
    const std::string_view user = take_until(assignment, "-");
    if (!is_digits(user) || !is_digits(assignment)) {
        return std::nullopt;
    }
    LmsName read{.id = std::string(user), .student = std::string(take_until(rest, " - "))};
    while (!rest.empty()) {
        const std::string_view part = take_until(rest, " - ");
        if (holds_year(part)) {
            read.attempt = part;
            read.file = rest;
            read.feedback_prefix =
                std::string(name.substr(0, name.size() - rest.size())) + (rest.empty() ? "/" : "");
            return read;
        }
        read.student += fmt::format(" - {}", part);
    }
    return std::nullopt;
}

std::optional<LmsName> read_gradescope(std::string_view name) {
    if (take_until(name, "_") != "submission" || !is_digits(name)) {
        return std::nullopt;
    }
    return LmsName{.id = std::string(name)};
}

}  // namespace

std::optional<LmsName> read_lms_name(Layout layout, std::string_view name) {
    switch (layout) {
        case Layout::canvas:
            return read_canvas(name);
        case Layout::moodle:
            return read_moodle(name);
        case Layout::blackboard:
            return read_blackboard(name);
        case Layout::brightspace:
            return read_brightspace(name);
        case Layout::gradescope:
            return read_gradescope(name);
        case Layout::plain:
            break;
    }
    return std::nullopt;
}

std::string moodle_feedback_prefix(const std::string& name, const std::string& id) {
    return fmt::format("{}_{}_assignsubmission_file_/", replace_all(replace_all(name, "_", " "), "/", " "),
                       id);
}

std::string without_copy_number(const std::string& file) {
    // After some uploads of one name, Canvas adds a UUID in place of a number.
    constexpr std::size_t uuid_size = 36;
    const std::size_t dot = std::min(file.find('.', file.rfind('-')), file.size());
    if (const std::string uuid = dot > uuid_size + 1 ? file.substr(dot - uuid_size - 1, uuid_size + 1) : "";
        uuid.starts_with('-') && std::ranges::count(uuid, '-') == 5 &&
        uuid.find_first_not_of("-0123456789abcdef") == npos) {
        return file.substr(0, dot - uuid.size()) + file.substr(dot);
    }
    const std::size_t dash = file.rfind('-');
    if (dash == npos || dash == 0) {
        return file;
    }
    const std::string number = file.substr(dash + 1, dot - dash - 1);
    return is_serial(number) && number.size() <= 2 ? file.substr(0, dash) + file.substr(dot) : file;
}

std::string_view name_of(Layout layout) {
    return layout_names.at(static_cast<std::size_t>(layout));
}

Layout layout_named(std::string_view name) {
    const auto* found = std::ranges::find(layout_names, lower_case(name), lower_case);
    if (found == layout_names.end()) {
        throw InputError("--layout: {} is unknown; use one of {}", excerpt(name),
                         lower_case(join({layout_names.begin(), layout_names.end()}, ", ")));
    }
    return static_cast<Layout>(found - layout_names.begin());
}

}  // namespace arbiter
