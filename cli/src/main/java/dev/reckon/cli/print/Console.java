package dev.reckon.cli.print;

import dev.reckon.engine.Listener;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Standard output for results, and standard error for progress and messages. Both are UTF-8. */
public final class Console implements Listener, AutoCloseable {
    private static final int BUFFER_CHARACTERS = 1 << 16;
    private static final int BAR_WIDTH = 30;

    private final OutputStream bytes;
    private final Writer out;
    private final PrintStream err;
    private final boolean showsProgress;
    private String bar = "";

    /** A console on any two streams, with a progress bar if the second is a terminal. */
    public Console(OutputStream out, OutputStream err, boolean errIsTerminal) {
        this.bytes = out;
        this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), BUFFER_CHARACTERS);
        this.err = new PrintStream(err, true, StandardCharsets.UTF_8);
        this.showsProgress = errIsTerminal;
    }

    /** The process's own streams. The launcher says whether standard error is a terminal, as Java cannot tell. */
    public static Console system() {
        return new Console(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("reckon.terminal"));
    }

    /** Standard output, once any progress bar is out of its way. The caller flushes it. */
    public Writer out() {
        endProgress();
        return out;
    }

    /** Standard output for many lines, which follow what was written to {@link #out}. */
    Lines lines() throws IOException {
        out().flush();
        return new Lines(bytes);
    }

    /** Writes text to standard output, and ends its last line. */
    public void print(String text) throws IOException {
        out().append(text).append(text.endsWith("\n") ? "" : "\n").flush();
    }

    /** Standard output, for help. */
    public PrintWriter helpWriter() {
        return new PrintWriter(out, true);
    }

    /** Standard error, for help and traces. */
    public PrintWriter errorWriter() {
        return new PrintWriter(err, true, StandardCharsets.UTF_8);
    }

    /** Writes a line to standard error. */
    public void message(String text) {
        endProgress();
        err.println(text);
    }

    /** Says why something failed. */
    public void error(String cause) {
        message("error: " + cause);
    }

    @Override
    public void warning(String message) {
        message("warning: " + message);
    }

    @Override
    public synchronized void progress(String task, double share) {
        if (showsProgress) {
            String line = String.format(
                    Locale.ROOT, "%-36.36s [%-30s] %3.0f%%", task, "=".repeat((int) (BAR_WIDTH * share)), 100 * share);
            if (!line.equals(bar)) {
                bar = line;
                err.print("\r" + line);
            }
        }
    }

    @Override
    public void close() {
        endProgress();
    }

    private synchronized void endProgress() {
        if (!bar.isEmpty()) {
            err.print("\r" + " ".repeat(bar.length()) + "\r");
            bar = "";
        }
    }
}
