package dev.reckon.stats.summary;

import com.google.common.collect.Comparators;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import java.util.Arrays;

/** Finds short values near long strings and binary values. A string stays well-formed. */
final class ShortValues {
    private ShortValues() {}

    /** A prefix of at most so many bytes, which sorts no higher than the value. */
    static Value atMost(Kind kind, Value value, int length) {
        if (!(value instanceof Value.OfBytes(byte[] bytes))
                || bytes.length <= length
                || (kind != Kind.STRING && kind != Kind.BINARY)) {
            return value;
        }
        while (kind == Kind.STRING && length > 0 && isContinuation(bytes[length])) {
            length--;
        }
        return Value.of(Arrays.copyOf(bytes, length));
    }

    /** A value of about so many bytes that sorts no lower than the given one; itself if there is no other. */
    static Value atLeast(Kind kind, Value value, int length) {
        Value prefix = atMost(kind, value, length);
        if (prefix == value) {
            return value;
        }
        Value next =
                kind == Kind.STRING ? nextString(prefix.toString(), value) : nextBytes((Value.OfBytes) prefix, value);
        // Only a string that is not UTF-8 can come out lower.
        return Comparators.max(next, value);
    }

    static int sharedPrefix(byte[] first, byte[] second) {
        int mismatch = Arrays.mismatch(first, second);
        return mismatch < 0 ? first.length : mismatch;
    }

    private static Value nextString(String prefix, Value whole) {
        int[] codePoints = prefix.codePoints().toArray();
        for (int last = codePoints.length - 1; last >= 0; last--) {
            if (codePoints[last] < Character.MAX_CODE_POINT) {
                int next = codePoints[last] + 1;
                codePoints[last] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
                return Value.of(new String(codePoints, 0, last + 1));
            }
        }
        return whole;
    }

    private static Value nextBytes(Value.OfBytes prefix, Value whole) {
        for (int last = prefix.bytes().length - 1; last >= 0; last--) {
            if (prefix.bytes()[last] != (byte) 0xFF) {
                byte[] next = Arrays.copyOf(prefix.bytes(), last + 1);
                next[last]++;
                return Value.of(next);
            }
        }
        return whole;
    }

    private static boolean isContinuation(byte utf8) {
        return (utf8 & 0xC0) == 0x80;
    }
}
