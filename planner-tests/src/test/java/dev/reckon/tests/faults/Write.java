package dev.reckon.tests.faults;

import java.io.IOException;
import java.util.List;

/** The commands that write. */
enum Write {
    ANALYZE,
    TABLE;

    /** Its arguments without the catalog. What it makes, if anything, is named after {@code name}. */
    List<String> command(Shop shop, String name) throws IOException {
        return switch (this) {
            case ANALYZE -> List.of("analyze", "orders", "customers", "--verify-keys");
            case TABLE -> List.of("query", Shop.copy(name));
        };
    }
}
