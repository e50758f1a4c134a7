package dev.reckon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckon.cli.print.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    private record Run(int status, String out, String err) {
        List<JsonNode> jsonLines() throws IOException {
            List<JsonNode> lines = new ArrayList<>();
            for (String line : out.lines().toList()) {
                lines.add(new ObjectMapper().readTree(line));
            }
            return lines;
        }
    }

    @TempDir
    static Path folder;

    private static Path data;

    @BeforeAll
    static void writeTable() throws IOException {
        data = Files.createDirectory(folder.resolve("data"));
        Files.writeString(data.resolve("t.csv"), "n,s\n1,\"a,\"\"b\"\"\"\n20000000.5,\"\"\nNaN,\n,\"伐\nx\"\n");
    }

    @Test
    void printsCsvThatTellsNullFromTheEmptyString() {
        assertThat(reckon("query", "-- all\nSELECT * FROM t ORDER BY n", "--format", "CSV"))
                .isEqualTo(new Run(0, "n,s\n1.0,\"a,\"\"b\"\"\"\n20000000.5,\"\"\nNaN,\n,\"伐\nx\"\n", ""));
    }

    @Test
    void printsAlignedTables() {
        assertThat(reckon("query", "SELECT s, n FROM t ORDER BY n").out()).isEqualTo("""
                s     |          n
                ------+-----------
                a,"b" |        1.0
                      | 20000000.5
                NULL  |        NaN
                伐\\nx |       NULL
                (4 rows)
                """);
    }

    @Test
    void printsOneLineOfJsonForEachStatement() throws IOException {
        String script = "SET SESSION merge_join = never;; SELECT n FROM t WHERE s <> ';' ORDER BY n; -- end";
        assertThat(reckon("query", script, "--format=json")
                        .jsonLines()
                        .getLast()
                        .get("rows"))
                .hasToString("[[1.0],[2.00000005E7],[null]]");
        assertThat(reckon("explain", script, "--format=json").jsonLines())
                .hasSize(2)
                .last()
                .matches(line -> line.has("planning_ms") && line.get("plan").has("operator"));
        assertThat(reckon("rewrite", script, "--format=json").jsonLines())
                .hasSize(2)
                .last()
                .matches(line -> line.get("setup").isArray() && line.get("sql").isTextual());
    }

    @Test
    void pointsIntoTheFileAndStopsAtTheFirstError() throws IOException {
        Path file = Files.writeString(
                folder.resolve("q.sql"), "SELECT 1 AS a;\nSELECT 2 AS b; SELECT nn\nFROM t; SELECT 3");
        assertThat(reckon("query", "--file", file.toString(), "--format=csv"))
                .isEqualTo(new Run(
                        1,
                        "a\n1\nb\n2\n",
                        "error: " + file + ", line 2, column 23: Unknown column 'nn'. Did you mean 'n'?\n"));
    }

    @Test
    void keepsStatisticsAwayFromTheData() {
        assertThat(reckon("analyze", "T").out()).startsWith("t: 4 rows");
        assertThat(reckon("stats", "--format=json").out()).hasLineCount(1);
        assertThat(data.toFile().list()).containsExactly("t.csv");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            query   |                      | 2 | Give either SQL or --file
            query   | TABLE\tt --file q    | 2 | Give either SQL or --file
            query   | --fromat=csv         | 2 | Unknown option: '--fromat=csv'
            query   | TABLE\tt --format=x  | 2 | Invalid value for option '--format'
            query   | TABLE\tt --set x     | 2 | NAME=VALUE
            analyze | --sample-rows=-1     | 2 | cannot be negative
            quary   |                      | 2 | 'quary'
            query   | --file missing.sql   | 1 | missing.sql: No such file or folder
            query   | ;                    | 1 | The SQL has no statement
            query   | TABLE\tt --set x=1   | 1 | Unknown session property 'x'
            query   | SELECT\t1/(n-n)\tFROM\tt | 1 | zero
            analyze | u                    | 1 | Unknown table 'u'
            """)
    void exitsWithTheStatusOfTheMistake(String command, String arguments, int status, String message) {
        Run run = reckon(command, arguments == null ? new String[0] : arguments.split(" "));
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message).doesNotContain("\tat ");
    }

    @ParameterizedTest
    @CsvSource({
        "quary, jdbc:postgresql://localhost/shop?password=sesame, 2",
        "query, postgres://me:sesame@localhost/shop, 1"
    })
    void aMistakeShowsNoPassword(String command, String url, int status) {
        ByteArrayOutputStream said = new ByteArrayOutputStream();

        assertThat(Main.run(new Console(said, said, false), command, url, "SELECT 1"))
                .isEqualTo(status);
        assertThat(said.toString(UTF_8)).contains("jdbc:").doesNotContain("sesame");
    }

    @Test
    void theWarmUpForTheStartUpCacheWorks(@TempDir Path empty) throws IOException {
        assertThat(WarmUp.run(empty)).isTrue();
    }

    private static Run reckon(String command, String... more) {
        List<String> arguments =
                new ArrayList<>(List.of(command, data.toString(), "--stats=" + folder.resolve("stats")));
        arguments.addAll(List.of(more));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(new Console(out, err, false), arguments.toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
