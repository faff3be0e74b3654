#include "referee/engine/relay.hpp"

#include <algorithm>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "referee/engine/requests.hpp"
#include "referee/messages/messages.hpp"
#include "referee/process/ticker.hpp"
#include "referee/supervisor/process.hpp"

namespace arbiter {
namespace {

// What an engine did wrong, in words that follow "the engine".
struct EngineFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct RunningEngine {
    RunningEngine(const EngineSpec& spec, SandboxMode sandbox)
        : digest(spec.program->digest), files(*spec.program), box(sandbox, files.program(), spec.limits) {
        box.reset_scratch();
        process.emplace(box);
    }

    std::string digest;
    ExtractedBundle files;
    Box box;
    std::optional<Process> process;
};

// Some take a second to start.
std::unique_ptr<RunningEngine>& kept_engine() {
    static std::unique_ptr<RunningEngine> engine;
    return engine;
}

// A long game keeps its last frames, and fewer and fewer of the earlier ones.
class FrameKeeper {
public:
    explicit FrameKeeper(EngineLog& log) : log_(log) {}

    void add(std::string frame, std::int64_t step) {
        constexpr std::size_t most_bytes = 256 * kibibyte;
        constexpr std::size_t always_kept = 4;
        if (frame.size() > most_bytes / 2) {
            throw EngineFailure("showed a frame of more than " + format_bytes(most_bytes / 2));
        }
        bytes_ += frame.size();
        log_.frames.push_back(std::move(frame));
        log_.frame_steps.push_back(step);
        // Each pass drops every other frame, from the oldest on.
        while (bytes_ > most_bytes && log_.frames.size() > always_kept) {
            next_ = next_ + 1 < std::ssize(log_.frames) * 3 / 4 ? next_ + 1 : 1;
            bytes_ -= log_.frames[next_].size();
            log_.frames.erase(log_.frames.begin() + next_);
            log_.frame_steps.erase(log_.frame_steps.begin() + next_);
        }
    }

private:
    EngineLog& log_;
    std::size_t bytes_ = 0;
    std::ptrdiff_t next_ = 0;
};

class Relay {
public:
    Relay(const GameSpec& spec, Process& engine, Table& table, GameRecord& record)
        : spec_(spec),
          engine_(engine),
          table_(table),
          record_(record),
          frames_(*record.engine),
          payoffs_(spec.seats()),
          was_told_(spec.seats()) {}

    std::optional<std::string> run() {
        engine_.begin_game();
        engine_.send(fmt::format("game {} {} {}{}\n", spec_.name, record_.seed, spec_.seats(),
                                 rules_line(spec_.rules)));
        while (handle(next_request())) {
            has_begun_ = true;
        }
        return table_.close(payoffs_);
    }

    bool has_begun() const { return has_begun_; }

private:
    EngineRequest next_request() {
        const std::optional<std::string_view> line = engine_.read_line();
        if (!line) {
            throw EngineFailure(engine_.fault()->reason.code == Code::unflushed ||
                                        engine_.fault()->reason.code == Code::waited_though_flushing
                                    ? "waited for input when its request was due; it must flush each line"
                                    : detail_of(engine_.fault()->reason));
        }
        try {
            return parse_request(*line, spec_.seats());
        } catch (const std::runtime_error& error) {
            throw EngineFailure(error.what());
        }
    }

