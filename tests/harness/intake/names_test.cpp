#include <fmt/core.h>
#include <gtest/gtest.h>

#include <thread>

#include "common/random.hpp"
#include "common/text.hpp"
#include "harness/intake/calendar.hpp"
#include "harness/intake/lms_names.hpp"
#include "harness/intake/unicode_names.hpp"

namespace arbiter {
namespace {

constexpr int rounds = 2000;

// LmsNames put together from the pieces that are likeliest to confuse a reader.
class LmsNames : public testing::Test {
protected:
    std::string pick(const std::vector<std::string>& pieces) { return pieces[random_.below(pieces.size())]; }

    std::string mix(const std::vector<std::string>& pieces, int most = 5) {
        std::string text = pick(pieces);
        for (auto more = random_.below(most); more > 0; --more) {
            text += pick(pieces);
        }
        return text;
    }

    std::string number() { return std::to_string(1 + random_.below(99'999'999)); }
    std::string person() {
        return mix({"Ada", "José", "O'Neil", "Smith-Jones", "李"}, 2) + pick({" Example", " - Test", " 3"});
    }
    std::string file() {
        return mix({"game", "_", "_12_", " - ", "LATE", "é", "-1", "2025", "_attempt_"}) + ".py";
    }

    Timestamp timestamp() {
        return {.clock = std::chrono::local_seconds(
                    std::chrono::seconds(1'000'000'000 + random_.below(2'000'000'000)))};
    }

