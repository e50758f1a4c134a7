package dev.reckon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.cli.print.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RollupCommandTest {
    @TempDir
    Path folder;

    @Test
    void buildsListsRefreshesAndDrops() throws IOException {
        Path table = Files.createDirectories(folder.resolve("data/m"));
        Files.writeString(table.resolve("a.csv"), "ts,host,gauge\n2024-01-01 01:00:00,a,1.5\n");
        Path spec = Files.writeString(folder.resolve("m.json"), """
                {"timeColumn": "ts", "1day.mergeType": "rollup", "1day.bucketTimePeriod": "1d",
                 "1day.roundBucketTimePeriod": "1d", "gauge.aggregationType": "lastWithTime"}""");

        assertThat(reckon(0, "rollup", "--spec", spec.toString()))
                .startsWith("m: last(gauge) of m by ts, host; read 1 of 1 file\n  m_1day (rollup): 1 row, ")
                .endsWith(" KB, built 1 bucket\n");
        Files.writeString(table.resolve("b.csv"), "ts,host,gauge\n2024-01-01 02:00:00,a,2.5\n");
        assertThat(reckon(0, "rollup")).endsWith("stale\n");
        assertThat(reckon(0, "rollup", "--refresh", "--format=json")).contains("\"bucketsBuilt\":1,\"current\":true");
        assertThat(reckon(0, "query", "SELECT gauge FROM m_1day", "--format=csv"))
                .isEqualTo("gauge\n2.5\n");
        assertThat(reckon(2, "rollup", "--drop", "m", "--refresh")).contains("Give only one of");
        assertThat(reckon(0, "rollup", "--drop", "m")).isEqualTo("Dropped m\n");
        assertThat(reckon(1, "rollup", "--refresh", "m")).startsWith("error: Unknown rollup 'm'");
    }

    private String reckon(int status, String command, String... more) {
        String[] arguments = Stream.concat(
                        Stream.of(command, folder.resolve("data").toString(), "--stats=" + folder.resolve("stats")),
                        Stream.of(more))
                .toArray(String[]::new);
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        assertThat(Main.run(new Console(said, said, false), arguments)).isEqualTo(status);
        return said.toString(UTF_8);
    }
}
