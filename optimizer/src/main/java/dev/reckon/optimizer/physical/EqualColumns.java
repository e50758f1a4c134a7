package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.rel.Bucketing;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Which fields of a node are equal in every row. Properties name each set of them by its first field. */
final class EqualColumns {
    private final int[] first;

    private EqualColumns(int[] first) {
        this.first = first;
    }

    static EqualColumns none(int fields) {
        return new EqualColumns(IntStream.range(0, fields).toArray());
    }

    /** Fields with the same source are equal; a field without one has {@link PhysicalProperties#DROPPED}. */
    static EqualColumns bySource(int[] sources, int[] firstOfSource) {
        int[] first = new int[sources.length];
        Arrays.setAll(first, i -> sources[i] == PhysicalProperties.DROPPED ? i : firstOfSource[sources[i]]);
        return new EqualColumns(first);
    }

    /** Whether columns of these types can stand for each other in an order or a hash, once they are equal. */
    static boolean interchangeable(RelDataType a, RelDataType b) {
        return (SqlTypeUtil.isIntType(a) && SqlTypeUtil.isIntType(b))
                || Bucketing.keyType(a).equals(Bucketing.keyType(b));
    }

    int size() {
        return first.length;
    }

    /** The first field that is equal to this one. */
    int nameOf(int field) {
        return first[field];
    }

    EqualColumns equate(int a, int b) {
        int kept = Math.min(first[a], first[b]);
        int replaced = Math.max(first[a], first[b]);
        return new EqualColumns(
                Arrays.stream(first).map(name -> name == replaced ? kept : name).toArray());
    }

    /** These fields followed by others. */
    EqualColumns append(EqualColumns more) {
        int[] both = Arrays.copyOf(first, size() + more.size());
        for (int i = 0; i < more.size(); i++) {
            both[size() + i] = size() + more.first[i];
        }
        return new EqualColumns(both);
    }
}
