#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "common/csv.hpp"
#include "common/text.hpp"
#include "harness/intake/unicode_names.hpp"
#include "harness/tournament/standings.hpp"

namespace arbiter {
namespace {

using HalfPoints = std::array<int, 2>;

struct Columns {
    std::size_t first = 0;
    std::size_t second = 1;
    std::size_t result = 2;
    std::optional<std::size_t> start;
    std::optional<std::size_t> faults_first;
    std::optional<std::size_t> faults_second;
};

std::optional<Columns> columns_in(const CsvRow& row) {
    const auto first = column_headed(row, {"first", "white", "player1", "playera", "firstplayer", "home"});
    const auto second = column_headed(row, {"second", "black", "player2", "playerb", "secondplayer", "away"});
    const auto result = column_headed(row, {"result", "results", "score", "outcome"});
    if (!first || !second || !result) {
        return std::nullopt;
    }
    return Columns{*first,
                   *second,
                   *result,
                   column_headed(row, {"start", "opening", "pair"}),
                   column_headed(row, {"firstfault"}),
                   column_headed(row, {"secondfault"})};
}

// Removes the escape that stops a spreadsheet from reading a formula or a date: '=x or ="1-0".
std::string_view unescaped(std::string_view cell, std::string_view escaped_starts) {
    if (cell.size() > 3 && cell.starts_with("=\"") && cell.ends_with('"')) {
        return cell.substr(2, cell.size() - 3);
    }
    return cell.substr(cell.starts_with('\'') && cell.find_first_of(escaped_starts, 1) == 1 ? 1 : 0);
}

std::optional<int> parse_half_points(std::string text) {
    if (text == "1/2" || text == "½" || text == "1⁄2") {
        return 1;
    }
    std::ranges::replace(text, ',', '.');
    while (text.size() > 1 && text.find('.') != std::string::npos &&
           (text.ends_with('0') || text.ends_with('.'))) {
        text.pop_back();
    }
    return text == "1"                     ? 2
           : text == "0.5" || text == ".5" ? 1
           : text == "0"                   ? std::optional(0)
                                           : std::nullopt;
}

std::optional<HalfPoints> parse_result(std::string_view cell) {
    std::string text = lower_case(unescaped(cell, "01"));
    for (const std::string_view dash : {"\u2010", "\u2011", "\u2013", "\u2014", "\u2212", ":"}) {
        text = replace_all(std::move(text), dash, "-");
    }
    text = replace_all(replace_all(std::move(text), " ", ""), "\u00A0", "");
    if (text == "draw" || text == "=") {
        return HalfPoints{1, 1};
    }
    if (text == "jan-00") {  // what Excel makes of 1-0, and of no other result
        return HalfPoints{2, 0};
    }
    const std::size_t dash = text.find('-');
    const auto first = parse_half_points(text.substr(0, dash));
    const auto second =
        dash == std::string::npos ? 2 - first.value_or(0) : parse_half_points(text.substr(dash + 1));
    if (!first || !second || (*first + *second != 2 && *first + *second != 0)) {
        return std::nullopt;
    }
    return HalfPoints{*first, *second};
}

class Results {
public:
    explicit Results(const fs::path& path)
        : reader_(CsvReader::open(path, [](const CsvRow& row) { return columns_in(row).has_value(); })),
          columns_(reader_.header() ? *columns_in(*reader_.header()) : Columns()) {}

