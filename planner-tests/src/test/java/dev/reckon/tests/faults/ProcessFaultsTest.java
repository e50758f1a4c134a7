package dev.reckon.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.sql.Limits;
import dev.reckon.stats.store.ByteSource;
import dev.reckon.stats.store.Draft;
import dev.reckon.stats.store.SectionFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Processes that share a store, are killed, or run out of room lose nothing and leave nothing behind. */
@EnabledOnOs(OS.LINUX)
class ProcessFaultsTest {
    private final Random random = Trials.random();
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @TempDir
    Path root;

    @Test
    void aSecondProcessThatIsKilledAtAnyMomentLeavesEverythingWhole() throws Exception {
        for (int life = 0; life < Trials.times(1); life++) {
            Shop shop = Shop.in(root.resolve("shop" + life));
            try (Reckon reckon = shop.open(warnings);
                    Child child = new Child(shop)) {
                child.writeForever("copy");
                List<Child.Outcome> told = new ArrayList<>(List.of(child.nextOutcome()));
                writeAtTheSameTime(reckon, shop);
                Set<String> checked = new HashSet<>(Set.of("orders", "customers"));
                for (int moment = 0; moment < 10 || !isMidWrite(shop); moment++) {
                    child.thaw();
                    Thread.sleep(random.nextInt(150));
                    child.freeze();
                    told.addAll(child.toldSoFar());
                    assertStoredFilesWhole(shop);
                    assertRollupWhole(reckon);
                    assertThat(reckon.catalog().tableNames())
                            .containsAll(IntStream.range(0, told.size() / Write.values().length)
                                    .mapToObj(round -> "copy" + round)
                                    .toList());
                    reckon.catalog().tableNames().stream()
                            .filter(checked::add)
                            .forEach(table -> Shop.assertWhole(reckon, table));
                }
                assertThat(told).allMatch(Child.Outcome::isClean);
            }
            assertRecovers(shop);
        }
    }

    @Test
    void aFullDiskIsAnErrorThatLeavesNothingHalfDone() throws Exception {
        Shop shop = Shop.in(root);
        try (Child child = new Child(shop);
                Reckon reckon = shop.open(warnings)) {
            reckon.rollups().build(shop.spec());
            List<Path> rollup = Shop.filesUnder(shop.statistics().resolve("_rollups"));
            assertThat(child.run("analyze").status()).isZero();
            for (int round = 0; round < Trials.times(1); round++) {
                child.limitFiles(String.valueOf(random.nextInt(round % 2 == 0 ? 100 : 400)));
                shop.writeOrders();
                assertThat(child.run("query", Shop.QUERY.formatted("orders")).status())
                        .isZero();
                for (Write write : Write.values()) {
                    Child.Outcome outcome =
                            child.run(write.command(shop, "copy").toArray(String[]::new));
                    assertThat(outcome.status()).isOne();
                    assertThat(outcome.errors())
                            .containsPattern("error: .*File too large")
                            .contains(root.toString())
                            .doesNotContain("Exception", "exception_", ".reckon-");
                }
                assertThat(shop.drafts()).isEmpty();
                assertStoredFilesWhole(shop);
                assertRollupWhole(reckon);
                assertThat(Shop.filesUnder(shop.statistics().resolve("_rollups")))
                        .isEqualTo(rollup);
                assertThat(reckon.catalog().tableNames()).containsExactly("customers", "orders");
            }
            child.limitFiles("unlimited");
            assertRefusesWhatIsTooLarge(child);
            for (Write write : Write.values()) {
                assertThat(child.run(write.command(shop, "copy").toArray(String[]::new)))
                        .matches(Child.Outcome::isClean);
            }
            Shop.assertWhole(reckon, "copy");
        }
    }

    private static void writeAtTheSameTime(Reckon reckon, Shop shop) {
        reckon.analyze(List.of(), true);
        reckon.connect().execute(Shop.copy("ours"));
        reckon.rollups().build(shop.spec());
        Shop.assertWhole(reckon, "orders");
    }

    /** The child's heap is of 512 MB. */
    private void assertRefusesWhatIsTooLarge(Child child) throws IOException {
        for (String sql : List.of(
                "SELECT " + "(".repeat(100_000),
                "SELECT " + "1+".repeat(100_000) + "1",
                "SELECT " + "1,".repeat(Limits.TOKENS) + "1",
                "SELECT " + "ends_with('a', ".repeat(40) + "'a'" + ")".repeat(40))) {
            assertThat(child.run("query", sql).errors()).startsWith("error: ").endsWith("which is the limit ");
        }
    }

    private static boolean isMidWrite(Shop shop) throws IOException {
        return shop.drafts().stream()
                .anyMatch(draft -> !draft.startsWith(shop.root().resolve("tmp")));
    }

    private static void assertRollupWhole(Reckon reckon) {
        Shop.assertSum(reckon, "orders");
        if (reckon.catalog().namesOnOffer().contains("orders_1day")) {
            Shop.assertSum(reckon, "orders_1day");
        }
    }

    private static void assertStoredFilesWhole(Shop shop) throws IOException {
        for (Path file : Shop.filesUnder(shop.statistics())) {
            if (!file.toString().contains(".reckon-") && !file.toString().contains("_rollups")) {
                assertThat(SectionFile.open(ByteSource.map(file)).sectionNames())
                        .isNotEmpty();
            }
        }
    }

    /** The next run of the same commands removes what a killed one left. */
    private void assertRecovers(Shop shop) throws IOException {
        shop.writeOrders();
        try (Reckon reckon = shop.open(warnings)) {
            reckon.connect().execute(Shop.copy("afterwards"));
            reckon.rollups().build(shop.spec());
            Shop.assertSum(reckon, "orders_1day");
            reckon.analyze(List.of(), true);
            Shop.assertWhole(reckon, "orders");
            Shop.assertWhole(reckon, "afterwards");
        }
        // As DuckDB's start does in a process with that temporary folder.
        Draft.in(shop.root().resolve("tmp")).close();
        assertThat(shop.root().resolve("tmp")).isEmptyDirectory();
        assertThat(shop.drafts()).isEmpty();
        assertThat(warnings).allMatch(warning -> warning.startsWith("orders_1day is stale"));
    }
}
