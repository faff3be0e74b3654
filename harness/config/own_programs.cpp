#include "harness/config/own_programs.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "common/text.hpp"
#include "games/registry.hpp"
#include "harness/compile/builder.hpp"
#include "harness/config/limits.hpp"
#include "harness/config/starts.hpp"
#include "harness/intake/clean_copy.hpp"
#include "harness/intake/clutter.hpp"
#include "referee/external/any_game.hpp"
#include "referee/play/build.hpp"
#include "referee/process/ticker.hpp"
#include "referee/sandbox/folders.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

// Closed to other users, as it holds judges. Nothing where there is no such place.
std::optional<fs::path> own_cache() {
    const char* caches = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    const fs::path base = caches != nullptr && *caches == '/' ? caches
                          : home != nullptr && *home == '/'   ? fs::path(home) / ".cache"
                                                              : "";
    const fs::path folder = base / "arbiter";
    std::error_code error;
    if (!base.empty()) {
        fs::create_directories(folder, error);
        fs::permissions(folder, fs::perms::owner_all, error);
    }
    return base.empty() || error || ::access(folder.c_str(), W_OK) != 0 ? std::nullopt
                                                                        : std::optional(folder);
}

// A lone file comes with the headers and modules beside it, in case it uses them.
std::vector<fs::path> files_of(const fs::path& path, const std::vector<Language>& languages) {
    std::vector<fs::path> files;
    if (fs::is_directory(path)) {
        for (fs::recursive_directory_iterator entry(path), end; entry != end; ++entry) {
            if (is_clutter(entry->path().filename())) {
                entry.disable_recursion_pending();
            } else if (entry->is_regular_file()) {
                files.push_back(*entry);
            }
        }
    } else {
        const Language* language = language_of_source(path, languages);
        for (const fs::directory_entry& entry : fs::directory_iterator(path.parent_path())) {
            const bool is_kin =
                language != nullptr && (language_of_source(entry.path(), languages) == language ||
                                        language_of_header(entry.path(), languages) != nullptr);
            if (entry.path() == path ||
                (is_kin && entry.is_regular_file() && !is_clutter(entry.path().filename()))) {
                files.push_back(entry);
            }
        }
    }
    std::ranges::sort(files);
    return files;
}

Bundle build(const fs::path& path, Config& config) {
    const TemporaryFolder temporary;
    const bool is_folder = fs::is_directory(path);
    Submission submission{.id = printable(path.filename().string()), .folder = temporary.path() / "sources"};
    Task task{.interface = "protocol"};
    std::map<std::string, fs::path> originals;
    SubmissionWriter writer(submission, config.languages);
    for (const fs::path& file : files_of(path, config.languages)) {
        if (writer.has_room_for(static_cast<Bytes>(fs::file_size(file)))) {
            writer.add(file.lexically_relative(is_folder ? path : path.parent_path()), read_file(file));
            originals[submission.files.back()] = file;
            if (file == path) {
                task.files = {submission.files.back()};
            }
        }
    }
    std::ranges::sort(submission.files);

    Builder builder(config, own_cache().value_or(temporary.path()) / "programs");
    Candidate candidate = builder.examine(submission, task);
    if (candidate.status == ProgramStatus::ready && candidate.needs_build) {
        const BuildJob job = builder.begin_build(candidate, submission, task);
        const Ticker ticker;
        builder.finish_build(candidate, run_build(job, SandboxMode::none));
    }
    if (candidate.status != ProgramStatus::ready) {
        throw InputError(fmt::format(
            "{} {}{}", printable(path.string()),
            candidate.status == ProgramStatus::build_error ? "does not build:\n" : "cannot be run: ",
            candidate.message));
    }
    for (const std::string& source : candidate.sources) {
        if (!is_folder && originals.contains(source) && originals[source] != path) {
            config.inputs.push_back(originals[source]);
        }
    }
    Bundle bundle{.program = candidate.program, .digest = candidate.key};
    const fs::path folder = std::exchange(bundle.program.folder, {});
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            bundle.files[entry.path().lexically_relative(folder)] = read_file(entry);
        }
    }
    return bundle;
}

// testlib names the stream for the checker `tout`.
bool writes_for_a_checker(const Bundle& bundle) {
    return std::ranges::any_of(bundle.files, [](const auto& file) {
        return !file.first.ends_with(".h") && (file.second.find("tout <<") != std::string::npos ||
                                               file.second.find("tout<<") != std::string::npos);
    });
}

std::string read_word(const YamlNode& node, const std::string& text, std::string_view what) {
    if (text.empty() || text.find_first_of(" \t\n={}") != std::string::npos || printable(text) != text) {
        node.fail(
            fmt::format("{} must be one word with no \"=\" or braces, as it goes on the game line; not {}",
                        what, excerpt(text)));
    }
    return text;
}

