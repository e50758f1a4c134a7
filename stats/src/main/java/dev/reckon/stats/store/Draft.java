package dev.reckon.stats.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hidden name for a file or folder that is being written. Beside it lies a lock, which the system frees however the
 * process ends, so the next draft in that folder can tell what a killed process left, and removes it.
 */
public final class Draft implements Closeable {
    private static final String PREFIX = ".reckon-";
    private static final String LOCK = ".lock";

    /** In a container every run has the same process id. */
    private static final String OF_THIS_PROCESS =
            PREFIX + ProcessHandle.current().pid() + "-"
                    + ProcessHandle.current()
                            .info()
                            .startInstant()
                            .orElseGet(Instant::now)
                            .toEpochMilli() + "-";

    private final Path path;
    private final FileChannel lock;

    private Draft(Path path) throws IOException {
        this.path = path;
        this.lock = FileChannel.open(lockOf(path), CREATE_NEW, WRITE);
    }

    /** A new draft in a folder that exists. */
    public static Draft in(Path folder) throws IOException {
        removeAbandoned(folder);
        while (true) {
            Draft draft = new Draft(folder.resolve(OF_THIS_PROCESS
                    + Long.toHexString(ThreadLocalRandom.current().nextLong())));
            if (draft.acquire()) {
                return draft;
            }
            draft.close();
        }
    }

    /** Where to write. Nothing is there at first. */
    public Path path() {
        return path;
    }

    /** Puts what was written in place, in one step. It replaces a file, but no folder that holds anything. */
    public void moveTo(Path target) throws IOException {
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Removes what was not put in place. */
    @Override
    public void close() throws IOException {
        try (lock) {
            remove(path);
        }
    }

    /** False if another process took the lock for an abandoned one in the moment before it was held. */
    private boolean acquire() {
        try {
            return lock.tryLock() != null && Files.exists(lockOf(path));
        } catch (IOException _) {
            // On a file system with no locks, nobody else can take this one either.
            return true;
        }
    }

    static void removeAbandoned(Path folder) throws IOException {
        try (DirectoryStream<Path> locks = Files.newDirectoryStream(folder, Draft::isLockOfAnotherProcess)) {
            locks.forEach(Draft::removeIfFree);
        } catch (NoSuchFileException _) {
            // No folder, no drafts.
        }
    }

    /** A process must not try its own locks: closing any handle on a file frees them. */
    private static boolean isLockOfAnotherProcess(Path entry) {
        String name = String.valueOf(entry.getFileName());
        return name.startsWith(PREFIX) && name.endsWith(LOCK) && !name.startsWith(OF_THIS_PROCESS);
    }

    private static synchronized void removeIfFree(Path lock) {
        try (FileChannel channel = FileChannel.open(lock, WRITE, NOFOLLOW_LINKS)) {
            if (channel.tryLock() != null) {
                remove(lock.resolveSibling(MoreFiles.getNameWithoutExtension(lock)));
            }
        } catch (IOException _) {
            // It is another user's, or was just removed.
        }
    }

    private static void remove(Path draft) throws IOException {
        if (Files.exists(draft, NOFOLLOW_LINKS)) {
            MoreFiles.deleteRecursively(draft, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        Files.deleteIfExists(lockOf(draft));
    }

    private static Path lockOf(Path draft) {
        return draft.resolveSibling(draft.getFileName() + LOCK);
    }
}
