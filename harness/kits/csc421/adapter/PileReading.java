package arbiter_kit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Nim. The pile is whatever measure of a state is 13 at the opening and falls as coins are taken. */
final class PileReading extends Reading {
    private static final int COINS = 13;

    private enum Kind { ELEMENT, SUM, LENGTH, COUNT }

    /** A number that can be read from one field. */
    private static final class Measure {
        final String field;
        final Kind kind;
        final Object which; // the element's index, or the value to count
        int atOpening;
        int direction = 1; // -1 for a measure of the coins that are gone

        Measure(String field, Kind kind, Object which) {
            this.field = field;
            this.kind = kind;
            this.which = which;
        }

        int raw(Contents contents) {
            List<Object> values = contents.of(field);
            if (kind == Kind.LENGTH || kind == Kind.COUNT) {
                return kind == Kind.LENGTH ? values.size() : Collections.frequency(values, which);
            }
            int sum = 0;
            for (int index = 0; index < values.size(); index++) {
                if (values.get(index) instanceof Number && (kind == Kind.SUM || which.equals(index))) {
                    sum += ((Number) values.get(index)).intValue();
                }
            }
            return sum;
        }

        int pile(Contents contents) { return COINS + direction * (raw(contents) - atOpening); }
    }

    private final int mostTaken;
    private final boolean lastCoinLoses;
    private Measure measure;

    PileReading(int mostTaken, boolean lastCoinLoses) {
        this.mostTaken = Math.min(mostTaken, COINS);
        this.lastCoinLoses = lastCoinLoses;
    }

    @Override
    int size() {
        return COINS;
    }

    @Override
    void learn(Model model) throws Exception {
        model.newGame(COINS);
        Contents opening = new Contents(model.opening);
        List<Contents> next = new ArrayList<>();
        for (Object successor : model.successorsOrNone(model.opening)) {
            next.add(new Contents(successor));
        }
        int mostTakes = -1;
        for (Measure each : measuresOf(opening)) {
            int takes = each.atOpening == COINS ? countTakes(each, next) : -1;
            if (takes > mostTakes) {
                mostTakes = takes;
                measure = each;
            }
        }
        if (measure == null && !learnFromCoinsGone(model, opening, next)) {
            throw new Adapter.Misfit("looked in " + model.opening.getClass().getName()
                + " for the pile: a number, or a count in an array, that is 13 at the opening and less in"
                + " its successors. The opening holds " + opening.values + " and has " + next.size()
                + " successors");
        }
    }

