package dev.reckon.engine.backend.sql;

import java.util.ArrayList;
import java.util.List;

/**
 * One SELECT while it is built. Operators add their clause to it as long as SQL would evaluate that clause after the
 * ones that it has; otherwise it becomes a subquery of a new one. So a tree of joins and projections is one FROM
 * clause, however deep.
 */
final class Select {
    private final Layout.Part from;
    private final boolean joined;
    private final List<String> where = new ArrayList<>();
    private List<String> columns;
    private boolean computed;
    private String hint = "";
    private String groupBy = "";
    private String having = "";
    private String orderBy = "";
    private String limit = "";

    /** All rows of a table or subquery, whose columns are qualified names. */
    Select(Layout.Part from, List<String> columns) {
        this(from, false, columns);
    }

    private Select(Layout.Part from, boolean joined, List<String> columns) {
        this.from = from;
        this.joined = joined;
        this.columns = columns;
    }

    /** Joins two selects that are {@linkplain #isFromOnly nothing but FROM}, on a condition that may be empty. */
    static Select join(Select left, String keywords, Select right, String on, List<String> columns) {
        Layout.Part from = layout -> {
            left.from.addTo(layout);
            layout.line(keywords).add(" ");
            if (right.joined) {
                layout.nested(right.from);
            } else {
                layout.add(right.from);
            }
            layout.add(on.isEmpty() ? "" : " ON " + on);
        };
        return new Select(from, true, columns);
    }

    /** The SQL of each field. */
    List<String> columns() {
        return columns;
    }

    /** Whether each column is a name, which an expression may mention any number of times. */
    boolean hasOnlyNames() {
        return !computed;
    }

    boolean isLimited() {
        return !limit.isEmpty();
    }

    /** Whether any clause can still be added. */
    boolean isOpen() {
        return !computed && orderBy.isEmpty() && !isLimited();
    }

    /** Whether it can be one side of a join as it stands. */
    boolean isFromOnly() {
        return isOpen() && where.isEmpty();
    }

    void where(List<String> conjuncts) {
        where.addAll(conjuncts);
    }

    /** Keeps some of the columns, in a new order. */
    void choose(List<String> chosen) {
        columns = chosen;
    }

    void compute(List<String> expressions) {
        columns = expressions;
        computed = true;
    }

    void hint(String text) {
        hint = "/*+ " + text + " */ ";
    }

    void groupBy(String keys) {
        groupBy = keys;
    }

    void having(String condition) {
        having = condition;
    }

    void orderBy(List<String> keys) {
        orderBy = String.join(", ", keys);
    }

    void limit(String clauses) {
        limit = clauses;
    }

    /** The finished query, with these quoted names for its columns, or none. */
    Layout.Part named(List<String> names) {
        List<String> items = new ArrayList<>(columns);
        for (int i = 0; i < names.size(); i++) {
            if (computed || !items.get(i).endsWith("." + names.get(i))) {
                items.set(i, items.get(i) + " AS " + names.get(i));
            }
        }
        return layout -> {
            layout.add("SELECT " + hint).add(items.isEmpty() ? "1" : String.join(", ", items));
            layout.line("FROM ").add(from);
            clause(layout, "WHERE ", String.join(" AND ", where));
            clause(layout, "GROUP BY ", groupBy);
            clause(layout, "HAVING ", having);
            clause(layout, "ORDER BY ", orderBy);
            clause(layout, "", limit);
        };
    }

    private static void clause(Layout layout, String keywords, String sql) {
        if (!sql.isEmpty()) {
            layout.line(keywords).add(sql);
        }
    }
}
