#include "harness/prepare/prepare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/encoding.hpp"
#include "common/random.hpp"
#include "games/registry.hpp"
#include "harness/compile/builder.hpp"
#include "harness/compile/source/outline.hpp"
#include "harness/console/progress.hpp"
#include "harness/prepare/engine.hpp"
#include "harness/prepare/players.hpp"
#include "harness/prepare/reach.hpp"
#include "harness/prepare/rules_cache.hpp"
#include "harness/prepare/staff_program.hpp"
#include "harness/prepare/tests_support.hpp"
#include "harness/prepare/time_limit.hpp"
#include "harness/suites/kattis_package.hpp"
#include "harness/suites/starts.hpp"
#include "harness/suites/suite_kind.hpp"
#include "referee/rules/make_game.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

// testlib names the stream for the checker `tout`.
bool writes_for_a_checker(const Bundle& bundle) {
    return std::ranges::any_of(bundle.files, [](const auto& file) {
        return !file.first.ends_with(".h") && (file.second.find("tout <<") != std::string::npos ||
                                               file.second.find("tout<<") != std::string::npos);
    });
}

struct TaskPreparer {
    Task& task;
    Config& config;
    Preparation& preparation;
    Inputs& sorted;

    void operator()(GameTask& played) const {
        preparation.noted = &sorted.handed_out;
        prepare_glue(*task.source, config, preparation, played);
        if (played.game.engine && played.game.engine->program) {
            prepare_engine(task, config, preparation);
        }
        std::optional<RulesCache> cache;
        if (played.game.program) {
            played.game.program->bundle = build(task.source->map("rules_program").at("program"));
            cache.emplace(played.game);
            prepare_rules_program(played.game);
        }
        preparation.takes_openings = takes_openings(task.interface, task);
        for (Suite& suite : task.suites) {
            const std::unique_ptr<Game> game = prepare_game(played, suite);
            prepare_suite(suite);
        }
        if (played.tournament) {
            const Suite with_tasks_rules;
            const std::unique_ptr<Game> game = prepare_game(played, with_tasks_rules);
            preparation.noted = &sorted.of_visible_suites;
            const ConfigMap map = task.source->map("tournament");
            prepare_tournament(*played.tournament, map, preparation.seed);
            if (played.final_stage) {
                const ConfigMap last = map.map("final");
                prepare_tournament(*played.final_stage, names_starts(last) ? last : map,
                                   derive_seed(preparation.seed, "final"));
            }
        }
    }

