package dev.reckon.tests.faults;

import java.util.List;

/** The commands that write. */
enum Write {
    ANALYZE,
    TABLE,
    ROLLUP;

    /** Its arguments without the catalog. What it makes, if anything, is named after {@code name}. */
    List<String> command(Shop shop, String name) {
        return switch (this) {
            case ANALYZE -> List.of("analyze", "orders", "customers", "--verify-keys");
            case ROLLUP -> List.of("rollup", "--spec", shop.spec().toString());
            case TABLE -> List.of("query", Shop.copy(name));
        };
    }
}
