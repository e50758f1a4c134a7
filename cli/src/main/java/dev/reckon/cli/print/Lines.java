package dev.reckon.cli.print;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;

/** Gathers lines and writes many at once, as a call of a writer costs more than a short line does. */
final class Lines implements Closeable {
    private static final int CHARACTERS = 1 << 14;

    private final Writer out;
    private final StringBuilder text = new StringBuilder();
    private int complete;

    Lines(Writer out) {
        this.out = out;
    }

    /** Where the current line is appended. */
    StringBuilder text() {
        return text;
    }

    /** To call once a line is whole, with its line end. */
    void endLine() throws IOException {
        complete = text.length();
        if (complete >= CHARACTERS) {
            write();
        }
    }

    /** Writes the whole lines that are left, and leaves the writer open. */
    @Override
    public void close() throws IOException {
        write();
    }

    private void write() throws IOException {
        String lines = text.substring(0, complete);
        text.setLength(0);
        complete = 0;
        out.write(lines);
    }
}
