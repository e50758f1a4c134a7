package dev.reckon.engine.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;

class EmbeddedDuckDbTest {
    @Test
    void spillsWhereNoOtherUserCanRead() throws IOException {
        Path spill;
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1)) {
            spill = Path.of(duckDb.query("SELECT current_setting('temp_directory')", row -> row.getString(1))
                    .getFirst());

            assertThat(Files.getPosixFilePermissions(spill)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        }
        assertThat(spill).doesNotExist();
    }
}
