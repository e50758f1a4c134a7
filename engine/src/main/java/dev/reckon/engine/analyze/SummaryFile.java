package dev.reckon.engine.analyze;

import com.google.common.collect.ImmutableMap;
import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.store.SectionFile;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.summary.Tallies;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The stored summaries of one table: of each source, of groups of sources, and of the whole. Each is in a section
 * named by the {@link Versions version} of what it covers, so a summary is up to date exactly if it is found. Where the
 * sources are very many, this file has only their tallies, and {@link Volumes} have the rest.
 */
final class SummaryFile {
    static final String NAME = "summaries";
    static final String MANIFEST = "manifest";
    static final String VOLUMES = "volumes";

    private final SectionFile sections;
    private final Manifest manifest;
    private final Volumes volumes;
    private final Map<String, MemorySegment> talliesByVolume = new HashMap<>();
    private final Map<String, Shelved> shelved = new HashMap<>();

    /** A source whose summary is in a volume. */
    private record Shelved(String volume, Tallies tallies) {}

    /**
     * What this file says of a volume.
     *
     * @param tallies the {@linkplain Tallies#encodeTallies tallies} of its sources, as a list
     */
    record Volume(String version, MemorySegment tallies) {
        static Volume of(String version, List<byte[]> tallies) {
            Encoder out = new Encoder();
            out.list(tallies, out::bytes);
            return new Volume(version, out.toSegment());
        }

        /** Of volumes that cover the manifest's sources, in order. */
        static MemorySegment encode(List<Volume> volumes) {
            Encoder out = new Encoder();
            out.list(volumes, volume -> {
                out.text(volume.version);
                out.bytes(volume.tallies.toArray(ValueLayout.JAVA_BYTE));
            });
            return out.toSegment();
        }
    }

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

    SummaryFile(SectionFile sections, Volumes volumes) {
        this.sections = sections;
        this.manifest = Manifest.decode(sections.section(MANIFEST).orElseThrow());
        this.volumes = volumes;
        sections.section(VOLUMES).map(Decoder::new).ifPresent(this::readVolumes);
    }

    private void readVolumes(Decoder in) {
        Iterator<String> sources = manifest.sources().values().iterator();
        for (Volume volume : in.list(() -> new Volume(in.text(), in.view()))) {
            talliesByVolume.put(volume.version, volume.tallies);
            Decoder tallies = new Decoder(volume.tallies);
            for (int left = tallies.count(); left > 0; left--) {
                shelved.put(
                        sources.next(), new Shelved(volume.version, Tallies.wrap(manifest.fields(), tallies.view())));
            }
        }
    }

    Manifest manifest() {
        return manifest;
    }

    Summary whole() {
        return summary(manifest.version()).orElseThrow();
    }

    /** False if someone has deleted a volume. */
    boolean isComplete() {
        return talliesByVolume.keySet().stream().allMatch(volumes::has);
    }

    /** The volume of this version, if it is still there, and none of its sources changed while it was read. */
    Optional<Volume> volume(String version) {
        return Optional.ofNullable(talliesByVolume.get(version))
                .filter(_ -> sections.sectionNames().contains(version) && volumes.has(version))
                .map(tallies -> new Volume(version, tallies));
    }

    /** Of a source, or of a group that is in no volume. */
    Optional<Summary> summary(String version) {
        return summary(version, version);
    }

    /** Of a source or a group, which may be in the volume of its first source. */
    Optional<Summary> summary(String version, String firstSource) {
        return sections.section(version)
                .or(() -> Optional.ofNullable(shelved.get(firstSource))
                        .flatMap(source -> volumes.open(source.volume))
                        .flatMap(volume -> volume.section(version)))
                .map(encoded -> Summary.wrap(manifest.fields(), encoded));
    }

    /** Of a source. It opens no volume. */
    Optional<Tallies> tallies(String version) {
        Shelved source = shelved.get(version);
        return source != null ? Optional.of(source.tallies) : summary(version).map(Tallies.class::cast);
    }
}
