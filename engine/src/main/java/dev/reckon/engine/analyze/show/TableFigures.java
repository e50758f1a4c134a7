package dev.reckon.engine.analyze.show;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.linked.domain.KeyDomain;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is shown of a table. What is unknown is null. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record TableFigures(
        String table,
        @Nullable Long rows,
        int files,
        @Nullable Long bytes,
        String origin,
        List<List<String>> verifiedKeys,
        List<Domain> keyDomains,
        List<ColumnFigures> columns) {
    /**
     * Keys that join with each other.
     *
     * @param parent the unique key to which the others refer, if there is one
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Domain(@Nullable String parent, List<String> keys, boolean declared) {
        static Domain of(KeyDomain domain) {
            return new Domain(
                    domain.hasParent() ? domain.members().getFirst().toString() : null,
                    domain.members().stream()
                            .filter(member -> !domain.isParent(member))
                            .map(Object::toString)
                            .toList(),
                    domain.declared());
        }
    }

    static TableFigures of(
            CatalogTable table, Optional<TableStatistics> statistics, int files, List<KeyDomain> domains) {
        Optional<TableEstimates> estimates = statistics.map(TableStatistics::estimates);
        return new TableFigures(
                table.name(),
                estimates.map(each -> Math.round(each.rows())).orElse(null),
                files,
                estimates
                        .filter(each -> each.bytes().isPresent())
                        .map(each -> each.bytes().getAsLong())
                        .orElse(null),
                estimates
                        .map(each -> each.origin().name().toLowerCase(Locale.ROOT))
                        .orElse("unknown"),
                statistics.map(each -> each.facts().keys().unique()).orElse(List.of()),
                domains.stream()
                        .filter(domain -> domain.members().size() > 1)
                        .map(Domain::of)
                        .toList(),
                table.columns().stream()
                        .map(column -> ColumnFigures.of(column, statistics))
                        .toList());
    }

    String toJson() {
        return JsonMapper.builder()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .build()
                .valueToTree(this)
                .toString();
    }
}
