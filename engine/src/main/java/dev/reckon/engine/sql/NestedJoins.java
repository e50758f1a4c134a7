package dev.reckon.engine.sql;

import dev.reckon.engine.text.Token;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the parentheses that Calcite's parser needs in {@code a JOIN b JOIN c ON x ON y}, where {@code y} is the first join's. */
final class NestedJoins {
    private final Deque<Token> lackingCondition = new ArrayDeque<>();
    private final Map<Integer, Token> latestByDepth = new HashMap<>();
    private boolean takesNoCondition;

    /** Takes each keyword in turn, which is given in capitals too, with the depth of parentheses at which it stands. */
    List<Liberties.Edit> edits(String word, Token token, Token previous, int depth) {
        switch (word) {
            case "CROSS", "NATURAL" -> takesNoCondition = true;
            case "JOIN" -> {
                if (!takesNoCondition) {
                    lackingCondition.push(token);
                }
                takesNoCondition = false;
                latestByDepth.put(depth, token);
            }
            case "ON", "USING" -> {
                Token join = previous.is("DISTINCT") ? null : lackingCondition.poll();
                if (join != null && !join.equals(latestByDepth.getOrDefault(depth, join))) {
                    return List.of(new Liberties.Edit(join, true, " ("), new Liberties.Edit(token, false, ") " + word));
                }
            }
            default -> {}
        }
        return List.of();
    }
}
