#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "harness/report/csv_writer.hpp"
#include "harness/report/page.hpp"
#include "harness/report/student_notes.hpp"
#include "harness/report/text_format.hpp"

namespace arbiter {
namespace {

TEST(CsvWriter, TextStaysTextAndNullIsBlank) {
    std::ostringstream out;
    CsvWriter csv(out);
    csv.text("=1+1").text(" @x").text("-2").text("+3").text("a-b").text("").end_row();
    csv.text("a,\"b\"\nc")
        .text("x;=1")
        .text("\x1b[2J")
        .number(std::nullopt)
        .number(-2.5)
        .number(100)
        .end_row();
    EXPECT_EQ(out.str(),
              "'=1+1,' @x,'-2,'+3,a-b,\n"
              "\"a,\"\"b\"\"\nc\",\"x;=1\",\\x1B[2J,,-2.5,100\n");
}

TEST(Templates, ASkippedSectionLeavesNoEmptyLineInText) {
    const auto view = nlohmann::json::parse(R"({"title": "Nim", "id": "ada", "shown": true, "tasks": [
        {"suites": [{"name": "small"}],
         "causes": [{"heading": "Slow", "verdict": "TLE", "extent": "1 game",
                     "examples": [{"message": {"lines": ["one", "", "<two>"]}}]}],
         "tournaments": [{"stage": "Final", "place": "1st", "record": "won", "causes": []}]}]})");
    EXPECT_EQ(render_template("student.txt", view),
              "Nim: feedback for ada\n\n\nsmall\n\nSlow [TLE]: 1 game\n\n  one\n  \n  <two>\n"
              "\nFinal: 1st. You won.\n\n");
}

TEST(Wording, AScoreIsNeverRoundedUpToFullMarks) {
    EXPECT_EQ(format_score({.score = 2.4987, .max_score = 2.5}), "2.49");
    EXPECT_EQ(format_score({.score = 2.5, .max_score = 2.5}), "2.5");
    EXPECT_EQ(format_score({.score = 33.336, .max_score = 100}), "33.34");
    EXPECT_EQ(format_score({.score = 0.0, .max_score = 100}), "0");
    EXPECT_EQ(format_score({.max_score = 100}), "-");
}

TEST(Wording, ABuildErrorsHeadlineIsItsFirstError) {
    const Mark mark{Status::build_error, "a.c: In function 'main':\na.c:3:1: error: expected ';'\n  3 | }\n"};
    EXPECT_EQ(headline({.mark = mark}), "build_error: a.c:3:1: error: expected ';'");
}

}  // namespace
}  // namespace arbiter
