package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.scalar.Bindings;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.linq4j.Enumerable;

/** A compiled plan node. Nothing runs until a bucket is enumerated, and no row is changed once it is returned. */
@FunctionalInterface
public interface Operator {
    /** The node's rows in one or more buckets, which different threads may enumerate. */
    List<Enumerable<Object[]>> buckets(Bindings outer);

    /** An operator that works on each of these buckets by itself. */
    default Operator eachBucket(BiFunction<Enumerable<Object[]>, Bindings, Enumerable<Object[]>> work) {
        return outer ->
                buckets(outer).stream().map(bucket -> work.apply(bucket, outer)).toList();
    }
}
