package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.operator.Windows.Member;
import java.util.Comparator;
import java.util.List;

/** The rows of one partition of a window, in order. Rows that tie in that order are peers. */
final class WindowPartition {
    private final List<Member> members;
    private final int[] peersStart;
    private final int[] peersEnd;
    private final int[] peerGroup;

    WindowPartition(List<Member> members, Comparator<Object[]> order) {
        int size = members.size();
        this.members = members;
        this.peersStart = new int[size];
        this.peersEnd = new int[size];
        this.peerGroup = new int[size];
        for (int i = 1; i < size; i++) {
            boolean tied =
                    order.compare(members.get(i - 1).sortKey(), members.get(i).sortKey()) == 0;
            peersStart[i] = tied ? peersStart[i - 1] : i;
            peerGroup[i] = peerGroup[i - 1] + (tied ? 0 : 1);
        }
        for (int i = size - 1; i >= 0; i--) {
            peersEnd[i] = i + 1 < size && peerGroup[i] == peerGroup[i + 1] ? peersEnd[i + 1] : i + 1;
        }
    }

    int size() {
        return members.size();
    }

    Member get(int position) {
        return members.get(position);
    }

    int peersStart(int position) {
        return peersStart[position];
    }

    /** The position after the last peer. */
    int peersEnd(int position) {
        return peersEnd[position];
    }

    /** How many groups of peers come before this row's. */
    int peerGroup(int position) {
        return peerGroup[position];
    }
}