    Standings rate(double prior) {
        for (CsvRow row; reader_.next(row);) {
            add(row);
        }
        if (standings_.rows.empty()) {
            reader_.fail(1,
                         "there are no games; each row needs first, second and result, such as ada,bob,1-0");
        }
        if (unfinished_ > 0) {
            standings_.notes.push_back("Left out as unfinished: " + count_of(unfinished_, "game") + ".");
        }
        note_similar_names();
        standings_.rate(sets_, prior);
        for (Standing& row : standings_.rows) {
            row.sort_key = {row.rating_key()};
        }
        standings_.rank(true);
        return std::move(standings_);
    }

private:
    void add(const CsvRow& row) {
        const std::string_view cell = row.cell(columns_.result);
        if (cell == "*") {
            ++unfinished_;
            return;
        }
        auto known = spellings_.find(std::string(cell));
        if (known == spellings_.end()) {
            known = spellings_.emplace(cell, parse_result(cell)).first;
        }
        if (!known->second) {
            refuse_unless_heading(row);
            return;
        }
        const HalfPoints result = *known->second;
        const std::array players{player_in(row, columns_.first), player_in(row, columns_.second)};
        if (players[0] == players[1]) {
            reader_.fail(row.line, excerpt(row.cell(columns_.first)) + " cannot play itself");
        }
        const bool void_game = result == HalfPoints{0, 0};
        for (const int side : {0, 1}) {
            const auto column = side == 0 ? columns_.faults_first : columns_.faults_second;
            const std::string_view fault = column && result[side] == 0 ? row.cell(*column) : "";
            standings_.rows[players[side]].add_game(result[side],
                                                    fault.empty() && void_game ? "forfeit" : fault);
        }
        if (!void_game) {
            GameSet& set = set_for(players, columns_.start ? row.cell(*columns_.start) : "");
            ++set.games;
            set.half_points += result[set.one == players[0] ? 0 : 1];
        }
    }

    // Files that were joined repeat their headings.
    void refuse_unless_heading(const CsvRow& row) const {
        if (!reader_.header() && standings_.rows.empty()) {
            reader_.fail(row.line,
                         "expected the headings first, second and result, or a game such as ada,bob,1-0");
        }
        if (!reader_.header() ||
            !std::ranges::equal(row.cells, reader_.header()->cells, {}, heading_key, heading_key)) {
            reader_.fail(
                row.line,
                fmt::format("{} is not a result; write 1-0, 0-1, 1/2-1/2 or 0-0, in a column that the "
                            "spreadsheet keeps as text",
                            excerpt(row.cell(columns_.result))));
        }
    }

    int player_in(const CsvRow& row, std::size_t column) {
        const std::string name = composed(unescaped(row.cell(column), "=+-@"));
        if (name.empty()) {
            reader_.fail(row.line, fmt::format("column {} names no player", column + 1));
        }
        const auto [entry, is_new] = numbers_.try_emplace(name, static_cast<int>(numbers_.size()));
        if (is_new) {
            standings_.rows.push_back({.id = name, .entrant = entry->second});
        }
        return entry->second;
    }

    // Two players' games from one start are a set. Where no start is given, a game joins the one before it
    // between the same players if that is alone and has the seats the other way round.
    GameSet& set_for(const std::array<int, 2>& players, std::string_view start) {
        const std::size_t start_number =
            start.empty() ? 0 : starts_.try_emplace(std::string(start), starts_.size() + 1).first->second;
        const auto [low, high] = std::minmax(players[0], players[1]);
        const auto [entry, is_new] = latest_.try_emplace({low, high, start_number}, sets_.size());
        if (is_new ||
            (start.empty() && (sets_[entry->second].games > 1 || sets_[entry->second].one == players[0]))) {
            entry->second = sets_.size();
            sets_.push_back({players[0], players[1]});
        }
        return sets_[entry->second];
    }

    void note_similar_names() {
        std::unordered_map<std::string, std::string> seen;
        for (const Standing& row : standings_.rows) {
            const std::string plain = join(split_words(replace_all(lower_case(row.id), "\u00A0", " ")), " ");
            if (const auto [entry, is_new] = seen.emplace(plain, row.id); !is_new) {
                standings_.notes.push_back(
                    fmt::format("{} and {} are rated as two players; if they are one, spell them alike.",
                                excerpt(entry->second), excerpt(row.id)));
            }
        }
    }

    CsvReader reader_;
    Columns columns_;
    Standings standings_;
    std::vector<GameSet> sets_;
    std::int64_t unfinished_ = 0;
    std::unordered_map<std::string, std::optional<HalfPoints>> spellings_;
    std::unordered_map<std::string, int> numbers_;
    std::unordered_map<std::string, std::size_t> starts_;
    std::map<std::tuple<int, int, std::size_t>, std::size_t> latest_;  // the set, by its players and start
};

}  // namespace

Standings rate_results(const fs::path& path, double prior) {
    return Results(path).rate(prior);
}

}  // namespace arbiter
