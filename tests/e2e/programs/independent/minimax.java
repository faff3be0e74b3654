import java.util.Scanner;

class Main {
    static int[][] LINES = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

    static char winner(char[] board) {
        for (int[] l : LINES) {
            if (board[l[0]] != '.' && board[l[0]] == board[l[1]] && board[l[1]] == board[l[2]]) {
                return board[l[0]];
            }
        }
        return new String(board).contains(".") ? '.' : 'D';
    }

    static int minimax(char[] board, char me, char player) {
        char won = winner(board);
        if (won != '.') {
            return won == 'D' ? 0 : won == me ? 1 : -1;
        }
        int best = player == me ? -2 : 2;
        for (int i = 0; i < 9; i++) {
            if (board[i] == '.') {
                board[i] = player;
                int score = minimax(board, me, player == 'X' ? 'O' : 'X');
                board[i] = '.';
                best = player == me ? Math.max(best, score) : Math.min(best, score);
            }
        }
        return best;
    }

    static int bestMove(char[] board, char me) {
        int best = -2;
        int move = 0;
        for (int i = 0; i < 9; i++) {
            if (board[i] == '.') {
                char[] copy = board.clone();
                copy[i] = me;
                int score = minimax(copy, me, me == 'X' ? 'O' : 'X');
                if (score > best) {
                    best = score;
                    move = i;
                }
            }
        }
        return move + 1;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String[] words = input.nextLine().split(" ");
            if (words[0].equals("turn")) {
                System.out.println(bestMove(words[1].toCharArray(), words[2].charAt(0)));
            }
        }
    }
}
