package dev.reckon.cli.print;

import dev.reckon.engine.backend.TextBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** Gathers lines and writes many at once, as a write costs more than a short line does. */
final class Lines implements Closeable {
    private static final int BYTES = 1 << 16;

    private final OutputStream out;
    private final TextBuffer text = new TextBuffer();
    private int complete;

    Lines(OutputStream out) {
        this.out = out;
    }

    /** Where the current line is appended. */
    TextBuffer text() {
        return text;
    }

    /** To call once a line is whole, with its line end. */
    void endLine() throws IOException {
        complete = text.size();
        if (complete >= BYTES) {
            write();
        }
    }

    /** Writes the whole lines that are left, and leaves the stream open. */
    @Override
    public void close() throws IOException {
        write();
    }

    private void write() throws IOException {
        int end = complete;
        complete = 0;
        text.drainTo(out, end);
        out.flush();
    }
}
