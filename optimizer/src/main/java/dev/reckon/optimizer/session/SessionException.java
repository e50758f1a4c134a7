package dev.reckon.optimizer.session;

/** A session names a property that does not exist, or gives one a value that it does not take. */
public final class SessionException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    SessionException(String message) {
        super(message);
    }
}
