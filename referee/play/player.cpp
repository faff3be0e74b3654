#include "referee/play/player.hpp"

#include <unistd.h>

#include "common/files.hpp"
#include "common/text.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/program_player.hpp"
#include "referee/process/ticker.hpp"
#include "referee/protocol/wire.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

class ReferencePlayer final : public Player {
public:
    ReferencePlayer(const Game* game, const std::string& name)
        : choose_([this, game, strategy = make_strategy(*game, name)](const View& view) {
              position_.text = view.text;
              return game->format_move(strategy(position_, random_));
          }) {}

    ReferencePlayer(const Engine* engine, const std::string& name)
        : choose_([this, strategy = make_strategy(engine, name)](const View& view) {
              return strategy(view.text, view.legal, random_);
          }) {}

    void begin(const Seating& seating) override {
        position_.mover = seating.seat;
        random_ = Random(derive_seed(seating.seed, name_of(seating.seat)));
    }

    std::optional<std::string_view> ask(const View& view) override { return answer_ = choose_(view); }

private:
    std::function<std::string(const View&)> choose_;
    Position position_;
    std::string answer_;
    Random random_{0};
};

class ScriptPlayer final : public FalliblePlayer {
public:
    explicit ScriptPlayer(Script script) : script_(std::move(script)) {}

    void begin(const Seating& seating) override {
        FalliblePlayer::begin(seating);
        given_ = 0;
    }

    std::optional<std::string_view> ask(const View& /*view*/) override {
        return given_ < script_.answers.size() ? std::string_view(script_.answers[given_++]) : "resign";
    }

private:
    Script script_;
    std::size_t given_ = 0;
};

// Is asked through the referee's own stdout and stdin, as the harness sends jobs.
class RemoteHuman final : public FalliblePlayer {
public:
    void begin(const Seating& seating) override {
        FalliblePlayer::begin(seating);
        so_far_ = blank_record({.start = std::string(seating.start), .seat = seating.seat});
    }

    void hear(Seat mover, std::string_view move) override { so_far_.steps.add(mover, move); }
    bool needs_the_core() const override { return true; }

    std::optional<std::string_view> ask(const View& view) override {
        prompt_ = {printable(view.picture()), view.legal ? view.legal() : std::vector<std::string>()};
        return await_move();
    }

    std::optional<std::string_view> object_to(const Fault& fault) override {
        prompt_.objection = objection_in(fault, answer_).value_or("");
        return prompt_.objection.empty() ? Player::object_to(fault) : await_move();
    }

private:
    std::optional<std::string_view> await_move() {
        write_all(STDOUT_FILENO,
                  frame(encode(JobResult{.games = {so_far_}, .awaits_move = true, .prompt = prompt_})),
                  "a result");
        for (std::string buffer, bytes; !(bytes = read_some(STDIN_FILENO)).empty();) {
            if (const auto message = take_frame(buffer += bytes)) {
                return answer_ = std::get<HumanMove>(decode_job(*message)).move;
            }
        }
        throw Terminated();
    }

    GameRecord so_far_;
    Prompt prompt_;
    std::string answer_;
};

}  // namespace

void Player::reject(const Fault& fault) {
    throw std::runtime_error("a player that is no program " + detail_of(fault.reason));
}

std::optional<std::string> objection_in(const Fault& fault, std::string_view answer) {
    const auto objection = fault.reason.parameters.find("objection");
    if (objection != fault.reason.parameters.end()) {
        return fmt::format("{} is not allowed: {}.", excerpt(answer),
                           std::get<std::string>(objection->second));
    }
    return fault.reason.code == Code::resigned
               ? std::nullopt
               : std::optional(excerpt(answer) + " is not a move: type a move from the list, or quit.");
}

std::unique_ptr<Player> make_player(RuleBook rules, const Contestant& contestant, const Limits& limits,
                                    SandboxMode sandbox, const GameSpec& spec) {
    if (const auto* player = std::get_if<StaffPlayer>(&contestant)) {
        return make_staff_player(*player, sandbox, spec);
    }
    if (const auto* program = std::get_if<Program>(&contestant)) {
        return program->channel == Channel::moveun ? make_moveun_player(*program, limits, sandbox)
                                                   : make_protocol_player(*program, limits, sandbox, spec);
    }
    if (const auto* name = std::get_if<std::string>(&contestant)) {
        return std::visit([&](const auto* known) { return std::make_unique<ReferencePlayer>(known, *name); },
                          rules);
    }
    if (const auto* script = std::get_if<Script>(&contestant)) {
        return std::make_unique<ScriptPlayer>(*script);
    }
    return std::make_unique<RemoteHuman>();
}

}  // namespace arbiter
