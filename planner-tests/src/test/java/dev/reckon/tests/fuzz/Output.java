package dev.reckon.tests.fuzz;

import java.util.List;
import java.util.function.Function;

/** A column that a query is to have. Shrinking drops it from every place at once, by its name. */
record Output(String name, Type type) {
    static Sql selectList(List<Output> outputs, Function<Output, Sql> value) {
        return Sql.commas(outputs.stream()
                .map(output ->
                        Sql.of("{0} AS " + output.name, value.apply(output)).tagged(output.name))
                .toList());
    }

    static List<Field> fields(String source, List<Output> outputs) {
        return outputs.stream()
                .map(output -> Field.column(source, output.name, output.type, null))
                .toList();
    }
}
