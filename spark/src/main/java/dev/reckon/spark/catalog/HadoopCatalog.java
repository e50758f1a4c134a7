package dev.reckon.spark.catalog;

import static java.util.stream.Collectors.toMap;

import com.google.common.base.CharMatcher;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.catalog.declared.SchemaFile;
import dev.reckon.engine.catalog.declared.TableDeclaration;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.Position;
import dev.reckon.engine.text.SqlText;
import dev.reckon.spark.session.SparkErrors;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/**
 * A folder on any Hadoop file system. Each Parquet, ORC, CSV or TSV file in it is a table, and so is each sub-folder of
 * such files. A table is listed for each statement, and its columns are found again only when its files have changed.
 */
public final class HadoopCatalog implements Catalog {
    private static final Pattern SECRET_IN_URL = Pattern.compile("(?s)[^:]*://([^/@]*:.*@.*|.*\\?.*)");

    private final SparkSession spark;
    private final Path folder;
    private final Listing listing;
    private final Consumer<String> warnings;
    private final Map<String, Read> tables = new ConcurrentHashMap<>();

    private record Read(FolderFiles files, FilesTable table) {}

    /**
     * The folder at a URL, reached with the session's Hadoop configuration. The session stays the caller's.
     *
     * @param warnings told where a file may not be read as its author meant
     */
    public HadoopCatalog(SparkSession spark, String url, Consumer<String> warnings) {
        checkHasNoSecret(url);
        this.spark = spark;
        this.warnings = warnings;
        this.listing = new Listing(spark.sessionState().newHadoopConf());
        FileStatus status = listing.status(SparkErrors.translating(() -> new Path(url)));
        this.folder = status.getPath();
        if (!status.isDirectory()) {
            throw new ReckonException(location() + " is a file. Give the folder that holds it.");
        }
    }

    /** Hadoop and Spark would copy it into their logs and plans. This message leaves out the URL. */
    public static void checkHasNoSecret(String url) {
        if (SECRET_IN_URL.matcher(url).matches()) {
            throw new ReckonException(
                    "A folder's URL may hold no password, no @ after a colon, and no ?parameters. Put credentials in Spark's Hadoop configuration.");
        }
    }

    @Override
    public String location() {
        return Listing.shown(folder);
    }

    @Override
    public List<String> tableNames() {
        List<FileStatus> entries = listing.entries(folder);
        Set<String> declared = declarations(entries).keySet();
        Stream<String> found = entries.stream().filter(this::holdsData).map(entry -> nameOf(entry, declared));
        return Stream.concat(declared.stream(), found).distinct().sorted().toList();
    }

    @Override
    public Optional<CatalogTable> table(String name) {
        List<FileStatus> entries = listing.entries(folder);
        Map<String, TableDeclaration> declarations = declarations(entries);
        List<FileStatus> named = entries.stream()
                .filter(entry -> nameOf(entry, declarations.keySet()).equals(name) && holdsData(entry))
                .toList();
        if (named.size() > 1) {
            throw new ReckonException("%s and %s are both table %s. Rename one."
                    .formatted(
                            Listing.shown(named.get(0).getPath()),
                            Listing.shown(named.get(1).getPath()),
                            name));
        }
        if (named.isEmpty() && !declarations.containsKey(name)) {
            return Optional.empty();
        }
        FolderFiles files = list(name, named, Optional.ofNullable(declarations.get(name)));
        Read read = tables.get(name);
        if (read == null || !read.files.equals(files)) {
            read = new Read(files, SparkErrors.translating(() -> files.read(spark, listing, warnings)));
            tables.put(name, read);
        }
        return Optional.of(read.table);
    }

    private FolderFiles list(String name, List<FileStatus> entries, Optional<TableDeclaration> declaration) {
        int prefix =
                CharMatcher.is('/').trimTrailingFrom(folder.toUri().getPath()).length() + 1;
        Map<String, FileStatus> byName = new TreeMap<>();
        entries.stream()
                .flatMap(entry -> listing.files(entry).stream())
                .filter(HadoopCatalog::isData)
                .forEach(file -> byName.put(file.getPath().toUri().getPath().substring(prefix), file));
        List<FileStatus> statuses = List.copyOf(byName.values());
        return new FolderFiles(name, List.copyOf(byName.keySet()), statuses, listing.stamps(statuses), declaration);
    }

    private Map<String, TableDeclaration> declarations(List<FileStatus> entries) {
        return entries.stream()
                .filter(entry -> entry.isFile() && entry.getPath().getName().equals(SchemaFile.NAME))
                .flatMap(schema ->
                        SchemaFile.parse(
                                new SqlText(listing.text(schema), new Position(Listing.shown(schema.getPath()), 1, 1)))
                                .stream())
                .collect(toMap(TableDeclaration::name, table -> table));
    }

    /** The schema's spelling of a name wins over the file's, since its foreign keys use that. */
    private static String nameOf(FileStatus entry, Set<String> declared) {
        String name = entry.isDirectory()
                ? entry.getPath().getName()
                : FolderFormat.withoutEnding(entry.getPath().getName());
        return Names.find(name, declared).orElse(name);
    }

    private boolean holdsData(FileStatus entry) {
        return listing.holds(entry, HadoopCatalog::isData);
    }

    private static boolean isData(FileStatus file) {
        return FolderFormat.of(file.getPath().getName()).isPresent();
    }
}
