package dev.reckon.tests.fuzz;

import dev.reckon.tests.fuzz.Table.Column;
import dev.reckon.tests.fuzz.Table.Row;
import dev.reckon.tests.fuzz.Table.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes a few tiny tables. Each has the integers {@code id}, which is often a key, {@code a} and {@code b}. */
final class RandomDatabase {
    private static final List<Column> OPTIONAL_COLUMNS = List.of(
            new Column("l", Type.BIGINT, false),
            new Column("n", Type.DECIMAL, false),
            new Column("f", Type.DOUBLE, false),
            new Column("s", Type.VARCHAR, false),
            new Column("d", Type.DATE, false),
            new Column("ts", Type.TIMESTAMP, false),
            new Column("ok", Type.BOOLEAN, false));

    private final Dice dice;
    private final List<Table> tables = new ArrayList<>();

    private RandomDatabase(Dice dice) {
        this.dice = dice;
    }

    static Database of(long seed) {
        return new RandomDatabase(new Dice(seed)).database();
    }

    private Database database() {
        List<Column> common = dice.some(3, OPTIONAL_COLUMNS);
        boolean bucketed = dice.oneIn(3);
        for (int count = dice.between(4, 5); tables.size() < count; ) {
            tables.add(table("t" + tables.size(), common, bucketed && !dice.oneIn(3)));
        }
        return new Database(tables, !dice.oneIn(4), dice.pick(0, 3, 2048));
    }

    private Table table(String name, List<Column> common, boolean bucketed) {
        List<Column> columns = columns(common);
        Table parent = tables.isEmpty() || dice.oneIn(3) ? null : dice.pick(tables);
        List<IntFunction<String>> makers =
                columns.stream().map(column -> values(column, parent)).toList();
        int size = tables.size() > 1 && dice.oneIn(6) ? dice.below(2) : dice.between(3, 8);
        List<Row> rows = rows(size, makers);
        Storage storage = storage(columns, bucketed, size);
        List<Row> former = !storage.laidOut() && dice.oneIn(5) ? former(rows, makers) : null;
        return new Table(name, columns, rows, former, declared(parent), dice.oneIn(4) ? figures() : null, storage);
    }

    private List<Column> columns(List<Column> common) {
        List<Column> columns = new ArrayList<>();
        List.of("id", "a", "b").forEach(name -> columns.add(new Column(name, Type.INTEGER, false)));
        OPTIONAL_COLUMNS.stream()
                .filter(column -> common.contains(column) || dice.oneIn(4))
                .forEach(columns::add);
        columns.replaceAll(column -> new Column(column.name(), column.type(), dice.oneIn(4)));
        return List.copyOf(columns);
    }

    /** A column's value by the number of its row. */
    private IntFunction<String> values(Column column, Table parent) {
        Type type = column.type();
        IntFunction<String> usual;
        if (column.name().equals("id") && !dice.oneIn(5)) {
            int first = dice.below(3);
            return dice.oneIn(5) ? withNulls(row -> "" + (first + row)) : row -> "" + (first + row);
        } else if (column.name().equals("a") && parent != null && !parent.rows().isEmpty() && !dice.oneIn(4)) {
            usual = _ -> dice.pick(parent.rows()).values().getFirst();
        } else if (dice.oneIn(10)) {
            String constant = dice.oneIn(3) ? Type.NULL : type.value(dice, dice.oneIn(3));
            usual = _ -> constant;
        } else {
            boolean extremes = dice.oneIn(type == Type.INTEGER ? 4 : 2);
            usual = _ -> type.value(dice, extremes && dice.oneIn(2));
        }
        return dice.oneIn(2) ? withNulls(usual) : usual;
    }

    private IntFunction<String> withNulls(IntFunction<String> values) {
        return row -> dice.oneIn(4) ? Type.NULL : values.apply(row);
    }

    private List<Row> rows(int size, List<IntFunction<String>> makers) {
        List<Row> rows = new ArrayList<>(IntStream.range(0, size)
                .mapToObj(row ->
                        new Row(makers.stream().map(maker -> maker.apply(row)).toList()))
                .toList());
        if (size > 1 && dice.oneIn(8)) {
            rows.add(dice.pick(rows));
        }
        return List.copyOf(rows);
    }

    /** Rows were added since, or all were replaced. */
    private List<Row> former(List<Row> rows, List<IntFunction<String>> makers) {
        return dice.oneIn(3) ? rows(dice.below(4), makers) : rows.subList(0, rows.size() / 2);
    }

    private Storage storage(List<Column> columns, boolean bucketed, int size) {
        List<String> names = columns.stream().map(Column::name).toList();
        String partition = dice.oneIn(4) ? dice.pick("a", "b", names.contains("d") ? "d" : "b") : null;
        if (!bucketed || size == 0) {
            return new Storage(dice.pick(0, 0, 0, 3), partition, null, false);
        }
        String key = dice.pick("id", "id", "a", "a", dice.pick(names));
        String second = dice.pick(names);
        String order = "'" + key + dice.pick("", "", "", " DESC", " NULLS FIRST") + "'"
                + (second.equals(key) || dice.oneIn(2) ? "" : ", '" + second + dice.pick("", " DESC") + "'");
        String layout = "bucketed_by = ARRAY['%s'], bucket_count = %d".formatted(key, dice.pick(1, 2, 2, 3, 4))
                + (dice.oneIn(4) ? "" : ", sorted_by = ARRAY[" + order + "]");
        boolean apart = !key.equals(partition) && !second.equals(partition);
        return new Storage(0, apart && dice.oneIn(2) ? partition : null, layout, !dice.oneIn(5));
    }

    private List<String> declared(Table parent) {
        List<String> declared = new ArrayList<>();
        if (!dice.oneIn(6)) {
            declared.add(dice.pick("ADD PRIMARY KEY (id)", "ADD UNIQUE (id)"));
        }
        if (dice.oneIn(3)) {
            declared.add("ADD UNIQUE (" + dice.pick("a", "b", "a, b") + ")");
        }
        if (parent != null) {
            declared.add("ADD FOREIGN KEY (a) REFERENCES " + parent.name() + " (id)");
        }
        return declared;
    }

    private String figures() {
        int least = dice.pick(0, 3, 100);
        return "{\"rows\": %d, \"columns\": {\"%s\": {\"distinct\": 1, \"nulls\": 0, \"min\": %d, \"max\": %d}}}"
                .formatted(dice.pick(1, 1, 1_000, 50_000_000), dice.pick("id", "a", "b"), least, least);
    }
}
