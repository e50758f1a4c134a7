package dev.reckon.engine.catalog.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFilesTest extends FolderFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name,day,sum\n1,\"é, b\",2024-03-14,1234.5\n2,,2024-04-02,-3\n",
                "\uFEFFid,name,day,sum\r\n1,\"é, b\",2024-03-14,1234.5\r\n2,,2024-04-02,-3",
                "id,name,day,sum\r1,\"é, b\",2024-03-14,1234.5\r2,,2024-04-02,-3\r",
                "id,name,day,sum\r\n1,\"é, b\",2024-03-14,1234.5\n2,,2024-04-02,-3\r\n\n\n",
                "id;name;day;sum\n1;é, b;14.03.2024;1.234,5\n2;;02.04.2024;-3\n",
                "id\tname\tday\tsum\n1\té, b\t3/14/2024\t1,234.5\n2\t\t4/2/2024\t-3\n",
                "id|name|day|sum\n1|é, b|14 Mar 2024|1.2345e3\n2||2 Apr 2024|-3\n",
                "id;name;day;sum\n1;é, b;2024.03.14;1'234.5\n2;;2024.04.02;−3\n",
                "sep=;\nid;name;day;sum\n1;é, b;2024/03/14;1234,5\n2;;2024/04/02;-3\n",
                "Sales,,,\n,,,\nid,name,day,sum\n1,\"é, b\",2024-03-14,1234.5\n2,,2024-04-02,-3\n",
                "Sales\nExported:,today\n\nid,name,day,sum\n1,\"é, b\",2024-03-14,1234.5\n2,,2024-04-02,-3\n",
                "id,name,day,sum\n1,\"é, b\",2024-03-14,1234.5\n\n  \n2,,2024-04-02,-3\n",
                "id ,name ,day ,sum ,\n 1 ,\"é, b\",2024-03-14 ,1234.5,\n2,,2024-04-02,-3,\n",
                "id\u00a0,name,day,sum\n\t1,\"é, b\",\t14.03.2024,\"1234,5\u00a0\"\n\t\n\u00a0,,,\t\n2\u3000,,\"02.04.2024\n\",-3\n",
                "id, name, day, sum\n1,\"é, b\", 2024-03-14, 1234.5\n \n2, , 2024-04-02, -3\n",
                "id, name, day, sum\n1, \"é, b\", 2024-03-14, 1234.5\n2, , 2024-04-02, -3\n"
            })
    void readsFilesAsPeopleSaveThem(String text) throws IOException {
        write("t.csv", text);
        assertThat(columns(table("t"))).containsExactly("id BIGINT", "name VARCHAR", "day DATE", "sum DOUBLE");
        assertThat(rows(table("t"))).containsExactly("1|é, b|2024-03-14|1234.5", "2|null|2024-04-02|-3.0");

        write("schema.sql", "CREATE TABLE t (SUM DECIMAL(6, 2), day DATE, name TEXT, id INT)");
        assertThat(rows(table("t"))).containsExactly("1234.50|2024-03-14|é, b|1", "-3.00|2024-04-02|null|2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            007                       | 8                    | VARCHAR        | 007                 | 8
            +4915112345               | +3312345678          | VARCHAR        | +4915112345         | +3312345678
            1                         | NA                   | BIGINT         | 1                   | null
            1                         | ""                   | BIGINT         | 1                   | null
            x                         | NA                   | VARCHAR        | x                   | NA
            #1                        | 2                    | VARCHAR        | #1                  | 2
            1                         | 99999999999999999999 | DECIMAL(38, 0) | 1                   | 99999999999999999999
            NaN                       | 1                    | DOUBLE         | nan                 | 1.0
            TRUE                      | false                | BOOLEAN        | true                | false
            2024-02-30                | 2024-01-01           | VARCHAR        | 2024-02-30          | 2024-01-01
            2024-01-01T10:00:00+02:00 | 2024-01-02 00:00:00Z | TIMESTAMP      | 2024-01-01 08:00:00 | 2024-01-02 00:00:00
            31/01/2024 9:30           | 01/02/2024           | TIMESTAMP      | 2024-01-31 09:30:00 | 2024-02-01 00:00:00
            2024-01-31 9:30           | 2024-02-01           | TIMESTAMP      | 2024-01-31 09:30:00 | 2024-02-01 00:00:00
            −1.234                    | 5                    | DOUBLE         | -1.234              | 5.0
            1/31/2024 1:30 pm         | 2/1/2024             | TIMESTAMP      | 2024-01-31 13:30:00 | 2024-02-01 00:00:00
            1/31/2024 1:30 PM         | 2/1/2024 12:05:09 AM | TIMESTAMP      | 2024-01-31 13:30:00 | 2024-02-01 00:05:09
            01.02.2024                | 03.04.2024           | DATE           | 2024-02-01          | 2024-04-03
            9:30                      | 23:59:59.5           | TIME           | 09:30:00            | 23:59:59.5
            """)
    void infersTypesThatLoseNothing(String first, String second, String type, String firstRead, String secondRead)
            throws IOException {
        write("t.csv", "v,k\n" + first + ",a\n" + second + ",b\n");
        assertThat(columns(table("t"))).startsWith("v " + type);
        assertThat(rows(table("t"))).containsExactly(firstRead + "|a", secondRead + "|b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"price;units\n0,5;1.200\n2;45.000\n", "price;units\n0.5;1,200\n2;45,000\n"})
    void anotherColumnShowsWhichMarkSeparatesThousands(String text) throws IOException {
        write("t.csv", text);
        assertThat(rows(table("t"))).containsExactly("0.5|1200.0", "2.0|45000.0");
        write("schema.sql", "CREATE TABLE t (price DOUBLE, units INT)");
        assertThat(rows(table("t"))).containsExactly("0.5|1200", "2.0|45000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1.200    | is read with a decimal point
        $12.50   | is not a plain number
        12,5 %   | is not a plain number
        31.01.24 | is not a date with a year of four digits
        """)
    void warnsOfWhatMayBeMeantOtherwise(String cell, String warning) throws IOException {
        write("t.csv", "k;v\na;" + cell + "\n");
        List<String> warnings = new ArrayList<>();
        assertThat(new FolderCatalog(folder, duckDb, Optional.empty(), warnings::add).table("t"))
                .isPresent();
        assertThat(warnings).singleElement().asString().contains("row 2: '" + cell + "' in column v " + warning);
    }

    @Test
    void spacesBetweenThousandsSayNothingOfAnotherColumnsPoint() throws IOException {
        write("t.csv", "units,weight\n1\u00a0200,1.250\n");
        assertThat(rows(table("t"))).containsExactly("1200.0|1.25");
    }

    @Test
    void infersFromTheLastRowToo() throws IOException {
        write("t.csv", "v\n" + "1\n".repeat(30_000) + "1.5\n");
        assertThat(rows(table("t")).getLast()).isEqualTo("1.5");
    }

    @Test
    void tellsNullFromTheEmptyString() throws IOException {
        write("t.csv", "s\na\n\n\"\"\n");
        assertThat(rows(table("t"))).containsExactly("a", "null", "");
    }

    @Test
    void keepsRowsOfNullsOnlyInDeclaredOrNarrowTables() throws IOException {
        write("narrow.csv", "a,b\n1,2\n,\n");
        write("wide.csv", "a,b,c\n1,2,3\n,,\n");
        assertThat(rows(table("narrow"))).containsExactly("1|2", "null|null");
        assertThat(rows(table("wide"))).containsExactly("1|2|3");
        write("schema.sql", "CREATE TABLE wide (a INT, b INT, c INT)");
        assertThat(rows(table("wide"))).containsExactly("1|2|3", "null|null|null");
    }

    @Test
    void namesEveryColumnOnce() throws IOException {
        write("it's [a] *.CSV", ",a,A,\"b \"\"c\"\"\"\n1,2,3,4\n");
        assertThat(table("it's [a] *").columnNames()).containsExactly("column1", "a", "A_2", "b \"c\"");
        assertThat(rows(table("it's [a] *"))).containsExactly("1|2|3|4");
    }

    @Test
    void matchesColumnsAcrossFilesByName() throws IOException {
        write("t/1.csv", "a,b\n1,x\n");
        write("t/2.tsv", "B\tA\tc\ny\t2.5\ttrue\n");
        write("t/3.csv", "");
        assertThat(rows(table("t"))).containsExactlyInAnyOrder("1.0|x|null", "2.5|y|true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a,b/1,x/2,y,z/3,w |                 | t.csv, row 3: The row has 3 cells but the header has 2
            a,b/1,x/2         |                 | t.csv, row 3: The row has 1 cells but the header has 2
            a,b/1,x,/2,y,     |                 | t.csv, row 2: The row has 3 cells but the header has 2
            a,b/1,"x/2,y      |                 | t.csv, row 2: A quote is not closed
            a,b/1,01-02-2024  |                 | row 2: '01-02-2024' in column b may have the day or the month first
            a;b/1;5/2;1,234   |                 | row 3: '1,234' in column b may have a thousands comma or a decimal
            /                 |                 | t.csv: The file is empty
            a,b/1,2/3,4.5     | a INT, b INT    | t.csv, row 3: '4.5' in column b is not a value of type INTEGER
            a,b/1,2/3,x       | a INT, b DOUBLE | t.csv, row 3: 'x' in column b is not a value of type DOUBLE
            a,b/1,soon        | a INT, b DATE   | t.csv, row 2: 'soon' in column
            a,b/1,2           | a INT, c INT    | t.csv, row 1: The header has no column 'c'
            """)
    void namesTheFileAndTheRow(String lines, String declared, String message) throws IOException {
        write("t.csv", lines.replace('/', '\n'));
        if (declared != null) {
            write("schema.sql", "CREATE TABLE t (" + declared + ")");
        }
        assertThatThrownBy(() -> rows(table("t"))).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            1.5,1 | t.csv, row 50002: '1.5' in column a is not a value of type INTEGER
            1,2,3 | t.csv, row 50002: The row has 3 cells but the header has 2
            """)
    void namesARowFarIntoADeclaredFile(String row, String message) throws IOException {
        write("schema.sql", "CREATE TABLE t (a INT, b INT)");
        write("t.csv", "a,b\n" + "1,2\n".repeat(50_000) + row + "\n");
        assertThatThrownBy(() -> rows(table("t"))).hasMessageEndingWith(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a,b/x,1/y,2/z,#DIV!     | row 4: '#DIV!' in column b is not a plain number, so the column is read as text
            a,b/x,1/y,2/Total,3     | The last row, 'Total', looks like a total, but is read as data
            Who,,What/a,b,c/x,y,z   | row 1: The header leaves columns without a name
            """)
    void warnsOfWhatMayBeMisread(String lines, String warning) throws IOException {
        write("t.csv", lines.replace('/', '\n'));
        List<String> warnings = new ArrayList<>();
        new FolderCatalog(folder, duckDb, Optional.empty(), warnings::add).table("t");
        assertThat(warnings).singleElement().asString().contains(warning);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5_000})
    void readsADeclaredTimeInUtcWhereverItStands(int rowsBefore) throws IOException {
        write("schema.sql", "CREATE TABLE t (at TIMESTAMP)");
        String start = "at\n" + "2024-01-01 00:00:00\n".repeat(rowsBefore);
        write("t.csv", start + "2024-01-01T10:00:00+02:00\n");
        assertThat(rows(table("t"))).endsWith("2024-01-01 08:00:00");
        write("t.csv", start + "infinity\n2024-01-01 10:00:00 +02:00\n2024-01-01 10:00:00-01\n12024-01-01\n");
        assertThat(rows(table("t")))
                .endsWith("infinity", "2024-01-01 08:00:00", "2024-01-01 11:00:00", "12024-01-01 00:00:00");
    }

    @ParameterizedTest
    @CsvSource({"DATE, 2024-01-01, 31/01/24", "TIMESTAMP, 2024-01-01, 01-02-24 10:00:00", "INTEGER, 1, 15e-1"})
    void refusesADeclaredValueThatDuckDbWouldMisread(String type, String plain, String odd) throws IOException {
        write("schema.sql", "CREATE TABLE t (v " + type + ")");
        for (int rowsBefore : List.of(0, 5_000)) {
            write("t.csv", "v\n" + (plain + "\n").repeat(rowsBefore) + odd + "\n");
            assertThatThrownBy(() -> table("t"))
                    .hasMessageEndingWith(
                            "row %d: '%s' in column v is not a value of type %s", rowsBefore + 2, odd, type);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16", "UTF-16LE"})
    void refusesOtherEncodings(Charset encoding) throws IOException {
        Files.writeString(
                folder.resolve("t.csv"), encoding.name().endsWith("LE") ? "a\ncafe\n" : "a\ncafé\n", encoding);
        assertThatThrownBy(() -> table("t")).hasMessageContaining("not in UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3,4\n", "3,4\r\n  \r\n", "NA,1\n3.0, 4\n", "\tNA,1\n3,4\u00a0\n\t\n"})
    void readsUntidyRowsFarIntoADeclaredFile(String end) throws IOException {
        write("schema.sql", "CREATE TABLE t (a INT, b INT)");
        write("t.csv", "a,b\n" + "1,2\n".repeat(5_000) + end);
        assertThat(rows(table("t")).getLast()).isEqualTo("3|4");
    }
}
