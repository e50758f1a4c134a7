package dev.reckon.engine.catalog.declared;

import com.google.common.primitives.Ints;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.text.OptionList;
import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.Token;
import dev.reckon.engine.text.Tokens;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Reads the tables and keys of a {@code schema.sql}. Nothing in it is run. What says nothing of types or keys, such as
 * defaults, checks, indexes and grants, is passed over, so a database's dump serves as it is.
 */
public final class SchemaFile {
    /** The file's name within a catalog's folder. */
    public static final String NAME = "schema.sql";

    /** The name of a file within a table's folder that declares that table alone. The catalog's file wins over it. */
    public static final String OWN_NAME = "_schema.sql";

    private static final List<String> PASSED_OVER = List.of(
            "CREATE", "ALTER", "DROP", "SET", "SELECT", "COMMENT", "GRANT", "REVOKE", "BEGIN", "START", "COMMIT", "END",
            "PRAGMA", "USE", "ANALYZE");

    private static final List<String> OTHER_OBJECTS =
            List.of("VIEW", "FUNCTION", "PROCEDURE", "MACRO", "AGGREGATE", "TYPE");

    private final Map<String, TableDraft> tables = new LinkedHashMap<>();
    private final Tokens tokens;

    private SchemaFile(SqlText text) {
        this.tokens = new Tokens(text);
    }

    /** The tables that a schema declares, in its order. */
    public static List<TableDeclaration> parse(SqlText text) {
        SchemaFile schema = new SchemaFile(text);
        while (!schema.tokens.atEnd()) {
            schema.statement();
        }
        return schema.tables.values().stream()
                .map(table -> table.finish(schema::declared))
                .toList();
    }

    private void statement() {
        if (acceptCreateTable()) {
            createTable();
        } else if (tokens.accept("ALTER", "TABLE")) {
            alterTable();
        } else if (tokens.at("CREATE")
                && tokens.peek(3).is("(")
                && OTHER_OBJECTS.stream().noneMatch(tokens.peek(1)::is)) {
            tokens.next();
            throw tokens.expected("TABLE");
        } else if (!tokens.at(";") && PASSED_OVER.stream().noneMatch(tokens::at)) {
            throw tokens.expected("CREATE TABLE");
        }
        // A forgotten semicolon must not hide the next table.
        while (!tokens.atEnd() && !tokens.accept(";") && !tokens.at("CREATE", "TABLE")) {
            tokens.next();
        }
    }

    private boolean acceptCreateTable() {
        return tokens.accept("CREATE", "TABLE")
                || tokens.accept("CREATE", "OR", "REPLACE", "TABLE")
                || Stream.of("EXTERNAL", "UNLOGGED", "TEMP", "TEMPORARY")
                        .anyMatch(word -> tokens.accept("CREATE", word, "TABLE"));
    }

    private void createTable() {
        tokens.accept("IF", "NOT", "EXISTS");
        Token name = tableName();
        if (Names.find(name.text(), tables.keySet()).isPresent()) {
            throw name.position().error("Table " + name + " is declared twice");
        }
        TableDraft table = new TableDraft(name.text());
        tables.put(name.text(), table);
        tokens.expect("(");
        do {
            element(table);
        } while (tokens.accept(",") && !tokens.at(")"));
        tokens.expect(")");
        table.setOptions(OptionList.parse(tokens));
    }

    private void alterTable() {
        tokens.accept("IF", "EXISTS");
        tokens.accept("ONLY");
        Token name = tableName();
        while (tokens.accept("ADD") || tokens.accept(",", "ADD")) {
            tokens.accept("COLUMN");
            element(declared(name));
        }
    }

    private void element(TableDraft table) {
        if (tokens.accept("CONSTRAINT")) {
            tokens.name();
        }
        if (tokens.accept("PRIMARY", "KEY")) {
            table.setPrimaryKey(names());
        } else if (tokens.accept("UNIQUE")) {
            while (!tokens.at("(")) {
                tokens.name();
            }
            table.addUnique(names());
        } else if (tokens.accept("FOREIGN", "KEY")) {
            List<Token> key = names();
            tokens.expect("REFERENCES");
            reference(table, key);
        } else if (!tokens.at("CHECK", "(") && !atIndex()) {
            column(table);
        }
        while (!atElementEnd()) {
            skip();
        }
    }

