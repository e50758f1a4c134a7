package dev.reckon.stats.sketch;

import java.io.Serial;

/** Bytes that are not the sketch they should be, or a size, rank or sum out of range. The message is for users. */
public final class SketchException extends IllegalArgumentException {
    @Serial
    private static final long serialVersionUID = 1;

    SketchException(String message) {
        super(message);
    }

    SketchException(String message, Throwable cause) {
        super(message, cause);
    }
}
