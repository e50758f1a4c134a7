package dev.reckon.testing.postgres;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Doubles;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A server from the installed programs, on a free loopback port with a random password. Closing it deletes its data. */
public final class TemporaryPostgres implements AutoCloseable {
    private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");
    private static final Duration TIME_TO_START = Duration.ofMinutes(2);
    /** PostgreSQL refuses to run as root. */
    private static final boolean AS_NOBODY = "root".equals(System.getProperty("user.name"));

    private static final List<String> BECOME_NOBODY =
            List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups");

    private final Path programs;
    private final Path folder = Files.createTempDirectory("reckon-postgres");
    private final String password = UUID.randomUUID().toString();
    private final int port = freePort();
    private final Process server;
    private int schemas;

    /**
     * Starts a server and waits for it.
     *
     * @param programs as {@link #findPrograms} gives it
     * @param settings each as {@code name=value}
     */
    public TemporaryPostgres(Path programs, String... settings) throws IOException {
        this.programs = programs;
        Files.writeString(folder.resolve("password"), password);
        if (AS_NOBODY) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        run("initdb", "-Ddata", "-Uowner", "--pwfile=password", "-Ascram-sha-256", "-EUTF8", "--locale=C", "--no-sync");
        Stream<String> all = Stream.concat(
                Stream.of("listen_addresses=127.0.0.1", "port=" + port, "unix_socket_directories=", "fsync=off"),
                Stream.of(settings));
        server = start(
                "postgres",
                Stream.concat(Stream.of("-Ddata"), all.map(setting -> "-c" + setting))
                        .toList());
        awaitConnections();
    }

    /** The folder of the server's programs: the newest of Debian's, or else one on the PATH. */
    public static Optional<Path> findPrograms() throws IOException {
        List<Path> candidates = new ArrayList<>();
        if (Files.isDirectory(DEBIAN_VERSIONS)) {
            try (Stream<Path> versions = Files.list(DEBIAN_VERSIONS)) {
                versions.sorted(Comparator.comparing(TemporaryPostgres::version).reversed())
                        .forEach(version -> candidates.add(version.resolve("bin")));
            }
        }
        Splitter.on(File.pathSeparator)
                .split(System.getenv().getOrDefault("PATH", ""))
                .forEach(entry -> candidates.add(Path.of(entry)));
        return candidates.stream()
                .filter(bin -> Files.isExecutable(bin.resolve("initdb")) && Files.isExecutable(bin.resolve("postgres")))
                .findFirst();
    }

    /** The URL of the server for a user. */
    public String url(String user, String usersPassword) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=" + user + "&password=" + usersPassword;
    }

    /** Makes an empty schema, and gives the URL at which the server's owner sees it alone. */
    public synchronized String newSchema() throws SQLException {
        String schema = "schema" + ++schemas;
        execute(url("owner", password), "CREATE SCHEMA " + schema);
        return url("owner", password) + "&currentSchema=" + schema;
    }

    /** Runs statements that are separated by semicolons. */
    public static void execute(String url, String statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(statements);
        }
    }

    @Override
    public void close() throws IOException {
        if (server.isAlive()) {
            run("pg_ctl", "-Ddata", "-mimmediate", "stop");
        }
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    private static double version(Path folder) {
        return Objects.requireNonNullElse(Doubles.tryParse(String.valueOf(folder.getFileName())), 0.0);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private void awaitConnections() throws IOException {
        Instant deadline = Instant.now().plus(TIME_TO_START);
        while (true) {
            try {
                execute(url("owner", password), "SELECT 1");
                return;
            } catch (SQLException e) {
                if (!server.isAlive() || Instant.now().isAfter(deadline)) {
                    String log = Files.readString(folder.resolve("postgres.log"));
                    close();
                    throw new IOException("PostgreSQL did not start:\n" + log, e);
                }
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
            }
        }
    }

    private void run(String program, String... arguments) throws IOException {
        if (start(program, List.of(arguments)).onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed:\n" + Files.readString(folder.resolve(program + ".log")));
        }
    }

    private Process start(String program, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(AS_NOBODY ? BECOME_NOBODY : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(arguments);
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(program + ".log").toFile())
                .start();
    }
}
