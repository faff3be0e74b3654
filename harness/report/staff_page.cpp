// report/index.html. One pass over the students' summaries adds up the class, and later ones stream their
// rows.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
#include <ostream>
#include <set>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "harness/grading/causes.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/page.hpp"
#include "harness/report/release.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/report/summaries.hpp"
#include "harness/report/text_format.hpp"
#include "harness/store/students.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

// How many students have each item, such as a cause of failure. Lines after its first are a picture.
class StudentCounts {
public:
    void add(const Json& items) {
        std::set<std::string> seen;
        for (const std::string item : items) {
            if (seen.insert(item).second) {
                Entry& entry = entries_[item];
                ++entry.students;
                entry.earliest = std::min(entry.earliest, seen.size());
            }
        }
    }

    // Among equally common items, the one that came earliest in anyone's list is first.
    Json top(std::size_t most) const {
        std::set<std::tuple<std::int64_t, std::size_t, std::string_view>> ordered;
        for (const auto& [item, entry] : entries_) {
            ordered.emplace(-entry.students, entry.earliest, item);
        }
        Json rows = Json::array();
        for (auto row = ordered.begin(); row != ordered.end() && rows.size() < most; ++row) {
            const std::string_view item = std::get<2>(*row);
            const std::size_t line_end = std::min(item.find('\n'), item.size());
            rows.push_back({{"words", item.substr(0, line_end)},
                            {"picture", item.substr(std::min(line_end + 1, item.size()))},
                            {"students", with_commas(-std::get<0>(*row))}});
        }
        return rows.empty() ? Json() : Json{{"rows", rows}};
    }

private:
    struct Entry {
        std::int64_t students = 0;
        std::size_t earliest = SIZE_MAX;
    };
    std::map<std::string, Entry> entries_;
};

struct ClassTotals {
    static constexpr std::size_t most_near = 25;

    std::vector<double> scores;
    double max_score = 0;
    StudentCounts causes;
    StudentCounts mistakes;
    std::multimap<double, Json, std::greater<>> nearest;
    std::int64_t near = 0;
    std::vector<std::string> with_problems;
    Json to_review = Json::array();
    SharedTroubles troubles;

    void add(const std::string& id, const Json& summary) {
        if (summary["score"].is_number()) {
            scores.push_back(summary["score"]);
        }
        max_score = summary["max_score"];
        troubles.add(id, summary["troubles"]);
        causes.add(summary["causes"]);
        mistakes.add(summary["mistakes"]);
        for (Json entry : summary["near"]) {
            const double share = entry["share"];
            entry["id"] = id;
            entry["link"] = summary["link"];
            nearest.emplace(share, std::move(entry));
            if (++near > static_cast<std::int64_t>(most_near)) {
                nearest.erase(std::prev(nearest.end()));
            }
        }
        if (!summary["review"].get<std::string>().empty()) {
            to_review.push_back({{"id", id}, {"anchor", summary["anchor"]}, {"review", summary["review"]}});
        }
        if (!summary["problems"].empty()) {
            with_problems.push_back(id);
        }
    }
};

// A bin for each tenth of the points, and one for full marks.
Json histogram_of(const ClassTotals& totals) {
    constexpr int tenths = 10;
    constexpr double rounding = 1e-9;
    std::array<std::int64_t, tenths + 1> counts{};
    for (const double score : totals.scores) {
        ++counts.at(
            score >= totals.max_score
                ? tenths
                : std::clamp(static_cast<int>(score * tenths / totals.max_score + rounding), 0, tenths - 1));
    }
    const auto tallest = static_cast<double>(std::max<std::int64_t>(1, std::ranges::max(counts)));
    Json bins = Json::array();
    for (int bin = 0; bin <= tenths; ++bin) {
        bins.push_back({{"from", bin * tenths},
                        {"count", counts.at(bin) > 0 ? with_commas(counts.at(bin)) : ""},
                        {"share", format_decimal(static_cast<double>(counts.at(bin)) / tallest, 3)}});
    }
    return bins;
}

Json figures_of(const ClassTotals& totals, std::int64_t students) {
    Json figures = Json::array();
    const auto add = [&](const std::string& value, const std::string& name) {
        figures.push_back({{"value", value}, {"name", name}});
    };
    add(with_commas(students), students == 1 ? "submission" : "submissions");
    std::vector<double> scores = totals.scores;
    std::ranges::sort(scores);
    if (const std::size_t count = scores.size(); count > 0) {
        const auto shown = [&](double score) {
            return format_score({.score = score, .max_score = totals.max_score});
        };
        add(shown(std::midpoint(scores[(count - 1) / 2], scores[count / 2])),
            "median, out of " + format_decimal(totals.max_score, 2));
        add(with_commas(std::ranges::count(scores, totals.max_score)), "with full marks");
    }
    if (students > std::ssize(scores)) {
        add(with_commas(students - std::ssize(scores)), "without a score");
    }
    return figures;
}

