package dev.reckon.engine.text;

import java.util.Locale;

/** Counts as messages write them. */
public final class Counted {
    private Counted() {}

    /** Such as "1 row" and "1,500 rows". */
    public static String counted(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
