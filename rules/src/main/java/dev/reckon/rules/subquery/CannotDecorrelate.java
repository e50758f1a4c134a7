package dev.reckon.rules.subquery;

/** Abandons the rewrite of one subquery, which then stays as it was written. */
final class CannotDecorrelate extends RuntimeException {
    private static final long serialVersionUID = 1;

    CannotDecorrelate() {
        super(null, null, false, false);
    }

    static void unless(boolean possible) {
        if (!possible) {
            throw new CannotDecorrelate();
        }
    }
}
