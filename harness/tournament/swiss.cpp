// Swiss pairing. Neighbours in the standings are paired if they have not met. If that leaves anyone unpaired,
// Edmonds's algorithm augments the pairing, over as short a distance in the standings as it can. So a round
// has a rematch only if every pairing has one, and then it has as few as possible.

#include <algorithm>
#include <bit>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

#include "harness/tournament/pairing.hpp"

namespace arbiter {
namespace {

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
using Place = Graph::vertex_descriptor;

const Place unpaired = Graph::null_vertex();

// Places are in the order of the standings. With an odd count, the bye is one more place, at the end.
class SwissRound {
public:
    SwissRound(const Schedule& schedule, const std::vector<Round>& played) : order_(schedule.seeding) {
        const std::vector<std::int64_t> totals = total_half_points(schedule, played);
        std::ranges::stable_sort(order_, std::greater(), [&](int entrant) { return totals[entrant]; });
        byes_.resize(order_.size());
        for (const Round& round : played) {
            for (const Match& match : round) {
                ++(match.is_bye() ? byes_[match.sides[0]] : meetings_[match.sides]);
            }
        }
        fewest_byes_ = std::ranges::min(byes_);
        if (order_.size() % 2 == 1) {
            order_.push_back(no_entrant);
        }
        mates_.assign(order_.size(), unpaired);
    }

    Round pair() {
        if (order_.back() == no_entrant) {
            Place lowest = order_.size() - 2;
            while (!may_meet(lowest, order_.size() - 1)) {
                --lowest;
            }
            join(lowest, order_.size() - 1);
        }
        pair_downwards(false);
        for (std::size_t reach = 2; reach < 2 * order_.size() && std::ranges::count(mates_, unpaired) > 0;
             reach *= 2) {
            augment(reach);
        }
        pair_downwards(true);

        Round round;
        for (Place place = 0; place < order_.size(); ++place) {
            if (place < mates_[place]) {
                round.push_back(match_of(order_[place], order_[mates_[place]]));
                round.back().meeting = meetings(place, mates_[place]);
            }
        }
        return round;
    }

private:
    int meetings(Place higher, Place lower) const {
        const auto found = meetings_.find(match_of(order_[higher], order_[lower]).sides);
        return found == meetings_.end() ? 0 : found->second;
    }

    bool may_meet(Place higher, Place lower) const {
        return order_[lower] == no_entrant ? byes_[order_[higher]] == fewest_byes_
                                           : meetings(higher, lower) == 0;
    }

    void join(Place one, Place another) {
        mates_[one] = another;
        mates_[another] = one;
    }

    // From the top down, each entrant takes the nearest opponent among those that it has met least.
    void pair_downwards(bool allow_rematch) {
        for (Place higher = 0; higher < order_.size(); ++higher) {
            Place best = unpaired;
            for (Place lower = higher + 1; mates_[higher] == unpaired && lower < order_.size(); ++lower) {
                if (mates_[lower] == unpaired && (allow_rematch || may_meet(higher, lower)) &&
                    (best == unpaired || meetings(higher, lower) < meetings(higher, best))) {
                    best = lower;
                    if (!allow_rematch) {
                        break;
                    }
                }
            }
            if (best != unpaired) {
                join(higher, best);
            }
        }
    }

    // A paired place stays paired, though its mate may change, so the bye is never lost.
    void augment(std::size_t reach) {
        Graph graph(order_.size());
        for (Place higher = 0; higher < order_.size(); ++higher) {
            for (Place lower = higher + 1; lower < order_.size(); ++lower) {
                if (mates_[higher] == lower || (lower - higher <= reach && may_meet(higher, lower))) {
                    boost::add_edge(higher, lower, graph);
                }
            }
        }
        const auto index = boost::get(boost::vertex_index, std::as_const(graph));
        boost::edmonds_augmenting_path_finder<Graph, Place*, std::remove_const_t<decltype(index)>> finder(
            graph, mates_.data(), index);
        while (finder.augment_matching()) {
        }
        finder.get_current_matching(mates_.data());
    }

    std::vector<int> order_;
    std::vector<int> byes_;
    int fewest_byes_ = 0;
    std::map<std::vector<int>, int> meetings_;
    std::vector<Place> mates_;
};

}  // namespace

Round next_swiss_round(const Schedule& schedule, const std::vector<Round>& played) {
    const std::size_t count = schedule.seeding.size();
    const std::size_t rounds = schedule.rounds > 0 ? schedule.rounds : std::bit_width(count - 1);
    return count > 1 && played.size() < rounds ? SwissRound(schedule, played).pair() : Round();
}

}  // namespace arbiter
