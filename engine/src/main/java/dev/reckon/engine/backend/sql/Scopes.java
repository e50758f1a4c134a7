package dev.reckon.engine.backend.sql;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;

/**
 * Names what stands after FROM. No alias occurs twice in a statement and every column is qualified, so no name can
 * capture another, however subqueries nest.
 */
final class Scopes {
    /** Names that no engine shortens or folds. */
    private static final Pattern PORTABLE = Pattern.compile("[a-z_][a-z0-9_]{0,49}");

    private final Dialect dialect;
    private int aliases;

    Scopes(Dialect dialect) {
        this.dialect = dialect;
    }

    /** A select of all of a source whose columns have these quoted names. */
    Select over(Layout.Part source, List<String> names) {
        return over(source, names, "");
    }

    /** A select of all of a source whose columns have no names yet. */
    Select naming(Layout.Part source, List<String> names) {
        return over(source, names, names.isEmpty() ? "" : "(" + String.join(", ", names) + ")");
    }

    /** A select of all of another, which becomes its subquery. */
    Select around(Select inner, RelDataType rowType) {
        List<String> names = names(rowType);
        Layout.Part query = inner.named(names);
        return over(layout -> layout.nested(query), names);
    }

    /** Quoted names for a subquery's columns: distinct, and the fields' own where possible. */
    List<String> names(RelDataType rowType) {
        Set<String> taken = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (String field : rowType.getFieldNames()) {
            String lower = field.toLowerCase(Locale.ROOT);
            String stem = PORTABLE.matcher(lower).matches() ? lower : "c";
            String name = stem;
            for (int suffix = names.size(); !taken.add(name); suffix++) {
                name = stem + "_" + suffix;
            }
            names.add(dialect.identifier(name));
        }
        return names;
    }

    private Select over(Layout.Part source, List<String> names, String columnList) {
        String alias = "t" + ++aliases;
        return new Select(
                layout -> layout.add(source).add(" AS " + alias + columnList),
                names.stream().map(name -> alias + "." + name).toList());
    }
}
