package dev.reckon.engine.embedded;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * DuckDB's driver unpacks its library of 70 MB into the temporary folder, and a process that is killed leaves it there.
 * Linux says which copy is this process's, and needs no file once it is loaded.
 */
final class UnpackedLibrary {
    private static final Path MAPPINGS = Path.of("/proc/self/maps");
    private static final Pattern COPY = Pattern.compile("/.*/libduckdb_java\\d+\\.so$");
    private static final Supplier<Boolean> REMOVED = Suppliers.memoize(UnpackedLibrary::removeNow);

    private UnpackedLibrary() {}

    /** To call once the library is loaded. */
    static void remove() {
        var _ = REMOVED.get();
    }

    private static boolean removeNow() {
        try (Stream<String> mappings = Files.lines(MAPPINGS)) {
            Optional<Matcher> copy = mappings.filter(line -> line.endsWith(".so"))
                    .map(COPY::matcher)
                    .filter(Matcher::find)
                    .findAny();
            return copy.isPresent() && Files.deleteIfExists(Path.of(copy.get().group()));
        } catch (IOException | UncheckedIOException _) {
            // The driver still removes it at a normal exit.
            return false;
        }
    }
}
