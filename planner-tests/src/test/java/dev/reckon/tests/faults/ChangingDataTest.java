package dev.reckon.tests.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.reckon.engine.Cancellation;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Listener;
import dev.reckon.engine.PreparedQuery;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.text.SqlText;
import dev.reckon.testing.Answer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What was proven of files is never used for others, whenever and however they change. */
class ChangingDataTest {
    private static final String QUERY =
            "SELECT count(*), coalesce(sum(v), 0) FROM t JOIN parent ON t.k = parent.k WHERE v < 50";

    private final Random random = Trials.random();
    private final Map<String, List<Row>> files = new TreeMap<>();

    @TempDir
    Path root;

    /** Both have two digits, so that files of as many rows are of one size. The parent has the keys below 50. */
    private record Row(int k, int v) {}

    @BeforeEach
    void declare() throws IOException {
        Shop shop = new Shop(root);
        shop.write(
                "schema.sql",
                "CREATE TABLE parent (k INT PRIMARY KEY); CREATE TABLE t (k INT REFERENCES parent, v INT);");
        shop.write(
                "parent.csv", IntStream.range(10, 50).mapToObj(String::valueOf).collect(joining("\n", "k\n", "\n")));
        shop.write("t/0.csv", text("0.csv", 50, 50));
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "CALCITE"})
    void everyQuerySeesTheFilesAsTheyAre(Engine engine) throws IOException {
        Shop shop = new Shop(root);
        Settings settings = shop.settings(new ArrayList<>()).engine(engine);
        try (Reckon reckon = Reckon.open(shop.data().toString(), settings);
                Reckon analyzer = Reckon.open(shop.data().toString(), settings)) {
            PreparedQuery prepared = reckon.connect().prepare(SqlText.of(QUERY));
            for (int round = 0; round < Trials.times(10); round++) {
                (random.nextBoolean() ? reckon : analyzer).analyze(List.of(), true);
                assertThat(run(prepared)).isEqualTo(expected());
                change(shop, round % 5);
                assertThat(
                                random.nextBoolean()
                                        ? run(prepared)
                                        : Answer.of(reckon.connect().query(QUERY))
                                                .toString())
                        .isEqualTo(expected());
            }
        }
    }

    @Test
    void aFileThatChangesWhileTheQueryIsPlannedIsNotJudgedByWhatItHeld() throws IOException {
        Shop shop = new Shop(root);
        Listener meddler = new Listener() {
            @Override
            public void warning(String message) {}

            @Override
            public void progress(String task, double share) {
                try {
                    if (task.endsWith("parent") && share == 1) {
                        shop.write("t/0.csv", text("0.csv", 50, 100));
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
        try (Reckon reckon = Reckon.open(
                shop.data().toString(), new Settings().cacheFolder(root).listener(meddler))) {
            reckon.analyze(List.of("t"), false);
            String before = expected();
            assertThat(Answer.of(reckon.connect().query(QUERY)).toString())
                    .isEqualTo(expected())
                    .isNotEqualTo(before);
        }
    }

    @Test
    void aFileThatChangesUnderAnOpenResultIsAnError() throws IOException {
        Shop shop = new Shop(root);
        try (Reckon reckon = shop.open(new ArrayList<>())) {
            Rows rows = reckon.connect().query("SELECT * FROM t");
            shop.write("t/0.csv", text("0.csv", 50, 100));
            assertThatThrownBy(rows::toList).hasMessageEndingWith("0.csv changed while the query ran. Run it again.");
        }
    }

    private void change(Shop shop, int kind) throws IOException {
        String name = Iterables.get(files.keySet(), random.nextInt(files.size()));
        Path file = shop.data().resolve("t").resolve(name);
        FileTime written = Files.getLastModifiedTime(file);
        int keys = random.nextBoolean() ? 50 : 100;
        int values = random.nextBoolean() ? 50 : 100;
        switch (kind) {
            case 0 -> Files.setLastModifiedTime(Files.writeString(file, text(name, keys, values)), written);
            case 1 -> {
                shop.write("t/" + name, text(name, keys, values));
                Files.setLastModifiedTime(file, written);
            }
            case 2 -> shop.write("t/" + files.size() + name, text(files.size() + name, keys, values));
            case 3 -> {
                Files.delete(file);
                files.remove(name);
            }
            default -> Files.writeString(file, text(name, 50, 50));
        }
    }

    /** Makes up a file's rows, with keys and values below these bounds. */
    private String text(String name, int keys, int values) {
        files.put(
                name,
                Stream.generate(() -> new Row(random.nextInt(10, keys), random.nextInt(10, values)))
                        .limit(30)
                        .toList());
        return files.get(name).stream().map(row -> row.k() + "," + row.v()).collect(joining("\n", "k,v\n", "\n"));
    }

    private String expected() {
        IntSummaryStatistics passing = files.values().stream()
                .flatMap(List::stream)
                .filter(row -> row.k() < 50 && row.v() < 50)
                .mapToInt(Row::v)
                .summaryStatistics();
        return passing.getCount() + ", " + passing.getSum();
    }

    private static String run(PreparedQuery query) {
        return Answer.of(query.run(List.of(), new Cancellation()).rows()).toString();
    }
}
