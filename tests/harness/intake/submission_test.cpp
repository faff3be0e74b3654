#include <sys/stat.h>

#include <algorithm>

#include "common/encoding.hpp"
#include "harness/intake/clean_copy.hpp"
#include "tests/harness/intake/class_folder.hpp"

namespace arbiter {
namespace {

using Names = std::vector<std::string>;
using Intake = ClassFolder;

Names ids_of(const std::vector<Submission>& submissions) {
    Names ids;
    std::ranges::transform(submissions, std::back_inserter(ids), &Submission::id);
    return ids;
}

TEST_F(Intake, IdsAreAFoldersWholeNameOrAFilesNameLessAKnownExtension) {
    for (const char* name : {"ada.py", "bo.v2/main.c", "cy.py/main.py", "DEE.CPP", "eve.smith", "Jos\xE9.c",
                             ".git/config", "__MACOSX/ada.py", "Thumbs.db", "ada.py~", "README.md"}) {
        submit(name);
    }
    EXPECT_EQ(ids_of(collect()), (Names{"DEE", "José", "ada", "bo.v2", "cy.py", "eve.smith"}));
    EXPECT_EQ(ids_of(collect({"ada", "ada"})), Names{"ada"});
}

TEST_F(Intake, RefusalsNameTheCause) {
    EXPECT_TRUE(refusal([&] { collect(); }).ends_with("holds no submissions"));
    submit("adam.py");
    EXPECT_TRUE(refusal([&] { collect({"adan"}); }).ends_with("did you mean \"adam\"?"));
    submit("adam/main.c");
    const std::string folder = root / "class";
    EXPECT_TRUE(refusal([&] { collect(); }).starts_with(folder + "/adam and " + folder + "/adam.py both"));
    fs::remove_all(folder);
    EXPECT_TRUE(refusal([&] { collect(); }).ends_with("No such file or directory"));
}

TEST_F(Intake, FollowsNoLinkOutOfASubmissionAndOpensNoPipe) {
    submit("ada/main.c", "ada's");
    submit("bo/main.c");
    fs::create_symlink("../ada/main.c", root / "class/bo/taken.c");
    fs::create_symlink("../ada", root / "class/bo/folder");
    fs::create_symlink("main.c", root / "class/bo/own.c");
    fs::create_symlink("ada", root / "class/cy");
    ASSERT_EQ(::mkfifo((root / "class/bo/pipe").c_str(), 0600), 0);
    const auto submissions = collect();
    EXPECT_EQ(submissions[1].files, (Names{"main.c", "own.c"}));
    EXPECT_EQ(submissions[1].repairs.size(), 3U);
    EXPECT_EQ(submissions[2].files, Names{});
    EXPECT_NE(submissions[2].problem, "");
}

TEST_F(Intake, SourceIsTheSameHoweverItWasSaved) {
    const std::string clean = "# café\nprint(1)\n";
    for (const std::string encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1252"}) {
        for (const char* line_end : {"\n", "\r\n", "\r"}) {
            for (const char* ending : {"", "\x1A"}) {
                submit("ada.PY",
                       encode_text(clean + ending, {encoding, encoding != "Windows-1252", line_end}));
                EXPECT_EQ(read_file(collect()[0].folder / "ada.py"), clean) << encoding;
            }
        }
    }
}

TEST_F(Intake, KeepsDataAndOldCharacterConstantsByteForByte) {
    submit("ada/GAME.PAS", "c := '\xDB';\r\n\x1A\x1A");
    submit("ada/book.txt", "\xEF\xBB\xBFone\r\n\x1A");
    submit("ada/UNIX.C", "#include <iostream>\n");
    const Submission ada = collect()[0];
    EXPECT_EQ(ada.files, (Names{"GAME.pas", "UNIX.cpp", "book.txt"}));
    EXPECT_EQ(read_file(ada.folder / "GAME.pas"), "c := '\xDB';\n");
    EXPECT_EQ(read_file(ada.folder / "book.txt"), "\xEF\xBB\xBFone\r\n\x1A");
}

TEST_F(Intake, ARemovedFileLeavesTheCopy) {
    submit("ada/old.c");
    collect();
    fs::rename(root / "class/ada/old.c", root / "class/ada/new.c");
    EXPECT_FALSE(fs::exists(collect()[0].folder / "old.c"));
}

TEST_F(Intake, AnOversizedSubmissionCostsOnlyItsStudent) {
    submit("ada/huge.bin");
    fs::resize_file(root / "class/ada/huge.bin", largest_submission + 1);
    submit("bo.c");
    const auto submissions = collect();
    EXPECT_TRUE(submissions[0].problem.starts_with("the submission is too large"));
    EXPECT_EQ(submissions[1].problem, "");
}

}  // namespace
}  // namespace arbiter
