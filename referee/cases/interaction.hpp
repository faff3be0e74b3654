#pragma once

// Runs a judge and a player, and relays every byte between them.
//
// When the player ends or is stopped, the judge first gets all that it wrote, and sees the end of its input
// only once it waits for more. So whether the judge rejects the player's output, or only its early end, does
// not depend on which process was quicker.

#include "referee/process/streams.hpp"
#include "referee/protocol/record.hpp"
#include "referee/sandbox/box.hpp"

namespace arbiter {

// Both sides' bytes as lines that begin with "> " (to the player) or "< " (from it).
class Transcript {
public:
    void to_player(std::string_view bytes) { add("> ", bytes); }
    void from_player(std::string_view bytes) { add("< ", bytes); }
    std::string take() { return text_.take(); }

private:
    void add(std::string_view mark, std::string_view bytes) {
        while (!bytes.empty()) {
            if (mark != open_line_) {
                text_.append(open_line_.empty() ? "" : "\n");
                text_.append(mark);
            }
            const std::size_t end = bytes.find('\n');
            const std::string_view line = bytes.substr(0, end);
            const bool is_whole = end != std::string_view::npos;
            text_.append(is_whole && line.ends_with('\r') ? line.substr(0, end - 1) : line);
            text_.append(is_whole ? "\n" : "");
            open_line_ = is_whole ? "" : mark;
            bytes.remove_prefix(is_whole ? end + 1 : bytes.size());
        }
    }

    HeadAndTail text_{8 * kibibyte};
    std::string_view open_line_;  // the mark of a line that has not ended
};

struct JudgeExit {
    std::string failure;  // if it gave no exit status: it was killed, hung or passed a limit
    int status = 0;
    std::string stderr_text;
};

struct Interaction {
    Conduct player;  // with its own fault, if any, and without the judge's ruling
    std::string transcript;
    JudgeExit judge;
    bool judge_saw_end_of_input = false;
    bool ended_cleanly = false;  // the player did
    bool was_cut_off = false;    // the player's questions went on too long, and the judge gave no ruling
};

// The player is stopped when the judge exits, unless `lets_player_finish` holds for how it did.
// Throws ExecError only for the player.
Interaction run_interaction(Box& judge, const std::vector<std::string>& arguments, Box& player,
                            std::string& written,
                            const std::function<bool(const JudgeExit&)>& lets_player_finish);

// Runs a player that has no judge, and fills the record in. Returns its output if it ended cleanly, in time
// or nearly.
std::optional<std::string> run_alone(Box& player, std::string_view input, GameRecord& record);

// Runs a judge that has no player.
JudgeExit run_checker(Box& checker, const std::vector<std::string>& arguments, std::string_view input = "");

}  // namespace arbiter
