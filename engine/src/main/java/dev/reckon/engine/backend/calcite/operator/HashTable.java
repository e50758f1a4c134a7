package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.scalar.Bindings;
import dev.reckon.engine.backend.calcite.scalar.Scalar;
import dev.reckon.optimizer.rel.Equality.Kind;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a join's build side by their keys. With no keys, it gives every row: a nested loop. */
final class HashTable {
    /** The key of a row with a NULL that matches nothing. */
    private static final Object NO_MATCH = new Object();

    /** The key of a row with a NULL that matches anything. */
    private static final Object ANY_MATCH = new Object();

    /** An expression of each side, as objects that are equal if the values are. */
    record Key(Scalar probe, Scalar build, Kind kind) {
        Key reversed() {
            return new Key(build, probe, kind);
        }
    }

    private final Key[] keys;
    private final Bindings outer;
    private final List<Object[]> rows;
    private final Map<@Nullable Object, List<Object[]>> byKey;

    /** For keys with wildcards: all rows, and those that have one, by the other keys. */
    private final @Nullable HashTable loose;

    private final @Nullable HashTable wild;

    HashTable(List<Object[]> rows, List<Key> keys, Bindings outer) {
        this.keys = keys.toArray(Key[]::new);
        this.outer = outer;
        this.rows = rows;
        this.byKey = HashMap.newHashMap(keys.isEmpty() ? 0 : rows.size());
        for (int i = 0; i < rows.size() && !keys.isEmpty(); i++) {
            byKey.computeIfAbsent(keyOf(rows.get(i), true), _ -> new ArrayList<>(1))
                    .add(rows.get(i));
        }
        byKey.remove(NO_MATCH);
        List<Key> exact =
                keys.stream().filter(key -> key.kind != Kind.NOT_FALSE).toList();
        List<Object[]> withWildcards = byKey.get(ANY_MATCH);
        this.loose = exact.size() == keys.size() ? null : new HashTable(rows, exact, outer);
        this.wild = withWildcards == null ? null : new HashTable(withWildcards, exact, outer);
    }

    List<Object[]> rows() {
        return rows;
    }

    /** The rows whose keys match, or might but for NULLs. Those that certainly do come first. */
    List<Object[]> matching(Object[] probe) {
        if (keys.length == 0) {
            return rows;
        }
        Object key = keyOf(probe, false);
        if (key == ANY_MATCH && loose != null) {
            return loose.matching(probe);
        }
        List<Object[]> found = byKey.getOrDefault(key, List.of());
        return wild == null ? found : concatenation(found, wild.matching(probe));
    }

    private @Nullable Object keyOf(Object[] row, boolean building) {
        if (keys.length == 1) {
            return part(keys[0], row, building);
        }
        Object[] parts = new Object[keys.length];
        boolean wildcard = false;
        for (int i = 0; i < parts.length; i++) {
            parts[i] = part(keys[i], row, building);
            if (parts[i] == NO_MATCH) {
                return NO_MATCH;
            }
            wildcard |= parts[i] == ANY_MATCH;
        }
        return wildcard ? ANY_MATCH : Arrays.asList(parts);
    }

    private @Nullable Object part(Key key, Object[] row, boolean building) {
        Object value = (building ? key.build : key.probe).evaluate(row, outer);
        if (value != null) {
            return value;
        }
        return switch (key.kind) {
            case EQUAL -> NO_MATCH;
            case NOT_DISTINCT -> null;
            case NOT_FALSE -> ANY_MATCH;
        };
    }

    private static List<Object[]> concatenation(List<Object[]> first, List<Object[]> second) {
        return new AbstractList<>() {
            @Override
            public Object[] get(int index) {
                return index < first.size() ? first.get(index) : second.get(index - first.size());
            }

            @Override
            public int size() {
                return first.size() + second.size();
            }
        };
    }
}
