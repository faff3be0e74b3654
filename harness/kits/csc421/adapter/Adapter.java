package arbiter_kit;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/**
 * Speaks the move protocol for a student's Game subclass.
 *
 * <p>Arguments: GAME_CLASS SEARCH_CLASS DEPTH (tictactoe | nim MAX_TAKE LAST_COIN) [--check FINDINGS]
 *
 * <p>All that runs in play is on the student's clock, so it uses no lambdas and joins no strings with +:
 * the first of each costs the JVM tens of milliseconds.
 */
public final class Adapter {
    /** The student's code does not have the shape that we look for. */
    static final class Misfit extends Exception {
        Misfit(String message) { super(message); }
    }

    /** An Error, so that a loop that asks again after bad input does not swallow it. */
    static final class AsksAPerson extends Error {
        AsksAPerson() { super("the game class reads System.in, but nobody is there to type"); }
    }

    private static final class NoKeyboard extends InputStream {
        @Override
        public int read() {
            throw new AsksAPerson();
        }
    }

    public static void main(String[] words) throws IOException {
        BufferedReader referee =
            new BufferedReader(new InputStreamReader(new FileInputStream(takeOver(FileDescriptor.in, -1))));
        PrintStream answers = new PrintStream(new FileOutputStream(takeOver(FileDescriptor.out, 2)));
        System.setIn(new NoKeyboard());
        System.setOut(System.err);
        Reading reading = words[3].equals("nim")
            ? new PileReading(Integer.parseInt(words[4]), words[5].equals("loses"))
            : new BoardReading();
        if (words[words.length - 2].equals("--check")) {
            new ModelCheck(reading, words[words.length - 1]).run(words[0], words[1]);
            Runtime.getRuntime().halt(0);
        }
        try {
            play(new Model(words[0], words[1]), reading, Integer.parseInt(words[2]), referee, answers);
        } catch (Misfit misfit) {
            System.err.println(misfit.getMessage());
            reportFailure(misfit.getMessage(), answers);
        } catch (Throwable thrown) {
            studentsOwn(thrown).printStackTrace();
            if (thrown instanceof RuntimeException && !passedThroughStudents(thrown)) {
                reportFailure(thrown.toString(), answers);
            }
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }

    /** Tells the referee that the failure is the adapter's. */
    private static void reportFailure(String words, PrintStream answers) {
        answers.println("arbiter: failed ".concat(words.replace('\n', ' ')));
        answers.flush();
    }

    private static void play(Model model, Reading reading, int depth, BufferedReader referee,
        PrintStream answers) throws Exception {
        reading.learn(model);
        boolean isUsed = false;
        for (String line = referee.readLine(); line != null; line = referee.readLine()) {
            if (line.startsWith("game ") && isUsed) {
                model.newGame(reading.size());
            } else if (line.startsWith("turn ")) {
                isUsed = true;
                answers.println(reading.answer(model, line.split(" "), depth));
                answers.flush();
            }
        }
    }

    /** Returns a private handle on a standard stream, and points the public one at `replacement`. */
    private static FileDescriptor takeOver(FileDescriptor standard, int replacement) {
        try {
            Field number = FileDescriptor.class.getDeclaredField("fd");
            number.setAccessible(true);
            FileDescriptor ours = new FileDescriptor();
            number.setInt(ours, number.getInt(standard));
            number.setInt(standard, replacement);
            return ours;
        } catch (ReflectiveOperationException | RuntimeException closedToUs) {
            return standard; // System.in and System.out are replaced all the same
        }
    }

    /** What the student's code threw, without the frames through which we called it. */
    static Throwable studentsOwn(Throwable thrown) {
        while ((thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError)
            && thrown.getCause() != null) {
            thrown = thrown.getCause();
        }
        StackTraceElement[] frames = thrown.getStackTrace();
        int kept = frames.length;
        while (kept > 0 && !isStudents(frames[kept - 1])) {
            kept--;
        }
        if (kept > 0) {
            thrown.setStackTrace(Arrays.copyOf(frames, kept));
        }
        return thrown;
    }

    private static boolean passedThroughStudents(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (isStudents(frame)) {
                return true;
            }
        }
        return false;
    }

    static boolean isStudents(StackTraceElement frame) {
        String name = frame.getClassName();
        return !name.startsWith("arbiter_kit.") && !name.startsWith("java.") && !name.startsWith("jdk.")
            && !name.startsWith("sun.");
    }
}
