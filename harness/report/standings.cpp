#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>

#include "common/text.hpp"
#include "harness/report/csv_writer.hpp"
#include "harness/report/text_format.hpp"
#include "harness/report/tournament_reports.hpp"

namespace arbiter {
namespace {

using OrderedJson = nlohmann::ordered_json;

// The rating, or with `side` -1 or 1 an end of its interval.
std::optional<double> rounded_rating(const Standing& row, int side) {
    if (!row.rating) {
        return std::nullopt;
    }
    return std::round((row.rating->elo + side * row.rating->margin) * 100) / 100 + 0.0;
}

OrderedJson json_of(const Standing& row) {
    const auto rounded = [&](int side) {
        return row.rating ? OrderedJson(*rounded_rating(row, side)) : OrderedJson();
    };
    OrderedJson json{{"id", row.id},
                     {"rank", row.rank},
                     {"points", row.points()},
                     {"wins", row.wins},
                     {"draws", row.draws},
                     {"losses", row.losses},
                     {"forfeits", row.forfeits},
                     {"rating", rounded(0)},
                     {"low", rounded(-1)},
                     {"high", rounded(1)},
                     {"group", row.rating ? OrderedJson(row.rating->group) : OrderedJson()},
                     {"byes", row.byes},
                     {"faults", row.faults}};
    if (!row.pseudonym.empty()) {
        json["pseudonym"] = row.pseudonym;
    }
    if (row.margin) {
        json["margin"] = *row.margin;
    }
    if (row.score) {
        json["score"] = *row.score;
    }
    return json;
}

}  // namespace

void write_standings_text(const Standings& standings, std::ostream& out) {
    constexpr std::size_t widest_id = 40;
    std::size_t width = std::string_view("Entrant").size();
    for (const Standing& row : standings.rows) {
        width = std::max(width, std::min(row.id.size(), widest_id));
    }
    const auto line = [&](const auto&... cells) {
        const std::string text = fmt::format(
            "{1:>4}  {2:<{0}} {3:>8} {4:>7} {5:>7} {6:>7} {7:>7} {8:>15} {9:>6}{10}  {11}", width, cells...);
        out << text.substr(0, text.find_last_not_of(' ') + 1) << '\n';
    };
    out << (standings.title.empty() ? "" : on_one_line(standings.title) + "\n\n");
    const bool grouped = standings.groups > 1;
    line("Rank", "Entrant", standings.has_scores() ? "Score" : "Points", "Wins", "Draws", "Losses", "Rating",
         "95% interval", grouped ? "Group" : "", standings.has_margins() ? "  Margin" : "", "Forfeits");
    for (const Standing& row : standings.rows) {
        const auto whole = [&](int side) { return std::to_string(std::llround(*rounded_rating(row, side))); };
        line(row.rank, on_one_line(row.id),
             row.score ? format_decimal(*row.score, std::abs(*row.score) < 10 ? 3 : 1)
                       : format_decimal(row.points(), 1),
             row.wins, row.draws, row.losses, row.rating ? whole(0) : "-",
             row.rating ? whole(-1) + " to " + whole(1) : "-",
             grouped && row.rating ? std::to_string(row.rating->group) : "",
             row.margin ? fmt::format("{:>8}", format_decimal(*row.margin, 1)) : "", describe_faults(row));
    }
    out << (standings.notes.empty() && standings.left_out.empty() ? "" : "\n");
    for (const auto& [id, why] : standings.left_out) {
        out << "Left out: " << on_one_line(id + ": " + why) << '\n';
    }
    for (const std::string& note : standings.notes) {
        out << on_one_line(note) << '\n';
    }
}

void write_standings_json(const Standings& standings, std::ostream& out) {
    OrderedJson json{{"format", 1},
                     {"standings", OrderedJson::array()},
                     {"groups", OrderedJson::array()},
                     {"complete", standings.complete},
                     {"notes", standings.notes},
                     {"left_out", OrderedJson::array()}};
    for (const Standing& row : standings.rows) {
        json["standings"].push_back(json_of(row));
        if (row.rating) {
            json["groups"][row.rating->group - 1].push_back(row.id);
        }
    }
    for (const auto& [id, why] : standings.left_out) {
        json["left_out"].push_back({{"id", id}, {"reason", why}});
    }
    if (const auto& test = standings.sprt) {
        json["sprt"] = {{"candidate", test->terms().candidate},
                        {"baseline", test->terms().baseline},
                        {"decision", name_of(test->decision())},
                        {"llr", test->log_likelihood_ratio()},
                        {"lower", test->lower_bound()},
                        {"upper", test->upper_bound()},
                        {"pairs", test->pairs()}};
    }
    out << json.dump(1, ' ', false, OrderedJson::error_handler_t::replace) << '\n';
}

void write_standings_csv(const Standings& standings, std::ostream& out) {
    CsvWriter csv(out);
    out << "id,rank,points,wins,draws,losses,forfeits,rating,low,high,group,byes,faults,pseudonym"
        << (standings.has_margins()  ? ",margin\n"
            : standings.has_scores() ? ",score\n"
                                     : "\n");
    for (const Standing& row : standings.rows) {
        csv.text(row.id).number(row.rank).number(row.points());
        for (const std::int64_t count : {row.wins, row.draws, row.losses, row.forfeits}) {
            csv.number(count);
        }
        csv.number(rounded_rating(row, 0)).number(rounded_rating(row, -1)).number(rounded_rating(row, 1));
        csv.number(row.rating ? std::optional<double>(row.rating->group) : std::nullopt);
        csv.number(row.byes).text(describe_faults(row)).text(row.pseudonym);
        (row.margin || row.score ? csv.number(row.margin ? row.margin : row.score) : csv).end_row();
    }
}

}  // namespace arbiter
