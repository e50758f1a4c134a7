package dev.reckon.optimizer.interpret.range;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reckon.stats.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The constant pattern of a case-sensitive LIKE, matched on UTF-8 bytes. */
public final class LikePattern {
    /** Stands for {@code _} among a piece's bytes, as UTF-8 never uses it. */
    private static final byte ANY_CHARACTER = (byte) 0xFF;

    private static final int NO_MATCH = -1;

    /** What lies before, between and after the {@code %} signs. */
    private final byte[][] pieces;

    private LikePattern(byte[][] pieces) {
        this.pieces = pieces;
    }

    /**
     * The pattern of a call to LIKE, or null if it is no constant or engines read it differently: with no ESCAPE
     * clause, a backslash escapes in PostgreSQL and Spark but not in DuckDB.
     */
    public static @Nullable LikePattern of(RexCall call) {
        if (!(call.getOperator() instanceof SqlLikeOperator like)
                || like.isNegated()
                || !like.getName().equals("LIKE")
                || !SqlTypeUtil.isCharacter(call.operands.getFirst().getType())) {
            return null;
        }
        String pattern = text(call.operands.get(1));
        if (call.operands.size() == 2) {
            return pattern == null || pattern.contains("\\") ? null : parse(pattern, -1);
        }
        String escape = text(call.operands.get(2));
        return pattern == null || escape == null || escape.length() != 1 ? null : parse(pattern, escape.charAt(0));
    }

    private static @Nullable String text(RexNode node) {
        return node instanceof RexLiteral literal && SqlTypeUtil.isCharacter(literal.getType())
                ? literal.getValueAs(String.class)
                : null;
    }

    private static @Nullable LikePattern parse(String pattern, int escape) {
        if (escape > Byte.MAX_VALUE) {
            return null;
        }
        byte[] bytes = pattern.getBytes(UTF_8);
        List<byte[]> pieces = new ArrayList<>();
        byte[] piece = new byte[bytes.length];
        int length = 0;
        for (int i = 0; i < bytes.length; i++) {
            if (escape >= 0 && bytes[i] == escape) {
                if (++i == bytes.length || (bytes[i] != '%' && bytes[i] != '_' && bytes[i] != escape)) {
                    return null; // an error in some engines
                }
                piece[length++] = bytes[i];
            } else if (bytes[i] == '%') {
                pieces.add(Arrays.copyOf(piece, length));
                length = 0;
            } else {
                piece[length++] = bytes[i] == '_' ? ANY_CHARACTER : bytes[i];
            }
        }
        pieces.add(Arrays.copyOf(piece, length));
        return new LikePattern(pieces.toArray(byte[][]::new));
    }

    /** Whether every one of the {@link #candidates} matches. */
    public boolean isRange() {
        for (int i = 1; i < pieces.length; i++) {
            if (pieces[i].length > 0) {
                return false;
            }
        }
        return prefix().length == pieces[0].length;
    }

    /** The strings that could match, going by the text before the first wildcard. */
    public ValueSet candidates() {
        byte[] prefix = prefix();
        if (pieces.length == 1 && prefix.length == pieces[0].length) {
            return ValueSet.of(Value.of(prefix));
        }
        if (prefix.length == 0) {
            return ValueSet.NOT_NULL;
        }
        byte[] next = prefix.clone();
        next[next.length - 1]++;
        return ValueSet.atLeast(Value.of(prefix)).minus(ValueSet.atLeast(Value.of(next)));
    }

    private byte[] prefix() {
        int length = 0;
        while (length < pieces[0].length && pieces[0][length] != ANY_CHARACTER) {
            length++;
        }
        return Arrays.copyOf(pieces[0], length);
    }

    /** Whether the text from {@code start} to {@code end} matches. */
    public boolean matches(byte[] text, int start, int end) {
        int from = matchAt(pieces[0], text, start, end);
        if (pieces.length == 1 || from == NO_MATCH) {
            return from == end;
        }
        int to = matchBefore(pieces[pieces.length - 1], text, from, end);
        if (to == NO_MATCH) {
            return false;
        }
        // The first place where a piece fits leaves the most room for the others, so nothing is tried twice.
        for (int i = 1; i < pieces.length - 1 && from != NO_MATCH; i++) {
            from = find(pieces[i], text, from, to);
        }
        return from != NO_MATCH;
    }

    /** Where the first match of a piece ends. */
    private static int find(byte[] piece, byte[] text, int from, int to) {
        if (piece.length == 0) {
            return from;
        }
        byte first = piece[0];
        for (int at = from; at <= to - piece.length; at++) {
            if (text[at] == first || (first == ANY_CHARACTER && !isContinuation(text[at]))) {
                int end = matchAt(piece, text, at, to);
                if (end != NO_MATCH) {
                    return end;
                }
            }
        }
        return NO_MATCH;
    }

    /** Where a piece that starts at {@code from} ends. */
    private static int matchAt(byte[] piece, byte[] text, int from, int to) {
        int at = from;
        for (byte wanted : piece) {
            if (at == to || (text[at++] != wanted && wanted != ANY_CHARACTER)) {
                return NO_MATCH;
            }
            while (wanted == ANY_CHARACTER && at < to && isContinuation(text[at])) {
                at++;
            }
        }
        return at;
    }

    /** Where a piece that ends at {@code to} starts. */
    private static int matchBefore(byte[] piece, byte[] text, int from, int to) {
        int at = to;
        for (int i = piece.length - 1; i >= 0; i--) {
            if (at == from || (text[--at] != piece[i] && piece[i] != ANY_CHARACTER)) {
                return NO_MATCH;
            }
            while (piece[i] == ANY_CHARACTER && at > from && isContinuation(text[at])) {
                at--;
            }
        }
        return at;
    }

    private static boolean isContinuation(byte unit) {
        return (unit & 0xC0) == 0x80;
    }
}
