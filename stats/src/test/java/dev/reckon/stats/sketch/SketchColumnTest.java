package dev.reckon.stats.sketch;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.reckon.stats.store.SectionFile;
import dev.reckon.stats.store.SectionWriter;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SketchColumnTest {
    @Test
    void rowsComeBackAsViewsAcrossSections(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        List<byte @Nullable []> rows = new ArrayList<>();
        for (int row = 0; row < 60; row++) {
            byte[] bytes = new byte[1 + random.nextInt(1 << 20)];
            random.nextBytes(bytes);
            rows.add(row % 2 == 0 ? null : bytes);
        }
        SectionFile file = write(folder, rows);
        SketchColumn column = SketchColumn.read(file, "users").orElseThrow();
        assertThat(file.sectionNames()).contains("users/2");
        assertThat(column.size()).isEqualTo(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            MemorySegment view = column.get(row);
            assertThat(view == null ? null : view.toArray(JAVA_BYTE)).isEqualTo(rows.get(row));
        }
        assertThat(requireNonNull(column.get(1)).isMapped()).isTrue();
        assertThat(SketchColumn.read(file, "other")).isEmpty();
        assertThat(SketchColumn.read(write(folder, List.of()), "users")
                        .orElseThrow()
                        .size())
                .isZero();
    }

    @Test
    void aStoredKllSketchIsNeverTakenForOneOfLongs(@TempDir Path folder) throws IOException {
        KllDoublesSketch tiny = KllDoublesSketch.newHeapInstance();
        tiny.update(1e-200);
        SketchColumn column = SketchColumn.read(write(folder, List.of(tiny.toByteArray())), "users")
                .orElseThrow();

        assertThat(Sketches.quantile(column.get(0), 1)).isEqualTo(1e-200);
    }

    @ParameterizedTest
    @EnumSource(names = {"THETA", "HLL", "TUPLE"})
    void aMergeAllocatesFarLessThanTheSketch(SketchFamily family, @TempDir Path folder) throws IOException {
        SketchType type = family.sized(family == SketchFamily.HLL ? 15 : 4096);
        byte[] sketch = requireNonNull(StandardBytesTest.filled(type, 50_000).toBytes());
        SketchColumn column = SketchColumn.read(write(folder, Collections.nCopies(50, sketch)), "users")
                .orElseThrow();
        SketchBuilder merged = type.newBuilder();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int row = 0; row < column.size(); row++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            merged.merge(requireNonNull(column.get(row)));
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(sketch).hasSizeGreaterThan(32_000);
        assertThat(least).isLessThan(1000);
    }

    private static SectionFile write(Path folder, List<byte @Nullable []> rows) throws IOException {
        try (SectionWriter file = new Store(folder).writer("sketches")) {
            SketchColumn.Writer column = new SketchColumn.Writer(file, "users");
            for (byte[] row : rows) {
                column.add(row);
            }
            column.finish();
            return file.commit();
        }
    }
}
