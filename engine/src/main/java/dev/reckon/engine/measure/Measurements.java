package dev.reckon.engine.measure;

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
        this.probing = new Probing(new BackendRowCounter(backend, () -> false), Measurements::versionOf, Measurements::partitionsOf);
    }

    /** Gives an optimizer the probes, the history and their session properties. */
    public Optimizer.Builder addTo(Optimizer.Builder optimizer) {
        return optimizer.estimates(probing).estimates(learning).property(ActualRows.OPERATOR_TIMEOUT_MS);
    }

    /** The rows of each operator of a plan that can be counted. They go into history if the session asks for that. */
    public Map<RelNode, Long> measure(RelNode plan, Session session, BooleanSupplier cancelled) {
        Map<RelNode, Long> actual = ActualRows.of(plan, new BackendRowCounter(backend, cancelled), session);
        if (session.get(Learning.USE_HISTORY)) {
            history.update(() -> learning.record(actual));
        }
        return actual;
    }

    private static String versionOf(RelOptTable table) {
        return Versions.of(table.unwrapOrThrow(CatalogTable.class));
    }

    private static List<String> partitionsOf(RelOptTable table) {
        FileTable files = table.unwrap(FileTable.class);
        return files == null ? List.of() : files.files().stream().map(DataFile::name).toList();
    }
}
