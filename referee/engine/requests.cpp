#include "referee/engine/requests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/lists.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

constexpr std::array<std::string_view, 12> engine_verbs{
    "ask", "show", "legal", "view", "allow", "tell", "reject", "used", "won", "measure", "end", "forfeit"};

// Leaves the space or tab that follows it.
std::string_view take_word(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(word.size());
    return word;
}

}  // namespace

EngineRequest parse_request(std::string_view line, int seats) {
    using enum EngineVerb;
    const auto refuse = [&](const std::string& why) {
        return std::runtime_error(fmt::format("wrote {}, but {}", excerpt(line), why));
    };
    std::string_view rest = line;
    const auto* verb = std::ranges::find(engine_verbs, take_word(rest));
    if (verb == engine_verbs.end()) {
        throw refuse("that is no request; print anything else to stderr");
    }
    EngineRequest request{static_cast<EngineVerb>(verb - engine_verbs.begin())};
    if (request.verb == ask || request.verb == tell || request.verb == reject || request.verb == used) {
        const std::int64_t seat = parse_integer(take_word(rest)).value_or(-1);
        if (seat < 0 || seat >= seats) {
            throw refuse(fmt::format("the task has {}, numbered from 0", count_of(seats, "seat")));
        }
        request.seat = static_cast<Seat>(seat);
    }
    if (request.verb != allow && request.verb != won && request.verb != measure && request.verb != end) {
        request.text = request.verb == legal ? rest : rest.substr(rest.empty() ? 0 : 1);
        return request;
    }
    request.text = request.verb == measure ? take_word(rest) : "";
    request.numbers = mapped(split_words(rest), [&](const std::string& word) {
        const std::optional<double> number = parse_number(word);
        if (!number || std::abs(*number) > 1e12) {
            throw refuse(excerpt(word) + " is not a number from -1e12 to 1e12");
        }
        return *number;
    });
    if (const int count = request.verb == allow ? 1 : seats; std::ssize(request.numbers) != count) {
        throw refuse(fmt::format("it takes {}{}", count_of(count, "number"),
                                 request.verb == allow ? "" : ", one for each seat"));
    }
    return request;
}

std::vector<std::string> legal_moves_in(std::string_view text) {
    return text.starts_with('\t') ? split(text.substr(1), '\t') : split_words(text);
}

std::string frame_in(std::string_view text) {
    std::string frame;
    for (std::size_t slash = 0; (slash = text.find('\\')) + 1 < text.size() && slash != std::string::npos;) {
        frame.append(text.substr(0, slash)) += text[slash + 1] == 'n' ? '\n' : text[slash + 1];
        text.remove_prefix(slash + 2);
    }
    return printable(frame.append(text));
}

}  // namespace arbiter
