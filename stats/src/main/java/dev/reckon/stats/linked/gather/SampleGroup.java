package dev.reckon.stats.linked.gather;

import dev.reckon.stats.TableName;
import dev.reckon.stats.linked.Link;
import dev.reckon.stats.linked.Packer;
import dev.reckon.stats.linked.TableSample;
import dev.reckon.stats.linked.Unpacker;
import dev.reckon.stats.linked.domain.KeyColumns;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The samples of tables that domains connect, with what it takes to refresh them. */
public final class SampleGroup {
    private final Manifest manifest;
    private final List<TrackedKeys> keys;
    private final Map<TableName, Member> members;

    /** A table's sample, and how it was drawn. */
    record Member(TableDesign design, DrawnRows drawn, TableSample sample) {
        Link link(KeyColumns key) {
            return sample.links().get(design.keys().indexOf(key));
        }
    }

    SampleGroup(Manifest manifest, List<TrackedKeys> keys, Map<TableName, Member> members) {
        this.manifest = manifest;
        this.keys = keys;
        this.members = members;
    }

    /** What was sampled. */
    public Manifest manifest() {
        return manifest;
    }

    /** The sample of one of the manifest's tables. */
    public TableSample sample(TableName table) {
        return member(table).sample();
    }

    Member member(TableName table) {
        return Objects.requireNonNull(members.get(table));
    }

    TrackedKeys keys(int domain) {
        return keys.get(domain);
    }

    /** What a refresh needs besides the manifest and the samples. A planner never reads it. */
    public byte[] encodeDraws() {
        Packer out = new Packer();
        out.list(keys, tracked -> tracked.writeTo(out));
        for (TableName table : manifest.tables().keySet()) {
            Member member = member(table);
            out.real(member.design.rows()).real(member.design.uniformIntensity());
            member.design
                    .links()
                    .forEach(link -> out.real(link.frequencies().typical()).floats(link.intensities()));
            out.floats(member.drawn.ranks()).real(member.drawn.threshold());
        }
        return out.finish();
    }

    /**
     * Puts a group together again from its manifest, its {@link #encodeDraws draws} and its samples; unless they come
     * from different runs, as when two processes wrote at once.
     */
    public static Optional<SampleGroup> decode(
            Manifest manifest, MemorySegment draws, Function<TableName, TableSample> samples) {
        Unpacker in = new Unpacker(draws);
        List<TrackedKeys> keys = in.list(() -> TrackedKeys.read(in));
        Map<TableName, Member> members = new LinkedHashMap<>();
        for (TableName table : manifest.tables().keySet()) {
            TableSample sample = samples.apply(table);
            double rows = in.real();
            double uniformIntensity = in.real();
            List<LinkDraw> links = new ArrayList<>();
            for (KeyColumns key : manifest.keysOf(table)) {
                TrackedKeys tracked = keys.get(manifest.domainOf(key));
                Link link = sample.links().get(links.size());
                if (link.domain() != tracked.stamp()) {
                    return Optional.empty();
                }
                Frequencies known = frequencies(tracked, link, in.real());
                links.add(new LinkDraw(key, tracked.weights(), known, in.floats()));
            }
            TableDesign design = new TableDesign(sample.columns(), rows, uniformIntensity, links);
            DrawnRows drawn = new DrawnRows(sample.tableRows(), sample.rows(), in.floats(), (float) in.real());
            members.put(table, new Member(design, drawn, sample));
        }
        return Optional.of(new SampleGroup(manifest, keys, members));
    }

    private static Frequencies frequencies(TrackedKeys tracked, Link link, double typical) {
        Long2DoubleMap listed = new Long2DoubleOpenHashMap();
        for (int number = 0; number < tracked.size(); number++) {
            if (link.counts()[number] > 0) {
                listed.put(tracked.key(number), link.counts()[number]);
            }
        }
        return new Frequencies(listed, 0, typical);
    }
}
