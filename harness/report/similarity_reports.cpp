#include "harness/report/similarity_reports.hpp"

#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "harness/console/progress.hpp"
#include "harness/grading/gradebook.hpp"
#include "harness/report/csv_writer.hpp"
#include "harness/report/page.hpp"
#include "harness/similarity/given.hpp"
#include "harness/similarity/pair_view.hpp"

namespace arbiter {
namespace {

constexpr std::size_t pairs_on_the_page = 50;

std::string warn_of_starters(const Gradebook& gradebook) {
    if (!lacks_starters(gradebook.record(), gradebook.run())) {
        return {};
    }
    std::string warning =
        "This record does not hold the starters, so they are not left out. Run the same \"arbiter grade\" "
        "again.";
    say(warning);
    return warning;
}

}  // namespace

void write_similarity_csv(const Gradebook& gradebook, std::ostream& out) {
    const std::vector<AlikePair> pairs = find_alike(gradebook);
    warn_of_starters(gradebook);
    CsvWriter csv(out);
    csv.text("task").text("one").text("another").text("share").end_row();
    for (const AlikePair& pair : pairs) {
        csv.text(pair.task)
            .text(pair.one)
            .text(pair.another)
            .verbatim(format_decimal(pair.share, 3))
            .end_row();
    }
}

void write_similarity_page(const Gradebook& gradebook, std::ostream& out) {
    const std::vector<AlikePair> pairs = find_alike(gradebook, pairs_on_the_page);
    const auto folder = [&](const std::string& id) { return load_submission(gradebook.record(), id).folder; };
    nlohmann::json shown = nlohmann::json::array();
    for (const AlikePair& pair : std::span(pairs).first(std::min(pairs.size(), pairs_on_the_page))) {
        shown.push_back(pair_view(pair, folder(pair.one), folder(pair.another)));
        shown.back()["is_open"] = shown.size() == 1;
    }
    const std::string& title = gradebook.run().title;
    write_page(
        {.title = "Alike work: " + title, .body = "similarity.html"},
        {{"title", title},
         {"warning", warn_of_starters(gradebook)},
         {"pairs", shown},
         {"more",
          pairs.size() > shown.size() ? count_of(std::ssize(pairs) - std::ssize(shown), "more pair") : ""}},
        out);
}

}  // namespace arbiter
