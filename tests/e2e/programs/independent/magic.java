import java.util.*;

class Main {
    static List<Integer> square = List.of(2, 7, 6, 9, 5, 1, 4, 3, 8);
    static Deque<Integer> pool = new ArrayDeque<>();

    static boolean makesFifteen(Set<Integer> hand, int card) {
        for (int one : hand) {
            int other = 15 - card - one;
            if (other != one && hand.contains(other)) return true;
        }
        return false;
    }

    static int[] plan(Set<Integer> hand, Set<Integer> rival) {
        int[] top = {pool.isEmpty() ? 0 : -2, 0};
        for (int left = pool.size(); left > 0; left--) {
            int card = pool.removeFirst();
            int outlook = 1;
            if (top[0] < 1 && !makesFifteen(hand, card)) {
                hand.add(card);
                outlook = -plan(rival, hand)[0];
                hand.remove(card);
            }
            pool.addLast(card);
            if (outlook > top[0]) top = new int[] {outlook, card};
        }
        return top;
    }

    static void respond(String cells, String mark) {
        Set<Integer> hand = new HashSet<>();
        Set<Integer> rival = new HashSet<>();
        Iterator<Integer> cards = square.iterator();
        pool.clear();
        for (String sign : cells.split("")) {
            Collection<Integer> owner = sign.equals(".") ? pool : sign.equals(mark) ? hand : rival;
            owner.add(cards.next());
        }
        System.out.println(square.indexOf(plan(hand, rival)[1]) + 1);
    }

    public static void main(String[] args) {
        try (Scanner keys = new Scanner(System.in)) {
            while (keys.findWithinHorizon("turn ", 0) != null) {
                respond(keys.next(), keys.next());
            }
        }
    }
}
