import java.io.*;

class Main {
    static int[] field = new int[9];
    static int chosen;

    static boolean wins(int p) {
        boolean found = field[0] + field[4] + field[8] == 3 * p || field[2] + field[4] + field[6] == 3 * p;
        for (int k = 0; k < 3 && !found; k++) {
            found = field[3 * k] + field[3 * k + 1] + field[3 * k + 2] == 3 * p;
            found |= field[k] + field[k + 3] + field[k + 6] == 3 * p;
        }
        return found;
    }

    static int search(int p, int ply, int alpha, int beta) {
        if (wins(-p)) return ply - 20;
        int tried = 0;
        for (int n = 0; n < field.length && alpha < beta; n++) {
            if (field[n] != 0) continue;
            tried++;
            field[n] = p;
            int v = -search(-p, ply + 1, -beta, -alpha);
            field[n] = 0;
            if (v <= alpha) continue;
            alpha = v;
            if (ply == 0) chosen = n;
        }
        return tried == 0 ? 0 : alpha;
    }

    static void load(String text) {
        char mark = text.charAt(15);
        for (int n = 0; n < 9; n++) {
            char c = text.charAt(5 + n);
            field[n] = c == '.' ? 0 : c == mark ? 1 : -1;
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        String text;
        while ((text = reader.readLine()) != null) {
            if (!text.startsWith("turn")) continue;
            load(text);
            search(1, 0, -100, 100);
            System.out.println(chosen + 1);
            System.out.flush();
        }
    }
}
