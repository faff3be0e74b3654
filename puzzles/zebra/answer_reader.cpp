// A stretch is 25 mentions of items in a row, all different. Gap 0 lies before the first and gap 25 after
// the last; the numbers in the gaps, and the order of the groups, tell how the stretch is laid out.
//
// A sentence beside the answer ("The Japanese owns the zebra") can make a second stretch that overlaps the
// true one. So of those that overlap the last, the one with the lowest penalty is taken.

#include "puzzles/zebra/answer_reader.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace arbiter::zebra {
namespace {

using Numbers = std::span<const Mention>;

struct Reading {
    Assignment assignment{};
    int penalty = 0;  // for an irregular layout
};

// How strongly punctuation separates two mentions: a line break most, then a bracket, then a comma.
int separation(std::string_view between) {
    const auto has = [&](std::string_view marks) {
        return between.find_first_of(marks) != std::string_view::npos;
    };
    return (has("\r\n") ? 4 : 0) + (has(")]}") ? 2 : 0) + (has(",;|") ? 1 : 0);
}

class Stretch {
public:
    // `places` are the indices of the mentions that are items. The stretch begins at places[first].
    Stretch(std::string_view text, const std::vector<Mention>& mentions,
            const std::vector<std::size_t>& places, std::size_t first)
        : text_(text), mentions_(mentions), places_(places), first_(first) {}

    std::optional<Reading> read() const {
        if (!names_every_item()) {
            return std::nullopt;
        }
        std::optional<Reading> reading = as_pairs();
        for (const auto layout : {&Stretch::as_rows_of_groups, &Stretch::as_numbered_houses,
                                  &Stretch::as_houses_in_order, &Stretch::as_uneven_houses}) {
            reading = reading ? reading : (this->*layout)();
        }
        if (reading) {
            constexpr int ragged_end = 100;
            reading->penalty += ragged_end * ((shares_line(0) ? 1 : 0) + (shares_line(items) ? 1 : 0));
            count_from_one(reading->assignment);
        }
        return reading;
    }

private:
    const Mention& item(int place) const { return mentions_[places_[first_ + place]]; }

    Numbers gap(int before) const {
        const std::size_t index = first_ + before;
        const std::size_t begin = index == 0 ? 0 : places_[index - 1] + 1;
        return Numbers(mentions_).subspan(
            begin, (index < places_.size() ? places_[index] : mentions_.size()) - begin);
    }

    std::string_view between(const Mention& one, const Mention& next) const {
        return text_.substr(one.end, next.begin - one.end);
    }

    bool shares_line(int before) const {
        const std::size_t index = first_ + before;
        return index > 0 && index < places_.size() &&
               mentions_[places_[index - 1]].line == mentions_[places_[index]].line;
    }

    bool names_every_item() const {
        unsigned named = 0;
        for (int place = 0; place < items; ++place) {
            named |= 1U << static_cast<unsigned>(item(place).item);
        }
        return named == (1U << items) - 1;
    }

    static void count_from_one(Assignment& assignment) {
        if (const auto [least, most] = std::ranges::minmax(assignment); least == 0 && most == houses - 1) {
            std::ranges::for_each(assignment, [](int& house) { ++house; });
        }
    }

    // Whether numbers stand in no gap but those at this offset in a block of five items.
    bool has_numbers_only_at(int offset) const {
        for (int before = 1; before < items; ++before) {
            if (before % houses != offset && !gap(before).empty()) {
                return false;
            }
        }
        return true;
    }

    bool every_block_has_groups(std::size_t count) const {
        for (int block = 0; block < items; block += houses) {
            std::set<int> groups;
            for (int place = block; place < block + houses; ++place) {
                groups.insert(group_of(item(place).item));
            }
            if (groups.size() != count) {
                return false;
            }
        }
        return true;
    }

    // "red=[1, 2, 3]" lists the houses that are still possible, and is no answer.
    bool begins_list(Numbers numbers) const {
        return numbers.size() > 1 &&
               between(numbers[0], numbers[1]).find_first_not_of(", ") == std::string_view::npos;
    }

    // Pairs each item with the number after it, or with the one before. Also gives their total separation.
    std::optional<std::pair<Reading, int>> as_pairs_with(bool number_after) const {
        Reading reading;
        std::set<std::string> links;
        std::set<bool> on_one_line;
        int distance = 0;
        for (int place = 0; place < items; ++place) {
            const Numbers numbers = gap(number_after ? place + 1 : place);
            if (numbers.empty() || (place > 0 && begins_list(gap(place)))) {
                return std::nullopt;
            }
            const Mention& number = number_after ? numbers.front() : numbers.back();
            std::string link(number_after ? between(item(place), number) : between(number, item(place)));
            distance += separation(link);
            std::erase_if(link, [](char letter) { return letter == ' ' || letter == '\t'; });
            links.insert(std::move(link));
            on_one_line.insert(number.line == item(place).line);
            reading.assignment[item(place).item] = number.number;
        }
        reading.penalty = static_cast<int>(links.size()) + (on_one_line.size() > 1 ? items : 0);
        return std::pair(reading, distance);
    }

