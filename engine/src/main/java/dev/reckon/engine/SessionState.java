package dev.reckon.engine;

import dev.reckon.engine.text.Token;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionException;
import dev.reckon.optimizer.session.SessionProperties;
import dev.reckon.optimizer.session.SessionProperty;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One client's session properties, and the statements that change and show them. */
final class SessionState {
    private final SessionProperties known;
    private final Session defaults;
    private volatile Session current;

    SessionState(SessionProperties known, Session defaults) {
        this.known = known;
        this.defaults = defaults;
        this.current = defaults;
    }

    Session current() {
        return current;
    }

    Result set(Token name, String value) {
        SessionProperty<?> property = named(name);
        Session changed = current.with(property.name(), value);
        String text = at(name, () -> changed.text(property));
        current = changed;
        return new Result.Done(property.name() + " = " + text, 0);
    }

    /** Goes back to what the client started with, which a config file or {@code --set} may have chosen. */
    Result reset(Optional<Token> name) {
        if (name.isPresent()) {
            return set(name.get(), defaults.text(named(name.get())));
        }
        current = defaults;
        return new Result.Done("Every session property is at its default", 0);
    }

    Result show(Optional<Token> name) {
        List<SessionProperty<?>> shown = name.isPresent() ? List.of(named(name.get())) : known.all();
        return ListedRows.ofText(
                List.of("name", "value", "default", "accepts", "description"),
                shown.stream()
                        .map(property -> List.of(
                                property.name(),
                                current.text(property),
                                defaults.text(property),
                                property.accepted(),
                                property.description()))
                        .toList());
    }

    private SessionProperty<?> named(Token name) {
        return at(name, () -> known.named(name.text()));
    }

    private static <T> T at(Token place, Supplier<T> checked) {
        try {
            return checked.get();
        } catch (SessionException e) {
            throw place.position().error(String.valueOf(e.getMessage()));
        }
    }
}
