package dev.reckon.engine.catalog.format;

import dev.reckon.engine.catalog.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a table's files hold, and how to read each.
 *
 * @param columns the columns inside the files, as opposed to those of partition folders
 * @param readings the different ways in which the files are read
 * @param readingOfFile for each file, in order, its place in {@code readings}
 * @param warnings where the files may not be read as their author meant
 */
public record Layout(List<Column> columns, List<Reading> readings, List<Integer> readingOfFile, List<String> warnings) {
    /** A layout from one reading for each file. */
    public static Layout of(List<Column> columns, List<Reading> ofEachFile, List<String> warnings) {
        Map<Reading, Integer> places = new LinkedHashMap<>();
        List<Integer> readingOfFile = ofEachFile.stream()
                .map(reading -> places.computeIfAbsent(reading, _ -> places.size()))
                .toList();
        return new Layout(List.copyOf(columns), List.copyOf(places.keySet()), readingOfFile, warnings);
    }
}
