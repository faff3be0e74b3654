#include "common/text.hpp"

#include <gtest/gtest.h>

#include "common/encoding.hpp"
#include "common/error.hpp"
#include "common/random.hpp"

namespace arbiter {
namespace {

using namespace std::string_literals;
using Words = std::vector<std::string>;

TEST(Text, TrimsSplitsAndJoins) {
    EXPECT_EQ(trim(" \t a b\r\n"), "a b");
    EXPECT_EQ(trim(" \n"), "");
    EXPECT_EQ(lower_case("AbZ\u00C9["), "abz\u00C9[");
    EXPECT_EQ(split("a,,b,", ','), (Words{"a", "", "b", ""}));
    EXPECT_EQ(split("", ','), Words{});
    EXPECT_EQ(split_words(" a\t b\r\n"), (Words{"a", "b"}));
    EXPECT_EQ(join({"", "a", ""}, "-"), "-a-");
    EXPECT_EQ(replace_all("aXa", "a", "aa"), "aaXaa");
    EXPECT_EQ(capitalised("a b") + capitalised("") + capitalised("\u00E9"), "A b\u00E9");
}

TEST(Text, CommandsSplitAtSpacesOutsideQuotes) {
    EXPECT_EQ(split_command(R"( a\ b  'c "d' "e\"\f" '' $HOME * )", Backslash::escapes),
              (Words{"a b", "c \"d", "e\"\\f", "", "$HOME", "*"}));
    EXPECT_EQ(split_command(R"(a\ b "c\" -D'x y')", Backslash::literal), (Words{"a\\", "b", "c\\", "-Dx y"}));
    EXPECT_THROW(split_command("'open"), InputError);
}

TEST(Text, IntegersAreDecimalAndWhole) {
    EXPECT_EQ(parse_integer("010"), 10);
    EXPECT_EQ(parse_integer("+7"), 7);
    EXPECT_EQ(parse_integer("-9223372036854775808"), INT64_MIN);
    for (const char* text : {"", "+", "-", "+-1", "++1", "1.0", "1 ", "0x10", "1e3", "9223372036854775808"}) {
        EXPECT_EQ(parse_integer(text), std::nullopt) << text;
    }
}

TEST(Text, PrintableDisarmsWhatCouldSteerATerminal) {
    EXPECT_EQ(printable("\u00E9\t\U0001F600\r\n"), "\u00E9\t\U0001F600\n");
    EXPECT_EQ(printable("\x1B[2J\r\0"s), "\\x1B[2J\\x0D\\x00");
    EXPECT_EQ(printable("\xE2\x80\xAE\xE2\x80\xAC"), "\\xE2\\x80\\xAE\\xE2\\x80\\xAC");
    for (const char* bytes :
         {"\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"}) {
        EXPECT_FALSE(is_utf8(bytes)) << printable(bytes);
    }
    EXPECT_EQ(excerpt("a\nb"), "\"a\\nb\"");
    EXPECT_EQ(excerpt("a\u00E9bc", 2), "\"a\u00E9...\"");
}

TEST(Text, SuggestsOnlyANearWord) {
    EXPECT_EQ(nearest_word("Oponent", {"points", "opponent"}), "opponent");
    EXPECT_EQ(nearest_word("zebra", {"points", "opponent"}), std::nullopt);
}

TEST(Text, CountsReadAsEnglish) {
    EXPECT_EQ(count_of(1, "chip"), "1 chip");
    EXPECT_EQ(count_of(1984, "chip"), "1,984 chips");
    EXPECT_EQ(with_commas(-100), "-100");
    EXPECT_EQ(with_commas(-1234567), "-1,234,567");
}

TEST(Encoding, DecodesKnownBytes) {
    for (const std::string& bytes : {"\xC3\xA9 1\n"s, "\xEF\xBB\xBF\xC3\xA9 1\r\n"s, "\xE9 1\r"s,
                                     "\xFF\xFE\xE9\0 \0\x31\0\n\0"s, "\0\xE9\0 \0\x31\0\r\0\n"s}) {
        EXPECT_EQ(decode_text(bytes).text, "\u00E9 1\n") << printable(bytes);
    }
    EXPECT_EQ(decode_text("\x80\x81").text, "\u20AC\u0081");
    EXPECT_EQ(decode_text("\xEF\xBB\xBFx\xFFy").text, "x\uFFFDy");
    EXPECT_EQ(decode_text("a\r\r\n\n\rb").text, "a\n\n\n\nb");
    EXPECT_EQ(decode_text("").text, "");
    EXPECT_EQ(encode_text("\u4E2Dx", {"Windows-1252"}), "?x");
}

TEST(Encoding, EveryByteOfAnEightBitFileComesBack) {
    std::string bytes;
    for (int byte = ' '; byte <= 0xFF; ++byte) {
        bytes += static_cast<char>(byte);
    }
    const DecodedText decoded = decode_text(bytes);
    EXPECT_EQ(encode_text(decoded.text, decoded.format), bytes);
}

TEST(Encoding, PipedTextIsUtf8OrElseLatin1) {
    for (const char* bytes : {"\u00E9\u00A0x\n", "\uFEFF\u00E9\u00A0x\r\n", "\xE9\xA0x\r"}) {
        EXPECT_EQ(piped_text(bytes), "\u00E9\u00A0x\n") << printable(bytes);
    }
}

TEST(Encoding, EveryFormatComesBack) {
    std::string text;
    while (text.size() < 10'000) {
        text += "title: caf\u00E9 \u20AC5\n\n";
    }
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
        for (const auto& [encoding, mark] :
             std::vector<std::pair<std::string, bool>>{{"UTF-8", false},
                                                       {"UTF-8", true},
                                                       {"UTF-16LE", false},
                                                       {"UTF-16LE", true},
                                                       {"UTF-16BE", false},
                                                       {"UTF-16BE", true},
                                                       {"UTF-32LE", true},
                                                       {"UTF-32BE", true},
                                                       {"Windows-1252", false}}) {
            const TextFormat format{encoding, mark, line_end};
            const DecodedText decoded = decode_text(encode_text(text, format));
            EXPECT_TRUE(decoded.text == text && decoded.format == format) << encoding << mark;
        }
    }
}

TEST(Encoding, AnyBytesBecomeUtf8) {
    Random random(1);
    for (int round = 0; round < 3000; ++round) {
        std::string bytes = random.pick(Words{"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF", "\xFF\xFE\0\0"s});
        for (auto left = random.below(24); left > 0; --left) {
            bytes += static_cast<char>(random.next());
        }
        ASSERT_TRUE(is_utf8(decode_text(bytes).text)) << printable(bytes);
        ASSERT_TRUE(is_utf8(piped_text(bytes))) << printable(bytes);
        ASSERT_TRUE(is_utf8(printable(bytes)));
        ASSERT_EQ(printable(printable(bytes)), printable(bytes));
    }
}

}  // namespace
}  // namespace arbiter
