package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.core.Uncollect;

/** UNNEST: a row for each position in some arrays, the shorter of which are padded with NULLs. */
public final class Unnesting {
    private Unnesting() {}

    /** The elements of a compiled input's arrays. */
    public static Operator of(Uncollect unnest, Operator input) {
        int width = Plans.width(unnest);
        if (width != Plans.width(unnest.getInput()) + (unnest.withOrdinality ? 1 : 0)) {
            throw new ReckonException("The calcite engine has no UNNEST of rows or maps");
        }
        return input.eachBucket(
                (bucket, _) -> bucket.selectMany(arrays -> Linq4j.asEnumerable(elements(arrays, width))));
    }

    private static List<Object[]> elements(Object[] arrays, int width) {
        List<Object[]> rows = new ArrayList<>();
        for (int field = 0; field < arrays.length; field++) {
            List<?> array = arrays[field] instanceof List<?> list ? list : List.of();
            for (int position = 0; position < array.size(); position++) {
                if (position == rows.size()) {
                    rows.add(new Object[width]);
                }
                rows.get(position)[field] = array.get(position);
                if (width > arrays.length) {
                    rows.get(position)[arrays.length] = position + 1L;
                }
            }
        }
        return rows;
    }
}
