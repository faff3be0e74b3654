#include "harness/prepare/prepare.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "common/clutter.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "harness/compile/builder.hpp"
#include "harness/intake/clean_copy.hpp"
#include "harness/suites/kattis_package.hpp"
#include "harness/suites/starts.hpp"
#include "harness/suites/suite_kind.hpp"
#include "referee/jobs/run_job.hpp"
#include "referee/process/ticker.hpp"
#include "referee/rules/make_game.hpp"
#include "referee/sandbox/folders.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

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

// Builds an instructor's file or folder as a submission would be, through a cache in the user's own folder.
// Adds the files beside it that it uses to `inputs`.
Bundle build_staff_program(const fs::path& path, const Config& config, std::vector<fs::path>& inputs) {
    const TemporaryFolder temporary;
    const bool is_folder = fs::is_directory(path);
    Submission submission{.id = printable(path.filename().string()), .folder = temporary.path() / "sources"};
    Task task{.interface = "protocol",
              .has_scripts =
                  is_folder && (fs::is_regular_file(path / "build") || fs::is_regular_file(path / "run"))};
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
    const Candidate candidate =
        builder.build_now(submission, task, printable(path.string()), [](const BuildJob& job) {
            const Ticker ticker;
            return run_build(job, SandboxMode::none);
        });
    if (task.has_scripts && !fs::exists(fs::path(candidate.program.folder) / "run")) {
        throw InputError("{}: its script \"build\" left no file \"run\"", printable(path.string()));
    }
    for (const std::string& source : candidate.sources) {
        if (!is_folder && originals.contains(source) && originals[source] != path) {
            inputs.push_back(originals[source]);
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

struct TaskPreparer {
    Task& task;
    const Config& config;
    Preparation& preparation;

    void operator()(GameTask& played) const {
        if (played.game.program) {
            prepare_rules_program(played.game);
        }
        const std::unique_ptr<Game> game = make_game(played.game);
        prepare_suites(game.get());
        if (played.tournament) {
            prepare_tournament(*played.tournament, *game);
        }
    }

    void operator()(JudgeTask& judged) const {
        Judge& judge = judged.judge;
        const ConfigMap map = task.source->map("judge");
        if (const YamlNode* package = map.find("package"); package == nullptr) {
            judge.interactor = build(map.at("program"));
        } else if (const std::optional<fs::path> validator = read_package(*package, task, preparation)) {
            judge.interactor =
                package->blame([&] { return build_staff_program(*validator, config, preparation.inputs); });
        }
        if (const YamlNode* checker = map.find("checker")) {
            judge.checker = build(*checker);
        } else if (judge.convention == Convention::testlib && writes_for_a_checker(judge.interactor)) {
            preparation.warn(map.node(),
                             "the interactor writes to tout, but there is no \"checker\" to read that, so "
                             "wrong answers may pass");
        }
        prepare_suites(nullptr);
    }

    void operator()(auto& /*has_no_staff_program*/) const { prepare_suites(nullptr); }

    Bundle build(const YamlNode& node) const {
        const fs::path path = preparation.input(node);
        return node.blame([&] { return build_staff_program(path, config, preparation.inputs); });
    }

    // The game is solved if the starts of all its suites and of its tournament are small enough.
    void prepare_rules_program(GameSpec& spec) const {
        const ConfigMap map = task.source->map("rules_program");
        const auto positions = map.get<std::int64_t>("solve_up_to", 100'000);
        spec.program->bundle = build(map.at("program"));
        const std::unique_ptr<Game> game = make_game(spec);
        std::vector<std::string> starts;
        const auto add_starts = [&](const ConfigMap& owner, bool hidden) {
            std::ranges::move(read_starts(owner, *game, hidden ? preparation.hidden_seed() : preparation.seed,
                                          most_games_in_a_suite),
                              std::back_inserter(starts));
        };
        for (const Suite& suite : task.suites) {
            if (suite.source) {
                add_starts(*suite.source, suite.hidden);
            }
        }
        if (task.tournament() != nullptr) {
            add_starts(task.source->map("tournament"), false);
        }
        spec.program->solved = map.node().blame([&] { return is_small_enough(spec, starts, positions); });
    }

    void prepare_suites(const Game* game) const {
        preparation.game = game;
        for (Suite& suite : task.suites) {
            // Its starts may be drawn as it is prepared. A seed that decides nothing stays out of its key.
            suite.seed = suite.hidden ? std::optional(preparation.hidden_seed()) : std::nullopt;
            suite.kind->prepare(task, suite, preparation);
            if (!suite.hidden || !suite.kind->draws(suite)) {
                suite.seed.reset();
            } else if (config.secret.empty()) {
                preparation.warn(
                    suite.source->node(),
                    fmt::format("students can make the hidden suite \"{}\" again from their kit; give "
                                "the config a \"secret\", any long phrase",
                                suite.name));
            }
            preparation.games += game_count(suite);
            if (preparation.games > most_games_in_a_config) {
                suite.source->node().fail(too_many_games());
            }
        }
    }

    void prepare_tournament(Tournament& rules, const Game& game) const {
        constexpr int usual_openings = 5;
        const ConfigMap map = task.source->map("tournament");
        for (std::size_t place = 0; place < rules.include.size(); ++place) {
            const std::string& name = rules.include[place];
            map.at("include").one_or_list().at(place).blame([&] { make_strategy(game, name); });
            rules.revisions[reference_id(name)] = strategy_revision(name);
        }
        rules.starts = read_starts(map, game, preparation.seed, most_games_in_a_suite / 2 / rules.repeat,
                                   usual_openings);
        std::ranges::stable_sort(rules.starts, {}, [&](const std::string& start) {
            return game.size(game.parse_position(start));
        });
    }
};

}  // namespace

Config prepare_config(Config config, std::uint64_t seed) {
    require_libraries(config.languages);
    Preparation preparation{
        .folder = fs::absolute(config.path).parent_path(), .seed = seed, .secret = config.secret};
    for (Task& task : config.tasks) {
        std::visit(TaskPreparer{task, config, preparation}, task.kind);
    }
    config.inputs = std::move(preparation.inputs);
    config.warnings = std::move(preparation.warnings);
    return config;
}

}  // namespace arbiter
