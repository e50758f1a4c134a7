package dev.reckon.engine.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a table's {@code WITH (name = value, ...)}. */
public final class OptionList {
    private OptionList() {}

    /** The options by lower-case name, or none if no WITH comes next. A value is one item or {@code ARRAY[items]}. */
    public static Map<String, List<String>> parse(Tokens tokens) {
        Map<String, List<String>> options = new LinkedHashMap<>();
        if (tokens.accept("WITH", "(")) {
            do {
                Token name = tokens.lastName();
                tokens.expect("=");
                if (options.put(name.text().toLowerCase(Locale.ROOT), items(tokens)) != null) {
                    throw name.position().error("Option " + name + " is given twice");
                }
            } while (tokens.accept(","));
            tokens.expect(")");
        }
        return options;
    }

    private static List<String> items(Tokens tokens) {
        if (!tokens.accept("ARRAY", "[")) {
            return List.of(tokens.value());
        }
        List<String> items = tokens.at("]") ? List.of() : tokens.list(tokens::value);
        tokens.expect("]");
        return items;
    }
}
