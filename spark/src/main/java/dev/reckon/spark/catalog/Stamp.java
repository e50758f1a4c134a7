package dev.reckon.spark.catalog;

import com.google.common.base.Strings;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.catalog.Fingerprint;
import java.io.IOException;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What a file system says of a file that changes when the file does. */
sealed interface Stamp {
    /** A local file's size, modification and change times, and inode. */
    record Local(Fingerprint fingerprint) implements Stamp {}

    /** What an object store says of the contents. */
    record Tagged(long size, String etag) implements Stamp {}

    /** It proves nothing: a file can be replaced by another of the same size and time. */
    record Weak(long size, long modifiedMillis) implements Stamp {}

    /** The best that there is for a file that was just listed. */
    static Stamp of(FileStatus file) throws IOException {
        if (isLocal(file.getPath())) {
            Fingerprint now =
                    Fingerprint.of(java.nio.file.Path.of(file.getPath().toUri()));
            // Spark will read as many bytes as were listed.
            return now.size() == file.getLen() ? new Local(now) : weak(file);
        }
        return file instanceof EtagSource tagged && !Strings.isNullOrEmpty(tagged.getEtag())
                ? new Tagged(file.getLen(), tagged.getEtag())
                : weak(file);
    }

    static Stamp weak(FileStatus file) {
        return new Weak(file.getLen(), file.getModificationTime());
    }

    static boolean isLocal(Path path) {
        return "file".equals(path.toUri().getScheme());
    }

    default Source.Evidence evidence() {
        return this instanceof Weak ? Source.Evidence.SIZE_AND_TIME : Source.Evidence.FINGERPRINT;
    }
}
