package dev.reckon.engine;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.reckon.engine.analyze.linked.SampleOptions;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.TextFiles;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionException;
import dev.reckon.optimizer.session.SessionProperties;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects how a catalog is to be opened. Where something is set twice, the later wins. */
public final class Settings {
    private static final Pattern CONFIG_LINE = Pattern.compile("([\\w.-]+)\\s*[=:]\\s*(['\"]?)(.*?)\\2(\\s+#.*)?");

    private record Property(String name, String value, String origin) {}

    private final List<Property> properties = new ArrayList<>();
    private Path cacheFolder = userCache().resolve("reckon");
    private @Nullable Path statisticsFolder;
    private @Nullable Engine engine;
    private @Nullable String master;
    private @Nullable Cluster cluster;
    private OptionalInt sampleRows = OptionalInt.empty();
    private Optional<List<String>> unsampled = Optional.empty();
    private Listener listener = Listener.LOGGING;

    /** Where generated tables go, and statistics by default. It starts as {@code reckon} in the user's cache. */
    public Settings cacheFolder(Path folder) {
        cacheFolder = folder;
        return this;
    }

    /** Where statistics are kept. One folder can serve many catalogs. */
    public Settings statisticsFolder(Path folder) {
        statisticsFolder = folder;
        return this;
    }

    /** What runs the plans, if not the catalog's default. */
    public Settings engine(Engine chosen) {
        engine = chosen;
        return this;
    }

    /** Runs plans on the Spark of this master, such as {@code spark://host:7077}, and not on an embedded one. */
    public Settings master(String url) {
        master = url;
        return this;
    }

    /** Runs plans on a Spark that the program has already. The spark module calls this. */
    public Settings cluster(Cluster own) {
        cluster = own;
        return this;
    }

    /** The size of each table's linked sample; 0 for none. */
    public Settings sampleRows(int rows) {
        sampleRows = OptionalInt.of(rows);
        return this;
    }

    /** The columns that no sample may hold, by name, with or without a table. The store remembers them. */
    public Settings unsampledColumns(List<String> columns) {
        unsampled = Optional.of(List.copyOf(columns));
        return this;
    }

    /** Who hears of progress and warnings. By default warnings are logged. */
    public Settings listener(Listener hearer) {
        listener = hearer;
        return this;
    }

    /** Sets {@code engine}, {@code master}, {@code stats}, {@code sample_rows}, {@code unsampled_columns} or a session default. */
    public Settings set(String name, String value) {
        return set(name, value, "");
    }

    /** Applies each {@code name = value} line of a file, as {@link #set} does. Its paths count from its own folder. */
    public Settings configFile(Path file) {
        List<String> lines = TextFiles.read(file).lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            String origin = file + ", line " + (i + 1) + ": ";
            Matcher setting = CONFIG_LINE.matcher(line);
            if (setting.matches()) {
                boolean path = setting.group(1).equalsIgnoreCase("stats");
                set(
                        setting.group(1),
                        path ? file.resolveSibling(setting.group(3)).toString() : setting.group(3),
                        origin);
            } else if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith(";")) {
                throw new ReckonException(origin + "Expected name = value");
            }
        }
        return this;
    }

    private Settings set(String name, String value, String origin) {
        switch (Names.key(name)) {
            case "master" -> master(value);
            case "stats" -> statisticsFolder(Path.of(value));
            case "engine" -> {
                try {
                    engine(Engine.named(value));
                } catch (ReckonException e) {
                    throw new ReckonException(origin + e.getMessage(), e);
                }
            }
            case "sample_rows" -> {
                Integer rows = Ints.tryParse(value);
                if (rows == null || rows < 0) {
                    throw new ReckonException(origin + "sample_rows takes a number of rows, not '" + value + "'");
                }
                sampleRows(rows);
            }
            case "unsampled_columns" ->
                unsampledColumns(
                        Splitter.on(',').trimResults().omitEmptyStrings().splitToList(value));
            default -> properties.add(new Property(name, value, origin));
        }
        return this;
    }

    Session session(Session defaults, SessionProperties known) {
        Session session = defaults;
        for (Property property : properties) {
            session = session.with(property.name(), property.value());
            try {
                known.validate(session);
            } catch (SessionException e) {
                throw new ReckonException(property.origin() + e.getMessage(), e);
            }
        }
        return session;
    }

    /** Where generated tables go. */
    public Path cacheFolder() {
        return cacheFolder;
    }

    Path statisticsFolder() {
        return statisticsFolder != null ? statisticsFolder : cacheFolder.resolve("statistics");
    }

    Optional<Engine> engine() {
        if (master == null && cluster == null) {
            return Optional.ofNullable(engine);
        }
        if (engine != null && engine != Engine.SPARK) {
            throw new ReckonException("A master is for the engine spark, not " + engine);
        }
        return Optional.of(Engine.SPARK);
    }

    Cluster cluster() {
        if (cluster != null) {
            return cluster;
        }
        try {
            return ServiceLoader.load(Cluster.Provider.class, Cluster.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(
                            () -> new ReckonException(
                                    "The engine spark needs dev.reckon:reckon-spark on the class path, in place of Reckon's other jars"))
                    .connect(Optional.ofNullable(master));
        } catch (NoClassDefFoundError e) {
            throw new ReckonException("The engine spark needs Spark 4.3 on the class path", e);
        }
    }

    SampleOptions sampleOptions() {
        return new SampleOptions(sampleRows, unsampled);
    }

    Listener listener() {
        return listener;
    }

    private static Path userCache() {
        String chosen = System.getenv("XDG_CACHE_HOME");
        if (chosen != null && Path.of(chosen).isAbsolute()) {
            return Path.of(chosen);
        }
        return Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".cache");
    }
}
