package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.Tokens;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;

/** Turns queries over one catalog into relational algebra. Safe for many threads. */
public final class SqlFrontEnd {
    private final Catalog catalog;

    /** A front end whose table names are the catalog's. */
    public SqlFrontEnd(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Does the work that the first query would otherwise wait for: Calcite builds its tables of types and functions. */
    public static void initialize() {
        new SqlFrontEnd(new Catalog() {
                    @Override
                    public String location() {
                        return "";
                    }

                    @Override
                    public List<String> tableNames() {
                        return List.of();
                    }

                    @Override
                    public Optional<CatalogTable> table(String name) {
                        return Optional.empty();
                    }
                })
                .convert("SELECT count(*) FROM (VALUES (1)) t (a) WHERE a > 0");
    }

    /** Converts a query that was given directly. */
    public Query convert(String sql) {
        return convert(SqlText.of(sql));
    }

    /**
     * Parses, checks and converts one query.
     *
     * @throws dev.reckon.engine.error.ReckonException with the line and column, if it is wrong
     */
    public Query convert(SqlText text) {
        Limits.check(text);
        ParserText parsed = new ParserText(text);
        return DeepStack.call(text, () -> {
            StatementTables tables = new StatementTables(catalog);
            try {
                return convert(text, parse(parsed), tables);
            } catch (SqlParseException e) {
                throw SqlErrors.syntax(e, parsed);
            } catch (RuntimeException | AssertionError e) {
                throw SqlErrors.meaning(e, parsed, tables);
            }
        });
    }

    private static SqlNode parse(ParserText text) throws SqlParseException {
        if (new Tokens(text.written()).atEnd()) {
            throw text.written().start().error("Expected a query but found the end");
        }
        List<SqlNode> statements = SqlParser.create(text.sql(), Dialect.PARSER).parseStmtList();
        if (statements.size() != 1 || !statements.getFirst().isA(SqlKind.QUERY)) {
            throw text.written().start().error("Expected one query, such as SELECT ...");
        }
        return Precedence.mend(statements.getFirst(), text.sql());
    }

    private Query convert(SqlText text, SqlNode parsed, StatementTables tables) {
        RelDataTypeFactory types = new ReckonTypeFactory();
        CalciteCatalogReader reader = tables.reader(types);
        Validator validator =
                new Validator(reader, types, tables, new Growth(text.sql().length()));
        ResultNames written = new ResultNames(parsed);
        SqlNode valid = validator.validate(parsed);
        List<String> names = written.of(valid, validator);
        List<RelDataType> parameters = validator.parameterTypes();
        RelNode rel = new Converter(validator, reader, catalog.hasOpaqueTypes()).convert(valid, names);
        return new Query(text, rel, names, parameters, tables.used());
    }
}
