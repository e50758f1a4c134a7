package dev.reckon.spark;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.sql.SparkSession;

/** Local files under the schemes {@code plain}, which gives sizes and times alone, and {@code tagged}, which adds ETags. */
public class MockFileSystem extends RawLocalFileSystem {
    /** Beside a file: the next process to open that file writes its id to {@link #STALLED}, and hangs. */
    public static final String STALL = "_stall";

    public static final String STALLED = "_stalled";

    /** Beside a file: the next attempt to open that file fails. */
    public static final String FAIL = "_fail";

    /** The settings that make both schemes known. */
    public static Map<String, String> settings() {
        return Map.of("fs.plain.impl", MockFileSystem.class.getName(), "fs.tagged.impl", Tagged.class.getName());
    }

    /** A new session of the shared Spark that knows both schemes. */
    public static SparkSession session() {
        SparkSession spark = TestSpark.session().newSession();
        settings().forEach(spark.conf()::set);
        return spark;
    }

    @Override
    public String getScheme() {
        return "plain";
    }

    @Override
    public URI getUri() {
        return URI.create(getScheme() + ":///");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        File file = pathToFile(path);
        if (!file.exists()) {
            throw new FileNotFoundException(path.toString());
        }
        return new FileStatus(file.length(), file.isDirectory(), 1, 1 << 27, file.lastModified(), makeQualified(path));
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        java.nio.file.Path file = pathToFile(path).toPath();
        if (Files.deleteIfExists(file.resolveSibling(FAIL))) {
            throw new IOException("the disk hiccuped");
        }
        if (Files.deleteIfExists(file.resolveSibling(STALL))) {
            Files.move(
                    Files.writeString(
                            file.resolveSibling("_draft"),
                            Long.toString(ProcessHandle.current().pid())),
                    file.resolveSibling(STALLED));
            new Semaphore(0).acquireUninterruptibly();
        }
        return super.open(path, bufferSize);
    }

    /** As an object store does, it tags each file with a digest of its contents. */
    public static final class Tagged extends MockFileSystem {
        @Override
        public String getScheme() {
            return "tagged";
        }

        @Override
        public boolean hasPathCapability(Path path, String capability) {
            return capability.equals(CommonPathCapabilities.ETAGS_AVAILABLE);
        }

        @Override
        public FileStatus getFileStatus(Path path) throws IOException {
            FileStatus status = super.getFileStatus(path);
            return status.isDirectory()
                    ? status
                    : new TaggedStatus(
                            status,
                            UUID.nameUUIDFromBytes(
                                            Files.readAllBytes(pathToFile(path).toPath()))
                                    .toString());
        }
    }

    private static final class TaggedStatus extends FileStatus implements EtagSource {
        private static final long serialVersionUID = 1;

        private final String etag;

        TaggedStatus(FileStatus status, String etag) throws IOException {
            super(status);
            this.etag = etag;
        }

        @Override
        public String getEtag() {
            return etag;
        }
    }
}
