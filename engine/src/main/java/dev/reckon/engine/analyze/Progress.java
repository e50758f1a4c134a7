package dev.reckon.engine.analyze;

/** Hears how far an analysis is, on the thread that asked for it. It hears nothing if there is nothing to read. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (_, _, _) -> {};

    /** Says which table is being read, and how many bytes have been of all that are to be. */
    void update(String table, long doneBytes, long totalBytes);
}
