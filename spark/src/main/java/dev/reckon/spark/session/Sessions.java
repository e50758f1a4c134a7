package dev.reckon.spark.session;

import com.google.common.base.Throwables;
import dev.reckon.engine.error.ReckonException;
import java.io.IOException;
import java.lang.ref.Reference;
import java.net.InetAddress;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.DefaultConfiguration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.ShutdownHookManager;

/**
 * Finds or starts the one Spark that a JVM can have. It stays until the JVM ends, since starting takes seconds. System
 * properties that start with {@code spark.}, which is how spark-submit passes its options, win over what is set here.
 */
public final class Sessions {
    private static final String MASTER = "spark.master";
    private static final String JARS = "spark.jars";
    private static final String SCRATCH = "spark.local.dir";
    private static final String EMBEDDED = "local[*]";

    private Sessions() {}

    /** The master that {@link #open} would use, found without starting anything. */
    public static String master(Optional<String> asked) {
        return asked.or(Sessions::runningMaster).orElseGet(() -> System.getProperty(MASTER, EMBEDDED));
    }

    /** Whether a master runs everything in this JVM. */
    public static boolean isEmbedded(String master) {
        return master.equals("local") || master.startsWith("local[");
    }

    /** A session on this master, or else on the one that runs already, on spark-submit's, or embedded. */
    public static synchronized SparkSession open(Optional<String> asked) {
        Object logging = silenceUnlessConfigured();
        String master = master(asked);
        Optional<String> running = runningMaster();
        if (running.isPresent() && !running.get().equals(master)) {
            throw new ReckonException(
                    "This JVM runs Spark on %s already, so it cannot use %s".formatted(running.get(), master));
        }
        SparkSession.Builder builder = SparkSession.builder();
        try {
            return (running.isPresent() ? builder : builder.config(configuration(master))).getOrCreate();
        } catch (Exception e) { // Scala throws checked exceptions that it does not declare.
            throw new ReckonException(
                    "Spark did not start on " + master + ": " + SparkErrors.firstLine(Throwables.getRootCause(e)), e);
        } finally {
            // Log4j holds its context weakly, and forgets the level if that is collected before Spark has a logger.
            Reference.reachabilityFence(logging);
        }
    }

    private static Optional<String> runningMaster() {
        scala.Option<SparkContext> active = SparkContext$.MODULE$.getActive();
        return active.isDefined() ? Optional.of(active.get().master()) : Optional.empty();
    }

    private static SparkConf configuration(String master) throws IOException {
        // Spark would make its warehouse in the working folder, which may be the user's data.
        Path warehouse = Path.of(System.getProperty("java.io.tmpdir"), "reckon-warehouse-" + UUID.randomUUID());
        warehouse.toFile().deleteOnExit(); // unless a program has saved tables there
        SparkConf conf = new SparkConf()
                .setMaster(master)
                .setIfMissing("spark.app.name", "Reckon")
                .setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.ui.showConsoleProgress", "false")
                .setIfMissing("spark.sql.warehouse.dir", warehouse.toString());
        if (!isEmbedded(master)) {
            // spark-submit has sent the jar already.
            if (!conf.contains("spark.submit.deployMode")) {
                ownJar().ifPresent(jar -> conf.set(JARS, conf.contains(JARS) ? conf.get(JARS) + "," + jar : jar));
            }
            return conf;
        }
        if (!conf.contains(SCRATCH)) {
            conf.set(SCRATCH, privateFolder().toString());
        }
        String loopback = InetAddress.getLoopbackAddress().getHostAddress();
        int cores = Runtime.getRuntime().availableProcessors();
        return conf.setIfMissing("spark.driver.host", loopback)
                .setIfMissing("spark.driver.bindAddress", loopback)
                .setIfMissing("spark.sql.shuffle.partitions", Integer.toString(2 * cores))
                .setIfMissing("spark.sql.artifact.isolation.enabled", "false");
    }

    /** Spark would leave the rows that it shuffles and spills where every user of the machine can read them. */
    private static Path privateFolder() throws IOException {
        Path folder = Files.createTempDirectory("reckon-spark-");
        ShutdownHookManager.registerShutdownDeleteDir(folder.toFile());
        return folder;
    }

    private static Optional<String> ownJar() {
        URL source = Sessions.class.getProtectionDomain().getCodeSource().getLocation();
        return Optional.of(source.toString()).filter(url -> url.endsWith(".jar"));
    }

    /** Where nobody has set up Log4j, Spark would log every step to the terminal. */
    private static Object silenceUnlessConfigured() {
        Object logging = LogManager.getContext(false);
        if (logging instanceof LoggerContext context && context.getConfiguration() instanceof DefaultConfiguration) {
            Configurator.setRootLevel(Level.OFF);
        }
        return logging;
    }
}
