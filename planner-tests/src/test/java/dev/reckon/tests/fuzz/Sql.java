package dev.reckon.tests.fuzz;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * SQL as a tree that knows how to become smaller. Whatever keeps a query's answer certain, such as the guard of a
 * division or the order before a limit, is in the text of a node, where shrinking cannot take it apart.
 *
 * @param role a {@link Type} or a {@link Clause}, if a part below that has the same role can replace this one
 * @param tag null, or a name under which this part may be left out, together with all others of that name
 */
record Sql(Enum<?> role, String tag, Wording wording, List<Sql> parts) {
    static final Sql NOTHING = text("");

    private static final String ALONE = "";

    enum Clause {
        QUERY,
        SOURCE
    }

    private interface Wording {
        String of(List<String> parts, boolean forPostgres);
    }

    static Sql text(String text) {
        return new Sql(null, null, (_, _) -> text, List.of());
    }

    /** Text with places for its parts: {@code {0}}, {@code {1}} and so on. */
    static Sql of(String template, Sql... parts) {
        return spelled(template, template, parts);
    }

    /** The same, for what PostgreSQL spells in another way. */
    static Sql spelled(String reckon, String postgres, Sql... parts) {
        Wording wording = (texts, forPostgres) -> fill(forPostgres ? postgres : reckon, texts);
        return new Sql(null, null, wording, Arrays.asList(parts));
    }

    /** A list, which with no items has no prefix either. */
    static Sql list(String prefix, String separator, List<Sql> items) {
        Wording wording = (texts, _) -> {
            String joined = texts.stream().filter(text -> !text.isEmpty()).collect(joining(separator));
            return joined.isEmpty() ? "" : prefix + joined;
        };
        return new Sql(null, null, wording, items);
    }

    static Sql commas(List<Sql> items) {
        return list("", ", ", items);
    }

    Sql as(Enum<?> newRole) {
        return new Sql(newRole, tag, wording, parts);
    }

    Sql optional() {
        return tagged(ALONE);
    }

    Sql tagged(String name) {
        return new Sql(null, name, (texts, _) -> texts.getFirst(), List.of(this));
    }

    String forReckon() {
        return write(false);
    }

    String forPostgres() {
        return write(true);
    }

    /** The trees that one step makes of this one, the boldest steps first. Not all are valid SQL. */
    Stream<Sql> smaller() {
        Stream<Sql> untagged = below().map(Sql::tag)
                .filter(name -> name != null && !name.equals(ALONE))
                .distinct()
                .map(this::without);
        return Stream.concat(withOnePartReplaced(), untagged);
    }

    private static String fill(String template, List<String> texts) {
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (int place = template.indexOf('{'); place >= 0; place = template.indexOf('{', done)) {
            text.append(template, done, place).append(texts.get(template.charAt(place + 1) - '0'));
            done = place + "{0}".length();
        }
        return text.append(template, done, template.length()).toString();
    }

    private Stream<Sql> withOnePartReplaced() {
        return Streams.concat(
                ALONE.equals(tag) ? Stream.of(NOTHING) : Stream.empty(),
                role instanceof Type type && !parts.isEmpty()
                        ? type.plainLiterals().stream()
                                .map(literal -> text(literal).as(type))
                        : Stream.empty(),
                below().filter(part -> role != null && part.role == role),
                IntStream.range(0, parts.size())
                        .boxed()
                        .flatMap(i -> parts.get(i).withOnePartReplaced().map(part -> withPart(i, part))));
    }

    private Stream<Sql> below() {
        return parts.stream().flatMap(part -> Stream.concat(Stream.of(part), part.below()));
    }

    private Sql withPart(int index, Sql part) {
        List<Sql> changed = new ArrayList<>(parts);
        changed.set(index, part);
        return new Sql(role, tag, wording, changed);
    }

    private Sql without(String name) {
        return Objects.equals(tag, name)
                ? NOTHING
                : new Sql(
                        role,
                        tag,
                        wording,
                        parts.stream().map(part -> part.without(name)).toList());
    }

    private String write(boolean forPostgres) {
        return wording.of(parts.stream().map(part -> part.write(forPostgres)).toList(), forPostgres);
    }
}
