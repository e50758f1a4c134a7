package dev.reckon.benchmarks.qerror;

import static dev.reckon.engine.embedded.DuckDbText.identifier;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A filtered table and those joined to it, as a query and as a far cheaper one that counts the first one's rows. */
final class JoinTree {
    /** How a table is joined to the one above it. Only a leaf is joined other than by an inner join. */
    enum Type {
        INNER,
        LEFT,
        SEMI,
        ANTI
    }

    final String table;
    final List<String> filters = new ArrayList<>();
    final List<JoinTree> children = new ArrayList<>();

    /** The columns that equal those of the table above, pairwise. */
    final List<String> columns = new ArrayList<>();

    final List<String> columnsAbove = new ArrayList<>();
    final List<String> groupedBy = new ArrayList<>();
    Type type = Type.INNER;
    boolean closesCycle;

    private final String alias;

    JoinTree(String table, int number) {
        this.table = table;
        this.alias = "t" + number;
    }

    Stream<JoinTree> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(JoinTree::all));
    }

    String sql() {
        List<String> tests = new ArrayList<>();
        String from =
                " FROM " + filtered() + joins(tests) + (tests.isEmpty() ? "" : " WHERE " + String.join(" AND ", tests));
        String groups = all().flatMap(tree -> tree.groupedBy.stream().map(tree::qualified))
                .collect(joining(", "));
        return groups.isEmpty() ? "SELECT 1 AS one" + from : "SELECT COUNT(*) AS n" + from + " GROUP BY " + groups;
    }

    private String joins(List<String> tests) {
        StringBuilder text = new StringBuilder();
        for (JoinTree child : children) {
            String exists = "EXISTS (SELECT 1 FROM " + child.filtered() + " WHERE " + on(child) + ")";
            switch (child.type) {
                case SEMI -> tests.add(exists);
                case ANTI -> tests.add("NOT " + exists);
                default ->
                    text.append(" %s JOIN %s ON %s%s"
                            .formatted(child.type, child.filtered(), on(child), child.joins(tests)));
            }
        }
        return text.toString();
    }

    /** Gives the exact size without making the rows: each table passes its counts by key to the one above. */
    String countingSql() {
        return carried().findAny().isPresent()
                ? "SELECT COUNT(*) FROM (" + counts() + ")"
                : "SELECT COALESCE(SUM(reckon_rows), 0) FROM (" + counts() + ")";
    }

    private String counts() {
        List<String> selected = new ArrayList<>();
        columns.stream().distinct().map(this::qualified).forEach(selected::add);
        groupedBy.forEach(column -> selected.add(qualified(column) + " AS " + identifier(alias + "." + column)));
        children.stream().flatMap(JoinTree::carried).forEach(selected::add);
        StringBuilder product = new StringBuilder("1::DOUBLE");
        StringBuilder from = new StringBuilder(filtered());
        for (JoinTree child : children) {
            from.append(" %s JOIN (%s) %s ON %s".formatted(child.type, child.counts(), child.alias, on(child)));
            if (child.type == Type.INNER || child.type == Type.LEFT) {
                product.append(" * COALESCE(").append(child.alias).append(".reckon_rows, 1)");
            }
        }
        selected.add("SUM(" + product + ") AS reckon_rows");
        return "SELECT " + String.join(", ", selected) + " FROM " + from + " GROUP BY ALL";
    }

    /** The grouping columns here and below, by the names that {@link #counts} gives them. */
    private Stream<String> carried() {
        return all().flatMap(tree -> tree.groupedBy.stream().map(column -> identifier(tree.alias + "." + column)));
    }

    private String filtered() {
        return filters.isEmpty()
                ? identifier(table) + " " + alias
                : "(SELECT * FROM %s WHERE %s) %s".formatted(identifier(table), String.join(" AND ", filters), alias);
    }

    private String on(JoinTree child) {
        return IntStream.range(0, child.columns.size())
                .mapToObj(i -> qualified(child.columnsAbove.get(i)) + " = " + child.qualified(child.columns.get(i)))
                .collect(joining(" AND "));
    }

    private String qualified(String column) {
        return alias + "." + identifier(column);
    }
}
