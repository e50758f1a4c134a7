package dev.reckon.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.junit.jupiter.api.Test;

class NameMatcherTest {
    // The Kelvin sign is a capital k, and the long s a small one.
    private static final List<String> NAMES = List.of(
            "", "a", "A", "a@", "a`", "ak", "AK", "a\u212a", "\u017f", "S", "ß", "é", "É", "İ", "i", "x1", "x2", "X1",
            "𐐀", "𐐨");

    @Test
    void agreesWithCalcitesMatcher() {
        RelDataTypeFactory.Builder fields = new ReckonTypeFactory().builder();
        NAMES.subList(1, NAMES.size() - 3).forEach(name -> fields.add(name, SqlTypeName.INTEGER));
        RelDataType row = fields.build();
        SqlNameMatcher ours = new NameMatcher();
        SqlNameMatcher calcites = SqlNameMatchers.withCaseSensitive(false);
        for (String name : NAMES) {
            assertThat(ours.field(row, name)).as(name).isEqualTo(calcites.field(row, name));
            NAMES.forEach(other ->
                    assertThat(ours.matches(name, other)).as(name + other).isEqualTo(calcites.matches(name, other)));
        }
    }
}
