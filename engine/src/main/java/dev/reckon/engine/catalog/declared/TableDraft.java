package dev.reckon.engine.catalog.declared;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.catalog.DeclaredKeys.ForeignKey;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.text.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A table while its schema is being read. Keys may name what comes later, so their names are checked last. */
final class TableDraft {
    private record Reference(List<Token> columns, Token parent, List<Token> parentColumns) {}

    private final String name;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final List<List<Token>> unique = new ArrayList<>();
    private final List<Reference> references = new ArrayList<>();
    private List<Token> primaryKey = List.of();
    private Map<String, List<String>> options = Map.of();

    TableDraft(String name) {
        this.name = name;
    }

    void addColumn(Token written, Column column) {
        if (Names.find(column.name(), columns.keySet()).isPresent()) {
            throw written.position().error("Table " + name + " has two columns named " + written);
        }
        columns.put(column.name(), column);
    }

    /** The columns of its parents come first. */
    void inherit(List<TableDraft> parents) {
        Map<String, Column> all = new LinkedHashMap<>();
        parents.forEach(parent -> all.putAll(parent.columns));
        all.putAll(columns);
        columns.clear();
        columns.putAll(all);
    }

    boolean hasColumns() {
        return !columns.isEmpty();
    }

    void setPrimaryKey(List<Token> key) {
        if (!primaryKey.isEmpty()) {
            throw key.getFirst().position().error("Table " + name + " has two primary keys");
        }
        primaryKey = key;
        unique.addFirst(key);
    }

    void setOptions(Map<String, List<String>> written) {
        options = written;
    }

    void addUnique(List<Token> key) {
        unique.add(key);
    }

    /** With no parent columns, the reference is to the parent's primary key. */
    void addReference(List<Token> key, Token parent, List<Token> parentColumns) {
        references.add(new Reference(key, parent, parentColumns));
    }

    TableDeclaration finish(Function<Token, TableDraft> tables) {
        List<String> primary = resolve(primaryKey);
        return new TableDeclaration(
                name,
                columns.values().stream()
                        .map(column -> primary.contains(column.name())
                                ? new Column(column.name(), column.type(), true)
                                : column)
                        .toList(),
                new DeclaredKeys(
                        unique.stream().map(this::resolve).distinct().toList(),
                        references.stream()
                                .map(reference -> resolve(reference, tables.apply(reference.parent())))
                                .distinct()
                                .toList()),
                options);
    }

    private ForeignKey resolve(Reference reference, TableDraft parent) {
        List<Token> target = reference.parentColumns().isEmpty() ? parent.primaryKey : reference.parentColumns();
        if (target.size() != reference.columns().size()) {
            throw reference
                    .parent()
                    .position()
                    .error("A foreign key of %d columns refers to a key of %s that has %d"
                            .formatted(reference.columns().size(), parent.name, target.size()));
        }
        return new ForeignKey(resolve(reference.columns()), parent.name, parent.resolve(target));
    }

    private List<String> resolve(List<Token> key) {
        return key.stream()
                .map(column -> Names.resolve("column", column, columns.keySet()))
                .toList();
    }
}
