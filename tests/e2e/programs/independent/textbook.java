import java.util.Scanner;

class Main {
    static char[][] b = new char[3][3];
    static char ai;
    static char human;

    static boolean checkWin(char p) {
        for (int i = 0; i < 3; i++) {
            if (b[i][0] == p && b[i][1] == p && b[i][2] == p) return true;
            if (b[0][i] == p && b[1][i] == p && b[2][i] == p) return true;
        }
        if (b[0][0] == p && b[1][1] == p && b[2][2] == p) return true;
        return b[0][2] == p && b[1][1] == p && b[2][0] == p;
    }

    static int minimax(int depth, boolean isMax) {
        if (checkWin(ai)) return 10 + depth;
        if (checkWin(human)) return -10 - depth;
        if (depth == 0) return 0;
        int best = isMax ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j < 3; j++) {
                if (b[i][j] == '.') {
                    b[i][j] = isMax ? ai : human;
                    int val = minimax(depth - 1, !isMax);
                    if (isMax ? val > best : val < best) best = val;
                    b[i][j] = '.';
                }
            }
        }
        return best;
    }

    static int findMove(String cells) {
        int blanks = 0;
        for (int i = 0; i < 9; i++) {
            b[i / 3][i % 3] = cells.charAt(i);
            if (cells.charAt(i) == '.') blanks++;
        }
        int bestVal = Integer.MIN_VALUE;
        int bestMove = -1;
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j < 3; j++) {
                if (b[i][j] != '.') continue;
                b[i][j] = ai;
                int val = minimax(blanks - 1, false);
                b[i][j] = '.';
                if (val > bestVal) {
                    bestVal = val;
                    bestMove = i * 3 + j + 1;
                }
            }
        }
        return bestMove;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        while (sc.hasNextLine()) {
            String line = sc.nextLine();
            String[] parts = line.split(" ");
            if (parts[0].equals("turn")) {
                ai = parts[2].charAt(0);
                human = ai == 'X' ? 'O' : 'X';
                System.out.println(findMove(parts[1]));
            }
        }
        sc.close();
    }
}
