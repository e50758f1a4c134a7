package dev.reckon.engine.catalog.tpch;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import dev.reckon.engine.catalog.declared.SchemaFile;
import dev.reckon.engine.catalog.declared.TableDeclaration;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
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

/** The TPC-H tables at one scale, in a folder that is either complete or absent. */
public final class TpchData {
    /** The scale of the catalog {@code tpch}: 60,175 line items. */
    public static final BigDecimal DEFAULT_SCALE = new BigDecimal("0.01");

    private static final BigDecimal MIN_SCALE = new BigDecimal("0.001");
    private static final BigDecimal MAX_SCALE = new BigDecimal("1000");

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
            if (!Files.isDirectory(folder)) {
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
        Path draft = folder.resolveSibling("." + folder.getFileName());
        Files.createDirectories(draft);
        Path lockFile = folder.resolveSibling(draft.getFileName() + ".lock");
        try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                var _ = channel.lock()) {
            if (!Files.isDirectory(folder)) {
                MoreFiles.deleteDirectoryContents(draft, RecursiveDeleteOption.ALLOW_INSECURE);
                generate(draft, scale, duckDb, progress);
                Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static void generate(Path folder, double scale, EmbeddedDuckDb duckDb, DoubleConsumer progress)
            throws IOException {
        progress.accept(0);
        String schema =
                Resources.toString(Resources.getResource(TpchData.class, SchemaFile.NAME), StandardCharsets.UTF_8);
        Files.writeString(folder.resolve(SchemaFile.NAME), schema);
        List<TpchPart> parts = new ArrayList<>();
        for (TableDeclaration table : SchemaFile.parse(SqlText.of(schema))) {
            Files.createDirectory(folder.resolve(table.name()));
            parts.addAll(TpchPart.of(table, scale));
        }
        AtomicInteger done = new AtomicInteger();
        parts.parallelStream().forEach(part -> {
            part.write(folder, duckDb);
            progress.accept((double) done.incrementAndGet() / parts.size());
        });
    }
}
