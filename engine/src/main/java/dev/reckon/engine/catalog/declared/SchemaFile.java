package dev.reckon.engine.catalog.declared;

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
import java.util.regex.Pattern;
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
            "CREATE",
            "ALTER",
            "DROP",
            "SET",
            "SELECT",
            "COMMENT",
            "GRANT",
            "REVOKE",
            "BEGIN",
            "START",
            "COMMIT",
            "END",
            "PRAGMA",
            "USE",
            "ANALYZE",
            "DELIMITER");

    private static final List<String> OTHER_OBJECTS = List.of("VIEW", "FUNCTION", "PROCEDURE", "MACRO", "AGGREGATE");

    /** What pg_dump writes that need not be SQL: commands for psql, and the bodies of functions. */
    private static final Pattern NOT_SQL =
            Pattern.compile("(?m)^\\\\(?:restrict|unrestrict|connect) .*|(?is)(?<=\\bAS )(\\$\\w*\\$).*?\\1");

    private final Map<String, TableDraft> tables = new LinkedHashMap<>();
    private final Tokens tokens;
    private final SchemaTypes types;

    private SchemaFile(SqlText text) {
        String sql =
                NOT_SQL.matcher(text.sql()).replaceAll(found -> found.group().replaceAll("\\S", " "));
        this.tokens = new Tokens(new SqlText(sql, text.start()));
        this.types = new SchemaTypes(tokens);
    }

    /** The tables that a schema declares, in its order. */
    public static List<TableDeclaration> parse(SqlText text) {
        SchemaFile schema = new SchemaFile(text);
        while (!schema.tokens.atEnd()) {
            schema.statement();
        }
        return schema.tables.values().stream()
                .filter(TableDraft::hasColumns)
                .map(table -> table.finish(schema::declared))
                .toList();
    }

    private void statement() {
        if (acceptCreateTable()) {
            createTable();
        } else if (tokens.accept("ALTER", "TABLE")) {
            alterTable();
        } else if (tokens.accept("CREATE", "TYPE")) {
            types.define(tokens.lastName(), SchemaTypes.TEXT);
        } else if (tokens.accept("CREATE", "DOMAIN")) {
            Token name = tokens.lastName();
            tokens.accept("AS");
            types.define(name, types.next());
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
        Token name = tokens.lastName();
        if (Names.find(name.text(), tables.keySet()).isPresent()) {
            throw name.position().error("Table " + name + " is declared twice");
        }
        TableDraft table = new TableDraft(name.text());
        tables.put(name.text(), table);
        tokens.expect("(");
        for (boolean more = true; more && !tokens.at(")"); more = tokens.accept(",")) {
            element(table);
        }
        tokens.expect(")");
        if (tokens.accept("INHERITS")) {
            table.inherit(tokens.parenthesized(() -> declared(tokens.lastName())));
        }
        table.setOptions(OptionList.parse(tokens));
    }

    private void alterTable() {
        tokens.accept("IF", "EXISTS");
        tokens.accept("ONLY");
        Token name = tokens.lastName();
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
        } else if (!atOtherConstraint() && !atIndex()) {
            column(table);
        }
        while (!atElementEnd()) {
            skip();
        }
    }

    private boolean atOtherConstraint() {
        return tokens.at("CHECK", "(")
                || tokens.at("EXCLUDE", "USING")
                || tokens.at("NOT", "NULL")
                || tokens.at("FULLTEXT", "KEY")
                || tokens.at("SPATIAL", "KEY");
    }

    /** MySQL's {@code KEY name (columns)}, as opposed to a column that is called "key". */
    private boolean atIndex() {
        return (tokens.at("KEY") || tokens.at("INDEX"))
                && (tokens.peek(1).is("(") || (tokens.peek(2).is("(") && !SchemaTypes.isName(tokens.peek(1))));
    }

    private void column(TableDraft table) {
        Token name = tokens.name();
        ColumnType type = types.next();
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
            } else if (tokens.accept("[", "]")) {
                type = SchemaTypes.TEXT;
            } else if (tokens.accept("UNSIGNED")) {
                type = SchemaTypes.unsigned(type);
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
                && SchemaTypes.isName(tokens.peek(1))
                && !tokens.peek(2).is("ZONE")
                && !tokens.peek(2).is("SET");
    }

    private void reference(TableDraft table, List<Token> key) {
        table.addReference(key, tokens.lastName(), tokens.at("(") ? names() : List.of());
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
