#pragma once

#include <unordered_map>

#include "common/error.hpp"
#include "referee/sandbox/folders.hpp"
#include "referee/supervisor/process.hpp"

namespace arbiter {

// An instructor's rules program, which answers each line with one line. It starts when first asked.
class RulesProcess {
public:
    RulesProcess(GameSpec spec, SandboxMode sandbox) : spec_(std::move(spec)), sandbox_(sandbox) {}

    // The answers, trimmed, to requests that are sent together. Throws InputError if the program ends, falls
    // silent or says too much; the next call then starts it anew.
    std::vector<std::string> ask(const std::vector<std::string>& requests);
    // Puts the first requests that it was asked to a new process, in reverse order. Throws InputError if an
    // answer differs.
    void ask_again();
    // Whether it says `error` to a request that it does not know, as it must for one to be optional.
    bool refuses_unknown(const std::string& position);
    // Throws InputError: "the rules program of kayles <what>".
    [[noreturn]] void fail(const std::string& what);

private:
    void start();
    std::string read_answer(const std::string& request);
    std::vector<std::string> exchange(const std::vector<std::string>& requests);
    void compare(const std::string& request, const std::string& answer, const std::string& again);

    GameSpec spec_;
    SandboxMode sandbox_;
    std::optional<ExtractedBundle> files_;
    std::optional<Box> box_;
    std::optional<Process> process_;
    std::vector<std::pair<std::string, std::string>> log_;
    std::int64_t batches_ = 0;
};

bool is_error(const std::string& answer);

// A checked cache of a rules program's answers, so that nothing is asked twice, and a solver over
// it. Positions are named by their text. Whatever is wrong with the program is an InputError.
class GameGraph {
public:
    struct Solution {
        Value value = Value::draw;
        Move best = 0;
        std::int64_t length = 0;  // of the game under best play
    };

    GameGraph(const GameSpec& spec, SandboxMode sandbox)
        : program_(spec, sandbox), has_extra_turns_(spec.program->requests.contains("next")) {}

    RulesProcess& program() { return program_; }

    Position start(std::optional<std::int64_t> n);
    Position position(const std::string& text);
    // Valid until the next call.
    const std::vector<Move>& moves(const std::string& text);
    Position apply(const Position& position, Move move);
    std::int64_t size(const std::string& text);
    std::string picture(const std::string& text);
    // These three are for a program that answers their requests.
    Score score(const std::string& text);
    double evaluation(const std::string& text);
    std::vector<std::string> grid(const std::string& text);

    // Any one word is a move, whether or not it is ever legal.
    std::optional<Move> move_of(std::string_view word);
    const std::string& word_of(Move move) const { return words_.at(move); }

    Solution solve(const std::string& text);
    bool has_at_most(const std::vector<std::string>& starts, std::int64_t most);

private:
    struct Node {
        const std::string* text = nullptr;
        std::optional<Value> outcome;
        std::vector<Move> moves;  // none until they are asked for
        std::vector<Node*> next;  // for each move; null until it is asked for
        std::vector<bool> again;  // for each move: whether the same side moves next
        std::optional<Solution> solution;
        std::optional<Score> score;
        std::optional<double> evaluation;
        std::optional<std::int64_t> size;
        std::int64_t line = 0;     // the last line of play that passed through it
        std::int64_t entered = 0;  // the last search that began on it
        std::int64_t left = 0;     // the last search that finished it
    };

    Node& node(const std::string& text);
    void learn_positions(const std::vector<std::string>& texts);
    void learn_moves(Node& from);
    void learn_next(Node& from, std::size_t first, std::size_t last);
    void check_position(const std::string& request, const std::string& answer);
    [[noreturn]] void refuse(const std::string& request, const std::string& answer,
                             std::string_view expected);
    [[noreturn]] void refuse_cycle(const Node& again);
    void check_for_cycle(Node& from, Node& to);
    bool search(Node& root, std::int64_t& room, bool recount);
    static Solution best_of(const Node& from);

    RulesProcess program_;
    bool has_extra_turns_;
    std::unordered_map<std::string, Node> nodes_;
    std::unordered_map<std::string, Move> numbers_;
    std::vector<std::string> words_;
    std::int64_t searches_ = 0;
    std::int64_t lines_ = 0;
    std::int64_t line_length_ = 0;
    const Node* line_end_ = nullptr;
};

}  // namespace arbiter
