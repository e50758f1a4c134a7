package dev.reckon.engine.analyze;

import com.google.common.collect.ImmutableMap;
import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.store.SectionFile;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The stored summaries of one table: of each source, of groups of sources, and of the whole. Each is in a section
 * named by the {@link Versions version} of what it covers, so a summary is up to date exactly if it is found.
 */
record SummaryFile(SectionFile sections, Manifest manifest) {
    static final String NAME = "summaries";
    static final String MANIFEST = "manifest";

    /**
     * What was read.
     *
     * @param version that of the whole table
     * @param sources each source's version, by its name
     */
    record Manifest(List<Field> fields, String version, Map<String, String> sources) {
        MemorySegment encode() {
            Encoder out = new Encoder();
            out.list(fields, field -> {
                out.text(field.name());
                out.text(field.type().kind().name());
                out.unsigned(field.type().scale());
            });
            out.text(version);
            out.list(sources.entrySet(), source -> {
                out.text(source.getKey());
                out.text(source.getValue());
            });
            return out.toSegment();
        }

        static Manifest decode(MemorySegment encoded) {
            Decoder in = new Decoder(encoded);
            return new Manifest(
                    in.list(() -> new Field(in.text(), new ValueType(Kind.valueOf(in.text()), in.count()))),
                    in.text(),
                    ImmutableMap.copyOf(in.list(() -> Map.entry(in.text(), in.text()))));
        }
    }

    static SummaryFile of(SectionFile sections) {
        return new SummaryFile(
                sections, Manifest.decode(sections.section(MANIFEST).orElseThrow()));
    }

    Summary whole() {
        return summary(manifest.version()).orElseThrow();
    }

    Optional<Summary> summary(String version) {
        return sections.section(version).map(encoded -> Summary.wrap(manifest.fields(), encoded));
    }

    /** A source's summary from when it was last read, however it has changed since. */
    Optional<Summary> lastSummaryOf(Source source) {
        return Optional.ofNullable(manifest.sources().get(source.name())).flatMap(this::summary);
    }
}
