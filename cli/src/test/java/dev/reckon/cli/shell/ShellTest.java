package dev.reckon.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.cli.print.Console;
import dev.reckon.cli.print.ResultFormat;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jline.reader.Candidate;
import org.jline.reader.Parser.ParseContext;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
    private static Reckon reckon;

    @BeforeAll
    static void open(@TempDir Path data, @TempDir Path cache) throws IOException {
        Files.writeString(data.resolve("shops.csv"), "city\nOslo\n");
        reckon = Reckon.open(data.toString(), new Settings().cacheFolder(cache));
    }

    @AfterAll
    static void close() {
        reckon.close();
    }

    @Test
    void runsStatementsOfManyLinesAndOutlivesErrors() throws IOException {
        byte[] typed = "SELECT nope;\nSELECT city || ';\n!\\' AS c\nFROM shops;\nquit\nSELECT 1;\n".getBytes(UTF_8);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (Terminal terminal = new DumbTerminal(new ByteArrayInputStream(typed), OutputStream.nullOutputStream())) {
            new Shell(reckon, terminal, Optional.empty(), ResultFormat.CSV, new Console(out, err, false)).run();
        }
        assertThat(err.toString(UTF_8)).startsWith("error: line 1, column 8: Unknown column");
        assertThat(out.toString(UTF_8)).isEqualTo("c\n\"Oslo;\n!\\\"\n");
    }

    @Test
    void completesWhatFitsThePlace() {
        assertThat(offers("SELECT * FROM s")).containsExactly("shops");
        assertThat(offers("SELECT * FROM shops s WHERE s.c")).contains("city", "GROUP");
        assertThat(offers("SET SESSION m")).contains("merge_join").doesNotContain("shops");
    }

    private static List<String> offers(String input) {
        List<Candidate> candidates = new ArrayList<>();
        new Completions(reckon)
                .complete(null, new InputParser().parse(input, input.length(), ParseContext.COMPLETE), candidates);
        return candidates.stream().map(Candidate::value).toList();
    }
}
