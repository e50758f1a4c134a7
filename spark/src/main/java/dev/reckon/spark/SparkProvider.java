package dev.reckon.spark;

import com.google.common.base.Suppliers;
import dev.reckon.engine.Cluster;
import dev.reckon.spark.session.Sessions;
import java.util.Optional;

/** How the command line, the JDBC driver and {@code Reckon.open} find Spark. */
public final class SparkProvider implements Cluster.Provider {
    @Override
    public Cluster connect(Optional<String> master) {
        return new SparkCluster(Suppliers.memoize(() -> Sessions.open(master)), Sessions.master(master));
    }
}
