package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.value.Order;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.linq4j.Linq4j;
import org.jspecify.annotations.Nullable;

/** WITH RECURSIVE: each round reads the rows that the last one found, until a round finds none. */
public final class Recursions {
    private Recursions() {}

    /** The rows of a seed and of all rounds, which run only as far as rows are asked for. */
    public static Operator of(String name, Operator seed, Operator round, boolean all, Exchanges exchanges) {
        return outer -> List.of(RowCursor.enumerable(() -> new RowCursor() {
            private final Set<@Nullable Object> seen = new HashSet<>();
            private Input input = new Input(exchanges.rows(seed, outer));
            private List<Object[]> found = new ArrayList<>();

            @Override
            Object @Nullable [] fetch() {
                while (true) {
                    exchanges.execution().check();
                    Object[] row = input.next();
                    if (row == null && found.isEmpty()) {
                        return null;
                    }
                    if (row == null) {
                        input = new Input(exchanges.rows(round, outer.with(name, found)));
                        found = new ArrayList<>();
                    } else if (all || seen.add(Order.key(Arrays.asList(row)))) {
                        found.add(row);
                        return row;
                    }
                }
            }

            @Override
            public void close() {
                input.close();
            }
        }));
    }

    /** The rows of the last round. */
    public static Operator lastRound(String name) {
        return outer -> List.of(Linq4j.asEnumerable(outer.lastRound(name)));
    }
}
