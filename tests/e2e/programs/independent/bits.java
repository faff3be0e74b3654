import java.util.*;

class Main {
    static final int[] MASKS = {7, 56, 448, 73, 146, 292, 273, 84};
    static final Map<Integer, Integer> cache = new HashMap<>();

    static int negamax(int mine, int theirs) {
        int key = mine << 9 | theirs;
        Integer stored = cache.get(key);
        if (stored != null) {
            return stored;
        }
        int open = 511 ^ mine ^ theirs;
        int value = -1;
        if (Arrays.stream(MASKS).noneMatch(m -> (m & ~theirs) == 0)) {
            value = open == 0 ? 0 : -negamax(theirs, mine | bestBit(mine, theirs));
        }
        cache.put(key, value);
        return value;
    }

    static int bestBit(int mine, int theirs) {
        int kept = 0;
        for (int bit = 1; bit < 512; bit <<= 1) {
            if (((mine | theirs) & bit) != 0) {
                continue;
            }
            if (kept == 0 || negamax(theirs, mine | bit) < negamax(theirs, mine | kept)) {
                kept = bit;
            }
        }
        return kept;
    }

    static int bitsOf(String cells, String mark) {
        String digits = cells.replace(mark, "1").replaceAll("[^1]", "0");
        return Integer.parseInt(new StringBuilder(digits).reverse().toString(), 2);
    }

    public static void main(String[] args) {
        Scanner tokens = new Scanner(System.in);
        while (tokens.hasNext()) {
            if ("turn".equals(tokens.next())) {
                String cells = tokens.next();
                int mine = bitsOf(cells, tokens.next());
                int theirs = 511 - mine - bitsOf(cells, ".");
                System.out.println(Integer.numberOfTrailingZeros(bestBit(mine, theirs)) + 1);
            }
        }
    }
}
