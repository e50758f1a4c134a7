package dev.reckon.engine.error;

import org.jspecify.annotations.Nullable;

/**
 * A statement, file or setting is wrong, or an engine could not run a plan. The message names the cause and the place,
 * and is all that a user is shown.
 */
public final class ReckonException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** An error with a message that is fit to show as it is. */
    public ReckonException(String message) {
        super(message);
    }

    /** An error with a message that is fit to show as it is, and a cause that is not shown. */
    public ReckonException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
