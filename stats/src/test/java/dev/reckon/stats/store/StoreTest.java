package dev.reckon.stats.store;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.stats.RandomColumns;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    @TempDir
    Path folder;

    @Test
    void sectionsAreReadInPlaceAndOutliveTheirReplacement() throws IOException {
        Store store = new Store(folder);
        assertThat(store.read("t")).isEmpty();
        store.write("t", text("old"));
        SectionFile old = store.read("t").orElseThrow();
        store.write("t", text("new"));
        assertThat(old.section("text").orElseThrow().isMapped()).isTrue();
        assertThat(textOf(old)).isEqualTo("old");
        assertThat(textOf(store.read("t").orElseThrow())).isEqualTo("new");
    }

    @Test
    void everyTruncationAndEveryChangedByteIsNoticed() throws IOException {
        new Store(folder).write("t", text("contents"));
        byte[] good = Files.readAllBytes(files().getFirst());
        for (int i = 0; i < good.length; i++) {
            byte[] changed = good.clone();
            changed[i] ^= 0x10;
            for (byte[] damaged : List.of(changed, Arrays.copyOf(good, i))) {
                assertThatThrownBy(() -> SectionFile.open(ByteSource.of(MemorySegment.ofArray(damaged))))
                        .isInstanceOf(DamagedStoreException.class);
            }
        }
    }

    @Test
    void anUnfinishedWriteChangesNothing() throws IOException {
        Store store = new Store(folder);
        store.write("t", text("old"));
        try (SectionWriter writer = store.writer("t")) {
            writer.add("text", text("new").get("text"));
            assertThat(textOf(store.read("t").orElseThrow())).isEqualTo("old");
        }
        assertThat(textOf(store.read("t").orElseThrow())).isEqualTo("old");
        assertThat(files()).hasSize(1);
    }

    @Test
    void draftsThatNoProcessHoldsAreRemoved() throws IOException {
        Path lock = Files.createFile(folder.resolve(".reckon-1-2-3.lock"));
        Path abandoned = Files.createDirectory(folder.resolve(".reckon-1-2-3"));
        Files.createFile(abandoned.resolve("half"));
        try (Draft live = Draft.in(folder)) {
            Files.createFile(live.path());
            new Store(folder).write("t", text(""));
            assertThat(live.path()).exists();
        }
        assertThat(lock).doesNotExist();
        assertThat(abandoned).doesNotExist();
        assertThat(files()).hasSize(1);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerMayRead() throws IOException {
        Store store = new Store(folder.resolve("cache")).child("catalog");
        store.write("t", text(""));
        assertThat(permissions(files().getFirst())).isEqualTo("rw-------");
        assertThat(permissions(store.folder())).isEqualTo("rwx------");
    }

    @Test
    void anyNameStaysInsideTheFolderAndApartFromOthers() throws IOException {
        Store store = new Store(folder);
        List<String> names = List.of("t", "T", "", "../t", "a/b", "a_b", "é".repeat(500));
        for (String name : names) {
            store.write(name, text(name));
        }
        assertThat(files())
                .hasSameSizeAs(names)
                .allMatch(file -> file.getParent().equals(folder));
    }

    @Test
    void retainingRemovesOnlyWhatAStoreMade() throws IOException {
        Store store = new Store(folder);
        store.child("kept").write("t", text(""));
        store.child("gone").write("t", text(""));
        Path notes = Files.createFile(folder.resolve("notes.txt"));
        store.retain(List.of("kept"));
        assertThat(store.child("kept").read("t")).isPresent();
        assertThat(store.child("gone").folder()).doesNotExist();
        assertThat(notes).exists();
    }

    @Test
    void aCompressedSourceIsCopiedWithIdenticalResults() throws IOException {
        List<Summary> summaries = Stream.of(3L, 7L)
                .map(step -> LongStream.range(0, 9000)
                        .<Value>mapToObj(i -> Value.of(i * step))
                        .toList())
                .map(rows -> RandomColumns.summarize(ValueType.INTEGER, rows, 2048))
                .toList();
        SectionFile mapped = new Store(folder)
                .write(
                        "t",
                        Map.of(
                                "a",
                                summaries.get(0).encode(),
                                "b",
                                summaries.get(1).encode()));
        SectionFile compressed = SectionFile.open(new CompressedSource(Files.readAllBytes(files().getFirst())));
        List<byte[]> unions = Stream.of(mapped, compressed)
                .map(file -> Summary.union(Stream.of("a", "b")
                        .map(name -> Summary.wrap(
                                summaries.getFirst().fields(),
                                file.section(name).orElseThrow()))
                        .toList()))
                .map(union -> union.encode().toArray(JAVA_BYTE))
                .toList();
        assertThat(unions.get(1)).isEqualTo(unions.get(0));
    }

    /** Decompresses every read into the same buffer. */
    private static final class CompressedSource implements ByteSource {
        private final ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        private final byte[] buffer;

        CompressedSource(byte[] bytes) throws IOException {
            buffer = new byte[bytes.length];
            try (OutputStream out = new GZIPOutputStream(compressed)) {
                out.write(bytes);
            }
        }

        @Override
        public long size() {
            return buffer.length;
        }

        @Override
        public MemorySegment read(long offset, long length) {
            try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(compressed.toByteArray()))) {
                in.skipNBytes(offset);
                return MemorySegment.ofArray(buffer).asSlice(0, in.readNBytes(buffer, 0, (int) length));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public boolean viewsStayValid() {
            return false;
        }
    }

    private static Map<String, MemorySegment> text(String text) {
        Encoder out = new Encoder();
        out.text(text);
        return Map.of("text", out.toSegment());
    }

    private static String textOf(SectionFile file) {
        return new Decoder(file.section("text").orElseThrow()).text();
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}
