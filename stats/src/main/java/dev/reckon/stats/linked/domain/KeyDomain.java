package dev.reckon.stats.linked.domain;

import java.util.List;

/**
 * Keys that join with each other. Their columns correspond by position.
 *
 * @param members the parent, if there is one, and then the others in the order of their names
 * @param hasParent whether the first member is a unique key to which the others refer
 * @param declared whether declared foreign keys alone tie the members together
 */
public record KeyDomain(List<KeyColumns> members, boolean hasParent, boolean declared) {
    public KeyDomain {
        members = List.copyOf(members);
    }

    /** Whether a member is the one to which the others refer. */
    public boolean isParent(KeyColumns member) {
        return hasParent && members.getFirst().equals(member);
    }
}
