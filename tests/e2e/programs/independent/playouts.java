import java.io.*;
import java.util.*;

class Main {
    static Random dice = new Random(3);

    static double simulate(String cells, char mark, List<Integer> order) {
        StringBuilder game = new StringBuilder(cells);
        char side = mark;
        double stake = 1;
        for (int square : order) {
            game.setCharAt(square, side);
            if (finished(game.toString().replace(side, '#'))) {
                return side == mark ? stake : -stake;
            }
            stake /= 3;
            side = side == 'O' ? 'X' : 'O';
        }
        return 0;
    }

    static boolean finished(String game) {
        return game.matches("(...)*###(...)*|.*#..#..#.*|#...#...#|..#.#.#..");
    }

    static int think(String cells, char mark) {
        Map<Integer, Double> totals = new TreeMap<>();
        List<Integer> order = new ArrayList<>();
        for (int p = cells.indexOf('.'); p >= 0; p = cells.indexOf('.', p + 1)) {
            order.add(p);
        }
        int budget = 100 * order.size();
        while (budget-- > 0) {
            Collections.shuffle(order, dice);
            totals.merge(order.get(0), simulate(cells, mark, order), Double::sum);
        }
        return Collections.max(totals.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    public static void main(String[] args) throws Exception {
        BufferedReader source = new BufferedReader(new InputStreamReader(System.in));
        for (String line = source.readLine(); line != null; line = source.readLine()) {
            StringTokenizer pieces = new StringTokenizer(line);
            if (pieces.nextToken().equals("turn")) {
                int square = think(pieces.nextToken(), pieces.nextToken().charAt(0));
                System.out.printf("%d%n", square + 1);
            }
        }
    }
}
