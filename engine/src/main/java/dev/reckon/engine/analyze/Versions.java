package dev.reckon.engine.analyze;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import java.util.List;

/** Digests that stay the same for as long as reading would give the same rows. */
public final class Versions {
    private Versions() {}

    /** Of a whole table. That of a {@link StreamedTable} is only a hint. */
    public static String of(CatalogTable table) {
        return table instanceof RemoteTable remote ? remote.version() : ofSources(Source.of(table));
    }

    /** Of one file. Its scan says how it is read: its columns, their types, and the dialect of a CSV file. */
    public static String of(FileTable table, DataFile file) {
        return digest(List.of(file.name(), file.fingerprint().toString(), table.duckDbScan(List.of(file))));
    }

    static String of(StreamedTable table) {
        return digest(List.of(table.version(), Fields.of(table).toString()));
    }

    /** Of all these sources together. */
    public static String ofSources(List<Source> sources) {
        return ofAll(Lists.transform(sources, Source::version));
    }

    /** One that no file ever has, for the rows of a file that changed while it was read. */
    static String changedWhileRead(String version) {
        return "changed while read: " + version;
    }

    /** Of several things together. One thing alone keeps its own. */
    static String ofAll(List<String> versions) {
        return versions.size() == 1 ? versions.getFirst() : digest(versions);
    }

    /** Of whatever these texts describe. They cannot be told from it. */
    public static String digest(List<String> texts) {
        Hasher hasher = Hashing.murmur3_128().newHasher();
        texts.forEach(text -> hasher.putInt(text.length()).putBytes(text.getBytes(UTF_8)));
        return hasher.hash().toString();
    }
}
