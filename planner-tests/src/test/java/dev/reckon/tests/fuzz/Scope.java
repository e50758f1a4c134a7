package dev.reckon.tests.fuzz;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.function.Predicate;

/**
 * What an expression may use.
 *
 * @param own the fields of its query
 * @param around the columns of the queries around that
 * @param depth how many more levels of subqueries it may have
 */
record Scope(List<Field> own, List<Field> around, int depth) {
    static Scope top(int depth) {
        return new Scope(List.of(), List.of(), depth);
    }

    static List<Field> concat(List<Field> first, List<Field> second) {
        return ImmutableList.copyOf(Iterables.concat(first, second));
    }

    Scope with(List<Field> fields) {
        return new Scope(fields, around, depth);
    }

    /** For a subquery, which sees only what has the name of a table before it. */
    Scope inner() {
        return new Scope(List.of(), concat(around, own(field -> !field.source().isEmpty())), depth - 1);
    }

    /** For a subquery in FROM, which does not see the tables beside it. */
    Scope derived() {
        return new Scope(List.of(), around, depth - 1);
    }

    Scope uncorrelated() {
        return new Scope(own, List.of(), depth);
    }

    Scope flat() {
        return new Scope(own, around, 0);
    }

    List<Field> own(Predicate<Field> wanted) {
        return own.stream().filter(wanted).toList();
    }
}
