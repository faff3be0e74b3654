#include <algorithm>

#include "common/text.hpp"
#include "games/registry.hpp"
#include "referee/engine/requests.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace arbiter {
namespace {

void read_as_request(const std::string& line) {
    try {
        const EngineRequest request = parse_request(line, 3);
        require(number_of(request.seat) >= 0 && number_of(request.seat) < 3);
        require(request.verb != EngineVerb::end || request.numbers.size() == 3);
        require(is_utf8(frame_in(request.text)));
        legal_moves_in(request.text);
    } catch (const std::runtime_error& refusal) {
        require(is_utf8(refusal.what()));
    }
}

void read_as_answers(const Engine& engine, const std::vector<std::string>& lines) {
    const std::unique_ptr<Episode> episode = engine.begin(lines.size());
    for (const std::string& line : lines) {
        unless_refused([&] { engine.chances(line); });
        unless_refused([&] { require(!engine.legal_moves(line).empty()); });
        if (const std::string move = episode->mover() ? episode->read(line).move : ""; !move.empty()) {
            require(std::ranges::count(engine.legal_moves(episode->view()), move) == 1);
            episode->play(move);
            require(!draw_frame(engine.traits(), episode->frame()).empty() &&
                    !episode->describe_last_move().empty());
        }
    }
}

}  // namespace

// Each line is an instructor's engine's request, and a view and an answer in each built-in engine.
void fuzz(std::string_view bytes) {
    const std::vector<std::string> lines = split(bytes, '\n');
    std::ranges::for_each(lines, read_as_request);
    for (const std::string& name : every_game_name()) {
        if (const auto engine = find_engine(name)) {
            read_as_answers(*engine, lines);
        }
    }
}

}  // namespace arbiter
