#include "common/config_keys.hpp"
#include "puzzles/zebra/zebra.hpp"

namespace arbiter {
namespace {

class ZebraPuzzle final : public Puzzle {
public:
    std::string name() const override { return "zebra"; }

    ConfigKeys suite_keys() const override {
        return {{"variants", KeyType::integer, "Seeded zebra puzzles", 1, CaseList::most_cases}};
    }

    void read_cases(const ConfigMap& suite, CaseList& cases) const override {
        const int variants = suite.get("variants", 0);
        if (variants == 0) {
            cases.add(suite.node(), "the classic puzzle", {zebra::format_clues(zebra::classic_clues())});
        }
        for (int number = 1; number <= variants; ++number) {
            cases.add(suite.at("variants"), "variant " + std::to_string(number), {});
        }
    }

    std::string generate(const PuzzleCase& /*puzzle_case*/, std::uint64_t seed) const override {
        return zebra::format_clues(zebra::variant(seed));
    }

    Finding check(const PuzzleCase& /*puzzle_case*/, const std::string& instance,
                  std::string_view output) const override {
        return zebra::check(zebra::parse_clues(instance), output);
    }

    std::string solve(const std::string& instance) const override {
        const zebra::Clues given = zebra::parse_clues(instance);
        const auto solutions = zebra::solve(given.empty() ? zebra::classic_clues() : given, 2);
        if (solutions.empty()) {
            return "There is no solution.\n";
        }
        return zebra::format_assignment(solutions.front()) +
               (solutions.size() == 1 ? "This is the only solution.\n" : "There are other solutions too.\n");
    }
};

}  // namespace

const Puzzle* zebra_puzzle() {
    static const ZebraPuzzle puzzle;
    return &puzzle;
}

}  // namespace arbiter
