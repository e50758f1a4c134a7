package dev.reckon.optimizer.session;

import com.google.common.base.Preconditions;
import com.google.common.primitives.Longs;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A named, typed setting. Declare it as a constant beside the code that it steers.
 *
 * @param <T> the type of its value
 */
public final class SessionProperty<T> {
    private final String name;
    private final String description;
    private final T defaultValue;
    private final String accepted;
    private final List<String> choices;
    private final Function<String, @Nullable T> parser;

    private SessionProperty(
            String name,
            String description,
            T defaultValue,
            String accepted,
            List<String> choices,
            Function<String, @Nullable T> parser) {
        Preconditions.checkArgument(name.matches("[a-z][a-z0-9_]*"), "not a lower-case property name: %s", name);
        this.name = name;
        this.description = description;
        this.defaultValue = defaultValue;
        this.accepted = accepted;
        this.choices = choices;
        this.parser = parser;
    }

    /** A property that is {@code true} or {@code false}. */
    public static SessionProperty<Boolean> flag(String name, boolean defaultValue, String description) {
        return oneOf(name, defaultValue, List.of(true, false), description);
    }

    /** A property whose values are an enum's constants, spelled in lower case. */
    public static <E extends Enum<E>> SessionProperty<E> choice(String name, E defaultValue, String description) {
        return oneOf(
                name,
                defaultValue,
                Arrays.asList(defaultValue.getDeclaringClass().getEnumConstants()),
                description);
    }

    /** A whole number from {@code min} to {@code max}, both included. Put its unit in the name. */
    public static SessionProperty<Long> integer(
            String name, long defaultValue, long min, long max, String description) {
        String accepted =
                max == Long.MAX_VALUE ? "an integer of at least " + min : "an integer from " + min + " to " + max;
        return new SessionProperty<>(name, description, defaultValue, accepted, List.of(), text -> {
            Long value = Longs.tryParse(text);
            return value != null && value >= min && value <= max ? value : null;
        });
    }

    private static <T> SessionProperty<T> oneOf(String name, T defaultValue, List<T> values, String description) {
        Map<String, T> bySpelling = new LinkedHashMap<>();
        values.forEach(value -> bySpelling.put(spell(value), value));
        List<String> choices = List.copyOf(bySpelling.keySet());
        return new SessionProperty<>(
                name, description, defaultValue, String.join(" or ", choices), choices, bySpelling::get);
    }

    static String spell(Object value) {
        return value.toString().strip().toLowerCase(Locale.ROOT);
    }

    /** The name that {@code SET SESSION} and {@code --set} use. */
    public String name() {
        return name;
    }

    /** One sentence for {@code SHOW SESSION} and the manual. */
    public String description() {
        return description;
    }

    /** The value in a session that does not set it. */
    public T defaultValue() {
        return defaultValue;
    }

    /** The default value as a user would write it. */
    public String defaultText() {
        return spell(defaultValue);
    }

    /** The accepted values in words, such as "true or false". */
    public String accepted() {
        return accepted;
    }

    T parse(String text) {
        T value = parser.apply(text);
        if (value == null) {
            throw new SessionException("Session property %s takes %s, not '%s'.%s"
                    .formatted(name, accepted, text, Suggestion.didYouMean(text, choices)));
        }
        return value;
    }

    @Override
    public String toString() {
        return name;
    }
}