    std::optional<Reading> as_pairs() const {
        const auto after = as_pairs_with(true);
        const auto before = as_pairs_with(false);
        if (after && (!before || after->second <= before->second)) {
            return after->first;
        }
        return before ? std::optional(before->first) : std::nullopt;
    }

    // A row for each group and a column for each house, in order unless a line of numbers heads them.
    std::optional<Reading> as_rows_of_groups() const {
        if (!every_block_has_groups(1) || !has_numbers_only_at(0)) {
            return std::nullopt;
        }
        std::array<int, houses> columns{1, 2, 3, 4, 5};
        if (gap(0).size() >= houses) {
            const Numbers head = gap(0).last(houses);
            if (head.front().line == head.back().line &&
                std::ranges::is_permutation(head, columns, {}, &Mention::number)) {
                std::ranges::transform(head, columns.begin(), &Mention::number);
            }
        }
        Reading reading;
        for (int place = 0; place < items; ++place) {
            reading.assignment[item(place).item] = columns[place % houses];
        }
        return reading;
    }

    // Five items for each house, with its number before, among or after them.
    std::optional<Reading> as_numbered_houses() const {
        std::optional<Reading> best;
        int least = 0;
        for (int offset = 0; offset <= houses; ++offset) {
            Reading reading{.penalty = offset % houses == 0 ? 0 : 1};
            int distance = 0;
            bool fits = has_numbers_only_at(offset % houses);
            for (int block = 0; fits && block < items; block += houses) {
                const Numbers numbers = gap(block + offset);
                if (fits = !numbers.empty(); !fits) {
                    break;
                }
                const Mention& number = offset == 0 ? numbers.back() : numbers.front();
                distance += separation(offset == 0 ? between(number, item(block))
                                                   : between(item(block + offset - 1), number));
                for (int place = block; place < block + houses; ++place) {
                    reading.assignment[item(place).item] = number.number;
                }
            }
            // A layout whose numbers are 1 to 5 is preferred, whatever the punctuation.
            constexpr int stray_number = 100;
            distance += labels_are_houses(reading.assignment) ? 0 : stray_number;
            if (fits && (!best || distance < least)) {
                best = reading;
                least = distance;
            }
        }
        return best;
    }

    static bool labels_are_houses(Assignment assignment) {
        count_from_one(assignment);
        return std::set(assignment.begin(), assignment.end()) == std::set{1, 2, 3, 4, 5};
    }

    std::optional<Reading> as_houses_in_order() const {
        constexpr int no_gap = -1;
        if (!every_block_has_groups(group_names.size()) || !has_numbers_only_at(no_gap)) {
            return std::nullopt;
        }
        Reading reading;
        for (int place = 0; place < items; ++place) {
            reading.assignment[item(place).item] = place / houses + 1;
        }
        return reading;
    }

    // Some house has more than five items, so the answer is wrong; it is read in order to say why.
    std::optional<Reading> as_uneven_houses() const {
        Reading reading{.penalty = 1000};
        std::set<int> labels;
        int house = 0;
        for (int place = 0; place < items; ++place) {
            if (!gap(place).empty()) {
                house = gap(place).back().number;
                if (house < 0 || house > houses || !labels.insert(house).second) {
                    return std::nullopt;
                }
            }
            reading.assignment[item(place).item] = house;
        }
        return !gap(0).empty() && labels.size() > 2 ? std::optional(reading) : std::nullopt;
    }

    std::string_view text_;
    const std::vector<Mention>& mentions_;
    const std::vector<std::size_t>& places_;
    std::size_t first_;
};

}  // namespace

std::optional<Assignment> last_assignment(std::string_view text, const std::vector<Mention>& mentions) {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < mentions.size(); ++place) {
        if (mentions[place].item != Mention::no_item) {
            places.push_back(place);
        }
    }
    std::optional<Reading> best;
    std::ptrdiff_t earliest = 0;
    for (auto first = std::ssize(places) - items; first >= earliest; --first) {
        const std::optional<Reading> reading = Stretch(text, mentions, places, first).read();
        if (reading && !best) {
            earliest = std::max<std::ptrdiff_t>(0, first - items + 1);
        }
        if (reading && (!best || reading->penalty < best->penalty)) {
            best = reading;
        }
    }
    return best ? std::optional(best->assignment) : std::nullopt;
}

}  // namespace arbiter::zebra
