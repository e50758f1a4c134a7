package dev.reckon.optimizer.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Writes an explanation as one page, which draws itself from the JSON form. */
final class HtmlFormat {
    private HtmlFormat() {}

    static String write(Explanation explanation) {
        Explanation traced = new Explanation(
                explanation.root(), explanation.notes(), explanation.planningTime(), explanation.firings(), true);
        // With no '<' in the data, no name can end the script element. The page sets text only through textContent.
        String data = JsonFormat.write(traced).replace("<", "\\u003c");
        return resource("plan.html")
                .replace("/*STYLE*/", resource("plan.css"))
                .replace("/*SCRIPT*/", resource("plan.js"))
                .replace("/*DATA*/", data);
    }

    private static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource(HtmlFormat.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
