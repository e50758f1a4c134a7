package dev.reckon.tests.linked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.Progress;
import dev.reckon.engine.analyze.linked.LinkedSamples;
import dev.reckon.engine.analyze.linked.SampleOptions;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.Attachment;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.TableName;
import dev.reckon.stats.linked.TableSample;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each call opens the store anew, as each run of the command line does. */
class SampleStoreTest {
    private static final Attachment<TableSample> SAMPLE = new Attachment<>(TableSample.SECTION, TableSample::decode);

    private final TestCatalog data = new TestCatalog()
            .tableAs("users", "SELECT range AS id, 'mail' || range AS email FROM range(3000)")
            .tableAs("posts/a", "SELECT range % 2500 AS user_id FROM range(9000)")
            .tableAs("weather", "SELECT range AS degrees FROM range(50)");
    private final EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1);
    private final Catalog catalog = new FolderCatalog(data.folder(), duckDb);
    private final List<String> warnings = new ArrayList<>();
    private CatalogStatistics statistics;

    @BeforeEach
    void open(@TempDir Path folder) {
        statistics = new CatalogStatistics(catalog, folder, duckDb, 2, warnings::add);
    }

    @AfterEach
    void close() {
        statistics.close();
        duckDb.close();
        data.close();
    }

    @Test
    void samplesOnlyAStatementsTablesAndLinksThemOnceTheyMeet() {
        use(SampleOptions.AS_BEFORE, "users");
        use(SampleOptions.AS_BEFORE, "posts");
        assertThat(sample("weather")).isEmpty();
        assertThat(sample("posts").orElseThrow().links()).isEmpty();

        assertThat(use(SampleOptions.AS_BEFORE, "users", "posts").domainsOf("posts"))
                .singleElement()
                .matches(domain -> domain.members().toString().equals("[users(id), posts(user_id)]"));
        assertThat(domainOf("users")).isEqualTo(domainOf("posts"));
        assertThat(sample("weather")).isEmpty();
    }

    @Test
    void writesNothingWhileNothingChanges() throws IOException {
        use(SampleOptions.AS_BEFORE, "users", "posts", "weather");
        Path file = sampleFile("posts");
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));

        use(SampleOptions.AS_BEFORE, "posts", "weather").analyze(tables("users", "posts", "weather"));
        assertThat(Files.getLastModifiedTime(file).toMillis()).isZero();
    }

    @Test
    void staysLinkedAndOfTheSameSizeAfterAFileIsAdded() {
        use(SampleOptions.ofRows(300), "users", "posts");
        data.tableAs("posts/b", "SELECT range % 2500 AS user_id FROM range(1000)");
        use(SampleOptions.AS_BEFORE, "posts");

        assertThat(sample("posts").orElseThrow().tableRows()).isEqualTo(10_000);
        assertThat(sample("posts").orElseThrow().size()).isBetween(290, 300);
        assertThat(domainOf("users")).isEqualTo(domainOf("posts"));
    }

    @Test
    void overlooksAFewChangedFilesUntilTheyAddUpOrAnalyzeIsRun() throws IOException {
        Path folder = Files.createDirectory(data.folder().resolve("log"));
        for (int day = 0; day < 50; day++) {
            Files.writeString(folder.resolve(day + ".csv"), "x\n1\n2\n");
        }
        use(SampleOptions.AS_BEFORE, "log");

        Files.writeString(folder.resolve("0.csv"), "x\n1\n");
        Files.delete(folder.resolve("1.csv"));
        Files.writeString(folder.resolve("new.csv"), "x\n1\n");
        use(SampleOptions.AS_BEFORE, "log");
        assertThat(sample("log").orElseThrow().tableRows()).isEqualTo(101);

        Files.delete(folder.resolve("2.csv"));
        use(SampleOptions.AS_BEFORE, "log");
        assertThat(sample("log").orElseThrow().tableRows()).isEqualTo(96);

        Files.delete(folder.resolve("3.csv"));
        LinkedSamples samples = use(SampleOptions.AS_BEFORE, "log");
        assertThat(sample("log").orElseThrow().tableRows()).isEqualTo(96);
        samples.analyze(tables("log"));
        assertThat(sample("log").orElseThrow().tableRows()).isEqualTo(94);
    }

    @Test
    void remembersWhichColumnsToLeaveOut() {
        use(SampleOptions.AS_BEFORE, "users");
        assertThat(sample("users").orElseThrow().columns()).containsExactly("email", "id");

        use(leavingOut("Users.EMAIL"), "users");
        assertThat(sample("users").orElseThrow().columns()).containsExactly("id");

        data.tableAs("users", "SELECT range AS id, 'other' || range AS email FROM range(3100)");
        use(SampleOptions.AS_BEFORE, "users", "posts");
        assertThat(sample("users").orElseThrow().columns()).containsExactly("id");
    }

    @Test
    void refusesToLeaveOutAColumnThatDoesNotExist() {
        assertThatThrownBy(() -> use(leavingOut("users.emial"), "users"))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("users.emial");
        assertThat(sample("users")).isEmpty();
    }

    @Test
    void zeroRowsRemoveTheSamplesForGood() {
        use(SampleOptions.AS_BEFORE, "users", "posts");
        use(SampleOptions.ofRows(0), "users", "posts");
        use(SampleOptions.AS_BEFORE, "users", "weather");

        assertThat(sample("users")).isEmpty();
        assertThat(sample("posts")).isEmpty();
        assertThat(sample("weather")).isPresent();
    }

    @Test
    void rebuildsADamagedSampleWithAWarning() throws IOException {
        use(SampleOptions.AS_BEFORE, "users", "posts");
        Files.writeString(sampleFile("posts"), "not a sample, and long enough to pass for one");
        use(SampleOptions.AS_BEFORE, "users", "posts");

        assertThat(warnings).singleElement().asString().contains("posts", "damaged");
        assertThat(domainOf("users")).isEqualTo(domainOf("posts"));
    }

    private static SampleOptions leavingOut(String column) {
        return new SampleOptions(OptionalInt.empty(), Optional.of(List.of(column)));
    }

    private LinkedSamples use(SampleOptions options, String... names) {
        LinkedSamples samples = new LinkedSamples(catalog, statistics, options, warnings::add);
        statistics.refresh(tables(names), Progress.NONE);
        samples.refresh(tables(names));
        return samples;
    }

    private List<CatalogTable> tables(String... names) {
        return Stream.of(names).map(name -> catalog.table(name).orElseThrow()).toList();
    }

    private Optional<TableSample> sample(String table) {
        return new LinkedSamples(catalog, statistics, SampleOptions.AS_BEFORE, warnings::add)
                .attachTo(StatisticsProvider.NONE)
                .attachment(TableName.of(table), SAMPLE);
    }

    private long domainOf(String table) {
        return sample(table).orElseThrow().links().getFirst().domain();
    }

    private Path sampleFile(String table) throws IOException {
        try (Stream<Path> files = Files.list(statistics.storeOf(table).folder())) {
            return files.filter(file -> file.toString().matches(".*samples-[0-9a-f]+"))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