// What staff.js needs to name each game of a suite.
Json axis_of(const Game* game, const Suite& suite) {
    const auto labels = mapped(suite.starts, [&](const std::string& start) {
        return start_in_a_list(game, start, &start - suite.starts.data());
    });
    const auto seats = mapped(suite.seats, [](Seat seat) { return name_of(seat); });
    Json axis{
        {"starts", Json::array()}, {"seats", seats}, {"repeat", suite.repeat}, {"most", suite.most_games}};
    for (const LabelRun& run : runs_of(labels)) {
        axis["starts"].push_back(Json::array({run.stem, run.first ? Json(*run.first) : Json(), run.count}));
    }
    return axis;
}

void add_suites(Json& view, const Gradebook& gradebook) {
    Json map{{"axes", Json::array()}};
    view["suites"] = Json::array();
    for (const Task& task : gradebook.run().tasks) {
        for (const Suite& suite : task.suites) {
            map["axes"].push_back(axis_of(gradebook.game_of(task, suite), suite));
            const std::string opponent = suite.kind->opponent();
            view["suites"].push_back(
                {{"played", !suite.starts.empty()},
                 {"name", short_label(gradebook.run(), task, suite)},
                 {"secrecy", !suite.hidden                         ? ""
                             : is_withheld(gradebook, task, suite) ? "hidden"
                                                                   : "released"},
                 {"caveat", task.as<TestsTask>() != nullptr ? own_process_caveat : ""},
                 {"terms",
                  fmt::format("{} points; {}{}{}{}", format_decimal(suite.points, 2), task.subject(),
                              suite.rules ? " with " + describe_rules(suite.rules->given) : "",
                              opponent.empty() ? "" : " against " + opponent,
                              task.has_program() ? "; " + describe_limits(task, suite.limits) : "")}});
        }
    }
    for (int number = 0; number <= static_cast<int>(Verdict::judge_error); ++number) {
        const auto verdict = static_cast<Verdict>(number);
        map["verdicts"].push_back({{"name", name_of(verdict)}, {"tone", tone_of(verdict)}});
    }
    view["map"] = embed_json(map);
}

Json class_view(const Gradebook& gradebook, const ClassTotals& totals) {
    constexpr std::size_t most_causes = 8;
    constexpr std::size_t most_mistakes = 8;
    const RunInfo& run = gradebook.run();
    Json view{{"title", run.title},
              {"unfinished", !run.finished},
              {"figures", figures_of(totals, std::ssize(gradebook.ids()))},
              {"histogram", histogram_of(totals)},
              {"causes", totals.causes.top(most_causes)},
              {"mistakes", totals.mistakes.top(most_mistakes)},
              {"mistakes_per_student", mistakes_per_summary},
              {"close_percent", format_decimal(100 * close_to_limit, 0)},
              {"troubled", !totals.with_problems.empty()},
              {"to_review", totals.to_review},
              {"review_count", totals.to_review.empty() ? "" : with_commas(std::ssize(totals.to_review))},
              {"seed", std::to_string(run.seed)},
              {"sandbox", run.sandbox},
              {"layers", join(run.layers, ", ")},
              {"warnings", run.warnings},
              {"config_path", run.config_path},
              {"config", run.config_text}};
    for (const Event& event : gradebook.events()) {
        const Lineup& lineup = event.state.lineup();
        view["tournaments"].push_back({{"link", "tournament" + url_escaped(event.suffix) + ".html"},
                                       {"name", (lineup.stage > 1 ? "The final" : "The tournament") +
                                                    (run.tasks.size() > 1 ? " of " + lineup.task : "")}});
    }
    view["notices"] = load_notices(gradebook.record());
    std::ranges::copy(totals.troubles.lines(), std::back_inserter(view["notices"]));
    view["has_notices"] = !view["notices"].empty();
    for (const auto& [share, entry] : totals.nearest) {
        view["near"]["rows"].push_back(entry);
    }
    if (const std::int64_t more = totals.near - std::ssize(totals.nearest); more > 0) {
        view["near"]["more"] = with_commas(more);
    }
    add_suites(view, gradebook);
    return view;
}

}  // namespace

void write_staff_page(const Gradebook& gradebook, std::ostream& out) {
    const Summaries summaries(gradebook);
    ClassTotals totals;
    for (const std::string& id : gradebook.ids()) {
        totals.add(id, summaries.of(id));
    }
    const auto each_of = [&summaries](const std::vector<std::string>& ids, const char* form) {
        return [&summaries, &ids, form](std::ostream& page) {
            for (const std::string& id : ids) {
                page << render_template(form, summaries.of(id));
            }
        };
    };
    write_page({.title = gradebook.run().title + ": the class",
                .body = "staff.html",
                .scripts = {"table.js", "staff.js"},
                .streams = {{"rows", each_of(gradebook.ids(), "staff_row.html")},
                            {"problems", each_of(totals.with_problems, "staff_problem.html")}}},
               class_view(gradebook, totals), out);
}

}  // namespace arbiter
