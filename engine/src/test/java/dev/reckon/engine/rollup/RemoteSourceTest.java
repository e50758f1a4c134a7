package dev.reckon.engine.rollup;

import static dev.reckon.engine.rollup.Metrics.HOURS_AND_DAYS;
import static dev.reckon.engine.rollup.Metrics.json;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.analyze.RemoteTable;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RemoteSourceTest {
    private record Table(
            String name,
            List<Column> columns,
            List<Source> sources,
            String version,
            DeclaredKeys declaredKeys,
            List<Integer> partitionColumns)
            implements RemoteTable {}

    private record OneTable(String location, List<String> tableNames, Table only) implements Catalog {
        @Override
        public Optional<CatalogTable> table(String name) {
            return Optional.of(only);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SIZE_AND_TIME", "HINT"})
    void aTableThatCannotBeProvenUnchangedIsRefused(Source.Evidence evidence, @TempDir Path folder) throws IOException {
        try (Metrics metrics = new Metrics(folder);
                EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1)) {
            List<Source> files = List.of(new Source("a", "1", evidence, 1, List.of()));
            Table table = new Table("m", metrics.reckon.table("m").columns(), files, "1", DeclaredKeys.NONE, List.of());
            Rollups rollups = new Rollups(
                    new OneTable("far", List.of("m"), table),
                    metrics.reckon.backend(),
                    duckDb,
                    folder,
                    _ -> {},
                    (_, _) -> {});

            assertThatThrownBy(() -> rollups.build(json(HOURS_AND_DAYS)))
                    .hasMessageContaining("Table m cannot be rolled up. It has no files with fingerprints");
        }
    }
}
