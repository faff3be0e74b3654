
#include "harness/grading/gradebook.hpp"
#include "harness/store/keys.hpp"
#include "harness/suites/kinds.hpp"
#include "tests/harness/store/scratch_record.hpp"

namespace arbiter {
namespace {

Task stored_task() {
    return {.name = "pile",
            .kind = GameTask{{.name = "nim", .rules = {{"max_take", "3"}}}},
            .suites = {{.name = "small",
                        .kind = games_against("optimal"),
                        .starts = {"4 3", "5 3"},
                        .seats = {Seat::second},
                        .limits = {.time = Duration(5000)},
                        .points = 10,
                        .hidden = true}}};
}

class Store : public ScratchRecord {
protected:
    // Ada passes one game and crashes in the other.
    std::int64_t record_ada() {
        save_run(record, run);
        save_submission(record, {.id = "ada", .folder = folder / "sources/ada", .repairs = {"unpacked"}});
        save_program(
            record, "ada", task,
            {.candidate = {.key = "k", .program = {.folder = folder / "programs/k", .command = {"/p"}}}});
        const std::int64_t trial =
            open_trial(record, load_program(record, "ada", task)->key, load_suite_key(record, task, suite))
                .id;
        save_batch(record, trial, 0, result);
        save_batch(record, trial, 9, result);
        return trial;
    }

    void finish(std::int64_t trial) {
        finish_trial(record, trial, {row_of(result.games[0], 0), row_of(result.games[1], 0)}, {});
    }

    RunInfo run{.title = "Nim", .seed = 1ULL << 62U, .layers = {"seccomp"}, .tasks = {stored_task()}};
    Task& task = run.tasks[0];
    Suite& suite = task.suites[0];
    Conduct crash{Verdict::crash, Reason{Code::exit_status, {{"status", 9}}}, 2, {.memory = 7}};
    JobResult result{.games = {{.number = 1,
                                .start = "4 3",
                                .seats = {{0, Conduct(), Value::win, 33}, {.entrant = 1, .score = 31.5}},
                                .steps = {"01", "1\n3"},
                                .warnings = {{Reason{Code::verbatim, {{"message", "crashed at first"}}}}}},
                               {.number = 2, .start = "5 3", .seats = {{0, crash}}}}};
};

TEST_F(Store, GivesBackAllThatReportsNeed) {
    finish(record_ada());
    const Gradebook gradebook(folder);
    EXPECT_EQ(gradebook.run().seed, run.seed);
    EXPECT_EQ(gradebook.run().layers, run.layers);
    const StudentResult ada = gradebook.student("ada");
    const SuiteResult& small = ada.suites.at(0);
    EXPECT_EQ(suite_key(*small.task, *small.suite, run.seed), suite_key(task, suite, run.seed));
    EXPECT_TRUE(small.suite->hidden);
    EXPECT_EQ(ada.mark.score, 5);
    EXPECT_EQ(ada.submission.repairs.at(0), "unpacked");
    EXPECT_EQ(small.tally.peak.memory, 7);
    EXPECT_EQ(small.first_failure->game, "ada/pile/small/2");
    EXPECT_EQ(small.first_failure->message, "N = 5, move 2: exited with status 9");
    EXPECT_EQ(small.games[0].result, Value::win);
    EXPECT_EQ(small.games[0].score, (Score{33, 31.5}));
    EXPECT_FALSE(small.games[1].score);
    EXPECT_EQ(small.first_warning->message, "crashed at first");
    EXPECT_EQ(gradebook.game(small, small.games[0]).steps.moves, "1\n3");
    EXPECT_EQ(record.number("SELECT count(*) FROM batches"), 1);
    EXPECT_THROW(gradebook.student("bob"), InputError);
}

TEST_F(Store, AnUnfinishedSuiteHasNoScoreAndAReaderKeepsItsView) {
    const std::int64_t trial = record_ada();
    const Gradebook before(folder);
    fail_trial(record, trial, "the referee died");
    EXPECT_EQ(Gradebook(folder).student("ada").mark.status, Status::judge_error);
    finish(trial);
    EXPECT_EQ(before.student("ada").mark.status, Status::pending);
    EXPECT_FALSE(before.student("ada").mark.score);
}

TEST_F(Store, PathsFollowAFolderThatIsMoved) {
    record_ada();
    fs::create_directory(folder / "moved");
    record.run("VACUUM INTO ?", {(folder / "moved" / record_name).string()});
    const StudentResult ada = Gradebook(folder / "moved").student("ada");
    EXPECT_EQ(ada.programs.at("pile").candidate.program.folder, folder / "moved/programs/k");
    EXPECT_EQ(ada.submission.folder, folder / "moved/sources/ada");
}

TEST_F(Store, DropsOnlyResultsThatNothingRefersTo) {
    finish(record_ada());
    drop_unused_trials(record);
    EXPECT_EQ(record.number("SELECT count(*) FROM games"), 2);
    suite.repeat = 2;
    save_run(record, run);
    EXPECT_EQ(Gradebook(folder).student("ada").mark.status, Status::pending);
    drop_unused_trials(record);
    EXPECT_EQ(record.number("SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM batches)"), 0);
}

TEST_F(Store, AnUpgradedRecordHasTheColumnsOfANewOne) {
    const char* columns =
        "SELECT m.name, c.name, c.type, c.[notnull], c.dflt_value, c.pk FROM sqlite_master AS m, "
        "pragma_table_info(m.name) AS c ORDER BY m.name, c.cid";
    for (const std::string format : {"format-1", "format-2"}) {
        fs::create_directory(folder / format);
        fs::copy_file(ARBITER_SOURCE_DIR "/tests/e2e/records/" + format + "/class/run.db",
                      folder / format / record_name);
        EXPECT_EQ(open_record_to_write(folder / format).rows(columns), record.rows(columns)) << format;
    }
}

TEST_F(Store, RollsBackWhatIsNotCommitted) {
    const auto fail_part_way = [&] {
        record_ada();
        throw std::range_error("stopped");
    };
    EXPECT_THROW(record.transaction(fail_part_way), std::range_error);
    EXPECT_TRUE(submission_ids(record).empty());
    EXPECT_THROW(open_record_to_read(folder), InputError);
}

TEST_F(Store, NoticesADamagedBatch) {
    finish(record_ada());
    record.run("UPDATE batches SET result = CAST(substr(result, 1, length(result) - 4) || 'oops' AS BLOB)");
    EXPECT_THROW(Gradebook(folder).student("ada"), InputError);
}

TEST_F(Store, LetsOneRunInAtATime) {
    Descriptor lock = lock_folder(folder);
    EXPECT_THROW(lock_folder(folder), InputError);
    lock.close();
    EXPECT_TRUE(lock_folder(folder));
}

}  // namespace
}  // namespace arbiter
