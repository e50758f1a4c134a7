package dev.reckon.engine.jdbc;

import dev.reckon.engine.error.ReckonException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLWarning;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Stands behind one of JDBC's interfaces, which have hundreds of methods for writing, scrolling and large objects. A
 * call of the {@link #facade} goes to the public method here with the same name and parameters; if there is none, the
 * feature is not supported. Checking for use after closing and translating errors happen once, on the way.
 *
 * @param <T> the interface
 */
abstract class JdbcObject<T> {
    static final String CANCELLED = "57014";

    private static final Set<String> ALLOWED_WHEN_CLOSED =
            Set.of("close", "isClosed", "isValid", "toString", "hashCode", "equals");

    private static final ClassValue<Map<Method, Optional<Method>>> TARGETS = new ClassValue<>() {
        @Override
        protected Map<Method, Optional<Method>> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    final T facade;
    private final Class<? extends T> type;

    JdbcObject(Class<? extends T> type) {
        this.type = type;
        InvocationHandler handler = (_, method, arguments) -> call(method, arguments);
        this.facade = type.cast(Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {type}, handler));
    }

    public abstract boolean isClosed();

    public boolean isWrapperFor(Class<?> wanted) {
        return wanted.isInstance(facade);
    }

    public Object unwrap(Class<?> wanted) throws SQLException {
        if (!isWrapperFor(wanted)) {
            throw new SQLException("This " + type.getSimpleName() + " wraps no " + wanted.getName());
        }
        return facade;
    }

    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    public void clearWarnings() {}

    /** Answers a call for which there is no method here. */
    @Nullable
    Object otherwise(Method method, Object[] arguments) throws Throwable {
        throw new SQLFeatureNotSupportedException(
                "Reckon does not support " + type.getSimpleName() + "." + method.getName());
    }

    private @Nullable Object call(Method method, Object[] arguments) throws Throwable {
        if (method.getDeclaringClass() == Object.class && method.getName().equals("equals")) {
            return facade == arguments[0];
        }
        if (isClosed() && !ALLOWED_WHEN_CLOSED.contains(method.getName())) {
            throw new SQLException("The " + type.getSimpleName() + " is closed");
        }
        Optional<Method> target = TARGETS.get(getClass()).computeIfAbsent(method, this::find);
        try {
            return target.isPresent() ? target.get().invoke(this, arguments) : otherwise(method, arguments);
        } catch (InvocationTargetException e) {
            throw translate(e.getTargetException());
        } catch (RuntimeException e) {
            throw translate(e);
        }
    }

    private static Throwable translate(Throwable failure) {
        return switch (failure) {
            case ReckonException bad -> new SQLException(bad.getMessage(), bad);
            case CancellationException stop -> new SQLException("The statement was cancelled", CANCELLED, stop);
            case RuntimeException bug -> new SQLException("Reckon has a bug here: " + bug, bug);
            default -> failure;
        };
    }

    private Optional<Method> find(Method method) {
        try {
            return Optional.of(getClass().getMethod(method.getName(), method.getParameterTypes()));
        } catch (NoSuchMethodException e) {
            return Optional.empty();
        }
    }
}
