package dev.reckon.benchmarks.qerror;

import dev.reckon.benchmarks.qerror.FilterGenerator.Form;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.linked.LinkedEstimates;
import dev.reckon.optimizer.session.Session;
import dev.reckon.stats.linked.domain.KeyColumns;
import dev.reckon.stats.linked.domain.KeyDomain;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Makes up join queries over any catalog of files, along its keys. The same seed gives the same queries. */
public final class JoinGenerator {
    private static final int DRAWN_ROWS = 300;
    private static final int TRIES = 200;
    private static final List<Form> FORMS = List.of(
            Form.COMPARISON, Form.COMPARISON, Form.COMPARISON, Form.COMPARISON, Form.IN_LIST, Form.IS_NULL, Form.LIKE);

    /** What a query has besides inner joins of different tables. */
    enum Shape {
        INNER,
        LEFT,
        SEMI,
        ANTI,
        /** One table twice. */
        SELF,
        /** Two tables that meet on two keys. */
        CYCLE,
        GROUPED
    }

    private final Reckon reckon;
    private final Random random;
    private final List<Edge> edges = new ArrayList<>();
    private final Map<String, List<String>> columns = new HashMap<>();
    private final Map<String, FilterGenerator> filters = new HashMap<>();

    private record Edge(KeyColumns from, KeyColumns to) {}

    /** Analyzes the catalog, and follows each domain that has a parent. */
    public JoinGenerator(Reckon reckon, EmbeddedDuckDb duckDb, long seed) {
        this.reckon = reckon;
        random = new Random(seed);
        reckon.analyze(List.of(), false);
        for (String name : reckon.catalog().tableNames()) {
            reckon.domains(name).stream().filter(KeyDomain::hasParent).forEach(domain -> addEdges(name, domain));
            FileTable table = (FileTable) reckon.table(name);
            String draw = "SELECT * FROM %s AS t ORDER BY hash(t) LIMIT %d"
                    .formatted(table.duckDbScan(table.files()), DRAWN_ROWS);
            List<List<@Nullable Object>> rows = duckDb.query(draw, JoinGenerator::values);
            columns.put(name, table.columnNames());
            if (!rows.isEmpty()) {
                filters.put(name, new FilterGenerator(table.columnNames(), rows, random));
            }
        }
        if (edges.isEmpty()) {
            throw new IllegalArgumentException("No table of the catalog refers to another");
        }
    }

    /** Joins with a parent are as likely as joins of two of its children, however many those are. */
    private void addEdges(String table, KeyDomain domain) {
        for (KeyColumns own : domain.members()) {
            if (own.table().bare().equals(table)) {
                for (KeyColumns other : domain.members()) {
                    edges.add(new Edge(own, other));
                    if (!domain.isParent(own)) {
                        edges.add(new Edge(own, domain.members().getFirst()));
                    }
                }
            }
        }
    }

    private static List<@Nullable Object> values(ResultSet row) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            values.add(
                    switch (row.getObject(column)) {
                        case Timestamp time -> time.toLocalDateTime();
                        case Date date -> date.toLocalDate();
                        case Object other -> other;
                        case null -> null;
                    });
        }
        return values;
    }

    /**
     * An inner join of so many tables, with new filters that do not plainly leave it empty. Tables repeat only where the
     * catalog has too few.
     */
    public String innerJoin(int tables) {
        while (true) {
            String sql = next(Shape.INNER, tables).sql();
            Plan plan = reckon.plan(
                    reckon.convert(SqlText.of(sql)), Session.defaults().with(LinkedEstimates.USE_SAMPLES, false));
            if (!plan.estimator().rows(plan.rel()).isEmpty()) {
                return sql;
            }
        }
    }

    JoinTree next(Shape shape, int tables) {
        JoinTree root = new JoinTree(pick(edges).from().table().bare(), 0);
        for (int number = 1; number < tables; number++) {
            attach(root, number, shape == Shape.SELF && number == tables - 1);
        }
        List<JoinTree> all = root.all().toList();
        all.forEach(this::addFilters);
        JoinTree leaf =
                pick(all.stream().filter(tree -> tree.children.isEmpty()).toList());
        switch (shape) {
            case LEFT -> leaf.type = JoinTree.Type.LEFT;
            case SEMI -> leaf.type = JoinTree.Type.SEMI;
            case ANTI -> leaf.type = JoinTree.Type.ANTI;
            case CYCLE ->
                addSecondKey(pick(
                        all.stream().filter(tree -> !tree.children.isEmpty()).toList()));
            case GROUPED -> random.ints(1 + random.nextInt(2), 0, all.size()).forEach(i -> addGroup(all.get(i)));
            default -> {}
        }
        return root;
    }

    private void attach(JoinTree root, int number, boolean repeat) {
        List<JoinTree> all = root.all().toList();
        for (int tries = 0; ; tries++) {
            JoinTree above = pick(all);
            Edge edge = pick(edgesFrom(above.table));
            String table = edge.to().table().bare();
            if (tries > TRIES || all.stream().anyMatch(tree -> tree.table.equals(table)) == repeat) {
                JoinTree child = new JoinTree(table, number);
                join(child, edge);
                above.children.add(child);
                return;
            }
        }
    }

    private void addSecondKey(JoinTree above) {
        JoinTree child = pick(above.children);
        List<Edge> others = edgesFrom(above.table).stream()
                .filter(edge -> edge.to().table().bare().equals(child.table))
                .filter(edge -> edge.to().columns().stream().noneMatch(child.columns::contains))
                .filter(edge -> edge.from().columns().stream().noneMatch(child.columnsAbove::contains))
                .toList();
        if (!others.isEmpty()) {
            join(child, pick(others));
            child.closesCycle = true;
        }
    }

    private static void join(JoinTree child, Edge edge) {
        child.columnsAbove.addAll(edge.from().columns());
        child.columns.addAll(edge.to().columns());
    }

    private void addFilters(JoinTree tree) {
        FilterGenerator generator = filters.get(tree.table);
        for (int left = random.nextInt(5) - 1; left > 0 && generator != null; left--) {
            generator.next(pick(FORMS)).ifPresent(tree.filters::add);
        }
    }

    private void addGroup(JoinTree tree) {
        String column = pick(Objects.requireNonNull(columns.get(tree.table)));
        if (!tree.groupedBy.contains(column)) {
            tree.groupedBy.add(column);
        }
    }

    private List<Edge> edgesFrom(String table) {
        return edges.stream()
                .filter(edge -> edge.from().table().bare().equals(table))
                .toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
