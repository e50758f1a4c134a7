package dev.reckon.spark;

import dev.reckon.engine.Cluster;
import dev.reckon.engine.analyze.Scanner;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.optimizer.physical.PhysicalSettings;
import dev.reckon.optimizer.session.Session;
import dev.reckon.spark.analyze.SparkScanner;
import dev.reckon.spark.backend.SparkBackend;
import dev.reckon.spark.catalog.HadoopCatalog;
import dev.reckon.spark.catalog.SessionCatalog;
import dev.reckon.spark.session.Sessions;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;

/** One Spark session as Reckon's cluster. An embedded one does not start until a plan has to run. */
final class SparkCluster implements Cluster {
    /** Spark holds a hash table in several times the bytes of its rows, and fails where it does not fit. */
    private static final long JOIN_MEMORY_MB = 128;

    private final Supplier<SparkSession> session;
    private final boolean embedded;
    private final SparkBackend backend;

    SparkCluster(Supplier<SparkSession> session, String master) {
        this.session = session;
        this.embedded = Sessions.isEmbedded(master);
        this.backend = new SparkBackend(session);
    }

    @Override
    public SparkBackend backend() {
        return backend;
    }

    @Override
    public Catalog catalog(String location, Consumer<String> warnings) {
        HadoopCatalog.checkHasNoSecret(location);
        return location.equals(SESSION_TABLES)
                ? new SessionCatalog(session.get())
                : new HadoopCatalog(session.get(), location, warnings);
    }

    @Override
    public Optional<Scanner> scanner(boolean forLocalFolder) {
        return embedded && forLocalFolder ? Optional.empty() : Optional.of(new SparkScanner(session.get()));
    }

    @Override
    public Session defaults() {
        return Session.defaults()
                .with(PhysicalSettings.WORKERS, (long) Math.clamp(embedded ? 0 : executors(), 2, 4096))
                .with(PhysicalSettings.JOIN_MEMORY_MB, JOIN_MEMORY_MB);
    }

    /** Those that were asked for, or those that have joined, the driver aside. */
    private int executors() {
        SparkContext context = session.get().sparkContext();
        return Math.max(
                context.getConf().getInt("spark.executor.instances", 0),
                context.statusTracker().getExecutorInfos().length - 1);
    }
}
