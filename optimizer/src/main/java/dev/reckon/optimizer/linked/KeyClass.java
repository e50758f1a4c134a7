package dev.reckon.optimizer.linked;

import java.util.List;

/**
 * Links of one domain that a query's inner joins make equal.
 *
 * @param members at least two, of different relations
 * @param classes for each column of the key, its position among the graph's sets of equal columns
 * @param relations those of the members
 */
record KeyClass(List<LinkRef> members, List<Integer> classes, long relations) {
    LinkRef memberOf(int relation) {
        for (LinkRef member : members) {
            if (member.relation() == relation) {
                return member;
            }
        }
        throw new IllegalArgumentException("relation " + relation + " is not joined on this key");
    }
}
