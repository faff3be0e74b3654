// As calls.py, for Java's library.
import java.io.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;

public class Calls {
    static List<String> results = new ArrayList<>();

    static void show(String call, Object result) {
        results.add(call + " -> " + result);
    }

    static void use(Path d) throws IOException {
        Path f = d.resolve("f"), g = d.resolve("g");
        show("createDirectories", Files.isDirectory(Files.createDirectories(d)));
        show("write", Files.size(Files.write(f, new byte[4])));
        Files.setPosixFilePermissions(f, PosixFilePermissions.fromString("rw-r-----"));
        Files.setLastModifiedTime(f, FileTime.fromMillis(5000));
        Files.copy(f, g, StandardCopyOption.COPY_ATTRIBUTES);
        show("copied mode", PosixFilePermissions.toString(Files.getPosixFilePermissions(g)));
        show("copied time", Files.getLastModifiedTime(g));
        show("setLastModified", f.toFile().setLastModified(7000) + " " + f.toFile().lastModified());
        show("setExecutable", f.toFile().setExecutable(true) + " " + f.toFile().canExecute());
        show("getOwner", Files.getOwner(f).getName().equals(System.getProperty("user.name")));
        show("toRealPath", f.toRealPath().getFileName() + " " + f.toFile().getCanonicalFile().getName());
        show("move", Files.exists(Files.move(g, f, StandardCopyOption.ATOMIC_MOVE)));
        try (RandomAccessFile file = new RandomAccessFile(f.toFile(), "rw")) {
            show("lock", file.getChannel().lock().isValid());
        }
        show("list", Arrays.asList(d.toFile().list()));
        show("delete", f.toFile().delete() && Files.deleteIfExists(d));
    }

    public static void main(String[] words) throws IOException {
        show("user.name", System.getProperty("user.name").matches("[\\w.-]+"));
        show("user.home", new File(System.getProperty("user.home")).isDirectory());
        show("createTempFile", File.createTempFile("UNIQUE", null).delete());
        show("createTempDirectory", Files.deleteIfExists(Files.createTempDirectory("UNIQUE")));
        show("randomUUID", UUID.randomUUID().version());
        show("time zone", java.time.LocalDate.now().getYear() > 2000);
        use(Paths.get("work"));
        use(Paths.get("/tmp/UNIQUE"));

        if (!new File("expected.txt").exists()) {
            System.out.println(String.join("\n", results));
            return;
        }
        results.removeAll(Files.readAllLines(Paths.get("expected.txt")));
        if (!results.isEmpty()) throw new AssertionError(results);
        for (Scanner in = new Scanner(System.in); in.hasNext();)
            if (in.next().equals("turn")) System.out.println(3);
    }
}
