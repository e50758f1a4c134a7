package dev.reckon.stats.linked.gather;

import com.google.common.collect.Maps;
import dev.reckon.stats.TableName;
import dev.reckon.stats.linked.Link;
import dev.reckon.stats.linked.TableSample;
import dev.reckon.stats.linked.domain.KeyColumns;
import dev.reckon.stats.value.ValueType;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** With the designs fixed: draws the rows, counts the keys, and puts the samples together. */
final class Gathering {
    private final Manifest manifest;
    private final Sources sources;
    private final Function<TableName, TablePlan> plans;
    private final IntFunction<KeyWeights> weights;
    private final Optional<SampleGroup> earlier;

    Gathering(
            Manifest manifest,
            Sources sources,
            Function<TableName, TablePlan> plans,
            IntFunction<KeyWeights> weights,
            Optional<SampleGroup> earlier) {
        this.manifest = manifest;
        this.sources = sources;
        this.plans = plans;
        this.weights = weights;
        this.earlier = earlier;
    }

    SampleGroup run() {
        Function<TableName, DrawnRows> drawn = sources.forEach(this::draw);
        List<LongSet> wanted = eachDomain(domain -> wantedKeys(domain, drawn));
        Function<TableName, KeyCounter> counters = sources.forEach(source -> count(source, wanted));
        List<DomainCounts> counts = eachDomain(domain -> counts(domain, wanted.get(domain), counters));
        Function<TableName, SampleGroup.Member> members =
                sources.forEach(source -> assemble(source.name(), drawn.apply(source.name()), counts));
        return new SampleGroup(
                manifest,
                counts.stream().map(DomainCounts::keys).toList(),
                Maps.toMap(manifest.tables().keySet(), members::apply));
    }

    private <T> List<T> eachDomain(IntFunction<T> work) {
        return IntStream.range(0, manifest.domains().size()).mapToObj(work).toList();
    }

    private DrawnRows draw(SampleSource source) {
        TablePlan plan = plans.apply(source.name());
        List<ValueType> types =
                List.copyOf(manifest.table(source.name()).columns().values());
        RowSampler sampler =
                read(source, plan.design().columns(), new RowSampler.Of(plan.design(), types, manifest.sampleRows()));
        plan.carried().ifPresent(member -> sampler.restore(member.drawn()));
        return sampler.finish();
    }

    private LongSet wantedKeys(int domain, Function<TableName, DrawnRows> drawn) {
        KeyWeights keyWeights = weights.apply(domain);
        LongSet wanted = new LongOpenHashSet();
        keyWeights.levels().keySet().longStream().filter(keyWeights::keeps).forEach(wanted::add);
        earlier.map(group -> group.keys(domain))
                .ifPresent(before -> IntStream.range(0, before.kept()).forEach(key -> wanted.add(before.key(key))));
        for (KeyColumns member : manifest.domains().get(domain).members()) {
            Arrays.stream(sampledKeys(member, drawn.apply(member.table()))).forEach(wanted::add);
        }
        wanted.remove(KeyReader.NULL);
        return wanted;
    }

    private long[] sampledKeys(KeyColumns key, DrawnRows drawn) {
        KeyReader reader = new KeyReader(key, plans.apply(key.table()).design().columns());
        return Arrays.copyOf(reader.hashes(drawn.rows()), drawn.rows().size());
    }

    private KeyCounter count(SampleSource source, List<LongSet> wantedByDomain) {
        TableDesign design = plans.apply(source.name()).design();
        List<String> columns = KeyReader.columnsOf(design.keys());
        List<KeySet> wanted = design.keys().stream()
                .map(key -> new KeySet(wantedByDomain.get(manifest.domainOf(key))))
                .toList();
        return read(source, columns, new KeyCounter.Of(design.links(), wanted, columns));
    }

    private <C extends RowCollector> C read(SampleSource source, List<String> columns, Pass<C> pass) {
        List<String> partitions = plans.apply(source.name()).partitions();
        return partitions.isEmpty() || columns.isEmpty() ? pass.newCollector() : source.read(partitions, columns, pass);
    }

    private DomainCounts counts(int domain, LongSet wanted, Function<TableName, KeyCounter> counters) {
        List<KeyColumns> keys = manifest.domains().get(domain).members();
        List<DomainCounts.Member> members = new ArrayList<>();
        for (KeyColumns key : keys) {
            TablePlan plan = plans.apply(key.table());
            members.add(new DomainCounts.Member(
                    counters.apply(key.table()).tallies(plan.design().keys().indexOf(key)),
                    plan.carried().map(member -> member.link(key).counts())));
        }
        int columns = keys.getFirst().columns().size();
        return new DomainCounts(
                weights.apply(domain), columns, wanted, members, earlier.map(group -> group.keys(domain)));
    }

    private SampleGroup.Member assemble(TableName table, DrawnRows drawn, List<DomainCounts> counts) {
        TableDesign design = plans.apply(table).design();
        Portraits portraits = new Portraits(drawn.rows());
        for (LinkDraw draw : design.links()) {
            long[] keys = sampledKeys(draw.key(), drawn);
            portraits.addRanks(row -> draw.weights().level(keys[row]));
        }
        List<Link> links = design.links().stream()
                .map(draw -> link(draw, drawn, counts.get(manifest.domainOf(draw.key())), portraits))
                .toList();
        double uniformChance = Math.min(1, drawn.threshold() * design.uniformIntensity());
        return new SampleGroup.Member(
                design,
                drawn,
                new TableSample(drawn.tableRows(), design.columns(), drawn.rows(), uniformChance, links));
    }

    private Link link(LinkDraw draw, DrawnRows drawn, DomainCounts domain, Portraits portraits) {
        long[] keys = sampledKeys(draw.key(), drawn);
        int[] numbers = Arrays.stream(keys).mapToInt(domain.keys()::numberOf).toArray();
        float[] chances = new float[keys.length];
        for (int row = 0; row < keys.length; row++) {
            chances[row] = draw.chance(keys[row], drawn.threshold());
        }
        List<KeyColumns> members =
                manifest.domains().get(manifest.domainOf(draw.key())).members();
        float[] counts = domain.counts(members.indexOf(draw.key()));
        return new Link(
                domain.keys().stamp(),
                draw.key().columns(),
                domain.keys().keptChances(),
                counts,
                StrataTree.grow(domain.traits(), counts, numbers, portraits),
                numbers,
                chances);
    }
}
