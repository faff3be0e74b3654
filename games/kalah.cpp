// Kalah with `pits` pits a side, of `seeds` seeds each. A move sows one of the mover's pits, a seed at a
// time, into the next pits and its own store. If the last seed falls in the store, it moves again. If it
// falls in an empty pit of its own, that seed and those opposite go to the store: only if there are some,
// unless `empty_capture`. When either side's pits are empty, each stores what it has left, and more seeds
// win.

#include <numeric>

#include "games/compact_game.hpp"

namespace arbiter {
namespace {

constexpr int most_pits = 10;
constexpr int most_seeds = UINT8_MAX;

// The mover's pits and store, then the rival's.
using Holes = std::array<std::uint8_t, 2 * most_pits + 2>;

class Kalah final : public CompactGame<Kalah, Holes, BuiltInGame> {
public:
    static constexpr const char* size_noun = "seed";
    static constexpr const char* size_words = "with {} in play";

    Kalah(const RuleReader& rules, int pits, int seeds, bool empty_capture)
        : CompactGame(rules), pits_(pits), seeds_(seeds), empty_capture_(empty_capture) {}

    bool solved() const override { return pits_ * seeds_ <= 12 && pits_ <= 6; }
    static int cost() { return 3; }

    Holes first_state() const {
        Holes holes{};
        std::fill_n(holes.begin(), 2 * pits_ + 1, seeds_);
        holes[pits_] = 0;
        return holes;
    }

    Holes read(std::string_view text) const {
        const std::vector<std::string> words = split_words(text);
        if (std::ssize(words) != 2 * pits_ + 2 || !std::ranges::all_of(words, is_digits)) {
            refuse_position(text, fmt::format("expected {} numbers: your {} and store, then theirs",
                                              2 * pits_ + 2, count_of(pits_, "pit")));
        }
        Holes holes{};
        std::int64_t room = most_seeds;
        for (std::size_t hole = 0; hole < words.size(); ++hole) {
            const std::int64_t seeds = parse_any_integer(words[hole]).value();
            room -= seeds;
            if (room < 0) {
                refuse_position(text, fmt::format("there may be at most {} seeds", most_seeds));
            }
            holes[hole] = static_cast<std::uint8_t>(seeds);
        }
        store_if_over(holes);
        return holes;
    }

    std::string write(const Holes& holes) const {
        std::string text;
        for (int hole = 0; hole < 2 * pits_ + 2; ++hole) {
            text += (hole == 0 ? "" : " ") + std::to_string(holes[hole]);
        }
        return text;
    }

    int size_of(const Holes& holes) const { return in_pits(holes, 0) + in_pits(holes, pits_ + 1); }
    bool is_over(const Holes& holes) const { return in_pits(holes, 0) == 0; }

    void add_moves(const Holes& holes, std::vector<Move>& moves) const {
        for (int pit = 0; pit < pits_; ++pit) {
            if (holes[pit] > 0) {
                moves.push_back(pit + 1);
            }
        }
    }

    bool play(Holes& holes, Move move) const {
        auto hole = static_cast<int>(move - 1);
        for (int seeds = std::exchange(holes[hole], 0); seeds > 0; --seeds) {
            hole = hole == 2 * pits_ ? 0 : hole + 1;
            ++holes[hole];
        }
        if (const int opposite = 2 * pits_ - hole;
            hole < pits_ && holes[hole] == 1 && (empty_capture_ || holes[opposite] > 0)) {
            holes[pits_] += std::exchange(holes[hole], 0) + std::exchange(holes[opposite], 0);
        }
        store_if_over(holes);
        if (hole != pits_) {
            std::swap_ranges(holes.begin(), holes.begin() + pits_ + 1, holes.begin() + pits_ + 1);
        }
        return hole == pits_;
    }

    std::string why_not(const Holes& /*holes*/, Move move) const {
        return move < 1 || move > pits_ ? fmt::format("the pits are numbered 1 to {}", pits_)
                                        : "that pit is empty";
    }

    int result(const Holes& holes) const { return holes[pits_] - holes[2 * pits_ + 1]; }
    std::optional<Score> score_of(const Holes& holes) const {
        return Score{1.0 * holes[pits_], 1.0 * holes[2 * pits_ + 1]};
    }
    // Seeds tend to end in the store of the side that holds them.
    int evaluate(const Holes& holes) const {
        return 4 * result(holes) + in_pits(holes, 0) - in_pits(holes, pits_ + 1);
    }

    std::pair<int, int> range(const Holes& holes) const {
        return {result(holes) - size_of(holes), result(holes) + size_of(holes)};
    }
    static auto key(const Holes& holes) { return std::optional(pack(holes)); }
    int promise(const Holes& holes, bool again) const {
        return again ? 20 + evaluate(holes) : -evaluate(holes);
    }

    std::string describe_start(const Position& start) const override {
        return start.text == write(first_state()) ? "the usual start" : "pits " + start.text;
    }

    MoveWords describe_move(Move move) const override {
        return {"sowed pit " + spell_number(move), "sowing pit " + spell_number(move)};
    }

    // The first seat sows to the right along the bottom, and the second to the left along the top.
    std::string draw(const Position& position) const override {
        const auto holes = std::get<std::vector<std::int64_t>>(frame(Picture::Kind::pits, position));
        std::string top = fmt::format("second [{:>3}]", holes.back());
        std::string bottom = "first       ";
        for (int pit = 0; pit < pits_; ++pit) {
            top += fmt::format(" {:>3}", holes[2 * pits_ - pit]);
            bottom += fmt::format(" {:>3}", holes[pit]);
        }
        return fmt::format("{}\n{} [{:>3}]\n", top, bottom, holes[pits_]);
    }

    Picture picture(const Position& /*start*/) const override { return {Picture::Kind::pits, pits_}; }

    Frame frame(Picture::Kind /*kind*/, const Position& position) const override {
        std::vector<std::int64_t> holes = counts_in(position);
        std::ranges::rotate(holes, holes.begin() + (position.mover == Seat::first ? 0 : pits_ + 1));
        return holes;
    }

private:
    int in_pits(const Holes& holes, int first) const {
        return std::accumulate(holes.begin() + first, holes.begin() + first + pits_, 0);
    }

    void store_if_over(Holes& holes) const {
        if (in_pits(holes, 0) == 0 || in_pits(holes, pits_ + 1) == 0) {
            for (const int first : {0, pits_ + 1}) {
                holes[first + pits_] += in_pits(holes, first);
                std::fill_n(holes.begin() + first, pits_, 0);
            }
        }
    }

    int pits_;
    int seeds_;
    bool empty_capture_;
};

}  // namespace

std::unique_ptr<Game> make_kalah(RuleReader& rules) {
    const auto pits = static_cast<int>(rules.integer("pits", 6, 1, most_pits));
    const auto seeds = static_cast<int>(rules.integer("seeds", 4, 1, most_seeds / (2 * most_pits)));
    const bool empty_capture = rules.flag("empty_capture", false);
    return std::make_unique<Kalah>(rules, pits, seeds, empty_capture);
}

}  // namespace arbiter
