package dev.reckon.engine.rollup;

import static dev.reckon.engine.rollup.Metrics.HOURS_AND_DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.level.StoredLevel;
import dev.reckon.engine.rollup.store.Manifest;
import dev.reckon.engine.rollup.store.RollupFolder;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.target.Target;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredFormatTest {
    private static final String DAYS = "SELECT bytes FROM m_1d";

    private Path parent;
    private Metrics metrics;

    @BeforeEach
    void build(@TempDir Path folder) throws IOException {
        parent = folder;
        metrics = new Metrics(folder);
        metrics.write("1", "2024-01-01 01:10:00,a,1,1", "2024-01-02 02:40:00,a,2,2");
        metrics.build(HOURS_AND_DAYS);
    }

    @AfterEach
    void close() {
        metrics.close();
    }

    @Test
    void aDamagedPartIsNeverReadAndIsBuiltAgain() throws IOException {
        Path part = metrics.levels().getLast().table().files().getFirst().path();
        byte[] bytes = Files.readAllBytes(part);
        bytes[bytes.length / 3] ^= 1;
        Files.write(part, bytes);

        StoredLevel damaged = metrics.levels().getLast();
        assertThat(damaged.table().files()).isEmpty();
        assertThat(damaged.valid()
                        .intersects(ValueSet.union(List.copyOf(damaged.fed().values()))))
                .isFalse();
        assertThat(metrics.warnings).containsExactly("Some files of m_1d are damaged or missing. Refresh the rollup.");
        assertThatThrownBy(() -> metrics.rows(DAYS)).hasMessageContaining("Refresh the rollup");

        assertThat(metrics.refresh().filesRead()).isZero();
        assertThat(metrics.rows(DAYS)).containsExactly("1", "2");
    }

    @Test
    void aPartThatWasOnlyCopiedStaysValid() throws IOException {
        Path part = metrics.levels().getLast().table().files().getFirst().path();
        byte[] bytes = Files.readAllBytes(part);
        Files.delete(part);
        Files.write(part, bytes);

        assertThat(metrics.levels()).extracting(StoredLevel::valid).containsOnly(ValueSet.ALL);
        assertThat(metrics.rows(DAYS)).containsExactly("1", "2");
    }

    @Test
    void aDamagedManifestCostsQueriesNothingButTheRollup() throws IOException {
        editManifest(text -> text.replace("\"LAST\"", "\"FIRST\""));

        assertThat(metrics.levels()).isEmpty();
        assertThat(metrics.levels()).isEmpty();
        assertThat(metrics.warnings).singleElement().asString().endsWith("is damaged. Build it again from its spec.");
        assertThatThrownBy(metrics::refresh).hasMessageContaining("manifest is damaged");

        editManifest(text -> text.substring(0, 100));
        metrics.build(HOURS_AND_DAYS);
        assertThat(metrics.rows(DAYS)).containsExactly("1", "2");
    }

    /** The files are those of the first release with rollups. They must never be written again. */
    @Test
    void aRollupOfFormatVersionOneStillOpens() throws IOException, URISyntaxException {
        Path folder = metrics.folder();
        metrics.reckon.rollups().drop("m");
        PathUtils.copyDirectory(
                Path.of(Resources.getResource("rollup-version-1").toURI()), folder);
        String query = "SELECT ts, host, bytes, gauge, theta_estimate(readings) FROM m_daily";

        assertThat(metrics.rows(query)).containsExactly("1969-12-31 00:00:00 a 3 2.5 2", "NULL b 4 NULL 1");

        metrics.refresh();
        assertThat(metrics.rows(query))
                .containsExactly("2024-01-01 00:00:00 a 1 1.0 1", "2024-01-02 00:00:00 a 2 2.0 1");
        assertThat(metrics.warnings).singleElement().asString().startsWith("m_daily is stale");
    }

    @Test
    void aLaterFormatIsRefusedAndLeftAsItIs() throws IOException {
        editManifest(text -> text.replace("\"version\":1,", "\"version\":2,"));
        List<Path> before = MoreFiles.listFiles(metrics.folder());

        assertThatThrownBy(() -> metrics.build(HOURS_AND_DAYS))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("format version 2, but this release of Reckon reads only up to 1");
        assertThatThrownBy(metrics::refresh).hasMessageContaining("format version 2");
        assertThat(metrics.levels()).isEmpty();
        assertThat(MoreFiles.listFiles(metrics.folder())).isEqualTo(before);
    }

    @Test
    void aQueryThatWasPlannedBeforeARefreshStillFindsItsFilesForAnHour() throws IOException {
        RelNode planned = metrics.reckon.convert(SqlText.of(DAYS)).rel();
        Path part = metrics.levels().getLast().table().files().getFirst().path();
        metrics.write("2", "2024-01-01 05:00:00,a,4,1");
        metrics.refresh();
        metrics.refresh();

        assertThat(metrics.rows(planned)).containsExactly("1", "2");
        assertThat(metrics.rows(DAYS)).containsExactly("2", "5");

        new RollupFolder(metrics.folder()).write(writer -> {
            Manifest same = writer.current().orElseThrow();
            return writer.commit(same, writer.current(), Instant.now().plus(Duration.ofMinutes(61)));
        });
        metrics.refresh();
        assertThat(part).doesNotExist();
    }

    @Test
    void aRefreshThatFailsAtAnyStepChangesNothing() throws IOException {
        metrics.write("2", "2024-01-01 05:00:00,a,4,1");
        List<Path> before = MoreFiles.listFiles(metrics.folder());
        int step = 0;
        for (;
                !refreshes(step, () -> {
                    throw new ReckonException("No space left on device");
                });
                step++) {
            assertThat(MoreFiles.listFiles(metrics.folder())).containsExactlyInAnyOrderElementsOf(before);
            assertThat(metrics.rows(DAYS)).containsExactly("1", "2");
        }

        assertThat(step).isGreaterThan(3);
        assertThat(metrics.rows(DAYS)).containsExactly("2", "5");
    }

    @Test
    void aSourceThatChangesMeanwhileFailsTheRefresh() throws IOException {
        metrics.write("2", "2024-01-01 05:00:00,a,4,1");

        assertThat(refreshes(2, () -> metrics.file("2").toFile().setLastModified(0)))
                .isFalse();
        assertThat(metrics.rows(DAYS)).containsExactly("1", "2");
    }

    @Test
    void twoWritersTakeTurns() throws IOException {
        try (Metrics other = new Metrics(parent)) {
            metrics.write("2", "2024-01-01 05:00:00,a,4,1");
            CompletableFuture<RollupStatus> theirs = CompletableFuture.supplyAsync(other::refresh);

            assertThat(List.of(metrics.refresh(), theirs.join()))
                    .extracting(RollupStatus::filesRead)
                    .containsExactlyInAnyOrder(0, 1);
            assertThat(other.rows(DAYS)).containsExactly("2", "5");
        }
    }

    /** Refreshes with something happening before one of the plans, and says whether it succeeded. */
    private boolean refreshes(int step, Runnable event) {
        Backend real = metrics.reckon.backend();
        AtomicInteger plans = new AtomicInteger();
        Backend disturbed = new Backend() {
            @Override
            public Target target() {
                return real.target();
            }

            @Override
            public Rows run(RelNode plan, List<? extends @Nullable Object> parameters) {
                if (plans.getAndIncrement() == step) {
                    event.run();
                }
                return real.run(plan, parameters);
            }

            @Override
            public Rewrite rewrite(RelNode plan) {
                return real.rewrite(plan);
            }
        };
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1)) {
            new Rollups(metrics.reckon.catalog(), disturbed, duckDb, metrics.statistics, _ -> {}, (_, _) -> {})
                    .refresh(List.of("m"));
            return true;
        } catch (ReckonException e) {
            assertThat(e).hasMessageFindingMatch("No space left|changed while it was read");
            return false;
        }
    }

    private void editManifest(UnaryOperator<String> edit) throws IOException {
        Path manifest = metrics.folder().resolve("manifest.json");
        Files.writeString(manifest, edit.apply(Files.readString(manifest)));
    }
}
