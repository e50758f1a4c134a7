package dev.reckon.engine.measure;

import com.google.common.collect.Lists;
import dev.reckon.engine.analyze.RemoteTable;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.analyze.Versions;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.history.Learning;
import dev.reckon.optimizer.probe.Probing;
import dev.reckon.optimizer.session.Session;
import dev.reckon.stats.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;

/** All that is learned by running queries on one catalog: actual rows, their history, and probes. */
public final class Measurements {
    private final Backend backend;
    private final StoredHistory history;
    private final Learning learning;
    private final Probing probing;

    /**
     * Measures on a back end.
     *
     * @param folder the statistics folder, where history is kept too
     */
    public Measurements(Catalog catalog, Backend backend, Path folder, Consumer<String> warnings) {
        this.backend = backend;
        this.history = new StoredHistory(new Store(folder).child("history"), catalog.location(), warnings);
        this.learning = new Learning(history::get, Measurements::versionOf);
        this.probing = new Probing(
                new BackendRowCounter(backend, () -> false), Measurements::versionOf, Measurements::partitionsOf);
    }

    /** Gives an optimizer the probes, the history and their session properties. */
    public Optimizer.Builder addTo(Optimizer.Builder optimizer) {
        return optimizer.estimates(probing).estimates(learning).property(ActualRows.OPERATOR_TIMEOUT_MS);
    }

    /**
     * The rows of each operator of a plan that can be counted. They go into history if the session asks for that.
     *
     * @param resultRows those that the whole plan gave
     */
    public Map<RelNode, Long> measure(RelNode plan, long resultRows, Session session, BooleanSupplier cancelled) {
        Map<RelNode, Long> actual = ActualRows.of(plan, resultRows, new BackendRowCounter(backend, cancelled), session);
        if (session.get(Learning.USE_HISTORY)) {
            history.update(() -> learning.record(actual));
        }
        return actual;
    }

    /** The working table of a recursive query has no version: the query around it says what it holds. */
    private static String versionOf(RelOptTable table) {
        CatalogTable stored = table.unwrap(CatalogTable.class);
        return stored == null ? "" : Versions.of(stored);
    }

    private static List<String> partitionsOf(RelOptTable table) {
        RemoteTable remote = table.unwrap(RemoteTable.class);
        if (remote != null) {
            return Lists.transform(remote.sources(), Source::name);
        }
        FileTable files = table.unwrap(FileTable.class);
        return files == null
                ? List.of()
                : files.files().stream().map(DataFile::name).toList();
    }
}
