#include "referee/play/player.hpp"

#include <unistd.h>

#include "common/files.hpp"
#include "referee/messages/messages.hpp"
#include "referee/play/program_player.hpp"
#include "referee/process/ticker.hpp"
#include "referee/protocol/wire.hpp"
#include "reference_players/strategy.hpp"

namespace arbiter {
namespace {

class ReferencePlayer final : public Player {
public:
    ReferencePlayer(const Game& game, const std::string& name)
        : game_(game), strategy_(make_strategy(game, name)) {}

    void begin(const Seating& seating) override {
        position_.mover = seating.seat;
        random_ = Random(derive_seed(seating.seed, name_of(seating.seat)));
    }

    std::optional<std::string_view> ask(const View& view) override {
        position_.text = view.text;
        return answer_ = game_.format_move(strategy_(position_, random_));
    }

private:
    const Game& game_;
    Strategy strategy_;
    Position position_;
    std::string answer_;
    Random random_{0};
};

// Is asked through the referee's own stdout and stdin, as the harness sends jobs.
class RemoteHuman final : public Player {
public:
    void begin(const Seating& seating) override {
        so_far_ = blank_record({.start = std::string(seating.start), .seat = seating.seat});
    }

    void hear(Seat mover, std::string_view move) override { so_far_.steps.add(mover, move); }
    bool needs_the_core() const override { return true; }

    std::optional<std::string_view> ask(const View& /*view*/) override {
        write_all(STDOUT_FILENO, frame(encode(JobResult{.games = {so_far_}, .awaits_move = true})),
                  "a result");
        for (std::string buffer, bytes; !(bytes = read_some(STDIN_FILENO)).empty();) {
            if (const auto message = take_frame(buffer += bytes)) {
                return answer_ = std::get<HumanMove>(decode_job(*message)).move;
            }
        }
        throw Terminated();
    }

private:
    GameRecord so_far_;
    std::string answer_;
};

}  // namespace

void Player::reject(const Fault& fault) {
    throw std::runtime_error("a player that is no program " + detail_of(fault.reason));
}

std::unique_ptr<Player> make_player(const Game& game, const Contestant& contestant, const Limits& limits,
                                    SandboxMode sandbox, const GameSpec& spec) {
    if (const auto* player = std::get_if<StaffPlayer>(&contestant)) {
        return make_staff_player(*player, sandbox, spec);
    }
    if (const auto* program = std::get_if<Program>(&contestant)) {
        return program->channel == Channel::moveun ? make_moveun_player(*program, limits, sandbox)
                                                   : make_protocol_player(*program, limits, sandbox, spec);
    }
    if (const auto* name = std::get_if<std::string>(&contestant)) {
        return std::make_unique<ReferencePlayer>(game, *name);
    }
    return std::make_unique<RemoteHuman>();
}

}  // namespace arbiter
