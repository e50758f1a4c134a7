package dev.reckon.engine.backend.duckdb;

/** Turns the patterns of SIMILAR TO into regular expressions that RE2 reads. */
public final class SimilarPatterns {
    private SimilarPatterns() {}

    /** Most of a pattern is a regular expression already. The escape is one character, or empty for none. */
    public static String toRegex(String pattern, String escape) {
        StringBuilder regex = new StringBuilder();
        boolean inBrackets = false;
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (escape.indexOf(c) == 0 && i + 1 < pattern.length()) {
                regex.append('\\').append(pattern.charAt(++i));
            } else if (inBrackets) {
                inBrackets = c != ']' || pattern.charAt(i - 1) == ':';
                regex.append(c == '\\' ? "\\\\" : c);
            } else {
                inBrackets = c == '[';
                regex.append(
                        switch (c) {
                            case '%' -> ".*";
                            case '_' -> ".";
                            case '.', '^', '$', '\\' -> "\\" + c;
                            default -> String.valueOf(c);
                        });
            }
        }
        return regex.toString();
    }
}
