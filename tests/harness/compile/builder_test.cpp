#include "harness/compile/builder.hpp"

#include "common/digest.hpp"
#include "common/yaml_file.hpp"
#include "harness/compile/contents.hpp"
#include "harness/compile/recipe.hpp"
#include "harness/compile/toolchain.hpp"
#include "referee/jobs/run_job.hpp"
#include "tests/harness/intake/class_folder.hpp"

namespace arbiter {
namespace {

using Names = std::vector<std::string>;

const std::string c_player = "#include <stdio.h>\nint main(void) { return getchar(); }\n";
const std::string python_player = "import sys\nfor line in sys.stdin: pass\n";
const std::string java_main = "public static void main(String[] words) { System.in.read(); }";

class Building : public ClassFolder {
protected:
    Recipe plan() { return plan_recipe(collect().front(), task, languages); }

    void override_languages(const std::string& yaml) {
        const YamlNode node = parse_yaml(yaml, root / "a.yaml");
        languages = load_languages(&node);
    }

    Builder builder(const std::string& cache = "cache") {
        return {Config{.languages = languages,
                       .build_limits = {.time = std::chrono::seconds(60), .processes = 16}},
                root / cache};
    }

    Candidate examine(const std::string& cache = "cache") {
        return builder(cache).examine(collect().front(), task);
    }

    Candidate build(const std::optional<BuildResult>& outcome = std::nullopt) {
        Builder maker = builder();
        const Submission submission = collect().front();
        Candidate candidate = maker.examine(submission, task);
        const BuildJob job = maker.begin_build(candidate, submission, task);
        maker.finish_build(candidate, outcome ? *outcome : run_build(job, SandboxMode::none));
        return candidate;
    }