    Random random_{7};
};

TEST_F(LmsNames, CanvasNamesReadBack) {
    for (int round = 0; round < rounds; ++round) {
        const std::string student = mix({"example", "ada", "müller", "_de", "--", "x3"});
        const std::string late = pick({"", "LATE_"});
        const bool anonymous = round % 4 == 0;
        const std::string id = anonymous ? mix({"a", "Z", "7", "0"}) : number();
        const std::string upload = number();
        const std::string own = file();
        const std::string prefix =
            (anonymous ? late + "anon_" : "s" + student + "_" + late) + id + "_" + upload + "_";
        const LmsName read = read_lms_name(Layout::canvas, prefix + own).value_or(LmsName{});
        ASSERT_EQ(
            std::tuple(read.id, read.late, std::to_string(read.upload), read.file, read.feedback_prefix),
            std::tuple(id, !late.empty(), upload, own, prefix));
    }
}

TEST_F(LmsNames, MoodleBlackboardAndBrightspaceNamesReadBack) {
    for (int round = 0; round < rounds; ++round) {
        const std::string student = person();
        const std::string id = number();
        const std::string own = round % 2 == 0 ? file() : "";
        const auto expect = [&](Layout layout, const std::string& name, const std::string& who,
                                const std::string& attempt) {
            const LmsName read = read_lms_name(layout, name).value_or(LmsName{});
            ASSERT_EQ(std::tuple(read.id, read.student, read.file, read.attempt),
                      std::tuple(id, who, own, attempt))
                << name;
        };
        expect(Layout::moodle,
               student + "_" + id + "_assignsubmission_file" + (own.empty() ? pick({"", "_"}) : "_" + own),
               student, "");
        const std::string day = pick({"Oct 10, 2025 1022 AM", "3 March 2024 905 PM", "10 oct. 2025 2210"});
        expect(Layout::brightspace,
               fmt::format("{}-{} - {} - {}{}{}", id, number(), student, day, own.empty() ? "" : " - ", own),
               student, day);
        const std::string time = replace_all(replace_all(format_timestamp(timestamp()), " ", "-"), ":", "-");
        const std::string title = mix({"Game", " ", "_", "2", "_attempt_"}) + "_" + id;
        expect(Layout::blackboard, title + "_attempt_" + time + (own.empty() ? ".txt" : "_" + own), title,
               time);
    }
}

TEST_F(LmsNames, AnyBytesAreSafeToReadAndCleanToOneFilesName) {
    for (int round = 0; round < 5 * rounds; ++round) {
        const std::string name = mix({"_",          "-",         " - ",
                                      "12",         "0",         "anon",
                                      "LATE",       "_attempt_", "2025-10-10-10-10-10",
                                      "2025",       ".txt",      "_assignsubmission_",
                                      "submission", "..",        "/",
                                      "\xFF",       "\xE2\x82",  std::string(1, '\0'),
                                      "\n",         ":",         "+",
                                      "pm",         "oct",       std::string(99, '9')},
                                     12);
        for (const Layout layout :
             {Layout::canvas, Layout::moodle, Layout::blackboard, Layout::brightspace, Layout::gradescope}) {
            const std::optional<LmsName> read = read_lms_name(layout, name);
            ASSERT_TRUE(!read || (!read->id.empty() && name.find(read->id) != std::string::npos &&
                                  name.ends_with(read->file)))
                << printable(name);
        }
        const std::string clean = clean_name(name);
        ASSERT_TRUE(is_utf8(clean) && clean.size() <= 255 && clean != ".." &&
                    clean.find_first_of(std::string("/\n\0", 3)) == std::string::npos);
        ASSERT_LE(without_copy_number(name).size(), name.size());
        if (const std::optional<Timestamp> read = parse_timestamp(name)) {
            ASSERT_EQ(parse_timestamp(format_timestamp(*read)).value().clock, read->clock) << printable(name);
        }
    }
}

TEST_F(LmsNames, TimestampsReadBack) {
    for (int round = 0; round < rounds; ++round) {
        Timestamp written = timestamp();
        if (round % 2 == 0) {
            written.offset = std::chrono::minutes(15 * (static_cast<int>(random_.below(100)) - 50));
        }
        ASSERT_EQ(parse_timestamp(format_timestamp(written)), written) << format_timestamp(written);
    }
}

TEST(Timestamps, ReadsEachSystemsSpellingAndNothingAmbiguous) {
    for (const auto& [text, meant] : std::vector<std::pair<const char*, const char*>>{
             {"Oct 10, 2025 1222 AM", "2025-10-10 00:22:00"},
             {"Oct 9, 2025 1205 PM", "2025-10-09 12:05:00"},
             {"Sept 9, 2025 905 PM", "2025-09-09 21:05:00"},
             {"Wednesday, 23 September 2020, 9:00 PM", "2020-09-23 21:00:00"},
             {"2025-10-10 22:05:01.123456000 Z", "2025-10-10 22:05:01 +00:00"},
             {"2025-10-10T22:05-0700", "2025-10-10 22:05:00 -07:00"},
             {"SAT 11th Octo 2025 at 9 p.m.", "2025-10-11 21:00:00"},
             {"Oct 10, 2025 10:22\u202FPM GMT", "2025-10-10 22:22:00 +00:00"},
             {"2025_1_2.0.30 am", "2025-01-02 00:30:00"},
             {"0999-12-31", "0999-12-31 00:00:00"},
             {"2024-02-29 23:59 +05", "2024-02-29 23:59:00 +05:00"},
             {"1582-10-10 12:00", "1582-10-10 12:00:00"},
             {"Thurs 6 Febr. 2025", "2025-02-06 00:00:00"},
             {"10 Oct 25 1005", ""},
             {"10 marraskuuta 2025", ""},
             {"2025-10-10 22:05:60", ""},
             {"2025-10-10 22:05 +14:30", ""},
             {"2025-10-10-22-05-00-07", ""},
             {"01/02/2025", ""},
             {"01/02/03", ""},
             {"10 Ma 2025", ""},
             {"Oct Nov 10, 2025", ""},
             {"2025-10-10 24:00", ""},
             {"2025-10-10 13:00 PM", ""},
             {"2025-02-30", ""},
             {"2025-10-10 23:59 PST", ""},
             {"10 okt 2025 1022", ""}}) {
        const std::optional<Timestamp> timestamp = parse_timestamp(text);
        EXPECT_EQ(timestamp ? format_timestamp(*timestamp) : "", meant) << text;
    }
}

TEST(Timestamps, AreReadAndPutInZonesByManyThreadsAtOnce) {
    std::vector<std::jthread> threads;
    for (const auto& [zone, meant] : {std::pair{"Europe/Sofia", "2025-10-11 01:05:00 +03:00"},
                                      {"America/Los_Angeles", "2025-10-10 15:05:00 -07:00"}}) {
        for (const char* text : {"2025-10-10 22:05 Z", "Oct 10, 2025 1005 PM UTC"}) {
            threads.emplace_back([text, name = zone, expected = meant] {
                for (int round = 0; round < 200; ++round) {
                    ASSERT_EQ(format_timestamp(in_zone(parse_timestamp(text).value(), name)), expected);
                }
            });
        }
    }
}

TEST(UnicodeNames, NamesFoldAlikeHoweverTheyAreEncoded) {
    using Words = std::vector<std::string>;
    EXPECT_EQ(folded_words("MÜLLER, José"), (Words{"muller", "jose"}));
    EXPECT_EQ(folded_words("Mu\u0308ller Jose\u0301"), (Words{"muller", "jose"}));
    EXPECT_NE(folded_words("李 明"), folded_words("李 华"));
    EXPECT_EQ(folded_words("ИВАН"), folded_words("иван"));
    EXPECT_EQ(folded_words("Łukasz Groß-Ødegård İpek Nguyễn Mª Paŀla"),
              (Words{"lukasz", "gross", "odegard", "ipek", "nguyen", "ma", "palla"}));
    EXPECT_EQ(folded_words("Андрей 김 が"), (Words{"андрей", "김", "が"}));
    EXPECT_NE(folded_words("Jos\xE9"), folded_words("Jos\xE8"));
    EXPECT_EQ(from_zip_name("Jos\x82.py"), "José.py");
}

TEST(CopyNumbers, OnlyASmallNumberBeforeTheExtensionIsOne) {
    EXPECT_EQ(without_copy_number("Game-1.java"), "Game.java");
    EXPECT_EQ(without_copy_number("my-game-12.tar.gz"), "my-game.tar.gz");
    for (const char* name : {"game-2025.py", "game-01.py", "-1.py", "a-1b.py"}) {
        EXPECT_EQ(without_copy_number(name), name);
    }
}

}  // namespace
}  // namespace arbiter
