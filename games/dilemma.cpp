// The iterated prisoner's dilemma. The seats are asked in turn, and neither sees the other's move of the
// round.

#include <algorithm>

#include "common/lists.hpp"
#include "common/text.hpp"
#include "games/engine.hpp"

namespace arbiter {
namespace {

struct Stakes {
    std::pair<int, int> rounds;
    double temptation = 0;
    double reward = 0;
    double punishment = 0;
    double sucker = 0;

    double of(char own, char other) const {
        return own == 'c' ? (other == 'c' ? reward : sucker) : other == 'c' ? temptation : punishment;
    }
    double lowest() const { return std::min({temptation, reward, punishment, sucker}); }
};

struct Classic {
    const char* name;
    bool (*defects)(std::string_view own, std::string_view other);
};

constexpr std::array classics{
    Classic{"tit-for-tat", [](auto, auto other) { return other.ends_with('d'); }},
    Classic{"always-c", [](auto, auto) { return false; }},
    Classic{"always-d", [](auto, auto) { return true; }},
    Classic{"grudger", [](auto, auto other) { return other.find('d') != std::string::npos; }},
    Classic{"pavlov", [](auto own, auto other) { return !own.empty() && own.back() != other.back(); }},
    Classic{"tit-for-two-tats", [](auto, auto other) { return other.ends_with("dd"); }},
    Classic{"suspicious-tit-for-tat", [](auto, auto other) { return !other.ends_with('c'); }},
    Classic{"alternator", [](auto own, auto) { return own.size() % 2 == 1; }},
};

class DilemmaEpisode final : public Episode {
public:
    DilemmaEpisode(const Stakes& stakes, std::uint64_t seed)
        : stakes_(stakes),
          rounds_(stakes.rounds.first +
                  chance_at(seed, {0}).below(stakes.rounds.second - stakes.rounds.first + 1)) {}

    std::optional<Seat> mover() const override {
        return played() == rounds_ || has_forfeited_[0] || has_forfeited_[1]
                   ? std::nullopt
                   : std::optional(static_cast<Seat>(side()));
    }

    std::string view() const override {
        if (played() == 0) {
            return "- -";
        }
        std::string text;
        text.reserve(2 * played() + 1);
        text.append(moves_.at(side()), 0, played()).append(" ").append(moves_.at(1 - side()), 0, played());
        return text;
    }

    Answer read(std::string_view text) const override {
        const std::string move = lower_case(text);
        return {move == "c" || move == "d" ? move : ""};
    }

    void play(std::string_view move) override { moves_.at(side()) += move; }
    void forfeit(Seat seat) override { has_forfeited_.at(number_of(seat)) = true; }

    // A fault that is found after the last move counts from the last round.
    std::vector<Payoff> payoffs() const override {
        const bool has_fault = has_forfeited_[0] || has_forfeited_[1];
        const std::size_t kept = std::min(played(), rounds_ - (has_fault ? 1 : 0));
        const auto total = [&](int own) {
            return score(own, kept) + static_cast<double>(rounds_ - kept) *
                                          (has_forfeited_.at(own) ? stakes_.lowest() : stakes_.reward);
        };
        return mapped(std::array{0, 1}, [&](int own) {
            const double lead = has_fault ? (has_forfeited_.at(own) ? -1 : 1) : total(own) - total(1 - own);
            return Payoff{lead > 0   ? Value::win
                          : lead < 0 ? Value::loss
                                     : Value::draw,
                          total(own),
                          {},
                          {{"per_round", total(own) / static_cast<double>(rounds_)}},
                          true};
        });
    }

    std::vector<std::string> frame() const override {
        constexpr std::size_t most_shown = 24;
        const std::size_t shown = std::min(played(), most_shown);
        return mapped(std::array{0, 1}, [&](int own) {
            return fmt::format("{:<6} {:>{}} {:>5}", name_of(static_cast<Seat>(own)),
                               moves_.at(own).substr(played() - shown, shown), most_shown,
                               score(own, played()));
        });
    }

    std::string describe_last_move() const override {
        return moves_.at(1 - side()).back() == 'c' ? "cooperated" : "defected";
    }

private:
    std::size_t played() const { return moves_[1].size(); }
    int side() const { return moves_[0].size() > played() ? 1 : 0; }

    double score(int own, std::size_t rounds) const {
        double sum = 0;
        for (std::size_t round = 0; round < rounds; ++round) {
            sum += stakes_.of(moves_.at(own)[round], moves_.at(1 - own)[round]);
        }
        return sum;
    }

    const Stakes& stakes_;
    std::size_t rounds_;
    std::array<std::string, 2> moves_;
    std::array<bool, 2> has_forfeited_{};
};

class Dilemma final : public Engine {
public:
    Dilemma(const Stakes& stakes, const RuleReader& rules)
        : Engine(rules, {.seats = 2,
                         .least_score = stakes.lowest() *
                                        (stakes.lowest() < 0 ? stakes.rounds.second : stakes.rounds.first),
                         .has_chance = stakes.rounds.first != stakes.rounds.second,
                         .measures = {{"per_round", stakes.lowest()}},
                         .strategies =
                             mapped(classics, [](const Classic& each) { return std::string(each.name); })}),
          stakes_(stakes) {}

    std::unique_ptr<Episode> begin(std::uint64_t seed) const override {
        return std::make_unique<DilemmaEpisode>(stakes_, seed);
    }

    std::vector<std::string> legal_moves(std::string_view view) const override {
        histories_in(view);
        return {"c", "d"};
    }

    Policy strategy(std::string_view name, std::optional<std::int64_t> number) const override {
        const auto* classic = std::ranges::find(classics, name, &Classic::name);
        if (classic == classics.end() || number) {
            return {};
        }
        return [this, classic](std::string_view view, Random& /*random*/) {
            const auto [own, other] = histories_in(view);
            return classic->defects(own, other) ? "d" : "c";
        };
    }

private:
    std::pair<std::string_view, std::string_view> histories_in(std::string_view view) const {
        const std::size_t rounds = view.size() / 2;
        if (view.size() % 2 == 0 || view[rounds] != ' ') {
            refuse_view(view);
        }
        const std::size_t length = view == "- -" ? 0 : rounds;
        return {view.substr(0, length), view.substr(rounds + 1, length)};
    }

    Stakes stakes_;
};

}  // namespace

std::unique_ptr<Engine> make_dilemma(RuleReader& rules) {
    const auto payoff = [&](const std::string& name, int usual) {
        return static_cast<double>(rules.integer(name, usual, -1'000'000, 1'000'000));
    };
    const Stakes stakes{rules.range("rounds", 200, 1, 10'000), payoff("temptation", 5), payoff("reward", 3),
                        payoff("punishment", 1), payoff("sucker", 0)};
    return std::make_unique<Dilemma>(stakes, rules);
}

}  // namespace arbiter
