import java.util.*;

class Node {
    final String squares;
    final char mover;
    final int arrival;

    Node(String squares, char mover, int arrival) {
        this.squares = squares;
        this.mover = mover;
        this.arrival = arrival;
    }

    boolean same(int from, int step) {
        char head = squares.charAt(from);
        return head != '.' && squares.charAt(from + step) == head && squares.charAt(from + 2 * step) == head;
    }

    boolean isLost() {
        return same(0, 1) || same(3, 1) || same(6, 1) || same(0, 3) || same(1, 3) || same(2, 3) || same(0, 4) || same(2, 2);
    }

    List<Node> children() {
        List<Node> nodes = new ArrayList<>();
        for (int i = 0; i < squares.length(); i++) {
            if (squares.charAt(i) == '.') {
                String next = squares.substring(0, i) + mover + squares.substring(i + 1);
                nodes.add(new Node(next, mover == 'X' ? 'O' : 'X', i + 1));
            }
        }
        return nodes;
    }

    int utility() {
        if (isLost()) {
            return -1;
        }
        return children().stream().mapToInt(child -> -child.utility()).max().orElse(0);
    }
}

class Main {
    public static void main(String[] args) {
        Scanner console = new Scanner(System.in);
        while (console.hasNextLine()) {
            String message = console.nextLine();
            if (message.startsWith("turn ")) {
                String[] fields = message.split(" ");
                Node root = new Node(fields[1], fields[2].charAt(0), 0);
                Node choice = Collections.min(root.children(), Comparator.comparingInt(child -> child.utility()));
                System.out.println(choice.arrival);
            }
        }
    }
}