    /** MySQL's {@code KEY name (columns)}, as opposed to a column that is called "key". */
    private boolean atIndex() {
        return (tokens.at("KEY") || tokens.at("INDEX"))
                && (tokens.peek(1).is("(") || (tokens.peek(2).is("(") && !isTypeName(tokens.peek(1))));
    }

    private void column(TableDraft table) {
        Token name = tokens.name();
        ColumnType type = type();
        boolean notNull = false;
        while (!atElementEnd()) {
            if (tokens.accept("NOT", "NULL")) {
                notNull = true;
            } else if (tokens.accept("PRIMARY", "KEY")) {
                table.setPrimaryKey(List.of(name));
            } else if (tokens.accept("UNIQUE")) {
                table.addUnique(List.of(name));
            } else if (tokens.accept("REFERENCES")) {
                reference(table, List.of(name));
            } else if (tokens.accept("DEFAULT") || tokens.accept(":", ":") || tokens.accept("WITH")) {
                skip();
            } else if (atAnotherColumn()) {
                throw tokens.expected("','");
            } else {
                skip();
            }
        }
        table.addColumn(name, new Column(name.text(), type, notNull));
    }

    private boolean atAnotherColumn() {
        boolean named = tokens.peek().kind() != Token.Kind.SIGN && tokens.peek().kind() != Token.Kind.STRING;
        return named
                && isTypeName(tokens.peek(1))
                && !tokens.peek(2).is("ZONE")
                && !tokens.peek(2).is("SET");
    }

    private ColumnType type() {
        Token word = tokens.peek();
        if (!isTypeName(word)) {
            throw tokens.expected("a type, such as INTEGER, DECIMAL(15, 2), DOUBLE, VARCHAR, DATE or TIMESTAMP,");
        }
        tokens.next();
        return ColumnType.named(word.text()).orElseGet(() -> decimal(word));
    }

    private ColumnType decimal(Token word) {
        if (!tokens.at("(")) {
            return ColumnType.BARE_DECIMAL;
        }
        List<Integer> digits = tokens.parenthesized(this::number);
        int precision = digits.getFirst();
        int scale = digits.size() > 1 ? digits.get(1) : 0;
        if (precision < 1 || precision > ColumnType.MAX_DECIMAL_DIGITS || scale > precision) {
            throw word.position().error("A decimal has 1 to 38 digits, and no more than those after the point");
        }
        return ColumnType.decimal(precision, scale);
    }

    private static boolean isTypeName(Token word) {
        return word.kind() == Token.Kind.WORD
                && (ColumnType.named(word.text()).isPresent()
                        || Stream.of("DECIMAL", "NUMERIC", "DEC", "NUMBER").anyMatch(word::is));
    }

    private int number() {
        Integer number = Ints.tryParse(tokens.peek().text());
        if (number == null) {
            throw tokens.expected("a number");
        }
        tokens.next();
        return number;
    }

    private void reference(TableDraft table, List<Token> key) {
        table.addReference(key, tableName(), tokens.at("(") ? names() : List.of());
    }

    private List<Token> names() {
        return tokens.parenthesized(() -> {
            Token name = tokens.name();
            if (tokens.at("ASC") || tokens.at("DESC")) {
                tokens.next();
            }
            return name;
        });
    }

    /** The last part of a name such as {@code public.orders}. */
    private Token tableName() {
        Token name = tokens.name();
        while (tokens.accept(".")) {
            name = tokens.name();
        }
        return name;
    }

    private TableDraft declared(Token name) {
        return Objects.requireNonNull(tables.get(Names.resolve("table", name, tables.keySet())));
    }

    private boolean atElementEnd() {
        return tokens.atEnd() || tokens.at(",") || tokens.at(")") || tokens.at(";");
    }

    /** Passes one token, or all that a pair of parentheses holds. */
    private void skip() {
        int depth = 0;
        do {
            Token token = tokens.next();
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        } while (depth > 0 && !tokens.atEnd());
    }
}
