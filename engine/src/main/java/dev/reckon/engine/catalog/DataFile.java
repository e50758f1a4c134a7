package dev.reckon.engine.catalog;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file of a table.
 *
 * @param path absolute
 * @param name the path within the catalog, with {@code /} between folders
 * @param fingerprint taken when the table was listed
 * @param partitionValues one for each of {@link FileTable#partitionColumns}: null, or by the column's type a Boolean,
 *     Long, BigDecimal, Double, String, LocalDate, LocalTime or LocalDateTime
 */
public record DataFile(Path path, String name, Fingerprint fingerprint, List<@Nullable Object> partitionValues) {}
