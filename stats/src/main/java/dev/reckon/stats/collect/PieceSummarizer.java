package dev.reckon.stats.collect;

import dev.reckon.stats.summary.ColumnSummary;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.value.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Summarizes the pieces of one file. It can be sent to wherever they are.
 *
 * @param constants by their positions, the columns that are not read, as a folder's name gives their value or NULL
 * @param pieces how many the file has
 */
public record PieceSummarizer(List<Field> fields, Map<Integer, @Nullable Value> constants, int pieces)
        implements Serializable {
    /** Not their true number, as a file's summary must not depend on the other files. */
    private static final int USUAL_PARTITIONS = 8;

    /** Reads a piece that has about so many rows, or 0 if that is unknown. */
    public Summary summarize(Piece piece, long expectedRows) {
        Share share = new Share(constants.isEmpty() ? pieces : pieces * USUAL_PARTITIONS, expectedRows);
        ColumnSummary[] columns = new ColumnSummary[fields.size()];
        List<Integer> together = new ArrayList<>();
        for (int column = 0; column < columns.length; column++) {
            if (piece.isCheapAlone(column)) {
                // One at a time, they share a buffer and have the caches to themselves.
                collect(piece, List.of(column), share, columns);
            } else if (!constants.containsKey(column)) {
                together.add(column);
            }
        }
        long rows = collect(piece, together, share, columns);
        constants.forEach((column, value) ->
                columns[column] = SummaryCollector.constant(fields.get(column).type(), value, rows));
        return Summary.of(fields, rows, column -> columns[column]);
    }

    /** Returns the number of rows. */
    private long collect(Piece piece, List<Integer> chosen, Share share, ColumnSummary[] columns) {
        SummaryCollector collector =
                new SummaryCollector(chosen.stream().map(fields::get).toList(), share);
        long rows = piece.read(chosen, (batch, _) -> collector.add(batch));
        Summary summary = collector.finish();
        for (int i = 0; i < chosen.size(); i++) {
            columns[chosen.get(i)] = summary.column(i);
        }
        return rows;
    }
}
