// A legal but weak player. Improve chooseMove; the rest speaks to the referee.
// Standard output is for moves only; print anything else to System.err.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Player {
    // The cell to open, counted from 0. `cells` holds a digit or '.' for each, row by row from the top.
    static int chooseMove(String cells, int columns) {
        return cells.indexOf('.');
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        int columns = 0;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] words = line.split(" ");
            if (words[0].equals("game")) {
                columns = Integer.parseInt(line.split("columns=")[1].split(" ")[0]);
            } else if (words[0].equals("turn")) {
                int cell = chooseMove(words[1], columns);
                System.out.println((cell / columns + 1) + " " + (cell % columns + 1));
                System.out.flush(); // without this the referee never sees the move
            }
        }
    }
}
