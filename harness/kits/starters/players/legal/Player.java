// A legal but weak player. Improve chooseMove; the rest speaks to the referee.
// Standard output is for moves only; print anything else to System.err.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;

public class Player {
    // One of the legal moves. `position` holds the words that follow `turn`.
    static String chooseMove(List<String> position, List<String> legal) {
        return legal.get(0);
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        List<String> legal = List.of();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            List<String> words = List.of(line.split(" "));
            if (words.get(0).equals("legal")) {
                legal = words.subList(1, words.size());
            } else if (words.get(0).equals("turn")) {
                System.out.println(chooseMove(words.subList(1, words.size()), legal));
                System.out.flush(); // without this the referee never sees the move
            }
        }
    }
}
