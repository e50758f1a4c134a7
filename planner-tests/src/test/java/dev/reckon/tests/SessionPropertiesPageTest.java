package dev.reckon.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.testing.PlanFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the manual's table of session properties equal to the code's. The flag that rewrites plans rewrites it too. */
class SessionPropertiesPageTest {
    private static final Path PAGE = Path.of("../docs/session-properties.md");
    private static final String HEADER = "| Property | Default | Takes | Meaning |\n|---|---|---|---|\n";

    @Test
    void listsEveryProperty(@TempDir Path catalog, @TempDir Path statistics) throws IOException {
        String page = Files.readString(PAGE).replace("\r\n", "\n");
        Files.writeString(catalog.resolve("t.csv"), "k\n1\n");
        try (Reckon reckon = Reckon.open(catalog.toString(), new Settings().statisticsFolder(statistics))) {
            String current = reckon.properties().all().stream()
                    .map(property -> "| `%s` | %s | %s | %s |\n"
                            .formatted(
                                    property.name(),
                                    property.defaultText(),
                                    property.accepted(),
                                    property.description()))
                    .collect(joining("", page.substring(0, page.indexOf(HEADER)) + HEADER, ""));
            if (Boolean.getBoolean(PlanFile.REWRITE)) {
                Files.writeString(PAGE, current);
            } else {
                assertThat(page)
                        .as("rewrite it with -D%s=true", PlanFile.REWRITE)
                        .isEqualTo(current);
            }
        }
    }
}
