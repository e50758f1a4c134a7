package dev.reckon.engine.catalog.tpch;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import dev.reckon.engine.catalog.declared.SchemaFile;
import dev.reckon.engine.catalog.declared.TableDeclaration;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import dev.reckon.stats.store.Draft;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;

/** The TPC-H tables at one scale. A table that is missing or damaged is generated anew. */
public final class TpchData {
    /** The scale of the catalog {@code tpch}: 60,175 line items. */
    public static final BigDecimal DEFAULT_SCALE = new BigDecimal("0.01");

    private static final BigDecimal MIN_SCALE = new BigDecimal("0.001");
    private static final BigDecimal MAX_SCALE = new BigDecimal("1000");

    private static final List<String> TABLES =
            List.of("customer", "lineitem", "nation", "orders", "part", "partsupp", "region", "supplier");

    private TpchData() {}

    /**
     * The folder under {@code parent} that holds the tables at this scale, generated now if it is not there.
     *
     * @param progress told the share that is done, from any thread, while tables are generated
     */
    public static Path folder(Path parent, BigDecimal scale, EmbeddedDuckDb duckDb, DoubleConsumer progress) {
        if (scale.compareTo(MIN_SCALE) < 0 || scale.compareTo(MAX_SCALE) > 0) {
            throw new ReckonException("The scale of tpch is from " + MIN_SCALE + " to " + MAX_SCALE + ", not " + scale);
        }
        Path folder = parent.resolve("tpch-" + scale.stripTrailingZeros().toPlainString());
        try {
            if (!hasSchema(folder) || !lacking(folder).isEmpty()) {
                generateOnce(folder, scale.doubleValue(), duckDb, progress);
            }
            return folder;
        } catch (IOException e) {
            throw ReckonException.ofFile(folder, e);
        }
    }

    /** Threads wait on the class and processes on the lock file, and then find the work done. */
    private static synchronized void generateOnce(
            Path folder, double scale, EmbeddedDuckDb duckDb, DoubleConsumer progress) throws IOException {
        Files.createDirectories(folder);
        Path lockFile = folder.resolveSibling("." + folder.getFileName() + ".lock");
        try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                var _ = channel.lock();
                Draft draft = Draft.in(folder)) {
            List<String> tables = lacking(folder);
            generate(tables, Files.createDirectory(draft.path()), scale, duckDb, progress);
            for (String table : tables) {
                new GeneratedTable(draft.path().resolve(table)).seal();
                new GeneratedTable(folder.resolve(table)).discard();
                Files.move(draft.path().resolve(table), folder.resolve(table), StandardCopyOption.ATOMIC_MOVE);
            }
            Files.move(
                    Files.write(draft.path().resolve(SchemaFile.NAME), schema().read()),
                    folder.resolve(SchemaFile.NAME),
                    StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static boolean hasSchema(Path folder) throws IOException {
        Path file = folder.resolve(SchemaFile.NAME);
        return Files.exists(file) && schema().contentEquals(MoreFiles.asByteSource(file));
    }

    private static List<String> lacking(Path folder) throws IOException {
        List<String> lacking = new ArrayList<>();
        for (String table : TABLES) {
            if (!new GeneratedTable(folder.resolve(table)).isWhole()) {
                lacking.add(table);
            }
        }
        return lacking;
    }

    private static ByteSource schema() {
        return Resources.asByteSource(Resources.getResource(TpchData.class, SchemaFile.NAME));
    }

    private static void generate(
            List<String> tables, Path folder, double scale, EmbeddedDuckDb duckDb, DoubleConsumer progress)
            throws IOException {
        List<TpchPart> parts = new ArrayList<>();
        for (TableDeclaration table : SchemaFile.parse(
                SqlText.of(schema().asCharSource(StandardCharsets.UTF_8).read()))) {
            if (tables.contains(table.name())) {
                progress.accept(0);
                Files.createDirectory(folder.resolve(table.name()));
                parts.addAll(TpchPart.of(table, scale));
            }
        }
        AtomicInteger done = new AtomicInteger();
        parts.parallelStream().forEach(part -> {
            part.write(folder, duckDb);
            progress.accept((double) done.incrementAndGet() / parts.size());
        });
    }
}
