package dev.reckon.tests.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;

/** What happens to files. */
enum Damage {
    ONE_BIT,
    CUT_SHORT,
    EMPTIED,
    ZEROED,
    REMOVED;

    void apply(Path file, Random random) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        switch (this) {
            case ONE_BIT -> {
                bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
                Files.write(file, bytes);
            }
            case CUT_SHORT -> Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
            case EMPTIED -> Files.write(file, new byte[0]);
            case ZEROED -> Files.write(file, new byte[bytes.length]);
            case REMOVED -> Files.delete(file);
        }
    }

    static Damage any(Random random) {
        return values()[random.nextInt(values().length)];
    }
}
