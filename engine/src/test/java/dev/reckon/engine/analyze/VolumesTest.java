package dev.reckon.engine.analyze;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.reckon.engine.analyze.read.Workers;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.collect.SummaryCollector;
import dev.reckon.stats.linked.gather.Pass;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.type.SqlTypeName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VolumesTest {
    private static final int FILES = 3000;
    private static final TableName NAME = TableName.of("t");
    private static final List<Field> FIELDS = List.of(new Field("x", ValueType.INTEGER));

    @TempDir
    Path root;

    private final List<String> messages = new ArrayList<>();
    private final Set<Integer> changing = new HashSet<>();

    @Test
    void aRefreshWritesOneVolumeAndGivesWhatAFreshStartWould() throws IOException {
        assertThat(analyze("store", FILES)).isEqualTo("t: 6,000 rows, read 3000 of 3000 files");
        Map<Path, Fingerprint> before = Maps.toMap(volumes("store"), VolumesTest::fingerprint);
        assertThat(before.size()).isGreaterThan(3);

        assertThat(analyze("store", FILES + 1)).isEqualTo("t: 6,002 rows, read 1 of 3001 files");
        assertThat(volumes("store"))
                .filteredOn(volume -> !fingerprint(volume).equals(before.get(volume)))
                .hasSize(1);
        analyze("fresh", FILES + 1);
        assertSameFiles("store", "fresh");
    }

    @Test
    void aTableMovesIntoVolumesAndBackWithoutBeingReadAgain() throws IOException {
        analyze("store", 1000);
        assertThat(volumes("store")).isEmpty();
        assertThat(analyze("store", 1100)).isEqualTo("t: 2,200 rows, read 100 of 1100 files");
        assertThat(volumes("store")).isNotEmpty();
        assertThat(analyze("store", 1000)).isEqualTo("t: 2,000 rows, unchanged");
        analyze("fresh", 1000);
        assertSameFiles("store", "fresh");
    }

    @Test
    void aDamagedVolumeCostsNoFactsAndIsRebuilt() throws IOException {
        analyze("store", FILES);
        assertThat(ofFile(7).estimates().column("x").orElseThrow().distinct()).hasValue(2);
        for (Path volume : volumes("store")) {
            Files.write(volume, new byte[100]);
        }
        TableStatistics statistics = ofFile(7);
        assertThat(statistics.facts().column("x").orElseThrow().bounds())
                .contains(new Bounds(Value.of(14), Value.of(15)));
        assertThat(statistics.estimates().rows()).isEqualTo(2);
        assertThat(messages).isEmpty();

        assertThat(statistics.estimates().column("x")).isPresent();
        assertThat(messages).singleElement().asString().contains("damaged");
        assertThat(analyze("store", FILES)).matches("t: 6,000 rows, read \\d{1,3} of 3000 files");
        assertThat(ofFile(7).estimates().column("x").orElseThrow().distinct()).hasValue(2);
    }

    @Test
    void aFileThatChangedWhileItWasReadProvesNothingAndIsReadAgain() throws IOException {
        changing.add(7);
        analyze("store", FILES);
        assertThat(ofFile(7).facts().rows()).isEmpty();
        assertThat(ofFile(8).facts().rows()).hasValue(2);

        changing.clear();
        assertThat(analyze("store", FILES)).isEqualTo("t: 6,000 rows, read 1 of 3000 files");
        analyze("fresh", FILES);
        assertSameFiles("store", "fresh");
    }

    private String analyze(String store, int files) {
        Numbers table = new Numbers(files);
        try (CatalogStatistics statistics = open(store, table)) {
            return statistics
                    .analyze(List.of(table), false, Progress.NONE)
                    .getFirst()
                    .describe();
        }
    }

    private TableStatistics ofFile(int file) {
        Numbers table = new Numbers(FILES);
        try (CatalogStatistics statistics = open("store", table)) {
            return statistics
                    .provider(List.of(table))
                    .statistics(new StatisticsRequest(NAME, Set.of("x"), Optional.of(List.of(Integer.toString(file)))))
                    .orElseThrow();
        }
    }

    private CatalogStatistics open(String store, Numbers table) {
        return new CatalogStatistics(
                table, root.resolve(store), new EmbeddedDuckDb(1), 1, messages::add, Optional.of(table));
    }

    private void assertSameFiles(String store, String other) throws IOException {
        assertThat(files(store))
                .zipSatisfy(files(other), (one, another) -> assertThat(one).hasSameBinaryContentAs(another));
    }

    private List<Path> volumes(String store) throws IOException {
        return files(store).stream()
                .filter(file -> file.getParent().getFileName().toString().startsWith("volumes"))
                .toList();
    }

    private List<Path> files(String store) throws IOException {
        try (Stream<Path> all = Files.walk(root.resolve(store))) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static Fingerprint fingerprint(Path file) {
        try {
            return Fingerprint.of(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A table whose file n holds 2n and 2n + 1, with its own catalog and scanner. */
    private final class Numbers implements RemoteTable, Catalog, Scanner {
        private final List<Source> sources;

        Numbers(int files) {
            sources = IntStream.range(0, files)
                    .mapToObj(n ->
                            new Source(Integer.toString(n), "version " + n, Source.Evidence.FINGERPRINT, 1, List.of()))
                    .toList();
        }

        @Override
        public Summaries summarize(CatalogTable table, List<Source> chosen, Workers workers) {
            Iterator<Source> files = chosen.iterator();
            return _ -> {
                int n = Integer.parseInt(files.next().name());
                return new Summarized(
                        SummaryCollector.summarize(
                                FIELDS, Batch.of(ColumnVector.of(ValueType.INTEGER, 2 * n, 2 * n + 1))),
                        !changing.contains(n));
            };
        }

        @Override
        public <C extends RowCollector> C collect(
                CatalogTable table, List<Source> chosen, List<Integer> columns, Pass<C> pass) {
            throw new AssertionError("no samples are drawn");
        }

        @Override
        public boolean reads(CatalogTable table) {
            return true;
        }

        @Override
        public List<Source> sources() {
            return sources;
        }

        @Override
        public String version() {
            return Versions.ofSources(sources);
        }

        @Override
        public List<Integer> partitionColumns() {
            return List.of();
        }

        @Override
        public String name() {
            return NAME.bare();
        }

        @Override
        public List<Column> columns() {
            return List.of(new Column("x", ColumnType.of(SqlTypeName.BIGINT), false));
        }

        @Override
        public DeclaredKeys declaredKeys() {
            return DeclaredKeys.NONE;
        }

        @Override
        public String location() {
            return "numbers";
        }

        @Override
        public List<String> tableNames() {
            return List.of(name());
        }

        @Override
        public Optional<CatalogTable> table(String name) {
            return Optional.of(this);
        }
    }
}
