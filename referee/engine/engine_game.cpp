#include "referee/engine/engine_game.hpp"

#include <numeric>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "games/registry.hpp"
#include "referee/engine/relay.hpp"
#include "referee/play/series.hpp"
#include "referee/process/ticker.hpp"

namespace arbiter {
namespace {

// `check` must last as long as the table.
std::vector<Payoff> run_episode(const Engine& engine, Episode& episode, Table& table, const Check& check) {
    std::string text;
    View view{.legal = [&] { return engine.legal_moves(text); },
              .picture = [&] { return draw_frame(engine.traits(), episode.frame()); },
              .can_stand_in = [&](std::string_view move) { return !check(move).fault; }};
    while (const std::optional<Seat> seat = episode.mover()) {
        view.text = text = episode.view();
        if (!table.ask(*seat, view, check)) {
            break;
        }
        episode.play(table.last_move());
    }
    // A late answer is read before any forfeit changes the game.
    std::vector<Seat> faulty = all_seats(engine.traits().seats);
    std::erase_if(faulty, [&](Seat seat) { return !table.fault_of(seat); });
    for (const Seat seat : faulty) {
        episode.forfeit(seat);
    }
    return episode.mover() ? std::vector<Payoff>(engine.traits().seats) : episode.payoffs();
}

void judge_engine_game(const PlayJob& job, const std::optional<LossCause>& loss, GameRecord& record) {
    Conduct& conduct = record.player();
    if (job.contest || conduct.verdict != Verdict::pass ||
        record.result() >= job.expected.value_or(loss ? Value::draw : Value::loss)) {
        return;
    }
    conduct.verdict = Verdict::outplayed;
    if (!loss) {
        const std::optional<Score> score = record.score();
        conduct.reason = {
            record.result() == Value::loss ? Code::lost : Code::only_drew,
            {{"expected", std::string(name_of(*job.expected))},
             {"score", !score                     ? ""
                       : record.seats.size() == 2 ? describe_score(*score)
                                                  : "with a score of " + format_decimal(score->own, 2)}}};
        return;
    }
    conduct.reason = {Code::explained_loss, {{"cause", loss->cause}, {"words", loss->words}}};
    conduct.move_number = loss->move_number;
    if (!loss->played.empty()) {
        conduct.mistake = {loss->move_number, loss->view, loss->played, loss->better, false, loss->cost};
    } else if (job.excuses_luck) {
        conduct.verdict = Verdict::excused;
    }
}

}  // namespace

EngineGame::EngineGame(const GameSpec& spec, SandboxMode sandbox)
    : spec_(spec),
      sandbox_(sandbox),
      built_in_(spec.engine->program ? nullptr : find_engine(spec.name, spec.rules)),
      rules_(built_in_ ? rules_line(built_in_->rules()) : rules_line(spec.rules)) {}

Try EngineGame::play(const Players& players, const GameOrder& order, std::optional<LossCause>& loss) const {
    const std::vector<int> seating = seating_of(order, spec_.seats());
    Try played{blank_record(order)};
    GameRecord& record = played.record;
    record.seats = mapped(seating, [](int entrant) { return SeatRecord{entrant}; });
    record.engine = {spec_.name, built_in_ ? std::optional(spec_.rules) : std::nullopt,
                     !built_in_ || built_in_->traits().has_chance};
    Table table(
        players,
        {.game = spec_.name, .rules = rules_, .start = order.start, .seed = order.seed, .has_secrets = true},
        record);
    try {
        if (!built_in_) {
            played.moves_to_repeat = relay_game(spec_, sandbox_, table, record);
            return played;
        }
        const std::unique_ptr<Episode> episode = built_in_->begin(order.seed);
        const Check check = [&](std::string_view answer) { return read_answer(*episode, answer); };
        played.moves_to_repeat = table.close(run_episode(*built_in_, *episode, table, check));
        const bool is_lost = record.result() == Value::loss && record.player().verdict == Verdict::pass;
        loss = is_lost ? episode->explain_loss(order.seat) : std::nullopt;
    } catch (const Terminated&) {
        throw;
    } catch (const std::exception& error) {
        throw BrokenGame(error.what(), with_separator(record.steps.moves),
                         record.at(table.last_asked()).entrant);
    }
    return played;
}

std::vector<int> seating_of(const GameOrder& order, int seats) {
    if (!order.seating.empty()) {
        return order.seating;
    }
    std::vector<int> seating(seats - 1);
    std::iota(seating.begin(), seating.end(), 1);
    seating.insert(seating.begin() + number_of(order.seat), 0);
    return seating;
}

Reading read_answer(const Episode& episode, std::string_view answer) {
    auto [move, objection] = episode.read(answer);
    if (!objection.empty()) {
        return {.fault = illegal_answer(answer, objection)};
    }
    return move.empty() ? Reading{.fault = fault_of_answer(answer)} : Reading{std::move(move)};
}

JobResult play_engine_series(const PlayJob& job, SandboxMode sandbox) {
    const EngineGame game(job.game, sandbox);
    std::map<int, std::unique_ptr<Player>> entrants;
    return play_in_order(job.games, early_end_of(job), [&](const GameOrder& order) {
        const Players players = mapped(seating_of(order, job.game.seats()), [&](int entrant) {
            std::unique_ptr<Player>& player = entrants[entrant];
            if (!player) {
                player = make_player(game.built_in(), job.entrant(entrant), job.limits, sandbox, job.game);
            }
            return player.get();
        });
        const PlayOnce play = [&] {
            std::optional<LossCause> loss;
            Try attempt = game.play(players, order, loss);
            judge_engine_game(job, loss, attempt.record);
            return attempt;
        };
        GameRecord record = play_for_record(job, players, play, &order == job.games.data());
        // One that sits the next game out must not go on running.
        if (job.fresh_process) {
            stop_processes(players);
        }
        return record;
    });
}

}  // namespace arbiter
