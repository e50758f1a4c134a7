package dev.reckon.engine.layout;

import com.google.common.base.Suppliers;
import dev.reckon.engine.analyze.AnalyzedTable;
import dev.reckon.engine.analyze.AnalyzedTable.KeyCheck;
import dev.reckon.engine.backend.ScannedFiles;
import dev.reckon.engine.backend.calcite.BucketedTable;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.DeclaredFigures;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.physical.Partitioning;
import dev.reckon.optimizer.physical.PhysicalProperties;
import dev.reckon.optimizer.physical.TableLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.TableScan;

/** A snapshot of a table that is declared to be bucketed or sorted. Plans learn only what verification bears out. */
public final class LaidOutTable implements FileTable, TableLayout, BucketedTable {
    private record Verdict(Optional<VerifiedLayout> layout, Optional<String> problem) {}

    private final FileTable table;
    private final Supplier<Verdict> verdict;

    LaidOutTable(FileTable table, Verifier verifier) {
        this.table = table;
        this.verdict = Suppliers.memoize(() -> judge(table, verifier));
    }

    private static Verdict judge(FileTable table, Verifier verifier) {
        Verdict verdict = check(table, verifier);
        verdict.problem()
                .ifPresent(problem -> verifier.warnings()
                        .accept("The layout of " + table.name() + " is not as declared: " + problem));
        return verdict;
    }

    private static Verdict check(FileTable table, Verifier verifier) {
        try {
            Layout layout = Layout.of(table.declaredOptions(), table.columns());
            VerifiedLayout verified = new VerifiedLayout(table, layout, verifier.check(table, layout));
            return new Verdict(Optional.of(verified), verified.disorder(table.files()));
        } catch (ReckonException e) {
            return new Verdict(Optional.empty(), Optional.of(String.valueOf(e.getMessage())));
        }
    }

    /** Reads the keys of those files of these tables that were never verified, so that planning need not wait. */
    public static void verify(List<CatalogTable> tables) {
        among(tables).forEach(LaidOutTable::awaitVerdict);
    }

    /** What an analysis did for one of these tables, with whether its layout holds if it has one. */
    public static AnalyzedTable report(AnalyzedTable analyzed, List<CatalogTable> tables) {
        Stream<KeyCheck> layout = among(tables)
                .filter(table -> table.name().equals(analyzed.name()))
                .limit(1)
                .map(table -> new KeyCheck("layout", table.verdict.get().problem()));
        return new AnalyzedTable(
                analyzed.name(),
                analyzed.rows(),
                analyzed.files(),
                analyzed.filesRead(),
                Stream.concat(analyzed.keys().stream(), layout).toList());
    }

    private static Stream<LaidOutTable> among(List<CatalogTable> tables) {
        return tables.stream().filter(LaidOutTable.class::isInstance).map(LaidOutTable.class::cast);
    }

    @Override
    public PhysicalProperties propertiesOf(TableScan scan) {
        return verdict.get()
                .layout()
                .map(layout -> layout.properties(ScannedFiles.of(scan, table)))
                .orElse(PhysicalProperties.unordered(new Partitioning.Scattered(1)));
    }

    @Override
    public Optional<List<List<DataFile>>> bucketsOf(TableScan scan) {
        return verdict.get().layout().map(layout -> layout.buckets(ScannedFiles.of(scan, table)));
    }

    /** The columns by which each file of a scan is in Spark's only order: ascending, with any NULLs first. */
    public List<Integer> ascendingKeysOf(TableScan scan) {
        return verdict.get()
                .layout()
                .map(layout -> layout.ascendingKeys(ScannedFiles.of(scan, table)))
                .orElse(List.of());
    }

    private void awaitVerdict() {
        var _ = verdict.get();
    }

    FileTable plain() {
        return table;
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public List<Column> columns() {
        return table.columns();
    }

    @Override
    public DeclaredKeys declaredKeys() {
        return table.declaredKeys();
    }

    @Override
    public Optional<DeclaredFigures> declaredFigures() {
        return table.declaredFigures();
    }

    @Override
    public Map<String, List<String>> declaredOptions() {
        return table.declaredOptions();
    }

    @Override
    public Path path() {
        return table.path();
    }

    @Override
    public Format format() {
        return table.format();
    }

    @Override
    public List<DataFile> files() {
        return table.files();
    }

    @Override
    public List<Integer> partitionColumns() {
        return table.partitionColumns();
    }

    @Override
    public String duckDbScan(List<DataFile> chosen, IntPredicate needed) {
        return table.duckDbScan(chosen, needed);
    }

    @Override
    public Optional<String> duckDbScan(DataFile file, long firstRow, long endRow) {
        return table.duckDbScan(file, firstRow, endRow);
    }

    @Override
    public boolean canNumber(DataFile one, DataFile other) {
        return table.canNumber(one, other);
    }

    @Override
    public String duckDbNumberedScan(List<DataFile> chosen) {
        return table.duckDbNumberedScan(chosen);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof LaidOutTable that && table.equals(that.table);
    }

    @Override
    public int hashCode() {
        return table.hashCode();
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
