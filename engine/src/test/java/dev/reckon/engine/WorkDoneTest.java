package dev.reckon.engine;

import static dev.reckon.engine.SmallCatalog.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a statement reads and stores, counted and not timed. */
class WorkDoneTest implements Listener {
    private final Set<String> heard = ConcurrentHashMap.newKeySet();

    @TempDir
    Path data;

    @TempDir
    Path statistics;

    private Reckon reckon;
    private Client client;

    @BeforeEach
    void open() {
        reckon = Reckon.open(
                data.toString(), new Settings().statisticsFolder(statistics).listener(this));
        client = reckon.connect();
    }

    @AfterEach
    void close() {
        reckon.close();
    }

    @Override
    public void warning(String message) {
        heard.add(message);
    }

    @Override
    public void progress(String task, double share) {
        heard.add(task);
    }

    @Test
    void aQueryListsAnalyzesAndSamplesItsOwnTablesAlone() throws IOException {
        for (int i = 0; i < 200; i++) {
            write("t" + i + ".csv", "id,t0_id\n1,1\n");
        }
        // Listing this table would fail.
        Files.createSymbolicLink(Files.createDirectory(data.resolve("loop")).resolve("again"), data.resolve("loop"));

        assertThat(answer(client, "SELECT count(*) FROM t0 JOIN t1 ON t0.id = t1.t0_id"))
                .isEqualTo("1");
        assertThat(answer(client, "SELECT id FROM T2")).isEqualTo("1");

        assertThat(heard).containsExactlyInAnyOrder("Analyzing t0", "Analyzing t1", "Analyzing t2");
        assertThat(List.of(stored("layout-"), stored("summaries-"), stored("samples-")))
                .containsExactly(3L, 3L, 2L);
    }

    @Test
    void aQueryOfOneLargeTableWaitsForNoStatisticsAndTrustsNoOldOnes() throws IOException {
        for (int i = 0; i < 300; i++) {
            write("t/p=" + i + "/a.csv", "x\n" + i + "\n");
        }
        assertThat(answer(client, "SELECT x FROM t WHERE p = 7")).isEqualTo("7");
        assertThat(heard).isEmpty();
        assertThat(stored("summaries-") + stored("samples-")).isZero();

        client.execute("EXPLAIN SELECT x FROM t");
        assertThat(heard).containsExactly("Analyzing t");

        heard.clear();
        write("t/p=7/a.csv", "x\n1000\n");
        write("t/p=300/a.csv", "x\n2000\n");
        assertThat(answer(client, "SELECT p FROM t WHERE x > 298 ORDER BY p")).isEqualTo("7; 299; 300");
        assertThat(answer(client, "SELECT count(*), max(x) FROM t")).isEqualTo("301 2000");
        assertThat(heard).isEmpty();
    }

    @Test
    void aQueryThatComesAgainSeesEveryChange() throws IOException {
        String sql = "SELECT * FROM t WHERE x > 5";
        write("t/a.csv", "x\n1\n");
        assertThat(answer(client, sql)).isEmpty();
        assertThat(answer(client, sql)).isEmpty();
        write("t/b.csv", "x\n6\n");
        assertThat(answer(client, sql)).isEqualTo("6");
        write("t/b.csv", "x,y\n7,new\n");
        assertThat(answer(client, sql)).isEqualTo("7 new");
    }

    @Test
    void aQueryThatComesAgainFindsATableOfItsExactSpelling() throws IOException {
        write("t.csv", "x\n1\n");
        assertThat(answer(client, "SELECT x FROM T")).isEqualTo("1");
        write("T.csv", "x\n2\n");
        assertThat(answer(client, "SELECT x FROM T")).isEqualTo("2");
    }

    @Test
    void theClockAndChanceAreNotKeptWithAPlan() throws IOException {
        write("t.csv", "x\n1\n");
        for (String sql : List.of("SELECT now() FROM t", "SELECT random() FROM t")) {
            assertThat(answer(client, sql)).isNotEqualTo(answer(client, sql));
        }
    }

    @Test
    void noTableIsCreatedWithColumnsThatItsQueryNoLongerHas() throws IOException {
        write("t.csv", "x,y\n1,2\n");
        Listener swapping = new Listener() {
            @Override
            public void warning(String message) {}

            @Override
            public void progress(String task, double share) {
                assertThatCode(() -> write("t.csv", "y,x\n2,1\n")).doesNotThrowAnyException();
            }
        };
        try (Reckon other = Reckon.open(
                data.toString(), new Settings().statisticsFolder(statistics).listener(swapping))) {
            assertThatThrownBy(() -> other.connect().execute("CREATE TABLE copy AS SELECT * FROM t"))
                    .hasMessageContaining("columns changed");
        }
        assertThat(data.resolve("copy")).doesNotExist();
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(data.resolve(name).getParent());
        Files.writeString(data.resolve(name), text);
    }

    private long stored(String kind) throws IOException {
        try (Stream<Path> all = Files.walk(statistics)) {
            return all.filter(file -> file.getFileName().toString().startsWith(kind))
                    .count();
        }
    }
}
