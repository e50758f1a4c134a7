package dev.reckon.spark.catalog;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.analyze.Versions;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.engine.catalog.Fingerprints;
import dev.reckon.optimizer.rel.PartitionScan;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.TableScan;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/** A snapshot of a table whose files are known. A scan reads these files, whatever has been added since. */
public class FilesTable implements SparkTable {
    /** The option that says in which zone instants are seen, and text is read as instants. */
    static final String ZONE = "timeZone";

    /** The settings that may change the rows that Spark finds in a file. */
    private static final Pattern READING_SETTINGS =
            Pattern.compile("spark\\.sql\\.(caseSensitive|(legacy\\.)?(parquet|orc|csv|json|timeParser).*)");

    /** The options that say how to reach files, and those that may be secret. */
    private static final Pattern ACCESS_OPTIONS =
            Pattern.compile("(?i)paths?|basePath|.*\\..*|.*(secret|password|token|key).*");

    private final Definition definition;
    private final FileSet fileSet;
    private final List<Stamp> stamps;
    private final List<Source> sources;
    private final String version;
    private final Supplier<Map<String, Integer>> positions = Suppliers.memoize(this::positions);

    /**
     * What is known of a table apart from its files.
     *
     * @param storedNames for each column, its name among those of the files or their partitions
     */
    record Definition(String name, List<Column> columns, List<String> storedNames, DeclaredKeys keys) {}

    /** The files are in the order of their names, and each has a stamp. Their options give the {@link #ZONE}. */
    FilesTable(Definition definition, FileSet fileSet, List<Stamp> stamps) {
        this.definition = definition;
        this.fileSet = fileSet;
        this.stamps = stamps;
        String reading = describeReading(definition, fileSet);
        this.sources = IntStream.range(0, stamps.size())
                .mapToObj(i -> sourceOf(fileSet.files().get(i), stamps.get(i), reading))
                .toList();
        this.version = Versions.ofSources(sources);
    }

    private static String describeReading(Definition definition, FileSet files) {
        Map<String, String> settings = new TreeMap<>(Maps.filterKeys(
                CollectionConverters.asJava(files.spark().conf().getAll()),
                name -> READING_SETTINGS.matcher(name).matches()));
        settings.putAll(Maps.filterKeys(
                files.options(), name -> !ACCESS_OPTIONS.matcher(name).matches()));
        return Versions.digest(List.of(
                files.format().toString(),
                files.data().json(),
                definition.columns.toString(),
                definition.storedNames.toString(),
                settings.toString()));
    }

    private Source sourceOf(FileSet.File file, Stamp stamp, String reading) {
        String version = Versions.digest(List.of(
                file.name(),
                Listing.shown(file.status().getPath()),
                stamp.toString(),
                Arrays.deepToString(file.partitionValues().toArray()),
                reading,
                fileSet.format() instanceof CsvFormat csv
                        ? csv.describeReading(file.status().getPath())
                        : ""));
        return new Source(file.name(), version, stamp.evidence(), file.status().getLen(), file.partitionValues());
    }

    @Override
    public Dataset<Row> rows(SparkSession runIn, TableScan scan) {
        FileSet chosen = new FileSet(
                runIn,
                fileSet.format(),
                fileSet.options(),
                fileSet.data(),
                fileSet.partitions(),
                filesOf(scan),
                fileSet.buckets());
        Dataset<Row> stored = chosen.rows();
        return Projections.select(
                runIn, stored, columns(), column -> stored.schema().fieldIndex(storedName(column)), zone());
    }

    /** All its files, and how to read them. */
    public FileSet fileSet() {
        return fileSet;
    }

    /** The file of this name. */
    public FileSet.File file(String name) {
        return fileSet.files().get(positionOf(name));
    }

    /** What the files or their partitions call a column. */
    public String storedName(int column) {
        return definition.storedNames.get(column);
    }

    /** The time zone in which instants are seen. */
    public String zone() {
        return Objects.requireNonNull(fileSet.options().get(ZONE));
    }

    /** To call before reading some files, so that a later write cannot leave a stamp as it is. */
    public void awaitSettled(List<Source> chosen) {
        for (Source source : chosen) {
            if (stamps.get(positionOf(source.name())) instanceof Stamp.Local(Fingerprint fingerprint)) {
                Fingerprints.awaitSettled(fingerprint);
            }
        }
    }

    /** To call after reading them. Where nothing can be proven, nothing is checked. */
    public List<Boolean> areUnchanged(List<Source> chosen) {
        Listing listing = new Listing(fileSet.configuration());
        return Listing.each(
                chosen,
                source -> source.evidence() != Source.Evidence.FINGERPRINT
                        || listing.stillHas(
                                file(source.name()).status().getPath(), stamps.get(positionOf(source.name()))));
    }

    @Override
    public String name() {
        return definition.name;
    }

    @Override
    public List<Column> columns() {
        return definition.columns;
    }

    @Override
    public DeclaredKeys declaredKeys() {
        return definition.keys;
    }

    @Override
    public List<Source> sources() {
        return sources;
    }

    @Override
    public String version() {
        return version;
    }

    @Override
    public List<Integer> partitionColumns() {
        return Arrays.stream(fileSet.partitions().fieldNames())
                .map(definition.storedNames::indexOf)
                .toList();
    }

    @Override
    public final boolean equals(Object other) {
        return other instanceof FilesTable that
                && version.equals(that.version)
                && definition.equals(that.definition)
                && fileSet.buckets().equals(that.fileSet.buckets())
                && fileSet.options().equals(that.fileSet.options());
    }

    @Override
    public final int hashCode() {
        return version.hashCode();
    }

    @Override
    public String toString() {
        return name();
    }

    /** All, or those that pruning left. */
    List<FileSet.File> filesOf(TableScan scan) {
        return scan instanceof PartitionScan pruned
                ? pruned.partitions().stream().map(this::file).toList()
                : fileSet.files();
    }

    private int positionOf(String file) {
        return Objects.requireNonNull(positions.get().get(file), file);
    }

    private Map<String, Integer> positions() {
        return Maps.uniqueIndex(
                IntStream.range(0, sources.size()).iterator(),
                i -> sources.get(i).name());
    }
}
