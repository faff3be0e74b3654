package arbiter_kit;

import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/**
 * Runs an instructor's adapter, and tells its own failures from the student's.
 *
 * <p>Arguments: ADAPTER_CLASS STUDENTS_FILE...
 */
public final class GlueStart {
    public static void main(String[] words) throws ReflectiveOperationException {
        PrintStream answers = System.out;
        try {
            Method main = Class.forName(words[0]).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            Throwable thrown = wrapper.getCause();
            thrown.printStackTrace();
            if (!isStudents(thrown, Arrays.asList(words))) {
                answers.println("arbiter: failed ".concat(thrown.toString().replace('\n', ' ')));
                answers.flush();
            }
            Runtime.getRuntime().halt(1);
        }
    }

    /** Only a student's code has reason to throw with no trace. */
    private static boolean isStudents(Throwable thrown, List<String> files) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (files.contains(frame.getFileName())) {
                return true;
            }
        }
        return thrown.getStackTrace().length == 0 || thrown instanceof VirtualMachineError
            || (thrown.getCause() != null && isStudents(thrown.getCause(), files));
    }
}
