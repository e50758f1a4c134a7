package dev.reckon.optimizer.rollup;

import dev.reckon.optimizer.sketch.SketchAggregate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a column of a level holds, for the source's rows that each of its own stands for. Aggregates are as in SQL: a
 * count is never NULL, and the others are NULL where all values are.
 *
 * @param kind what is kept
 * @param source the position of the source's column that it is kept of
 * @param sketch for a sketch, the function that made it; a tuple sketch built from values has summands of 1
 */
public record Content(Kind kind, int source, @Nullable SketchAggregate sketch) {
    /** The number of rows. */
    public static final Content ROWS = new Content(Kind.ROWS, -1, null);

    /** What can be kept of a column. */
    public enum Kind {
        /** A dimension's value or the start of the time's bucket, in the type that it has in the source. */
        KEY,
        /** Nothing of any column, but {@code count(*)}. */
        ROWS,
        COUNT,
        SUM,
        MIN,
        MAX,
        /** The value at the earliest time, of the rows where neither is NULL. */
        FIRST,
        /** That time, not rounded. */
        FIRST_TIME,
        /** The value at the latest time, of the rows where neither is NULL. */
        LAST,
        /** That time, not rounded. */
        LAST_TIME,
        SKETCH;

        /** This of one of the source's columns. */
        public Content of(int source) {
            return new Content(this, source, null);
        }
    }

    /** A sketch of one of the source's columns. */
    public static Content sketch(SketchAggregate function, int source) {
        return new Content(Kind.SKETCH, source, function);
    }

    /** Whether both are sketches of the same values, and this one is at least as accurate. */
    boolean covers(Content other) {
        return sketch != null
                && other.sketch != null
                && source == other.source
                && sketch.merges() == other.sketch.merges()
                && sketch.type().covers(other.sketch.type());
    }

    /** In words, given the names of the source's columns. */
    String describe(List<String> names) {
        String column = source < 0 ? "" : names.get(source);
        return switch (kind) {
            case KEY -> column + " as a dimension";
            case ROWS -> "a count of rows";
            case COUNT -> "a count of " + column;
            case SUM -> "the sum of " + column;
            case MIN -> "the min of " + column;
            case MAX -> "the max of " + column;
            case FIRST, FIRST_TIME -> "the first value of " + column;
            case LAST, LAST_TIME -> "the last value of " + column;
            case SKETCH -> {
                var type = Objects.requireNonNull(sketch).type();
                yield "the %s sketch of %s with %s of %d or more"
                        .formatted(type.family(), column, type.family().parameter(), type.size());
            }
        };
    }
}