    // False once the game is over.
    bool handle(const EngineRequest& request) {
        switch (request.verb) {
            case EngineVerb::ask:
                ask(request.seat, request.text);
                break;
            case EngineVerb::show:
                frames_.add(frame_in(request.text), record_.steps.size());
                break;
            case EngineVerb::legal:
                legal_ = request.text;
                has_legal_ = true;
                break;
            case EngineVerb::view:
                object_ = request.text;
                break;
            case EngineVerb::allow:
                view_.extra_time = std::chrono::duration_cast<Duration>(
                    std::chrono::duration<double>(std::clamp(request.numbers[0], 0.0, 86'400.0)));
                break;
            case EngineVerb::tell:
                table_.tell(request.seat, fmt::format("told {}", request.text));
                break;
            case EngineVerb::reject:
                table_.reject(request.seat, illegal_answer(last_answer(request.seat),
                                                           printable(request.text.substr(0, 500))));
                report_fault(request.seat);
                break;
            case EngineVerb::used:
                engine_.send(fmt::format(
                    "used {}\n", std::chrono::duration<double>(table_.cpu_used(request.seat)).count()));
                break;
            case EngineVerb::won:
                won_ = request.numbers;
                break;
            case EngineVerb::measure:
                for (std::size_t seat = 0; seat < payoffs_.size(); ++seat) {
                    payoffs_[seat].measures[printable(request.text)] = request.numbers[seat];
                }
                break;
            case EngineVerb::end:
            case EngineVerb::forfeit:
                end(request.numbers);
                return false;
        }
        return true;
    }

    void ask(Seat seat, std::string_view text) {
        if (has_legal_ && trim(legal_).empty()) {
            throw EngineFailure("asked for a move where it gave no legal one");
        }
        // A tick during the turn reads nothing of the engine's output, so the text lasts.
        view_.text = text;
        view_.object = object_;
        view_.legal = has_legal_ ? list_legal_ : nullptr;
        if (!was_told_[number_of(seat)] && table_.ask(seat, view_, check_)) {
            engine_.send("answer ");
            engine_.send(table_.last_move());
            engine_.send("\n");
        } else {
            report_fault(seat);
        }
        has_legal_ = false;
        object_.clear();
        view_.extra_time = {};
    }

    void report_fault(Seat seat) {
        was_told_[number_of(seat)] = true;
        // A person who leaves has none.
        if (!table_.fault_of(seat)) {
            table_.reject(seat, fault_of_answer("resign"));
        }
        engine_.send(fmt::format("fault {}\n", name_of(table_.fault_of(seat).value().verdict)));
    }

    std::string last_answer(Seat seat) const {
        const std::size_t step = record_.steps.seats.rfind(Steps::digit_of(seat));
        return step == std::string::npos ? "" : split(record_.steps.moves, move_separator).at(step);
    }

    Reading read(std::string_view answer) const {
        const std::string_view listed(legal_);
        const char gap = listed.starts_with('\t') ? '\t' : ' ';
        for (std::size_t at = 0;
             has_legal_ && !answer.empty() && (at = listed.find(answer, at + 1)) != std::string::npos;) {
            const std::size_t end = at + answer.size();
            if (listed[at - 1] == gap && (end == listed.size() || listed[end] == gap) &&
                answer.find(gap) == std::string::npos) {
                return {printable(answer)};
            }
        }
        if (answer == "resign" || answer.empty()) {
            return {.fault = fault_of_answer(answer)};
        }
        return has_legal_
                   ? Reading{.fault = illegal_answer(
                                 answer, "the legal moves are " + list_some_moves(legal_moves_in(legal_)))}
                   : Reading{printable(answer)};
    }

    static std::string list_some_moves(std::vector<std::string> moves) {
        constexpr std::size_t most = 12;
        const std::size_t more = moves.size() - std::min(moves.size(), most);
        moves.resize(moves.size() - more);
        return printable(join(moves, ", ").substr(0, 500)) +
               (more > 0 ? fmt::format(" and {} more", more) : "");
    }

    // With no scores, a fault has ended the game.
    void end(const std::vector<double>& scores) {
        if (const auto& fault = engine_.check_limits()) {
            throw EngineFailure(detail_of(fault->reason));
        }
        if (scores.empty() && std::ranges::count(was_told_, true) == 0) {
            throw EngineFailure("left a game without ending it, though no seat had a fault");
        }
        std::vector<std::size_t> clean;
        for (const Seat seat : all_seats(spec_.seats())) {
            const std::size_t place = number_of(seat);
            Payoff& payoff = payoffs_[place];
            if (!table_.fault_of(seat)) {
                clean.push_back(place);
            }
            // The engine's score takes no account of a fault that it was not told of.
            if (table_.fault_of(seat) && (scores.empty() || !was_told_[place])) {
                payoff = {.score = spec_.least_score()};
            } else if (!scores.empty()) {
                payoff.score = floored(scores[place]);
                payoff.outlasts_fault = true;
            }
            payoff.result = Value::loss;
        }
        for (const std::size_t place : clean) {
            payoffs_[place].result = result_of(place, clean, scores);
        }
    }

    double floored(double score) const {
        if (score < 0 && !spec_.engine->fault_score) {
            throw EngineFailure(
                fmt::format("gave the score {}, so a fault, which scores 0, would do better than playing on; "
                            "give the task a "
                            "\"fault_score\"",
                            score));
        }
        return std::max(score, spec_.least_score());
    }

    // Among the seats that have no fault.
    Value result_of(std::size_t own, const std::vector<std::size_t>& clean,
                    const std::vector<double>& scores) const {
        if (clean.size() == 1 && spec_.seats() > 1) {
            return Value::win;
        }
        if (scores.empty()) {
            return Value::draw;
        }
        const auto count = [&](const auto& holds) { return std::ranges::count_if(clean, holds); };
        if (!won_.empty()) {
            const bool is_drawn =
                clean.size() > 1 && count([&](std::size_t seat) { return won_[seat] != 0; }) == 0;
            return won_[own] != 0 ? Value::win : is_drawn ? Value::draw : Value::loss;
        }
        return count([&](std::size_t seat) { return scores[seat] > scores[own]; }) > 0    ? Value::loss
               : count([&](std::size_t seat) { return scores[seat] == scores[own]; }) > 1 ? Value::draw
                                                                                          : Value::win;
    }

    std::string picture() const {
        const std::vector<std::string>& frames = record_.engine->frames;
        const bool needs_frame = !object_.empty() && view_.text == "-" && !frames.empty();
        return (needs_frame ? frames.back() : std::string(view_.text)) + "\n";
    }

    const GameSpec& spec_;
    Process& engine_;
    Table& table_;
    GameRecord& record_;
    FrameKeeper frames_;
    std::vector<Payoff> payoffs_;
    std::vector<bool> was_told_;  // of the seat's fault
    std::vector<double> won_;
    bool has_begun_ = false;
    // These three are for the next turn.
    std::string legal_;
    bool has_legal_ = false;
    std::string object_;

    Check check_ = [this](std::string_view answer) { return read(answer); };
    std::function<std::vector<std::string>()> list_legal_ = [this] { return legal_moves_in(legal_); };
    View view_{.picture = [this] { return picture(); },
               .can_stand_in = [this](std::string_view move) { return !read(move).fault; }};
};

}  // namespace

std::optional<std::string> relay_game(const GameSpec& spec, SandboxMode sandbox, Table& table,
                                      GameRecord& record) {
    // One that is in the middle of a game is not kept.
    std::unique_ptr<RunningEngine> engine = std::move(kept_engine());
    const bool is_new = !engine || engine->digest != spec.engine->program->digest ||
                        engine->box.mode() != sandbox || engine->box.limits() != spec.engine->limits;
    if (is_new) {
        engine.reset();
        engine = std::make_unique<RunningEngine>(*spec.engine, sandbox);
    }
    Relay relay(spec, *engine->process, table, record);
    try {
        auto moves_to_repeat = relay.run();
        engine->process->take_stderr();
        kept_engine() = std::move(engine);
        return moves_to_repeat;
    } catch (const EngineFailure& failure) {
        // An engine may exit after each game.
        if (!is_new && !relay.has_begun() && engine->process->fault()) {
            engine.reset();
            return relay_game(spec, sandbox, table, record);
        }
        const std::string errors(trim(engine->process->take_stderr()));
        throw std::runtime_error(fmt::format("the engine {}{}{}", failure.what(),
                                             errors.empty() ? "" : ": " + last_unindented_line(errors),
                                             errors.empty() ? "" : "\nIts stderr:\n" + errors));
    }
}

void end_engine_process() {
    kept_engine().reset();
}

}  // namespace arbiter
