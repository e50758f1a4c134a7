package dev.reckon.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.linked.LinkedSamples;
import dev.reckon.engine.analyze.linked.SampleOptions;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.Attachment;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableName;
import dev.reckon.stats.linked.TableSample;
import dev.reckon.stats.store.Store;
import dev.reckon.testing.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What version 0.1.0 stored, after {@code analyze --verify-keys --unsampled-columns sites.name}, still opens whole. */
class ReleasedFilesTest {
    private static final Path RELEASED = Path.of("src/test/resources/released/0.1.0");
    private static final String LOCATION = "/tmp/shop";

    private final List<String> warnings = new ArrayList<>();
    private Path shop;
    private Store store;

    /** Statistics are filed under their catalog's path, so they are copied to that of its copy. */
    @BeforeEach
    void copy(@TempDir Path root) throws IOException {
        shop = root.resolve("shop");
        store = new Store(root.resolve("statistics"));
        String from = store.child(LOCATION).folder().getFileName().toString();
        String to = store.child(shop.toString()).folder().getFileName().toString();
        for (Path file : Shop.filesUnder(RELEASED)) {
            Path copy = root.resolve(RELEASED.relativize(file).toString().replace(from, to));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
    }

    @Test
    void statisticsAndSamplesAreReadAsTheyWereStored() {
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb();
                Catalog catalog = new FolderCatalog(shop, duckDb);
                CatalogStatistics statistics =
                        new CatalogStatistics(catalog, store.folder(), duckDb, 1, warnings::add)) {
            LinkedSamples samples = new LinkedSamples(catalog, statistics, SampleOptions.AS_BEFORE, warnings::add);
            CatalogTable readings = catalog.table("readings").orElseThrow();
            StatisticsProvider stored = samples.attachTo(statistics.provider(List.of(readings)));
            TableEstimates estimates = stored.statistics(
                            StatisticsRequest.wholeTable(TableName.of("readings"), Set.of("site")))
                    .orElseThrow()
                    .estimates();
            assertThat(estimates.rows()).isEqualTo(12);
            assertThat(estimates.columns().get("site").distinct()).hasValue(3);
            assertThat(stored.attachment(
                                    TableName.of("readings"),
                                    new Attachment<>(TableSample.SECTION, TableSample::decode))
                            .orElseThrow()
                            .size())
                    .isEqualTo(12);
            assertThat(samples.domainsOf("sites")).isNotEmpty();
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void aWrittenTableKeepsItsRowsAndItsLayout() {
        Settings settings = new Settings()
                .statisticsFolder(store.folder())
                .set("use_history", "true")
                .listener(warnings::add);
        try (Reckon reckon = Reckon.open(shop.toString(), settings)) {
            assertThat(Answer.of(
                                    reckon.connect()
                                            .query(
                                                    "SELECT day, count(*), sum(level) FROM daily JOIN sites s ON site = s.id GROUP BY 1"))
                            .lines())
                    .containsExactlyInAnyOrder("2024-01-01, 6, 45", "2024-01-02, 6, 39");
            assertThat(reckon.analyze(List.of("daily"), false).getFirst().describe())
                    .endsWith("layout: holds");
        }
        assertThat(warnings).isEmpty();
    }
}
