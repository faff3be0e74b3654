#include "harness/assignment/tests_task.hpp"

#include "common/text.hpp"

namespace arbiter {

bool runs_python(const TestsTask& task) {
    return task.command.front() == "python3" || task.command.front() == "python";
}

std::optional<std::vector<std::string>> pytest_arguments(const TestsTask& task) {
    const std::vector<std::string>& words = task.command;
    if (words.front() == "pytest") {
        return std::vector(words.begin() + 1, words.end());
    }
    if (runs_python(task) && words.size() >= 3 && words[1] == "-m" && words[2] == "pytest") {
        return std::vector(words.begin() + 3, words.end());
    }
    return std::nullopt;
}

bool hides_tests(const TestsTask& task) {
    const auto hides = [](const std::string& line) {
        return mentions(line, "after_published|after_due_date") ||
               (mentions(line, "visibility") && mentions(line, "\"hidden\"|'hidden'"));
    };
    // Gradescope's own library names every visibility in its comments.
    return task.results.ends_with(".json") && std::ranges::any_of(task.support, [&](const auto& file) {
               return !mentions(file.first, "gradescope_utils/") && mentions(file.second, "visibility") &&
                      std::ranges::any_of(split(file.second, '\n'), hides);
           });
}

bool is_asked_for(const Task& task, const std::string& file) {
    return std::ranges::any_of(task.files, [&](const std::string& glob) {
        return glob == file || glob == "/" + file || glob == "./" + file;
    });
}

}  // namespace arbiter