    void operator()(JudgeTask& judged) const {
        preparation.noted = &sorted.secret;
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
            map.node().fail(
                "the interactor writes to tout, so wrong answers would pass; give the \"checker\" that reads "
                "it");
        }
        prepare_suites();
        if (!judged.package.empty()) {
            map.at("package").blame([&] { derive_time_limits(task, config); });
        }
    }

    void operator()(TestsTask& tests) const {
        preparation.noted = task.suites.front().hidden ? &sorted.secret : &sorted.of_visible_suites;
        tests.support = read_tests_support(task, config, preparation);
        prepare_suites();
    }

    void operator()(auto& /*has_no_staff_program*/) const { prepare_suites(); }

    Bundle build(const YamlNode& node) const {
        const fs::path path = preparation.input(node);
        return node.blame([&] { return build_staff_program(path, config, preparation.inputs); });
    }

    // What is prepared next is under the suite's rules. The suite and the result must last until then.
    std::unique_ptr<Game> prepare_game(GameTask& played, const Suite& suite) const {
        std::unique_ptr<Game> game = played.game.engine ? nullptr : make_game(spec_of(task, suite));
        preparation.game = game.get();
        preparation.ready_player = [this, &played, &suite](const std::string& spelling,
                                                           const std::vector<std::string>& starts,
                                                           const LeadIns& lead_ins) {
            const std::string name = strategy_name(spelling);
            if (!config.players.contains(name)) {
                if (const auto& engine = played.game.engine) {
                    make_strategy(engine->program ? nullptr : find_engine(played.game.name).get(), spelling);
                } else {
                    check_strategy(*preparation.game, spelling, starts);
                }
                return std::string();
            }
            auto* const noted = std::exchange(
                preparation.noted, preparation.is_open_player(name) ? &sorted.handed_out : nullptr);
            StaffPlayer player = build_player(name, task, suite, lead_ins, config, preparation);
            preparation.noted = noted;
            return digest_of(played.players[name] = std::move(player));
        };
        return game;
    }

    // The suites and the tournament that have the same rules as this suite.
    std::vector<ConfigMap> sharing_rules_with(const Suite& suite) const {
        std::vector<ConfigMap> owners;
        for (const Suite& other : task.suites) {
            if (other.source && have_same_rules(other, suite)) {
                owners.push_back(*other.source);
            }
        }
        if (task.tournament() != nullptr && !suite.rules) {
            if (const ConfigMap last = task.source->map("tournament").map("final"); names_starts(last)) {
                owners.push_back(last);
            }
            owners.push_back(task.source->map("tournament"));
        }
        return owners;
    }

    // The game under the suite's rules is solved if all the starts that it is played from are small enough.
    RulesProgram examine_under(const Suite& suite) const {
        const ConfigMap map = task.source->map("rules_program");
        GameSpec spec = spec_of(task, suite);
        const std::unique_ptr<Game> game = make_game(spec);
        preparation.game = game.get();
        std::vector<std::string> starts;
        for (const ConfigMap& owner : sharing_rules_with(suite)) {
            std::ranges::move(read_origins(owner, preparation), std::back_inserter(starts));
        }
        const auto positions = map.get<std::int64_t>("solve_up_to", usual_solve_up_to);
        if (!starts.empty()) {
            (suite.rules ? suite.source->at("rules") : map.node()).blame([&] {
                examine_rules(spec, starts.back());
                spec.program->solved = is_small_enough(spec, starts, positions);
            });
        }
        return *spec.program;
    }

    void prepare_rules_program(GameSpec& spec) const {
        preparation.noted = nullptr;
        for (Suite& suite : task.suites) {
            if (suite.rules) {
                const RulesProgram found = examine_under(suite);
                suite.rules->solved = found.solved;
                suite.rules->requests = found.requests;
            }
        }
        spec.program = examine_under({});
    }

    void prepare_suites() const {
        preparation.game = nullptr;
        for (Suite& suite : task.suites) {
            prepare_suite(suite);
        }
    }

    void prepare_suite(Suite& suite) const {
        // Its starts may be drawn as it is prepared. A seed that decides nothing stays out of its key.
        suite.seed = suite.hidden ? std::optional(preparation.hidden_seed()) : std::nullopt;
        preparation.noted =
            suite.hidden || task.as<JudgeTask>() != nullptr ? &sorted.secret : &sorted.of_visible_suites;
        suite.kind->prepare(task, suite, preparation);
        if (const std::string& name = suite.zero_player; !name.empty()) {
            const std::string digest = suite.source->at("zero_at").blame(
                [&] { return preparation.ready_player(name, suite.starts, suite.lead_ins); });
            suite.zero_key = fmt::format("{}/{}{}", reference_id(name), strategy_revision(name), digest);
        }
        for (const auto& why : {why_unable(task.interface, task, suite.lead_ins, suite.kind->question()),
                                why_built_for_other_rules(task.interface, task, suite)}) {
            if (why) {
                suite.source->node().fail(*why);
            }
        }
        if (!suite.hidden || !suite.kind->draws(suite)) {
            suite.seed.reset();
        }
        preparation.games += game_count(suite);
        if (preparation.games > most_games_in_a_config) {
            suite.source->node().fail(too_many_games());
        }
    }

    void prepare_starts_of(Tournament& rules, const ConfigMap& map, std::uint64_t seed) const {
        const Game& game = *preparation.game;
        const int usual_openings = preparation.takes_openings ? 5 : 0;
        StartTerms terms{seed, most_games_in_a_suite / 2 / rules.repeat, usual_openings};
        Starts starts = read_starts(map, preparation, terms);
        rules.starts = std::move(starts.texts);
        rules.lead_ins = std::move(starts.lead_ins);
        std::ranges::stable_sort(rules.starts, {}, [&](const std::string& start) {
            return game.size(game.parse_position(start));
        });
        if (const auto why = why_unable(task.interface, task, rules.lead_ins)) {
            map.node().fail(*why);
        }
        if (rules.format == TournamentFormat::knockout && !rules.lead_ins.empty()) {
            add_spare_starts(rules, map, terms);
        }
        if (rules.rank_by == RankBy::score && !game.score(game.parse_position(rules.starts.front()))) {
            map.at("rank_by").fail("{} keeps no score, so it can be ranked only by wins", game.name());
        }
    }

    void prepare_tournament(Tournament& rules, const ConfigMap& map, std::uint64_t seed) const {
        if (preparation.game != nullptr) {
            prepare_starts_of(rules, map, seed);
        }
        for (std::size_t place = 0; place < rules.include.size(); ++place) {
            const std::string& name = rules.include[place];
            const std::string digest = map.at("include").one_or_list().at(place).blame(
                [&] { return preparation.ready_player(name, rules.starts, rules.lead_ins); });
            if (!digest.empty()) {
                rules.digests[reference_id(name)] = digest;
            }
            rules.revisions[reference_id(name)] = strategy_revision(name);
        }
    }

    // They are drawn as the others were, by other seeds.
    void add_spare_starts(Tournament& rules, const ConfigMap& map, StartTerms terms) const {
        constexpr int most_spare = 4;
        for (int draw = 0; draw < 2 * most_spare && rules.spare < most_spare; ++draw) {
            terms.seed = derive_seed(terms.seed, "spare");
            const Starts more = read_starts(map, preparation, terms);
            for (const std::string& start : more.texts) {
                if (rules.spare < most_spare &&
                    rules.lead_ins.emplace(start, lead_in_of(more.lead_ins, start)).second) {
                    rules.starts.push_back(start);
                    ++rules.spare;
                }
            }
        }
    }
};

