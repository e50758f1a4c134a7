package dev.reckon.optimizer.session;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;

/**
 * The properties that differ from their defaults. A session is immutable and belongs to no optimizer: each optimizer
 * checks it against its own {@link SessionProperties}.
 */
public final class Session {
    private final ImmutableMap<String, String> settings;

    private Session(ImmutableMap<String, String> settings) {
        this.settings = settings;
    }

    /** A session in which every property has its default value. */
    public static Session defaults() {
        return new Session(ImmutableMap.of());
    }

    /** This session with one property set, both in any letter case. */
    public Session with(String name, String value) {
        return new Session(ImmutableMap.<String, String>builder()
                .putAll(settings)
                .put(SessionProperty.spell(name), SessionProperty.spell(value))
                .buildKeepingLast());
    }

    /** This session with one property set. */
    public <T> Session with(SessionProperty<T> property, T value) {
        return with(property.name(), value.toString());
    }

    /** This session with one property back at its default. */
    public Session without(String name) {
        String dropped = SessionProperty.spell(name);
        return new Session(ImmutableMap.copyOf(Maps.filterKeys(settings, key -> !key.equals(dropped))));
    }

    /** The property's value here. */
    public <T> T get(SessionProperty<T> property) {
        String text = settings.get(property.name());
        return text == null ? property.defaultValue() : property.parse(text);
    }

    /** The property's value here, as a user would write it. */
    public String text(SessionProperty<?> property) {
        return SessionProperty.spell(get(property));
    }

    /** What was set, by name. */
    public ImmutableMap<String, String> settings() {
        return settings;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Session session && settings.equals(session.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    @Override
    public String toString() {
        return settings.toString();
    }
}
