package dev.reckon.engine.analyze;

import dev.reckon.stats.Keys;
import dev.reckon.stats.TableName;
import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.store.SectionFile;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * The keys that held for one version of a table.
 *
 * @param version the table's
 */
record VerifiedKeys(String version, List<List<String>> unique, List<Reference> foreign) {
    static final String NAME = "keys";
    static final VerifiedKeys NONE = new VerifiedKeys("", List.of(), List.of());

    /** A foreign key, and the version of the parent against which it held. */
    record Reference(Keys.Foreign key, String parentVersion) {}

    /**
     * Those that have not lapsed.
     *
     * @param hasVersion whether a table is known to be at a version now
     */
    Keys holding(TableName table, BiPredicate<TableName, String> hasVersion) {
        if (!hasVersion.test(table, version)) {
            return Keys.NONE;
        }
        return new Keys(
                unique,
                foreign.stream()
                        .filter(each -> hasVersion.test(each.key().parent(), each.parentVersion()))
                        .map(Reference::key)
                        .toList());
    }

    Map<String, MemorySegment> toSections() {
        Encoder out = new Encoder();
        out.text(version);
        out.list(unique, columns -> out.list(columns, out::text));
        out.list(foreign, each -> {
            out.list(each.key().columns(), out::text);
            out.text(each.key().parent().bare());
            out.list(each.key().parentColumns(), out::text);
            out.text(each.parentVersion());
        });
        return Map.of(NAME, out.toSegment());
    }

    static VerifiedKeys of(SectionFile file) {
        Decoder in = new Decoder(file.section(NAME).orElseThrow());
        return new VerifiedKeys(
                in.text(),
                in.list(() -> in.list(in::text)),
                in.list(() -> new Reference(
                        new Keys.Foreign(in.list(in::text), TableName.of(in.text()), in.list(in::text)), in.text())));
    }
}