bool is_built_in(const std::string& name) {
    try {
        make_game(name);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

std::vector<std::string> all_starts(const YamlNode& task, const Game& game) {
    std::vector<YamlNode> owners;
    if (const YamlNode* suites = task.find("suites")) {
        owners = suites->list();
    }
    if (const YamlNode* tournament = task.find("tournament")) {
        owners.push_back(*tournament);
    }
    std::vector<std::string> starts;
    for (const YamlNode& owner : owners) {
        const std::vector<std::string> more = read_starts(owner, game, {}, most_games_in_a_suite);
        starts.insert(starts.end(), more.begin(), more.end());
    }
    return starts;
}

}  // namespace

fs::path read_path(const YamlNode& node, Config& config) {
    const std::string written = replace_all(std::string(trim(node.text())), "\\", "/");
    fs::path path = (fs::absolute(config.path).parent_path() / written).lexically_normal();
    path = path.has_filename() ? path : path.parent_path();
    if (written.empty() || ::access(path.c_str(), R_OK) != 0) {
        node.fail(fmt::format(
            "cannot read {}: {} (a path is taken from the config's own folder)", printable(path.string()),
            written.empty() ? "the path is empty" : std::generic_category().message(errno)));
    }
    if (std::ranges::count(config.inputs, path) == 0) {
        config.inputs.push_back(path);
    }
    return path;
}

Bundle read_program(const YamlNode& node, Config& config) {
    const fs::path path = read_path(node, config);
    return node.blame([&] { return build(path, config); });
}

Judge read_judge(const YamlNode& node, Config& config) {
    node.map({"program", "convention", "checker", "arguments", "limits", "pass_score", "show_messages"});
    Judge judge;
    const bool is_kattis = node.at("convention").choice({"kattis", "testlib"}) == "kattis";
    judge.convention = is_kattis ? Convention::kattis : Convention::testlib;
    judge.limits = read_limits(
        node.find("limits"),
        {.time = 10s, .memory = gibibyte, .output = 64 * mebibyte, .processes = 32, .threads = 256});
    if (judge.limits.move_time) {
        node.at("limits").at("move_time").fail("a judge makes no moves; limit it with \"time\"");
    }
    if (const YamlNode* arguments = node.find("arguments")) {
        judge.arguments = arguments->is_scalar() ? split_words(arguments->text()) : arguments->texts();
    }
    if (const YamlNode* score = node.find("pass_score")) {
        judge.pass_score = score->number();
    }
    if (const YamlNode* show = node.find("show_messages")) {
        judge.show_messages = show->boolean();
    }
    const YamlNode* checker = node.find("checker");
    if (checker != nullptr && is_kattis) {
        checker->fail("a checker belongs to the testlib convention");
    }
    judge.interactor = read_program(node.at("program"), config);
    if (checker != nullptr) {
        judge.checker = read_program(*checker, config);
    } else if (!is_kattis && writes_for_a_checker(judge.interactor)) {
        config.warnings.push_back(node.place() +
                                  ": the interactor writes to tout, but there is no \"checker\" to "
                                  "read that, so wrong answers may pass");
    }
    return judge;
}

GameSpec read_own_game(const YamlNode& task, Config& config) {
    constexpr std::int64_t most_positions = 1'000'000;
    std::int64_t positions = 100'000;
    const YamlNode& name = task.at("game");
    GameSpec spec{.name = read_word(name, std::string(trim(name.text())), "a game's name"),
                  .program = RulesProgram()};
    if (is_built_in(spec.name)) {
        name.fail(fmt::format("{} is a built-in game; give a game with a rules_program a name of its own",
                              excerpt(spec.name)));
    }
    if (const YamlNode* rules = task.find("rules")) {
        for (const YamlNode& rule : rules->entries()) {
            spec.rules[read_word(rule, rule.key(), "a rule's name")] =
                read_word(rule, rule.text(), "a rule's value");
        }
    }
    const YamlNode& node = task.at("rules_program");
    if (node.is_map()) {
        node.map({"program", "timeout", "solve_up_to"});
        if (const YamlNode* timeout = node.find("timeout")) {
            spec.program->timeout = timeout->duration();
        }
        if (const YamlNode* most = node.find("solve_up_to")) {
            positions = most->integer(0, most_positions);
        }
    }
    spec.program->bundle = read_program(node.is_map() ? node.at("program") : node, config);
    const std::unique_ptr<Game> game = node.blame([&] { return make_game(spec); });
    const std::vector<std::string> starts = all_starts(task, *game);
    spec.program->solved = node.blame([&] { return is_small_enough(spec, starts, positions); });
    return spec;
}

}  // namespace arbiter
