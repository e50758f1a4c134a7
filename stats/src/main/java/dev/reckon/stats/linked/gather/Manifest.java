package dev.reckon.stats.linked.gather;

import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.TableName;
import dev.reckon.stats.linked.Packer;
import dev.reckon.stats.linked.Unpacker;
import dev.reckon.stats.linked.domain.KeyColumns;
import dev.reckon.stats.linked.domain.KeyDomain;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a group of samples is drawn from. Samples are current when their manifest equals that of the data.
 *
 * @param sampleRows the most rows in each table's sample
 */
public record Manifest(int sampleRows, Map<TableName, Table> tables, List<KeyDomain> domains) {
    /** Long texts would crowd the store, and are seldom filtered on. */
    private static final double WIDEST_COLUMN = 160;

    /**
     * One table of a group.
     *
     * @param columns those that its sample holds
     * @param partitions the version of each
     */
    public record Table(Map<String, ValueType> columns, Map<String, String> partitions) {
        public Table {
            columns = ImmutableSortedMap.copyOf(columns);
            partitions = ImmutableSortedMap.copyOf(partitions);
        }
    }

    public Manifest {
        tables = ImmutableSortedMap.copyOf(tables, comparing(TableName::toString));
        domains = List.copyOf(domains);
    }

    /** Divides tables into the groups that their domains connect. A table with no column to sample is in none. */
    public static List<Manifest> of(Collection<SampleSource> sources, List<KeyDomain> domains, int sampleRows) {
        Map<TableName, Table> tables = new HashMap<>();
        MutableGraph<TableName> joins =
                GraphBuilder.undirected().allowsSelfLoops(true).build();
        for (SampleSource source : sources) {
            Map<String, ValueType> columns =
                    columnsToSample(source, KeyReader.columnsOf(keysOf(source.name(), domains)));
            if (!columns.isEmpty()) {
                tables.put(source.name(), new Table(columns, source.partitions()));
                joins.addNode(source.name());
            }
        }
        domains.forEach(domain -> domain.members().forEach(member -> joins.putEdge(tableOf(domain), member.table())));
        return joins.nodes().stream()
                .map(table -> Graphs.reachableNodes(joins, table))
                .distinct()
                .map(group -> new Manifest(
                        sampleRows,
                        Maps.toMap(group, table -> Objects.requireNonNull(tables.get(table))),
                        domainsWithin(group, domains)))
                .toList();
    }

    private static List<KeyDomain> domainsWithin(Set<TableName> group, List<KeyDomain> domains) {
        return domains.stream()
                .filter(domain -> group.contains(tableOf(domain)))
                .toList();
    }

    private static TableName tableOf(KeyDomain domain) {
        return domain.members().getFirst().table();
    }

    private static Map<String, ValueType> columnsToSample(SampleSource source, List<String> keyColumns) {
        Map<String, ValueType> columns = new HashMap<>();
        for (Map.Entry<String, ColumnEstimates> entry :
                source.estimates().columns().entrySet()) {
            ColumnEstimates column = entry.getValue();
            boolean fits = column.meanWidth().orElse(0) <= WIDEST_COLUMN || keyColumns.contains(entry.getKey());
            if (fits && column.type().kind() != Kind.OPAQUE) {
                columns.put(entry.getKey(), column.type());
            }
        }
        return columns;
    }

    Table table(TableName table) {
        return Objects.requireNonNull(tables.get(table));
    }

    /** A table's keys, in the order of its sample's links. */
    List<KeyColumns> keysOf(TableName table) {
        return keysOf(table, domains);
    }

    private static List<KeyColumns> keysOf(TableName table, List<KeyDomain> domains) {
        return domains.stream()
                .flatMap(domain -> domain.members().stream())
                .filter(member -> member.table().equals(table))
                .toList();
    }

    /** The position of a key's domain. */
    int domainOf(KeyColumns key) {
        return IntStream.range(0, domains.size())
                .filter(domain -> domains.get(domain).members().contains(key))
                .findFirst()
                .orElseThrow();
    }

    boolean isParent(KeyColumns key) {
        return domains.get(domainOf(key)).isParent(key);
    }

    /** Whether another manifest differs from this one in the tables' rows at most. */
    public boolean hasShapeOf(Manifest other) {
        return sampleRows == other.sampleRows
                && domains.equals(other.domains)
                && tables.keySet().equals(other.tables.keySet())
                && tables.keySet().stream()
                        .allMatch(table -> table(table).columns.equals(other.table(table).columns));
    }

    /** The manifest as compressed bytes. */
    public byte[] encode() {
        Packer out = new Packer().number(sampleRows);
        out.list(tables.entrySet(), table -> {
            out.strings(table.getKey().parts());
            out.list(
                    table.getValue().columns.entrySet(),
                    column -> out.string(column.getKey()).type(column.getValue()));
            out.list(
                    table.getValue().partitions.entrySet(),
                    part -> out.string(part.getKey()).string(part.getValue()));
        });
        out.list(domains, domain -> {
            out.list(domain.members(), key -> out.strings(key.table().parts()).strings(key.columns()));
            out.number(domain.hasParent() ? 1 : 0).number(domain.declared() ? 1 : 0);
        });
        return out.finish();
    }

    /** The inverse of {@link #encode}. */
    public static Manifest decode(MemorySegment bytes) {
        Unpacker in = new Unpacker(bytes);
        return new Manifest(
                in.integer(),
                ImmutableMap.copyOf(in.list(() -> Map.entry(new TableName(in.strings()), readTable(in)))),
                in.list(() -> new KeyDomain(
                        in.list(() -> new KeyColumns(new TableName(in.strings()), in.strings())),
                        in.number() == 1,
                        in.number() == 1)));
    }

    private static Table readTable(Unpacker in) {
        return new Table(
                ImmutableMap.copyOf(in.list(() -> Map.entry(in.string(), in.type()))),
                ImmutableMap.copyOf(in.list(() -> Map.entry(in.string(), in.string()))));
    }
}
