package dev.reckon.engine.analyze;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreRecoveryTest {
    @TempDir
    Path root;

    @Test
    void aDamagedStoreIsRebuiltWithAMessage() throws IOException {
        Path file;
        try (AnalyzedFolder folder = new AnalyzedFolder(root)) {
            folder.text("t.csv", "x\n1\n2\n");
            folder.analyze();
            file = folder.storedFiles().getFirst();
        }
        byte[] good = Files.readAllBytes(file);
        byte[] flipped = good.clone();
        flipped[10] ^= 1;
        for (byte[] damaged : List.of(flipped, Arrays.copyOf(good, good.length / 2), new byte[0])) {
            Files.write(file, damaged);
            try (AnalyzedFolder folder = new AnalyzedFolder(root)) {
                folder.statistics.refresh(folder.tables(), Progress.NONE);
                assertThat(folder.messages).singleElement().asString().contains("of t", "damaged", "rebuilt");
                assertThat(file).hasBinaryContent(good);
            }
        }
    }

    @Test
    void processesThatOverlapOrAreKilledLeaveAWholeStore() throws Exception {
        try (AnalyzedFolder folder = new AnalyzedFolder(root)) {
            folder.text("t/1.csv", "x\n1\n");
            folder.analyze();
            folder.text("t/2.csv", "x\n2\n");
            Process killed = startAndPauseWhileWriting();
            Process overlapping = startAndPauseWhileWriting();
            try {
                assertThat(folder.storedFiles())
                        .as("the file, and two drafts with their locks")
                        .hasSize(5);
                killed.destroyForcibly().waitFor();
                assertStored("t: 2 rows, read 1 of 2 files");
                overlapping.getOutputStream().close();
                assertThat(overlapping.waitFor()).isZero();
                assertStored("t: 2 rows, unchanged");
                assertThat(folder.storedFiles()).hasSize(1);
            } finally {
                killed.destroyForcibly();
                overlapping.destroyForcibly();
            }
        }
    }

    private void assertStored(String outcome) throws IOException {
        try (AnalyzedFolder folder = new AnalyzedFolder(root)) {
            assertThat(folder.analyze().getFirst().describe()).isEqualTo(outcome);
            assertThat(folder.messages).isEmpty();
        }
    }

    private Process startAndPauseWhileWriting() throws IOException {
        Process process = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:TieredStopAtLevel=1",
                        // A killed process leaves its copy of DuckDB's library behind.
                        "-Djava.io.tmpdir=" + root,
                        "-cp",
                        System.getProperty("java.class.path"),
                        PausingAnalysis.class.getName(),
                        root.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(process.inputReader().lines().anyMatch("paused"::equals)).isTrue();
        return process;
    }

    /** Pauses with its draft open, until its input ends. */
    static final class PausingAnalysis {
        private PausingAnalysis() {}

        public static void main(String[] arguments) throws IOException {
            try (AnalyzedFolder folder = new AnalyzedFolder(Path.of(arguments[0]))) {
                folder.statistics.analyze(folder.tables(), false, (_, done, _) -> {
                    if (done > 0) {
                        IO.println("paused");
                        IO.readln();
                    }
                });
            }
        }
    }
}
