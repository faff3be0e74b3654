#include "harness/report/release.hpp"

#include <algorithm>

#include "common/lists.hpp"
#include "common/serialize.hpp"
#include "harness/store/keys.hpp"
#include "harness/store/schema.hpp"

namespace arbiter {
namespace {

std::string release_token(const Database& record, const Task& task, const Suite& suite) {
    return release_key(task, suite, load_suite_key(record, task, suite));
}

bool is_unreleased(const Database& record, const Task& task, const Suite& suite) {
    return has_secrets(suite) && record.number("SELECT instr(value, ?) FROM run WHERE name = 'released'",
                                               {release_token(record, task, suite)}) == 0;
}

}  // namespace

std::int64_t set_released(const fs::path& folder, bool released) {
    // Refuses a folder without a record before anything is written in it.
    open_record_to_read(folder);
    const Descriptor lock = lock_folder(folder);
    Database record = open_record_to_write(folder);
    std::vector<std::string> tokens;
    for (const Task& task : load_run(record).tasks) {
        for (const Suite& suite : task.suites) {
            if (has_secrets(suite)) {
                tokens.push_back(release_token(record, task, suite));
            }
        }
    }
    record.run("INSERT OR REPLACE INTO run VALUES ('released', ?)",
               {to_json_text(released ? tokens : std::vector<std::string>())});
    return std::ssize(tokens);
}

bool is_withheld(const Gradebook& gradebook, const Task& task, const Suite& suite) {
    return suite.hidden && is_unreleased(gradebook.record(), task, suite);
}

StudentResult visible_part(const Gradebook& gradebook, StudentResult student) {
    const auto has_unreleased = [&](const Task& task, const Suite& suite) {
        return is_unreleased(gradebook.record(), task, suite);
    };
    if (std::ranges::any_of(student.suites, [&](const SuiteResult& suite) {
            return has_unreleased(*suite.task, *suite.suite);
        })) {
        const StudentResult shown = gradebook.student(student.submission.id, has_unreleased);
        student.suites = shown.suites;
        student.automatic = shown.automatic;
        student.mark = adjusted(student);
    }
    const std::size_t withheld = std::erase_if(student.suites, [&](const SuiteResult& suite) {
        return is_withheld(gradebook, *suite.task, *suite.suite);
    });
    std::erase_if(student.programs, [&](const auto& program) {
        return std::ranges::find(gradebook.run().tasks, program.first, &Task::name)->tournament() ==
                   nullptr &&
               std::ranges::none_of(student.suites, [&](const SuiteResult& suite) {
                   return suite.task->name == program.first;
               });
    });
    // A final score would give the withheld suites' scores away.
    if (withheld > 0) {
        student.mark = student.automatic = total_of(mapped(student.suites, &SuiteResult::mark));
    }
    return student;
}

}  // namespace arbiter
