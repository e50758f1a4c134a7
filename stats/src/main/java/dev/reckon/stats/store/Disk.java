package dev.reckon.stats.store;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes writes outlast a power cut. Statistics do without: they have checksums, and can be gathered again. */
public final class Disk {
    private Disk() {}

    /** Waits until a file's bytes, or a folder's names, are on the disk. */
    public static void force(Path fileOrFolder) throws IOException {
        boolean folder = Files.isDirectory(fileOrFolder);
        // Windows cannot open a folder.
        if (!folder
                || fileOrFolder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel channel = FileChannel.open(fileOrFolder, folder ? READ : WRITE)) {
                channel.force(true);
            }
        }
    }

    /** Forces a folder and all that it holds. */
    public static void forceAll(Path folder) throws IOException {
        for (Path path : MoreFiles.fileTraverser().depthFirstPostOrder(folder)) {
            force(path);
        }
    }
}
