import java.util.*;

class Main {
    static String[] triples = "012 345 678 036 147 258 048 246".split(" ");

    static List<Integer> gaps(String cells, char who, int wanted) {
        List<Integer> found = new ArrayList<>();
        for (String triple : triples) {
            List<Integer> blank = new ArrayList<>();
            int own = 0;
            for (char digit : triple.toCharArray()) {
                char seen = cells.charAt(digit - '0');
                if (seen == who) own++;
                if (seen == '.') blank.add(digit - '0');
            }
            if (own == wanted && own + blank.size() == 3) found.addAll(blank);
        }
        return found;
    }

    static List<Integer> forks(String cells, char who) {
        List<Integer> singles = gaps(cells, who, 1);
        List<Integer> doubles = new ArrayList<>(singles);
        doubles.removeIf(s -> Collections.frequency(singles, s) < 2);
        return doubles;
    }

    static int decide(String cells, char who) {
        char enemy = (char) ('X' + 'O' - who);
        LinkedList<Integer> wishes = new LinkedList<>(gaps(cells, who, 2));
        wishes.addAll(gaps(cells, enemy, 2));
        wishes.addAll(forks(cells, who));
        List<Integer> danger = forks(cells, enemy);
        List<Integer> pairs = gaps(cells, who, 1);
        for (int at = 0; !danger.isEmpty() && at < pairs.size(); at++) {
            if (!danger.contains(pairs.get(at ^ 1))) wishes.add(pairs.get(at));
        }
        wishes.addAll(danger);
        Collections.addAll(wishes, 4, 0, 2, 6, 8, 1, 3, 5, 7);
        while (cells.charAt(wishes.peek()) != '.') wishes.poll();
        return wishes.peek();
    }

    public static void main(String[] args) {
        new Scanner(System.in).useDelimiter("\n").forEachRemaining(row -> {
            String[] parts = row.trim().split("\\s+");
            if (parts.length > 2 && parts[0].equals("turn")) System.out.println(1 + decide(parts[1], parts[2].charAt(0)));
        });
    }
}
