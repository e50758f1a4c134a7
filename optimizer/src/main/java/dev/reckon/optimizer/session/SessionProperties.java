package dev.reckon.optimizer.session;

import com.google.common.collect.ImmutableSortedMap;
import java.util.Collection;
import java.util.List;

/** The properties that one optimizer knows. */
public final class SessionProperties {
    private final ImmutableSortedMap<String, SessionProperty<?>> byName;

    /** Several rules may share one property, but two properties may not share a name. */
    public SessionProperties(Collection<? extends SessionProperty<?>> properties) {
        ImmutableSortedMap.Builder<String, SessionProperty<?>> builder = ImmutableSortedMap.naturalOrder();
        properties.stream().distinct().forEach(property -> builder.put(property.name(), property));
        this.byName = builder.buildOrThrow();
    }

    /** Every property, in the order of their names. */
    public List<SessionProperty<?>> all() {
        return byName.values().asList();
    }

    /**
     * The property of this name, in any letter case.
     *
     * @throws SessionException that suggests the nearest name, if there is none
     */
    public SessionProperty<?> named(String name) {
        SessionProperty<?> property = byName.get(SessionProperty.spell(name));
        if (property == null) {
            throw new SessionException(
                    "Unknown session property '%s'.%s".formatted(name, Suggestion.didYouMean(name, byName.keySet())));
        }
        return property;
    }

    /**
     * Checks every name and value of a session.
     *
     * @throws SessionException for the first that is wrong
     */
    public void validate(Session session) {
        session.settings().forEach((name, value) -> named(name).parse(value));
    }
}
