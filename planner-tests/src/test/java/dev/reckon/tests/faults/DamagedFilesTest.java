package dev.reckon.tests.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.stats.linked.TableSample;
import dev.reckon.stats.store.ByteSource;
import dev.reckon.stats.store.SectionFile;
import dev.reckon.testing.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever happens to a file that Reckon stored, answers stay right and the file is made again. */
class DamagedFilesTest {
    private final Random random = Trials.random();

    @TempDir
    Path root;

    @Test
    void everyStoredFileIsMadeAgain() throws IOException {
        Shop shop = Shop.in(root);
        useEverything(shop, Shop.copy("sorted"));
        List<Path> stored = Shop.filesUnder(shop.statistics());
        assertThat(stored.stream()
                        .map(file -> shop.statistics().relativize(file).toString())
                        .collect(joining(" ")))
                .contains("summaries", "samples", "keys", "layout-", "layouts", "history");
        for (int round = 0; round < Trials.times(Damage.values().length); round++) {
            for (Path file : stored) {
                // The first rounds spare nothing. Later ones leave files that no longer fit their neighbours.
                if (round < 2 || random.nextBoolean()) {
                    (round == 0 ? Damage.ONE_BIT : Damage.any(random)).apply(file, random);
                }
            }
            assertThat(useEverything(shop)).allMatch(warning -> warning.matches(".*(damaged|starts anew).*"));
            assertThat(Shop.filesUnder(shop.statistics())).isEqualTo(stored);
        }
        assertThat(useEverything(shop)).isEmpty();
    }

    /** Returns the warnings. */
    private static List<String> useEverything(Shop shop, String... first) {
        List<String> warnings = new CopyOnWriteArrayList<>();
        try (Reckon reckon = Reckon.open(
                shop.data().toString(),
                shop.settings(warnings).engine(Engine.CALCITE).set("use_history", "true"))) {
            Arrays.stream(first).forEach(reckon.connect()::execute);
            Shop.assertWhole(reckon, "orders");
            Shop.assertWhole(reckon, "sorted");
            reckon.analyze(List.of(), true);
            reckon.connect().execute("EXPLAIN ANALYZE " + Shop.QUERY.formatted("orders"));
        }
        return warnings;
    }

    @Test
    void aDamagedRollupIsPassedOverUntilItIsBuiltAgain() throws IOException {
        Shop shop = Shop.in(root);
        try (Reckon reckon = shop.open(new CopyOnWriteArrayList<>())) {
            for (int round = 0; round < Trials.times(4); round++) {
                reckon.rollups().build(shop.spec());
                Shop.assertSum(reckon, "orders_1day");
                String kind = round % 2 == 0 ? "rows.parquet" : "manifest.json";
                for (Path file : Shop.filesUnder(shop.statistics())) {
                    if (file.endsWith(kind) && Files.size(file) > 0) {
                        (round < 2 ? Damage.ONE_BIT : Damage.any(random)).apply(file, random);
                    }
                }
                Shop.assertSum(reckon, "orders");
            }
        }
    }

    @Test
    void aColumnThatWasLeftOutOfTheSamplesStaysOut() throws IOException {
        Shop shop = Shop.in(root);
        try (Reckon reckon = Reckon.open(
                shop.data().toString(), shop.settings(new ArrayList<>()).unsampledColumns(List.of("name")))) {
            reckon.analyze(List.of(), false);
        }
        for (String kinds : List.of("samples", "unsampled", "samples|unsampled")) {
            for (Path file : Shop.filesUnder(shop.statistics())) {
                if (file.getFileName().toString().matches("(" + kinds + ")-.*")) {
                    Damage.CUT_SHORT.apply(file, random);
                }
            }
            try (Reckon reckon = shop.open(new ArrayList<>())) {
                reckon.analyze(List.of(), false);
            }
            assertThat(Shop.filesUnder(shop.statistics()))
                    .filteredOn(file -> file.getFileName().toString().startsWith("samples"))
                    .hasSize(2)
                    .allSatisfy(file -> assertThat(
                                    SectionFile.open(ByteSource.map(file)).section(TableSample.SECTION).stream()
                                            .flatMap(sample -> TableSample.decode(sample).columns().stream()))
                            .doesNotContain("name"));
        }
    }

    @Test
    void generatedTablesAreGeneratedAgain() throws IOException {
        List<String> whole = readGenerated();
        for (int round = 0; round < Trials.times(2); round++) {
            Path folder = root.resolve("tpch-0.001");
            for (String entry :
                    round == 0 ? List.of("nation", "region", "part_b", "schema.sql") : List.of("nation", "region")) {
                List<Path> files = Shop.filesUnder(folder.resolve(entry));
                files = round == 0
                        ? files.stream()
                                .filter(file -> !file.toString().contains("checksums"))
                                .toList()
                        : files;
                (round > 0 ? Damage.any(random) : entry.equals("nation") ? Damage.ONE_BIT : Damage.REMOVED)
                        .apply(files.get(random.nextInt(files.size())), random);
            }
            assertThat(readGenerated()).isEqualTo(whole);
        }
    }

    @Test
    void aGeneratedTableThatLostItsChecksumsGetsNewOnes() throws IOException {
        List<String> whole = readGenerated();
        for (String name : List.of("checksums", ".parquet")) {
            for (Path file : Shop.filesUnder(root.resolve("tpch-0.001/region"))) {
                if (file.getFileName().toString().contains(name)) {
                    (name.equals("checksums") ? Damage.REMOVED : Damage.CUT_SHORT).apply(file, random);
                }
            }
            assertThat(readGenerated()).isEqualTo(whole);
        }
    }

    private List<String> readGenerated() {
        try (Reckon reckon =
                Reckon.open("tpch:0.001", new Settings().cacheFolder(root).sampleRows(0))) {
            assertThat(reckon.table("nation").declaredKeys().unique()).isNotEmpty();
            return Answer.of(
                            reckon.connect()
                                    .query(
                                            "SELECT *, (SELECT count(*) FROM part_b) FROM nation JOIN region ON n_regionkey = r_regionkey ORDER BY 1"))
                    .lines();
        }
    }
}