std::set<std::string> digests_of_files(const fs::path& path) {
    std::set<std::string> digests;
    for (const fs::path& file : fs::is_directory(path)
                                    ? std::vector<fs::path>(fs::recursive_directory_iterator(path), {})
                                    : std::vector{path}) {
        if (fs::is_regular_file(file) && static_cast<Bytes>(fs::file_size(file)) < mebibyte) {
            digests.insert(digest_of_text(decode_text(read_file(file)).text));
        }
    }
    return digests;
}

}  // namespace

Config prepare_config(Config config, std::uint64_t seed) {
    const SlowStep step("Preparing the assignment: building its own programs, and solving its starts");
    config.environment = require_libraries(config.languages);
    Preparation preparation{
        .folder = fs::absolute(config.path).parent_path(), .seed = seed, .secret = config.secret};
    preparation.is_open_player = [&](const std::string& name) { return !is_secret_player(config, name); };
    Inputs sorted{.secret = {config.path}};
    preparation.noted = &sorted.handed_out;
    for (const char* key : {"statement", "starters"}) {
        if (const YamlNode* path = config.root.find(key)) {
            preparation.input(*path);
        }
    }
    if (const YamlNode* starters = config.root.find("starters")) {
        const std::set<std::string> digests = digests_of_files(preparation.input(*starters));
        for (Task& task : config.tasks) {
            task.starters = digests;
        }
    }
    for (const auto& [name, player] : config.players) {
        if (const YamlNode* program = player.find("program")) {
            preparation.noted = is_secret_player(config, name) ? &sorted.secret : &sorted.handed_out;
            preparation.input(*program);
        } else if (is_secret_player(config, name)) {
            config.staff_commands.push_back(fs::canonical(installed_command(player.at("command")).front()));
        }
    }
    try {
        for (Task& task : config.tasks) {
            std::visit(TaskPreparer{task, config, preparation, sorted}, task.kind);
        }
    } catch (const InputError&) {
        check_hand_out(sorted);  // a staff program among the support fails to build, and this says why
        throw;
    }
    config.inputs = std::move(preparation.inputs);
    config.open_inputs = check_hand_out(sorted);
    config.warnings = std::move(preparation.warnings);
    config.seed = seed;
    return config;
}

}  // namespace arbiter
