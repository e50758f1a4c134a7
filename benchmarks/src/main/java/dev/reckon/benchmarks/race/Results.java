package dev.reckon.benchmarks.race;

import dev.reckon.testing.Answer;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a query's rows straight from an engine's driver, with none of Reckon's code between. */
final class Results {
    private Results() {}

    static Answer of(Statement statement, String sql) throws SQLException {
        try (ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>(width);
                for (int column = 1; column <= width; column++) {
                    row.add(
                            switch (result.getObject(column)) {
                                case null -> null;
                                case Timestamp timestamp -> timestamp.toLocalDateTime();
                                case Date date -> date.toLocalDate();
                                case Object other -> other;
                            });
                }
                rows.add(row);
            }
            return new Answer(rows);
        }
    }
}
