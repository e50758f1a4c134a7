package dev.reckon.optimizer.linked;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Joins sub-joins on one key. Used by one thread. */
final class KeyJoin {
    /** A correction this close to 1 is not worth the work. */
    private static final double NEGLIGIBLE = 0.02;

    private final Map<List<Message>, Double> logCorrelations = new HashMap<>();
    private double[] products = new double[0];

    /**
     * The rows of the join: over the kept keys, the product of the messages. Except on keys that have sampled rows in all
     * of them, that takes the sub-joins to be independent within a stratum; so the other keys' part is corrected.
     */
    double rows(List<Message> messages) {
        double total = multiply(messages);
        List<Message> varying = new ArrayList<>(messages.size());
        for (Message message : messages) {
            if (message.varies) {
                varying.add(message);
            }
        }
        double log = varying.size() < 2 || total == 0 ? 0 : logCorrection(varying);
        if (Math.abs(log) < NEGLIGIBLE) {
            return total;
        }
        double witnessed = witnessed(varying);
        return witnessed + Math.max(0, total - witnessed) * Math.exp(log);
    }

    /** Leaves each kept key's part in {@link #products}, and returns their sum. */
    private double multiply(List<Message> messages) {
        float[] weights = messages.getFirst().link.keptWeights;
        int keys = weights.length;
        if (products.length < keys) {
            products = new double[keys];
        }
        double[] parts = products;
        float[] first = messages.get(0).atKeptKeys();
        float[] second = messages.get(1).atKeptKeys();
        for (int key = 0; key < keys; key++) {
            parts[key] = (double) weights[key] * first[key] * second[key];
        }
        for (int next = 2; next < messages.size(); next++) {
            float[] values = messages.get(next).atKeptKeys();
            for (int key = 0; key < keys; key++) {
                parts[key] *= values[key];
            }
        }
        return sum(parts, keys);
    }

    /** Four sums at once, as each addition would otherwise wait for the one before. */
    private static double sum(double[] values, int size) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int at = 0;
        for (; at + 3 < size; at += 4) {
            a += values[at];
            b += values[at + 1];
            c += values[at + 2];
            d += values[at + 3];
        }
        for (; at < size; at++) {
            a += values[at];
        }
        return a + b + c + d;
    }

    /** Adds up the strongest correlations that connect the messages, as a Chow-Liu tree does, so none counts twice. */
    private double logCorrection(List<Message> messages) {
        double[] strongest = new double[messages.size()];
        boolean[] connected = new boolean[messages.size()];
        double total = 0;
        for (int last = 0; last >= 0; ) {
            connected[last] = true;
            total += strongest[last];
            int next = -1;
            for (int other = 0; other < strongest.length; other++) {
                if (!connected[other]) {
                    double log =
                            logCorrelation(messages.get(Math.min(last, other)), messages.get(Math.max(last, other)));
                    strongest[other] = Math.abs(log) > Math.abs(strongest[other]) ? log : strongest[other];
                    next = next < 0 || Math.abs(strongest[other]) > Math.abs(strongest[next]) ? other : next;
                }
            }
            last = next;
        }
        return total;
    }

    private double logCorrelation(Message first, Message second) {
        return logCorrelations.computeIfAbsent(List.of(first, second), _ -> Math.log(Correlation.of(first, second)));
    }

    private double witnessed(List<Message> messages) {
        IndexedLink link = messages.getFirst().link;
        double witnessed = 0;
        for (int slot = 0; slot < link.keptSlots; slot++) {
            int key = link.keyOfSlot[slot];
            int sampledIn = 1;
            while (sampledIn < messages.size() && messages.get(sampledIn).link.slotOfKey[key] != IndexedLink.NONE) {
                sampledIn++;
            }
            witnessed += sampledIn == messages.size() ? products[key] / link.keptWeights[key] : 0;
        }
        return witnessed;
    }
}
