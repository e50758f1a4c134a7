package dev.reckon.stats.store;

import java.io.IOException;

/** A stored file is cut short, altered or of another version. Its contents have to be gathered again. */
public final class DamagedStoreException extends IOException {
    private static final long serialVersionUID = 1;

    DamagedStoreException(String reason) {
        super(reason);
    }
}
