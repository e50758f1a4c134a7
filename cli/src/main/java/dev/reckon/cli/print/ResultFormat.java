package dev.reckon.cli.print;

import dev.reckon.engine.Result;
import dev.reckon.engine.backend.Rows;
import dev.reckon.optimizer.explain.ExplainFormat;
import java.io.IOException;
import java.io.Writer;

/** How the results of statements are written. Rows are streamed in every format. */
public enum ResultFormat {
    /** Aligned columns, for people. */
    TABLE,
    /** With a header row. NULL is an empty field, and the empty string is {@code ""}. */
    CSV,
    /** Exactly one line for each statement. */
    JSON;

    /** Writes one result, and closes its rows. */
    public void print(Result result, Console console) throws IOException {
        Writer out = console.out();
        switch (result) {
            case Result.Table table -> {
                try (Rows _ = table.rows();
                        Lines lines = console.lines()) {
                    switch (this) {
                        case TABLE -> AlignedTable.write(table, lines);
                        case CSV -> CsvTable.write(table, lines);
                        case JSON -> JsonLines.write(table, out);
                    }
                }
            }
            case Result.Explained(String text, ExplainFormat format)
            when this == JSON && format != ExplainFormat.JSON -> JsonLines.write("text", text, out);
            case Result.Explained explained -> console.print(explained.text());
            case Result.Done done when this == JSON -> JsonLines.write("message", done.message(), out);
            case Result.Done done -> console.message(done.message());
        }
        out.flush();
    }
}