    // The last take and the number of moves rise too, but only the coins gone rise until the pile is spent.
    private boolean learnFromCoinsGone(Model model, Contents opening, List<Contents> next) throws Exception {
        for (Measure each : measuresOf(opening)) {
            each.direction = -1;
            measure = each;
            if (each.atOpening == 0 && countTakes(each, next) == mostTaken) {
                Object last = walk(model, 1);
                Object empty = walk(model, 0);
                if (last != null && model.successorsOrNone(empty == null ? last : empty).isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    private static List<Measure> measuresOf(Contents opening) {
        List<Measure> measures = new ArrayList<>();
        for (String field : opening.values.keySet()) {
            for (int index = 0; index < Math.min(opening.of(field).size(), 4); index++) {
                measures.add(new Measure(field, Kind.ELEMENT, index));
            }
        }
        for (String field : opening.values.keySet()) {
            measures.add(new Measure(field, Kind.SUM, null));
            measures.add(new Measure(field, Kind.LENGTH, null));
            for (Object value : new LinkedHashSet<>(opening.of(field))) {
                measures.add(new Measure(field, Kind.COUNT, value));
            }
        }
        for (Measure each : measures) {
            each.atOpening = each.raw(opening);
        }
        return measures;
    }

    /** How many of the legal takes the measure shows; -1 if it does not fall at all. */
    private int countTakes(Measure candidate, List<Contents> next) {
        Set<Integer> takes = new HashSet<>();
        boolean falls = false;
        for (Contents successor : next) {
            int take = COINS - candidate.pile(successor);
            falls |= take > 0;
            if (take > 0 && take <= mostTaken) {
                takes.add(take);
            }
        }
        return falls ? takes.size() : -1;
    }

    private int pile(Object state) throws Exception { return measure.pile(new Contents(state)); }

    /** A state with this pile and the program to move, reached by the student's own successors, or null. */
    private Object walk(Model model, int wanted) throws Exception {
        if (pile(model.opening) != COINS) {
            model.newGame(COINS);
        }
        // A state may remember who moved, so a line in which the turns fall right is best.
        Object found = null;
        for (int starter = Model.HUMAN; starter >= Model.PROGRAM; starter--) {
            Model.setMover(model.opening, starter);
            Object state = descend(model, model.opening, COINS, wanted, new HashSet<>());
            found = state == null ? found : state;
            if (found != null && Model.mover(found) == Model.PROGRAM) {
                return found;
            }
        }
        if (found != null) {
            Model.setMover(found, Model.PROGRAM);
        }
        return found;
    }

    private Object descend(Model model, Object state, int pile, int wanted, Set<Integer> seen)
        throws Exception {
        if (pile == wanted) {
            return state;
        }
        Object[] byPile = new Object[pile];
        for (Object successor : model.successorsOrNone(state)) {
            int left = successor == null ? pile : pile(successor);
            if (left >= wanted && left < pile) {
                byPile[left] = successor;
            }
        }
        for (int left = wanted; left < pile; left++) {
            Object found = byPile[left] != null && seen.add(left)
                ? descend(model, byPile[left], left, wanted, seen)
                : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** For a model that lacks a move which the opponent has made: sets the pile, as a `main` would. */
    private Object write(Model model, int wanted) throws Exception {
        model.newGame(COINS);
        Object state = model.opening;
        Map<Integer, Object> changes = new HashMap<>();
        if (measure.kind == Kind.ELEMENT) {
            changes.put((Integer) measure.which, measure.atOpening + measure.direction * (wanted - COINS));
        } else {
            changes = coinsTaken(model, COINS - wanted);
        }
        new Contents(state, measure.field, changes);
        if (pile(state) != wanted) {
            throw unreachable(describe(String.valueOf(wanted)));
        }
        Model.setMover(state, Model.PROGRAM);
        return state;
    }

    /** For a row with a place for each coin: marks this many as the model does, and from the same end. */
    private Map<Integer, Object> coinsTaken(Model model, int count) throws Exception {
        Map<Integer, Object> changes = new HashMap<>();
        List<Object> before = new Contents(model.opening).of(measure.field);
        for (Object successor : model.successorsOrNone(model.opening)) {
            List<Object> after = new Contents(successor).of(measure.field);
            if (before.size() != COINS || after.size() != COINS || before.equals(after)) {
                continue;
            }
            boolean isFromFront = !Objects.equals(before.get(0), after.get(0));
            for (int taken = 0; taken < count; taken++) {
                changes.put(isFromFront ? taken : COINS - 1 - taken, after.get(isFromFront ? 0 : COINS - 1));
            }
            break;
        }
        return changes;
    }

    @Override
    String answer(Model model, String[] turn, int depth) throws Exception {
        int coins = Integer.parseInt(turn[1]);
        Object state = walk(model, coins);
        if (coins == 1 && (state == null || model.successorsOrNone(state).isEmpty())) {
            return "1"; // their game is over, and ours has one forced move left
        }
        Object chosen = model.bestSuccessor(state == null ? write(model, coins) : state, depth);
        return chosen == null ? NO_STATE : String.valueOf(coins - pile(chosen));
    }

    @Override
    String opening() {
        return String.valueOf(COINS);
    }

    @Override
    String read(Object successor, Contents before, String position, int mover) throws Exception {
        return String.valueOf(pile(successor));
    }

    @Override
    Map<String, String> moves(String position, int mover) {
        int coins = Integer.parseInt(position);
        Map<String, String> moves = new LinkedHashMap<>();
        for (int take = 1; take <= Math.min(coins, mostTaken); take++) {
            moves.put(String.valueOf(coins - take), "taking " + take);
        }
        return moves;
    }

    @Override
    Integer winner(String position, int mover) {
        if (position.equals("0")) {
            return lastCoinLoses ? mover : 1 - mover;
        }
        return position.equals("1") && lastCoinLoses ? Integer.valueOf(1 - mover) : null;
    }

    // A model that ends at one coin need never take the last.
    @Override
    boolean isOptional(String position) {
        return lastCoinLoses && position.equals("0");
    }

    @Override
    String describe(String position) {
        return position + (position.equals("1") ? " coin" : " coins");
    }
}
