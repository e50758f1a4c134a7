package dev.reckon.engine.catalog.declared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DeclaredKeys.ForeignKey;
import dev.reckon.engine.text.SqlText;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaFileTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE c (id INT PRIMARY KEY, p INT REFERENCES p); CREATE TABLE p (k INT PRIMARY KEY)",
                """
                create table C (ID int, P int, constraint pk primary key (id), foreign key (p) references P (K),)
                create table P (K int unique)""",
                """
                -- As pg_dump writes it.
                SET client_encoding = 'UTF8';
                CREATE TABLE public.c (id integer DEFAULT nextval('s'::regclass) NOT NULL, p integer CHECK (p > 0));
                CREATE TABLE public.p (k integer NOT NULL);
                ALTER TABLE public.c OWNER TO app;
                ALTER TABLE ONLY public.c ADD CONSTRAINT c_pkey PRIMARY KEY (id);
                ALTER TABLE ONLY public.c ADD CONSTRAINT f FOREIGN KEY (p) REFERENCES public.p(k) ON DELETE CASCADE;
                CREATE INDEX i ON public.c USING btree (p);""",
                """
                DROP TABLE IF EXISTS `c`; /* As mysqldump writes it. */
                CREATE TABLE `c` (`id` int(11) NOT NULL AUTO_INCREMENT, `p` int DEFAULT NULL, PRIMARY KEY (`id`),
                  KEY `by_p` (`p`), CONSTRAINT `f` FOREIGN KEY (`p`) REFERENCES `p` (`k`)) ENGINE=InnoDB;
                CREATE TABLE `p` (`k` int)"""
            })
    void findsKeysHoweverTheyAreWritten(String schema) {
        TableDeclaration child = parse(schema).getFirst();
        assertThat(child.columns()).extracting(Column::declaredNotNull).containsExactly(true, false);
        assertThat(child.keys().unique()).asString().isEqualToIgnoringCase("[[id]]");
        assertThat(child.keys().foreign())
                .asString()
                .isEqualToIgnoringCase(
                        List.of(new ForeignKey(List.of("p"), "p", List.of("k"))).toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            character varying(12) NOT NULL | VARCHAR
            CHAR(3) CHARACTER SET utf8     | VARCHAR
            double precision               | DOUBLE
            numeric(22, 2)                 | DECIMAL(22, 2)
            decimal(5)                     | DECIMAL(5, 0)
            numeric                        | DECIMAL(38, 10)
            timestamp(3) without time zone | TIMESTAMP
            timestamp with time zone       | TIMESTAMP
            date DEFAULT DATE '2020-01-01' | DATE
            text DEFAULT ''::text          | VARCHAR
            integer[] NOT NULL             | VARCHAR
            interval day to second         | VARCHAR
            inet DEFAULT '::1'             | VARCHAR
            longtext                       | VARCHAR
            mediumblob                     | VARBINARY
            year                           | SMALLINT
            tinyint(3) unsigned            | SMALLINT
            """)
    void readsTypes(String written, String type) {
        assertThat(parse("CREATE TABLE t (key " + written + ")").getFirst().columns())
                .singleElement()
                .extracting(column -> column.type().toString())
                .isEqualTo(type);
    }

    @Test
    void readsAWholeDumpOfPostgres() {
        String dump = """
        \\restrict isutvu9lcTjMgrXj
        CREATE TYPE public.mood AS ENUM ('sad', 'ok');
        CREATE DOMAIN public.yr AS integer CONSTRAINT yr_check CHECK ((VALUE > 1900));
        CREATE FUNCTION public.f() RETURNS trigger LANGUAGE plpgsql AS $_$ BEGIN
          CREATE TEMP TABLE z (a int); IF true THEN RETURN $$it's$$; END IF; END; $_$;
        CREATE TABLE public.base (a integer);
        CREATE TABLE public.nothing (
        );
        CREATE TABLE public.kid (
            m public.mood DEFAULT 'ok'::public.mood,
            y public.yr,
            ns integer[] DEFAULT '{}'::integer[],
            ch "char",
            during tsrange
        )
        INHERITS (public.base);
        ALTER TABLE ONLY public.kid ADD CONSTRAINT kid_pkey PRIMARY KEY (a);
        ALTER TABLE ONLY public.kid ADD CONSTRAINT e EXCLUDE USING gist (during WITH &&);
        \\unrestrict isutvu9lcTjMgrXj
        """;

        assertThat(parse(dump)).extracting(TableDeclaration::name).containsExactly("base", "kid");
        assertThat(parse(dump).getLast().columns())
                .map(column -> column.name() + " " + column.type())
                .containsExactly("a INTEGER", "m VARCHAR", "y INTEGER", "ns VARCHAR", "ch VARCHAR", "during VARCHAR");
        assertThatThrownBy(() -> parse(dump + "CRATE")).hasMessageStartingWith("line 20, column 1");
    }

    @Test
    void keepsOptions() {
        assertThat(parse("CREATE TABLE t (a INT) WITH (Bucket_Count = 4, sorted_by = ARRAY['a DESC'])")
                        .getFirst()
                        .options())
                .isEqualTo(Map.of("bucket_count", List.of("4"), "sorted_by", List.of("a DESC")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            CREATE TABLE t (a INTGER)                    | column 19: Expected a type
            CREATE TABLE t (a INT b INT)                 | column 23: Expected ',' but found 'b'
            CREATE TABLE t (a INT, A INT)                | column 24: Table t has two columns named 'A'
            CREATE TABLE t (a INT                        | column 22: Expected ')' but found the end
            CREATE TABLE t (abc INT, PRIMARY KEY (abd))  | column 39: Unknown column 'abd'. Did you mean 'abc'?
            CREATE TABLE t (a INT REFERENCES u (a))      | column 34: Unknown table 'u'
            CREATE TABLE t (a INT REFERENCES t)          | refers to a key of t that has 0
            CREATE TABLE t (a DECIMAL(50, 2))            | A decimal has 1 to 38 digits
            CRATE TABLE t (a INT)                        | column 1: Expected CREATE TABLE but found 'CRATE'
            CREATE TABEL t (a INT)                       | column 8: Expected TABLE but found 'TABEL'
            CREATE TABLE t (a INT DEFAULT 'x)            | column 31: The ' here is never closed
            """)
    void namesTheCauseAndThePlace(String schema, String message) {
        assertThatThrownBy(() -> parse(schema)).hasMessageContaining(message);
    }

    private static List<TableDeclaration> parse(String schema) {
        return SchemaFile.parse(SqlText.of(schema));
    }
}
