package dev.reckon.engine.catalog.declared;

import com.google.common.primitives.Ints;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.text.Token;
import dev.reckon.engine.text.Tokens;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.type.SqlTypeName;

/** Reads the types of a schema's columns. A database's type that queries cannot compute with is read as text. */
final class SchemaTypes {
    static final ColumnType TEXT = ColumnType.of(SqlTypeName.VARCHAR);

    /** PostgreSQL's and MySQL's. They are listed so that a misspelt type is still an error. */
    private static final Pattern READ_AS_TEXT = Pattern.compile(
            "(?i)(tiny|medium|long)text|enum|set|interval|timetz|money|(var)?bit|xml|inet|cidr|macaddr8?|ts(vector|query)"
                    + "|(int4|int8|num|ts|tstz|date)(multi)?range|point|line|lseg|box|path|polygon|circle|geometry|name|oid");

    private static final Pattern BLOB = Pattern.compile("(?i)(tiny|medium|long)blob");

    private final Tokens tokens;
    private final Map<String, ColumnType> defined = new HashMap<>();

    SchemaTypes(Tokens tokens) {
        this.tokens = tokens;
    }

    /** Whether a word names one of the types that queries have. */
    static boolean isName(Token word) {
        return word.kind() == Token.Kind.WORD && (ColumnType.named(word.text()).isPresent() || isDecimal(word));
    }

    /** The next wider type of integer, which holds the values of an unsigned one. */
    static ColumnType unsigned(ColumnType type) {
        return switch (type.name()) {
            case TINYINT -> ColumnType.of(SqlTypeName.SMALLINT);
            case SMALLINT -> ColumnType.of(SqlTypeName.INTEGER);
            case INTEGER -> ColumnType.of(SqlTypeName.BIGINT);
            default -> type;
        };
    }

    /** Notes a type or a domain that the schema makes. */
    void define(Token name, ColumnType type) {
        defined.put(Names.key(name.text()), type);
    }

    /** Takes a type's name, and a decimal's digits. */
    ColumnType next() {
        Token word = tokens.peek();
        if (tokens.peek(1).is(".") || word.kind() == Token.Kind.QUOTED_NAME) {
            return definedAs(tokens.lastName()).orElse(TEXT);
        }
        if (isDecimal(word)) {
            return decimal(tokens.next());
        }
        ColumnType type = Optional.of(word)
                .filter(name -> name.kind() == Token.Kind.WORD)
                .flatMap(this::named)
                .orElseThrow(() -> tokens.expected(
                        "a type, such as INTEGER, DECIMAL(15, 2), DOUBLE, VARCHAR, DATE or TIMESTAMP,"));
        tokens.next();
        return type;
    }

    private Optional<ColumnType> named(Token word) {
        return ColumnType.named(word.text()).or(() -> definedAs(word)).or(() -> ofADatabase(word));
    }

    private Optional<ColumnType> definedAs(Token name) {
        return Optional.ofNullable(defined.get(Names.key(name.text())));
    }

    private static Optional<ColumnType> ofADatabase(Token word) {
        if (word.is("YEAR")) {
            return Optional.of(ColumnType.of(SqlTypeName.SMALLINT));
        }
        return BLOB.matcher(word.text()).matches()
                ? Optional.of(ColumnType.of(SqlTypeName.VARBINARY))
                : Optional.of(TEXT)
                        .filter(_ -> READ_AS_TEXT.matcher(word.text()).matches());
    }

    private static boolean isDecimal(Token word) {
        return Stream.of("DECIMAL", "NUMERIC", "DEC", "NUMBER").anyMatch(word::is);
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

    private int number() {
        Integer number = Ints.tryParse(tokens.peek().text());
        if (number == null) {
            throw tokens.expected("a number");
        }
        tokens.next();
        return number;
    }
}
