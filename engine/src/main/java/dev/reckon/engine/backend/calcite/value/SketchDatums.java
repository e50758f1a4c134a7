package dev.reckon.engine.backend.calcite.value;

import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.sketch.SketchFunction;
import dev.reckon.stats.sketch.SketchException;
import java.lang.foreign.MemorySegment;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** Sketches in rows: a {@code ByteString} as any binary value is, or a {@code MemorySegment} from a mapped column. */
public final class SketchDatums {
    private SketchDatums() {}

    /** A sketch's bytes. */
    public static MemorySegment view(Object datum) {
        return datum instanceof MemorySegment mapped ? mapped : MemorySegment.ofArray(((ByteString) datum).getBytes());
    }

    /** A function of datums. */
    public static @Nullable Object apply(SketchFunction function, @Nullable Object sketch, @Nullable Object second) {
        try {
            Object result = function.apply(
                    sketch == null ? null : view(sketch), second instanceof ByteString ? view(second) : second);
            return result instanceof byte[] bytes ? new ByteString(bytes) : result;
        } catch (SketchException e) {
            throw failure(function, e);
        }
    }

    /** The error to show, which names the function. */
    public static ReckonException failure(SqlOperator function, SketchException cause) {
        return new ReckonException(Names.key(function.getName()) + ": " + cause.getMessage(), cause);
    }
}
