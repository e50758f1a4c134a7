package dev.reckon.engine.backend.sql;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** Collects a statement's text, on indented lines or on one. */
final class Layout {
    /** Deeper levels are not indented further, so the text grows no faster than the plan. */
    private static final int DEEPEST_INDENT = 16;

    private final StringBuilder text = new StringBuilder();
    private final boolean lines;
    private int depth;

    /** A part of a statement. Parts nest, and are turned into text once, at the end. */
    @FunctionalInterface
    interface Part {
        void addTo(Layout layout);
    }

    private Layout(boolean lines) {
        this.lines = lines;
    }

    static String onLines(Part part) {
        return new Layout(true).add(part).text.toString();
    }

    static String onOneLine(Part part) {
        return new Layout(false).add(part).text.toString();
    }

    @CanIgnoreReturnValue
    Layout add(String sql) {
        text.append(sql);
        return this;
    }

    @CanIgnoreReturnValue
    Layout add(Part part) {
        part.addTo(this);
        return this;
    }

    /** Starts a new line with some text. */
    @CanIgnoreReturnValue
    Layout line(String sql) {
        return newLine(" ").add(sql);
    }

    /** Adds a part in parentheses, one level deeper. */
    @CanIgnoreReturnValue
    Layout nested(Part part) {
        depth++;
        add("(").newLine("").add(part);
        depth--;
        return add(")");
    }

    private Layout newLine(String otherwise) {
        return add(lines ? "\n" + "  ".repeat(Math.min(depth, DEEPEST_INDENT)) : otherwise);
    }
}
