package dev.reckon.engine.backend.duckdb;

import dev.reckon.engine.backend.RegexFlags;
import dev.reckon.engine.backend.sql.Call;

/** Calls whose second operand is a regular expression, or stands for one. */
final class DuckDbRegexes {
    private DuckDbRegexes() {}

    static String write(Call call) {
        String dot = dotOption(call, "");
        return switch (call.kind()) {
            case SIMILAR -> similar(call);
            case POSIX_REGEX_CASE_SENSITIVE -> matches(call, dot);
            case POSIX_REGEX_CASE_INSENSITIVE -> matches(call, "i" + dot);
            default ->
                switch (call.name()) {
                    case "REGEXP_GROUP" ->
                        call.fill("REGEXP_EXTRACT_ALL({0}, {1}, CAST({2} AS INTEGER), '" + dot + "')[1]");
                    case "REGEXP_SPLIT_TO_ARRAY" ->
                        call.typed("CASE WHEN {1} IS NOT NULL THEN REGEXP_SPLIT_TO_ARRAY({0}, {1}, '" + dot + "') END");
                    case "REGEXP_REPLACE" -> replace(call);
                    default -> call.renamed("REGEXP_MATCHES");
                };
        };
    }

    private static String matches(Call call, String options) {
        String test = call.fill("REGEXP_MATCHES({0}, {1}, '" + options + "')");
        return call.isNegated() ? "(NOT " + test + ")" : test;
    }

    private static String replace(Call call) {
        RegexFlags flags = RegexFlags.of(call.rex());
        return call.fill("REGEXP_REPLACE({0}, '%s' || {1}, {2}, '%s')"
                .formatted(flags.prefix(), dotOption(call, flags.prefix()) + (flags.global() ? "g" : "")));
    }

    /** DuckDB's SIMILAR TO takes a regular expression, not SQL's patterns. */
    private static String similar(Call call) {
        String pattern = call.text(1);
        String escape = call.operands().size() > 2 ? call.text(2) : "\\";
        if (pattern == null || escape == null) {
            throw call.dialect().unsupported("SIMILAR TO with a pattern that is not a string literal");
        }
        return "REGEXP_FULL_MATCH(%s, %s, 's')"
                .formatted(call.operand(0), call.dialect().string(SimilarPatterns.toRegex(pattern, escape)));
    }

    /** With the option s, a dot matches a line break. */
    private static String dotOption(Call call, String prefix) {
        String regex = call.text(1);
        return RegexFlags.isByLines(regex == null ? prefix : prefix + regex) ? "" : "s";
    }
}
