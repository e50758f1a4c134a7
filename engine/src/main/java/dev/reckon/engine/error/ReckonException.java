package dev.reckon.engine.error;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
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

    /** The error for a file that could not be read or written. */
    public static ReckonException ofFile(Path file, IOException failure) {
        String cause = switch (failure) {
            case NoSuchFileException _ -> "No such file or folder";
            case AccessDeniedException _ -> "Permission denied";
            case FileAlreadyExistsException _ -> "A file is in the way";
            case CharacterCodingException _ -> "The text is not in UTF-8. Save the file with that encoding.";
            case FileSystemException e when e.getReason() != null -> e.getReason();
            default -> String.valueOf(failure.getMessage());
        };
        return new ReckonException(file + ": " + cause, failure);
    }
}
