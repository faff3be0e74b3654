#include <algorithm>
#include <iostream>

#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/assignment/tournament.hpp"
#include "harness/cli/command.hpp"
#include "harness/console/progress.hpp"
#include "harness/report/tournament_reports.hpp"
#include "harness/tournament/standings.hpp"

namespace arbiter {
namespace {

double read_prior(const std::optional<std::string>& text) {
    if (!text) {
        return default_prior;
    }
    const double prior = parse_number(*text).value_or(-1);
    if (prior != 0 && (prior < least_prior || prior > most_prior)) {
        throw InputError("--prior must be 0, or a number of draws from 0.001 to 1000, not " + excerpt(*text));
    }
    return prior;
}

int rate(const Arguments& arguments) {
    const std::string format = lower_case(arguments.value("format").value_or("text"));
    const auto write = format == "text"   ? write_standings_text
                       : format == "json" ? write_standings_json
                       : format == "csv"  ? write_standings_csv
                                          : nullptr;
    if (write == nullptr) {
        throw InputError("--format: " + excerpt(format) + " is unknown; use one of text, json, csv");
    }
    const Standings standings = rate_results(arguments.operands[0], read_prior(arguments.value("prior")));
    write(standings, std::cout);
    if (format != "text") {
        std::ranges::for_each(standings.notes, say);
    }
    return exit_done;
}

}  // namespace

Subcommand rate_command() {
    return {.name = "rate",
            .summary = "Rate the players of a table of games",
            .operands = {"RESULTS.csv"},
            .options = {{"prior", "DRAWS",
                         "draws against an average opponent that each player is given (default: 1)"},
                        {"format", "FORMAT", "text (default), json or csv"}},
            .example = "arbiter rate results/games.csv --format csv",
            .run = rate,
            .activity = "Fitting the ratings"};
}

}  // namespace arbiter
