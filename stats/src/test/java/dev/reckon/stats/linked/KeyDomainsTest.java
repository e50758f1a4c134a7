package dev.reckon.stats.linked;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.stats.linked.domain.KeyDomain;
import dev.reckon.stats.linked.domain.KeyDomains;
import dev.reckon.stats.linked.gather.UniqueCheck;
import dev.reckon.stats.value.ValueType;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyDomainsTest {
    @Test
    void followsDeclaredKeysWhateverTheirNamesAndOrder() {
        MemoryTable slots =
                new MemoryTable("slots", 100).numbers("x", i -> i / 10).numbers("y", i -> i % 10);
        MemoryTable one = new MemoryTable("one", 50).numbers("a", i -> i % 7).numbers("b", i -> i % 9);
        MemoryTable two = new MemoryTable("two", 50).numbers("c", i -> i % 7).numbers("d", i -> i % 9);
        List<KeyDomain> domains = find(
                slots,
                one.refers(List.of("a", "b"), "slots", List.of("x", "y")),
                two.refers(List.of("c", "d"), "slots", List.of("y", "x")));

        assertThat(texts(domains)).containsExactly("[slots(x, y), one(a, b), two(d, c)]");
        assertThat(domains.getFirst().declared()).isTrue();
        assertThat(domains.getFirst().hasParent()).isTrue();
    }

    @Test
    void linksTheChildrenOfAParentThatIsNotThere() {
        List<KeyDomain> domains = find(Stream.of("one", "two")
                .map(name -> new MemoryTable(name, 50).numbers(name, i -> i % 7))
                .map(table -> table.refers(List.of(table.name().bare()), "absent", List.of("id")))
                .toArray(MemoryTable[]::new));

        assertThat(texts(domains)).containsExactly("[one(one), two(two)]");
        assertThat(domains.getFirst().hasParent()).isFalse();
    }

    @Test
    void discoversReferencesByNameAndNotByValuesAlone() {
        MemoryTable companies = new MemoryTable("Companies", 500).numbers("Id", i -> i);
        MemoryTable deals = new MemoryTable("deals", 3000)
                .numbers("Id", i -> i)
                .numbers("company_id", i -> i % 400)
                .numbers("SellerCompanyID", i -> i % 300)
                .numbers("quantity", i -> i % 450)
                .numbers("old_company_id", i -> 10_000 + i % 400);
        List<KeyDomain> domains = find(companies, deals);

        assertThat(texts(domains)).containsExactly("[Companies(Id), deals(SellerCompanyID), deals(company_id)]");
        assertThat(domains.getFirst().declared()).isFalse();
    }

    @Test
    void looksPastEachTablesPrefixAndFindsStringKeys() {
        MemoryTable orders = new MemoryTable("orders", 800)
                .column("o_orderkey", ValueType.STRING, i -> "order " + i)
                .numbers("o_total", i -> i % 10);
        MemoryTable lines = new MemoryTable("lineitem", 3000)
                .column("l_orderkey", ValueType.STRING, i -> "order " + i / 4)
                .numbers("l_total", i -> i % 10);

        assertThat(texts(find(orders, lines))).containsExactly("[orders(o_orderkey), lineitem(l_orderkey)]");
    }

    @Test
    void findsTheParentOfAColumnThatDoesNotNameIt() {
        MemoryTable posts =
                new MemoryTable("posts", 2000).numbers("Id", i -> 3 * i).numbers("ParentId", i -> 6 * (i / 2));
        MemoryTable others = new MemoryTable("others", 3000).numbers("Id", i -> 2 * i + 1);

        assertThat(texts(find(posts, others))).containsExactly("[posts(Id), posts(ParentId)]");
    }

    @Test
    void findsACompositeKeyThatNobodyDeclaredInEachOfItsRoles() {
        MemoryTable teams =
                new MemoryTable("seasons", 600).numbers("yearID", i -> i / 20).numbers("teamID", i -> i % 20);
        MemoryTable games = new MemoryTable("games", 5000)
                .numbers("yearID", i -> i % 30)
                .numbers("teamIDhome", i -> i % 19)
                .numbers("teamIDaway", i -> i % 17);

        assertThat(texts(find(teams, games)))
                .contains("[seasons(teamID, yearID), games(teamIDaway, yearID), games(teamIDhome, yearID)]");
    }

    @Test
    void tellsApartTwoKeysOfOneNameByTheirRanges() {
        MemoryTable large =
                new MemoryTable("large", 5000).numbers("cd_demo_sk", i -> i).numbers("cd_x", _ -> 0);
        MemoryTable small =
                new MemoryTable("small", 200).numbers("hd_demo_sk", i -> i).numbers("hd_x", _ -> 0);
        MemoryTable sales = new MemoryTable("sales", 9000)
                .numbers("s_cdemo_sk", i -> i % 5000)
                .numbers("s_hdemo_sk", i -> i % 200);

        assertThat(texts(find(large, small, sales)))
                .containsExactly("[large(cd_demo_sk), sales(s_cdemo_sk)]", "[small(hd_demo_sk), sales(s_hdemo_sk)]");
    }

    @Test
    void joinsNoKeysOfDifferentTypes() {
        MemoryTable users = new MemoryTable("users", 100).numbers("id", i -> i);
        MemoryTable logs = new MemoryTable("logs", 300).column("user_id", ValueType.STRING, i -> "" + i % 100);

        assertThat(find(users, logs)).isEmpty();
    }

    static List<KeyDomain> find(MemoryTable... tables) {
        return KeyDomains.find(
                Stream.of(tables).collect(toMap(MemoryTable::name, MemoryTable::estimates)),
                key -> Stream.of(tables)
                        .anyMatch(table -> table.name().equals(key.table()) && UniqueCheck.isUnique(table, key)));
    }

    private static List<String> texts(List<KeyDomain> domains) {
        return domains.stream().map(domain -> domain.members().toString()).toList();
    }
}
