package dev.reckon.tests.plans;

import dev.reckon.testing.PlanFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PlanFilesTest {
    /** The sources and not their copies, so that they can be rewritten. */
    private static final Path FOLDER = Path.of("src/test/resources/plans");

    static List<Path> files() throws IOException {
        String chosen = System.getProperty("reckon.plans.only", "");
        try (Stream<Path> files = Files.walk(FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".plan"))
                    .filter(file -> FOLDER.relativize(file).toString().contains(chosen))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void plansAreAsExpected(Path file) throws IOException {
        PlanFile.check(file);
    }
}
