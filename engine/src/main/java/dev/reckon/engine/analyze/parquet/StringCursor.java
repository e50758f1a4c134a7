package dev.reckon.engine.analyze.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import io.airlift.compress.v3.MalformedInputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/**
 * Reads a string column through some row groups. DuckDB would expand each dictionary and copy each string, which alone
 * takes as long as its own SUMMARIZE. This reads only what the common writers write, and fails for anything else,
 * damage included: the caller then leaves the remaining rows to DuckDB.
 */
public final class StringCursor {
    private static final int CODED_BATCH_ROWS = 1 << 16;
    private static final int PLAIN_BATCH_ROWS = 1 << 11;

    private final Pages pages;
    private final Queue<StringChunk> chunks = new ArrayDeque<>();
    private long rowsLeftInChunk;
    private boolean nullable;
    private @Nullable BytesVector dictionary;
    private @Nullable StringPage page;

    /** The channel stays the caller's, and cursors on one thread may share it. */
    public StringCursor(FileChannel file) {
        pages = new Pages(file);
    }

    /** Moves to the start of a column. The cursor keeps its buffers. */
    public void start(List<StringChunk> column) {
        chunks.clear();
        column.stream().filter(chunk -> chunk.rows() > 0).forEach(chunks::add);
        rowsLeftInChunk = 0;
        page = null;
    }

    /** How many rows, of at least one that is left, are best taken next: many share a dictionary, few fit a cache. */
    public int bestBatchSize() throws IOException {
        return decoding(() -> {
            StringPage current = pageWithRows();
            return Math.min(current.rowsLeft(), current.hasCodes() ? CODED_BATCH_ROWS : PLAIN_BATCH_ROWS);
        });
    }

    /** Exactly so many rows, in arrays that the next call reuses. */
    public ColumnVector next(int rows) throws IOException {
        return decoding(() -> {
            StringPage current = pageWithRows();
            return rows <= current.rowsLeft() ? current.next(rows) : acrossPages(rows);
        });
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    private static <T> T decoding(Step<T> step) throws IOException {
        try {
            return step.run();
        } catch (MalformedInputException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | IllegalStateException e) {
            throw new IOException("an unreadable page", e);
        }
    }

    private ColumnVector acrossPages(int rows) throws IOException {
        VectorBuilder joined = new VectorBuilder(ValueType.STRING);
        while (joined.size() < rows) {
            StringPage current = pageWithRows();
            BytesVector part = current.next(Math.min(current.rowsLeft(), rows - joined.size()));
            for (int row = 0; row < part.size(); row++) {
                joined.add(part, row);
            }
        }
        return joined.build();
    }

    private StringPage pageWithRows() throws IOException {
        while (page == null || page.rowsLeft() == 0) {
            if (rowsLeftInChunk == 0) {
                startChunk();
            }
            PageHeader header = pages.next();
            page = new StringPage(header, pages.bytes(), nullable, dictionary);
            if (header.isSetDictionary_page_header()) {
                dictionary = page.toDictionary();
            }
            rowsLeftInChunk -= page.rowsLeft();
            checkState(rowsLeftInChunk >= 0, "more values than rows");
        }
        return page;
    }

    private void startChunk() {
        checkState(!chunks.isEmpty(), "fewer values than rows");
        StringChunk chunk = chunks.remove();
        pages.seek(chunk);
        rowsLeftInChunk = chunk.rows();
        nullable = chunk.nullable();
        dictionary = null;
    }
}
