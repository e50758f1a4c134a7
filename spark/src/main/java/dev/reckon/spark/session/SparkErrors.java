package dev.reckon.spark.session;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.reckon.engine.error.ReckonException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.apache.spark.SparkThrowable;

/** Turns Spark's failures into one line each, without its stack traces, its plans and its advice on settings. */
public final class SparkErrors {
    private SparkErrors() {}

    /** Calls Spark, whose Scala throws checked exceptions that it does not declare. */
    public static <T> T translating(Callable<T> call) {
        try {
            return call.call();
        } catch (ReckonException | CancellationException e) {
            throw e;
        } catch (Exception e) {
            throw translate(e);
        }
    }

    /** The error to show for a failure. The innermost cause that Spark has a name for says the most. */
    public static ReckonException translate(Throwable failure) {
        List<Throwable> causes = Throwables.getCausalChain(failure).reversed();
        ReckonException own = Iterables.getLast(Iterables.filter(causes, ReckonException.class), null);
        if (own != null) {
            return own;
        }
        for (Throwable cause : causes) {

            if (cause instanceof SparkThrowable named && named.getCondition() != null) {
                return new ReckonException(describe(named, cause, causes.getFirst()), failure);
            }
        }
        return new ReckonException("Spark failed: " + firstLine(causes.getFirst()), failure);
    }

    private static String describe(SparkThrowable named, Throwable cause, Throwable root) {
        Map<String, String> details = named.getMessageParameters();
        return switch (named.getCondition()) {
            case "DIVIDE_BY_ZERO", "REMAINDER_BY_ZERO", "INTERVAL_DIVIDED_BY_ZERO" -> "Division by zero";
            case "USER_RAISED_EXCEPTION" -> details.getOrDefault("errorMessage", firstLine(cause));
            case "CAST_INVALID_INPUT" ->
                "Cannot read %s as %s".formatted(details.get("expression"), details.get("targetType"));
            case "CAST_OVERFLOW" ->
                "%s is out of range for %s".formatted(details.get("value"), details.get("targetType"));
            case "ARITHMETIC_OVERFLOW", "BINARY_ARITHMETIC_OVERFLOW" -> "Arithmetic overflow";
            case "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION", "NUMERIC_VALUE_OUT_OF_RANGE.WITHOUT_SUGGESTION" ->
                "A value is out of range for DECIMAL(%s, %s)".formatted(details.get("precision"), details.get("scale"));
            case "UNRESOLVED_ROUTINE" ->
                "The Spark back end does not support the function "
                        + details.getOrDefault("routineName", "").replace("`", "");
            default -> "Spark: " + firstLine(cause) + (root == cause ? "" : " (" + firstLine(root) + ")");
        };
    }

    /** What a failure says, without the user and password of any URL in it. */
    public static String firstLine(Throwable failure) {
        String message = failure.getMessage() == null ? failure.toString() : failure.getMessage();
        return message.strip()
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll("(?<=://)[^/@\\s]*:[^@\\s]*@", "")
                .replaceFirst("^\\[[A-Z_.0-9]+] ", "")
                .replaceFirst("\\s*SQLSTATE: .*", "");
    }
}
