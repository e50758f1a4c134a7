package dev.reckon.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.reckon.cli.Main;
import dev.reckon.cli.print.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Another process that runs commands on a {@link Shop}, and can be frozen, killed, or left no room to write. */
final class Child implements AutoCloseable {
    private static final String FOREVER = "forever";

    private final Process process;
    private final Shop shop;

    /** A command's exit status and standard error. */
    record Outcome(int status, String errors) {
        boolean isClean() {
            return status == 0 && !errors.contains("warning");
        }
    }

    Child(Shop shop) throws IOException {
        this.shop = shop;
        this.process = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + Files.createDirectories(temporaryFolder()),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName(),
                        shop.root().toString())
                .redirectErrorStream(true)
                .start();
    }

    Path temporaryFolder() {
        return shop.root().resolve("tmp");
    }

    /** Runs a command, given without its catalog. */
    Outcome run(String... arguments) throws IOException {
        send(arguments);
        return nextOutcome();
    }

    /** Does every {@link Write} in turn until it is killed, and tells the outcome of each. */
    void writeForever(String prefix) throws IOException {
        send(FOREVER, prefix);
    }

    Outcome nextOutcome() throws IOException {
        String line = process.inputReader().readLine();
        assertThat(line).matches("\\d .*");
        return new Outcome(line.charAt(0) - '0', line.substring(2));
    }

    /** The outcomes that a frozen process has told and that were not yet taken. */
    List<Outcome> toldSoFar() throws IOException {
        List<Outcome> told = new ArrayList<>();
        while (process.inputReader().ready()) {
            told.add(nextOutcome());
        }
        return told;
    }

    /** The files of a frozen process are as a kill at that moment would leave them. */
    void freeze() throws IOException, InterruptedException {
        command("sh", "-c", "kill -STOP " + process.pid());
    }

    void thaw() throws IOException, InterruptedException {
        command("sh", "-c", "kill -CONT " + process.pid());
    }

    /** From now on a write past this size of file fails, as it does on a full disk. */
    void limitFiles(String bytes) throws IOException, InterruptedException {
        command("prlimit", "--pid", String.valueOf(process.pid()), "--fsize=" + bytes + ":");
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private void send(String... arguments) throws IOException {
        process.outputWriter().append(String.join("\t", arguments)).append('\n').flush();
    }

    private static void command(String... words) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder(words).start().waitFor()).isZero();
    }

    public static void main(String[] root) throws IOException {
        Shop shop = new Shop(Path.of(root[0]));
        for (String line = IO.readln(); line != null; line = IO.readln()) {
            List<String> arguments = Splitter.on('\t').splitToList(line);
            for (int round = 0; arguments.getFirst().equals(FOREVER); round++) {
                shop.writeOrders();
                for (Write write : Write.values()) {
                    tell(shop, write.command(shop, arguments.getLast() + round));
                }
            }
            tell(shop, arguments);
        }
    }

    private static void tell(Shop shop, List<String> command) {
        List<String> arguments = new ArrayList<>(command);
        arguments.addAll(
                1, List.of(shop.data().toString(), "--stats", shop.statistics().toString()));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status =
                Main.run(new Console(OutputStream.nullOutputStream(), errors, false), arguments.toArray(String[]::new));
        System.out.print(status + " " + errors.toString(StandardCharsets.UTF_8).replace('\n', ' ') + "\n");
        if (System.out.checkError()) {
            // The test has gone.
            System.exit(1);
        }
    }
}
