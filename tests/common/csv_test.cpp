#include "common/csv.hpp"

#include <gtest/gtest.h>

#include "common/error.hpp"
#include "common/text.hpp"

namespace arbiter {
namespace {

CsvReader reader_of(std::string_view bytes) {
    return {bytes, "class.csv", [](const CsvRow& row) { return heading_key(row.cell(0)) == "studentid"; }};
}

std::string rows_of(CsvReader reader) {
    std::string text;
    for (CsvRow row; reader.next(row);) {
        text += std::to_string(row.line) + ":" + join(row.cells, "|") + " ";
    }
    return text;
}

TEST(Csv, ReadsEveryDialectAndTellsWhichItWas) {
    for (const char separator : {',', ';', '\t'}) {
        for (const TextFormat& format :
             {TextFormat{}, TextFormat{"UTF-16LE", true, "\r\n"}, TextFormat{"Windows-1252", false, "\r"}}) {
            const std::string text =
                replace_all("Marks, autumn\n\nStudent ID|Name\n7|\"Zoë, \"\"Z\"\";\nJr\"\n|\n8|", "|",
                            std::string(1, separator));
            const CsvReader reader = reader_of(encode_text(text, format));
            EXPECT_EQ(reader.dialect().separator, separator);
            EXPECT_EQ(reader.dialect().format, format);
            EXPECT_EQ(reader.header().value().line, 3);
            EXPECT_EQ(reader.header().value().cell(1), "Name");
            EXPECT_EQ(rows_of(reader), "4:7|Zoë, \"Z\";\nJr 7:8| ");
        }
    }
}

TEST(Csv, ObeysASeparatorLine) {
    const CsvReader reader = reader_of("sep=;\nstudent_id;a,b,c\n1;2,3,4\n");
    EXPECT_EQ(reader.dialect().separator, ';');
    EXPECT_EQ(rows_of(reader), "3:1|2,3,4 ");
}

TEST(Csv, GuessesTheSeparatorWhereThereIsNoHeader) {
    const CsvReader reader = reader_of("ada;1,5\nbob;2\n");
    EXPECT_FALSE(reader.header());
    EXPECT_EQ(rows_of(reader), "1:ada|1,5 2:bob|2 ");
    EXPECT_EQ(rows_of(reader_of("")), "");
    EXPECT_EQ(tidy_cell("\u00A0 ada\u200B "), "ada");
}

TEST(Csv, AMisplacedQuoteStaysWithinItsCell) {
    EXPECT_EQ(rows_of(reader_of("student id,name\n1,\"Bob\" Smith,\n2,5\" disk\n=\"007\",\"a\"b\"c")),
              "2:1|Bob Smith| 3:2|5\" disk 4:=\"007\"|ab\"c ");
}

TEST(Csv, KeepsSpacesExceptBeforeAnOpeningQuote) {
    EXPECT_EQ(rows_of(reader_of("student id,name\n    Points Possible ,\t\n \"1\",  \"Example, Ada\" \n")),
              "2:    Points Possible |\t 3:1|Example, Ada  ");
}

TEST(Csv, RefusesWhatIsNoTable) {
    EXPECT_THROW(reader_of("PK\3\4 and so on"), InputError);
    EXPECT_THROW(CsvReader::open("/no/such/file.csv", nullptr), InputError);
    try {
        rows_of(reader_of("student id,name\n1,ada\n2,\"bob\n3,cy\n"));
        FAIL();
    } catch (const InputError& error) {
        EXPECT_STREQ(error.what(), "class.csv:3: a quotation mark is opened and never closed");
    }
}

}  // namespace
}  // namespace arbiter
