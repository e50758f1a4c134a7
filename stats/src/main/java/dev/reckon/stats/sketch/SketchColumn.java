package dev.reckon.stats.sketch;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.reckon.stats.store.SectionFile;
import dev.reckon.stats.store.SectionWriter;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of sketches in a {@link SectionFile}, beside whatever else the file holds. The sketches lie end to end in
 * sections {@code NAME/0}, {@code NAME/1} and so on. Section {@code NAME} has a long for each row: the number of its
 * section in the high half, and where it ends there in the low half. Any thread may read it.
 */
public final class SketchColumn {
    private static final ValueLayout.OfLong END = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(LITTLE_ENDIAN);
    private static final int SECTION_BYTES = 4 << 20;

    private final MemorySegment ends;
    private final MemorySegment[] sections;

    private SketchColumn(MemorySegment ends, MemorySegment[] sections) {
        this.ends = ends;
        this.sections = sections;
    }

    /** The column of this name, if the file has one. It is copied only if the file's source gives no lasting views. */
    public static Optional<SketchColumn> read(SectionFile file, String name) {
        return file.section(name)
                .map(ends -> new SketchColumn(
                        ends,
                        IntStream.iterate(0, number -> number + 1)
                                .mapToObj(number -> file.section(sectionName(name, number)))
                                .takeWhile(Optional::isPresent)
                                .map(Optional::orElseThrow)
                                .toArray(MemorySegment[]::new)));
    }

    /** The number of rows. */
    public int size() {
        return (int) (ends.byteSize() / Long.BYTES);
    }

    /** A view of a row's sketch, or null if it has none. A KLL sketch that is kept here is taken to hold doubles. */
    public @Nullable MemorySegment get(int row) {
        long end = ends.getAtIndex(END, row);
        long before = row == 0 ? 0 : ends.getAtIndex(END, row - 1);
        int section = (int) (end >>> Integer.SIZE);
        int start = before >>> Integer.SIZE == section ? (int) before : 0;
        if ((int) end == start) {
            return null;
        }
        MemorySegment sketch = sections[section].asSlice(start, (int) end - start);
        return SketchFamily.KLL.begins(sketch) ? KllBuilder.vouchedFor(sketch) : sketch;
    }

    private static String sectionName(String column, int number) {
        return column + "/" + number;
    }

    /** Writes a column row by row, holding a few megabytes at most. Several may write to one file in turns. */
    public static final class Writer {
        private final SectionWriter file;
        private final String name;
        private final LongArrayList ends = new LongArrayList();
        private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
        private int section;

        public Writer(SectionWriter file, String name) {
            this.file = file;
            this.name = name;
        }

        /** Adds a row. */
        public void add(byte @Nullable [] sketch) throws IOException {
            if (pending.size() >= SECTION_BYTES) {
                flush();
            }
            if (sketch != null) {
                pending.writeBytes(sketch);
            }
            ends.add((long) section << Integer.SIZE | pending.size());
        }

        /** Writes what is left. The file is the caller's to commit. */
        public void finish() throws IOException {
            flush();
            MemorySegment index = MemorySegment.ofArray(new byte[Math.multiplyExact(ends.size(), Long.BYTES)]);
            MemorySegment.copy(ends.elements(), 0, index, END, 0, ends.size());
            file.add(name, index);
        }

        private void flush() throws IOException {
            file.add(sectionName(name, section++), MemorySegment.ofArray(pending.toByteArray()));
            pending.reset();
        }
    }
}