    Task task{.kind = GameTask{{.name = "fibonacci-nim"}}};
};

TEST(Digest, MatchesThePublishedVector) {
    EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Globs, MatchInAnyCaseAndBelowWrapperFolders) {
    for (const char* glob : {"nim.py", "*.py", "q1", "q1/", "./work/q1/*", "**/NIM.*", "q1/**/*.py"}) {
        EXPECT_TRUE(matches_glob("work/Q1/Nim.py", glob)) << glob;
    }
    for (const char* glob : {"im.py", "q2/*", "*.c", "q"}) {
        EXPECT_FALSE(matches_glob("work/Q1/Nim.py", glob)) << glob;
    }
}

TEST_F(Building, AConfigChangesALanguageKeyByKey) {
    override_languages("Python: {time_factor: 3, tool: env/bin/python}\nc++: {build: ['{tool}', a b]}");
    const Language& python = *language_of_source("a.PY", languages);
    EXPECT_EQ(python.time_factor, 3);
    EXPECT_EQ(python.startup, std::chrono::milliseconds(100));
    EXPECT_EQ(python.tool, root / "env/bin/python");
    EXPECT_EQ(language_of_source("a.cc", languages)->build, (std::vector<Command>{{"{tool}", "a b"}}));
}

TEST_F(Building, ABadLanguageIsRefusedWithItsLine) {
    for (const auto& [yaml, words] :
         std::map<std::string, std::string>{{"c:\n  time_facter: 2", "time_factor"},
                                            {"c:\n  time_factor: 0", "must be from"},
                                            {"c:\n  run: '{progam}/a'", "{progam} means nothing"},
                                            {"c:\n  build: gcc \"a", "not closed"},
                                            {"c: {}\npyhton: {time_factor: 2}", "did you mean \"python\""},
                                            {"c: {}\nlua: {tool: lua, run: lua}", "needs \"extensions\""}}) {
        const std::string message = refusal([&, text = yaml] { override_languages(text); });
        EXPECT_NE(message.find("a.yaml:2: "), std::string::npos) << message;
        EXPECT_NE(message.find(words), std::string::npos) << message;
    }
}

TEST_F(Building, SeveralProgramsAreNamedAndFilesPicksOne) {
    submit("ada/old.c", c_player);
    submit("ada/test.py", python_player);
    EXPECT_EQ(plan().status, ProgramStatus::needs_review);
    EXPECT_NE(plan().message.find("old.c and test.py"), std::string::npos);
    task.files = {"*.py"};
    EXPECT_EQ(plan().originals, Names{"test.py"});
    task.files = {"nim.*"};
    EXPECT_EQ(plan().status, ProgramStatus::missing);
}

TEST_F(Building, CommentsStringsAndPrototypesStartNoProgram) {
    submit("ada/game.c", "#include \"included.c\"\n" + c_player);
    submit("ada/helper.c",
           "/* int main() {} */ // int main() {}\nchar* s = \"\\\" main() {\"; int main(void);");
    submit("ada/included.c", "int table[] = {1, 2};");
    EXPECT_EQ(plan().compiled, (Names{"game.c", "helper.c"}));
}

TEST_F(Building, TestsAndToolsArePassedOverWithANote) {
    submit("ada/player.py", "from lib import (\n  strategy)\n" + python_player);
    submit("ada/lib/strategy.py", "if __name__ == '__main__': print(1)\n");
    submit("ada/test_player.py", "import player\n");
    submit("ada/make_table.c", "int main() { return 0; }");
    const Recipe recipe = plan();
    EXPECT_EQ(recipe.originals, (Names{"player.py", "lib/strategy.py"}));
    ASSERT_EQ(recipe.notes.size(), 1U);
    EXPECT_TRUE(
        recipe.notes[0].starts_with("chose player.py over lib/strategy.py, make_table.c and test_player.py"));
}

TEST_F(Building, JavaStartsInTheClassThatHasMain) {
    submit("ada/Game-1.java",
           "package a.b;\nclass First {}\npublic class Game { Object o = Game.class; static class Run {" +
               java_main + "} }");
    submit("ada/GameTest.java", "import org.junit.Test; class GameTest { Game game; }");
    const Recipe recipe = plan();
    EXPECT_EQ(recipe.entry, "a.b.Game$Run");
    EXPECT_EQ(recipe.compiled, Names{"Game.java"});
}

TEST_F(Building, EachTaskGetsTheNamesakeBesideIt) {
    for (const std::string folder : {"ada/nim/", "ada/zebra/"}) {
        submit(folder + "Main.java", "class Main { Search search; " + java_main + "}");
        submit(folder + "Search.java", "class Search {}");
    }
    task.files = {"zebra/Main.java"};
    EXPECT_EQ(plan().originals, (Names{"zebra/Main.java", "zebra/Search.java"}));
}

TEST_F(Building, NoBreakSpacesAreMendedOutsideLiterals) {
    const std::string space = "\u00A0";
    submit("ada.c",
           "#define" + space + "A \"" + space + "\"\nint" + space + "main() { return 1" + space + "; }\n");
    const Recipe recipe = plan();
    EXPECT_EQ(recipe.texts.at("ada.c"), "#define A \"" + space + "\"\nint main() { return 1 ; }\n");
    EXPECT_EQ(recipe.notes, Names{"ada.c: read no-break spaces as spaces"});
}

TEST_F(Building, APuzzleGetsItsOwnProgramAndTheSearchThatFitsIt) {
    const std::string problem = " extends CSP { boolean isGood; Search search; " + java_main + "}";
    submit("ada/GameNim.java", "class GameNim extends Game { " + java_main + "}");
    submit("ada/Search.java", "class Search { State bestSuccessorState(int depth) {} }");
    submit("ada/Colouring.java", "class Colouring" + problem);
    submit("ada/Houses.java", "/* Who owns the zebra? */ class Houses" + problem);
    task = {.kind = PuzzleTask{"zebra"}, .interface = "protocol"};
    const Recipe recipe = plan();
    EXPECT_EQ(recipe.entry, "Houses");
    EXPECT_EQ(recipe.compiled, (Names{"Houses.java", ".arbiter/CSP.java", ".arbiter/Search.java"}));
}

TEST_F(Building, WhatCannotBeRunNeedsReview) {
    for (const auto& [name, content] :
         std::map<std::string, std::string>{{"GAME.EXE", "MZ"},
                                            {"essay.pdf", "%PDF"},
                                            {"A.java", "class A {}"},
                                            {"a.pas", "unit a;"},
                                            {"script", "#!/no/such/interpreter\n"},
                                            {"foreign", "\177ELF" + std::string(100, '\1')}}) {
        fs::remove_all(root / "class/ada");
        submit("ada/" + name, content);
        EXPECT_EQ(plan().status, ProgramStatus::needs_review) << name;
        EXPECT_NE(plan().message.find(name), std::string::npos) << plan().message;
    }
}

TEST_F(Building, DataIsWhatIsNeitherSourceNorProductNorDocument) {
    for (const char* name :
         {"book.txt", "src/near.txt", "a.o", "GAME.PRJ", "Makefile", "README.md", "game.in"}) {
        submit(std::string("ada/") + name);
    }
    submit("ada/src/game.c", "#include \"moveun.h\"\n" + c_player);
    EXPECT_EQ(plan().data_files, (Names{"near.txt", "book.txt", "src/near.txt"}));
}

TEST_F(Building, TheCacheFollowsContentAndSurvivesAMove) {
    submit("ada/game.c", c_player);
    const Candidate built = build();
    ASSERT_EQ(built.status, ProgramStatus::ready) << built.message;
    EXPECT_EQ(fs::status(built.program.folder).permissions() & fs::perms{0755}, fs::perms{0755});

    fs::rename(root / "cache", root / "moved");
    fs::rename(root / "class/ada", root / "class/bo");
    submit("bo/README.md", "no part of the program");
    const Candidate moved = examine("moved");
    EXPECT_FALSE(moved.needs_build);
    EXPECT_EQ(moved.program.folder, root / "moved" / built.key);

    submit("bo/book.txt", "part of it");
    const Candidate with_data = examine("moved");
    EXPECT_TRUE(with_data.needs_build);
    override_languages("c: {build: '{tool} -O0 -o {output} {sources}'}");
    EXPECT_NE(examine("moved").key, with_data.key);
}

TEST_F(Building, AFailureIsKeptUnlessALimitCausedIt) {
    submit("ada.c", "int main() { return nothing; }");
    EXPECT_EQ(build(BuildResult{.hit_limit = true, .log = "too slow"}).message, "too slow");
    EXPECT_TRUE(examine().needs_build);
    const Candidate failed = build();
    EXPECT_NE(failed.message.find("ada.c:1:"), std::string::npos);
    EXPECT_EQ(examine().status, ProgramStatus::build_error);
    EXPECT_EQ(examine().message, failed.message);
}

TEST_F(Building, AnUnfinishedBuildIsClearedAndMadeAgain) {
    submit("ada.c", c_player);
    const fs::path draft = root / "cache" / ("draft-2147483647-" + examine().key);
    fs::create_directories(draft / "output");
    EXPECT_TRUE(examine().needs_build);
    EXPECT_FALSE(fs::exists(draft));
}

TEST_F(Building, AMissingCompilerNamesItsPackageOnlyWhenNeeded) {
    override_languages("pascal: {tool: no-such-compiler}");
    submit("bo.c", c_player);
    EXPECT_TRUE(examine().needs_build);
    submit("ada.pas", "begin end.");
    EXPECT_NE(refusal([&] { examine(); }).find("package fp-compiler"), std::string::npos);
    const auto survey = survey_toolchains({languages[0], languages[2]});
    EXPECT_EQ(survey[0].problem, "");
    EXPECT_TRUE(fs::exists(survey[0].path));
    EXPECT_EQ(survey[1].problem, "no-such-compiler was not found");
}

TEST_F(Building, AToolInAHomeFolderShowsOnlyItsUsualParts) {
    for (const char* folder : {"home/bin", "home/lib", "home/exams"}) {
        fs::create_directories(root / folder);
    }
    fs::copy_file("/bin/true", root / "home/bin/tool");
    fs::create_symlink("home/bin/tool", root / "link");
    const Toolchain toolchain = probe_toolchain({.tool = root / "link", .run = {"{tool}"}});
    EXPECT_EQ(toolchain.installation, (Names{root / "home/bin", root / "home/lib", root / "link"}));
}

TEST_F(Building, MoveunOnlyOpensThePileGame) {
    const Candidate moveun{.interface = "moveun"};
    EXPECT_FALSE(why_unsupported(moveun, task, "10 9", Seat::first));
    EXPECT_TRUE(why_unsupported(moveun, task, "10 9", Seat::second));
    EXPECT_TRUE(why_unsupported(moveun, task, "10 2", Seat::first));
    task.kind = GameTask{{.name = "nim"}};
    EXPECT_TRUE(why_unsupported(moveun, task, "4 3", Seat::first));
    EXPECT_FALSE(why_unsupported({.interface = "protocol"}, task, "4 3", Seat::second));
}

}  // namespace
}  // namespace arbiter
