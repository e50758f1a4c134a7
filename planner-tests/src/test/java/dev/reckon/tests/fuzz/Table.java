package dev.reckon.tests.fuzz;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Objects;

/**
 * A table: what it holds, what is said of it, and how it is stored.
 *
 * @param formerRows what it held when it was analyzed, or null if that is what it holds now
 * @param declared constraints, true or not, as they follow {@code ALTER TABLE name}
 * @param figures its entry in {@code statistics.json}, or null
 */
record Table(
        String name,
        List<Column> columns,
        List<Row> rows,
        List<Row> formerRows,
        List<String> declared,
        String figures,
        Storage storage) {

    record Column(String name, Type type, boolean declaredNotNull) {
        @JsonCreator
        static Column parse(String text) {
            List<String> words = Splitter.on(' ').splitToList(text);
            return new Column(words.get(0), Type.valueOf(words.get(1)), words.size() > 2);
        }

        @JsonValue
        @Override
        public String toString() {
            return name + " " + type + (declaredNotNull ? " NOT NULL" : "");
        }

        String definition() {
            return name + " " + type.sql();
        }
    }

    record Row(List<String> values) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Row parse(String text) {
            return new Row(Splitter.on('|').splitToList(text));
        }

        @JsonValue
        @Override
        public String toString() {
            return String.join("|", values);
        }

        String tuple() {
            return values.stream().map(Type::quoted).collect(joining(", ", "(", ")"));
        }
    }

    /**
     * How the rows lie in files.
     *
     * @param rowsPerFile or 0 for no limit
     * @param partitionedBy a column whose values name folders, or null
     * @param layout options that declare buckets and order, or null
     * @param laidOut whether Reckon writes the files so; otherwise the options are only a claim
     */
    record Storage(int rowsPerFile, String partitionedBy, String layout, boolean laidOut) {
        static final Storage PLAIN = new Storage(0, null, null, false);
    }

    Table {
        rows = Objects.requireNonNullElse(rows, List.of());
        declared = Objects.requireNonNullElse(declared, List.of());
        storage = Objects.requireNonNullElse(storage, Storage.PLAIN);
    }

    Table withRows(List<Row> now, List<Row> former) {
        return new Table(name, columns, now, former, declared, figures, storage);
    }

    List<String> valuesOf(Column column) {
        return rows.stream().map(row -> row.values.get(columns.indexOf(column))).toList();
    }
}
