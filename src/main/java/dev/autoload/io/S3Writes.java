package dev.autoload.io;

import static org.apache.hadoop.fs.Options.CreateFileOptionKeys.FS_OPTION_CREATE_CONDITIONAL_OVERWRITE;

import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.Constants;
import org.apache.hadoop.fs.s3a.Invoker;
import org.apache.hadoop.fs.s3a.RemoteFileChangedException;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.S3ARetryPolicy;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CopyObjectRequest;
import software.amazon.awssdk.services.s3.model.DeleteObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.MetadataDirective;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Writes to S3 through S3A's own client. S3A's rename takes twice the requests, gives the object a new time, and
 * deletes an object that was sent again while it was being copied.
 */
final class S3Writes implements StoreWrites {
    /** This metadata holds, in milliseconds, the time that an object had before it was first moved. */
    private static final String LANDED = "autoload-landed";

    private static final int NOT_FOUND = 404;
    private static final int PRECONDITION_FAILED = 412;
    private static final int NOT_IMPLEMENTED = 501;

    private final S3AFileSystem files;
    private final S3Client client;
    private final Invoker retrying;

    /** A copy overwrites, so two threads must not both find a name free. */
    private final Set<Path> targets = ConcurrentHashMap.newKeySet();

    private S3Writes(S3AFileSystem files) {
        this.files = files;
        this.client = files.getS3AInternals().getAmazonS3Client("moves that keep an object's time");
        this.retrying = new Invoker(new S3ARetryPolicy(files.getConf()), Invoker.NO_OP);
    }

    static StoreWrites of(FileSystem files) {
        return files instanceof S3AFileSystem s3 ? new S3Writes(s3) : new RenamingWrites(files);
    }

    @Override
    public Optional<FileStatus> status(Path path) throws IOException {
        String key = files.pathToKey(path);
        Optional<HeadObjectResponse> object = key.isEmpty() ? Optional.empty() : head(path);
        if (object.isPresent()) {
            return Optional.of(new FileStatus(object.get().contentLength(), false, 1, 0, landed(object.get()), path));
        }
        var request = files.getRequestFactory().newListObjectsV2RequestBuilder(key.isEmpty() ? "" : key + "/", "/", 1);
        var under = retrying.retry("list", path.toString(), true, () -> client.listObjectsV2(request.build()));
        return under.contents().isEmpty() && under.commonPrefixes().isEmpty()
                ? Optional.empty()
                : Optional.of(new FileStatus(0, true, 1, 0, 0, path));
    }

    private Optional<HeadObjectResponse> head(Path path) throws IOException {
        try {
            return Optional.of(files.getS3AInternals().getObjectMetadata(path));
        } catch (FileNotFoundException absent) {
            return Optional.empty();
        }
    }

    private static long landed(HeadObjectResponse object) {
        return object.metadata().entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(LANDED)
                        && entry.getValue().matches("-?\\d{1,18}"))
                .map(entry -> Long.parseLong(entry.getValue()))
                .findFirst()
                .orElseGet(() -> object.lastModified().toEpochMilli());
    }

    @Override
    public void replace(Path path, Location.Content content) throws IOException {
        put(files.create(path, true), content);
    }

    @Override
    public void publish(Path path, Location.Content content, @Nullable Instant modified) throws IOException {
        FSDataOutputStreamBuilder<?, ?> file = files.createFile(path).recursive();
        if (files.getConf().getBoolean(Constants.FS_S3A_CONDITIONAL_CREATE_ENABLED, true)) {
            file.must(FS_OPTION_CREATE_CONDITIONAL_OVERWRITE, true);
        }
        if (modified != null) {
            file.must(Constants.FS_S3A_CREATE_HEADER + "." + LANDED, Long.toString(modified.toEpochMilli()));
        }
        try {
            put(file.build(), content);
        } catch (RemoteFileChangedException taken) {
            throw new FileAlreadyExistsException(path.toString());
        }
    }

    // Closing the stream is what makes the object appear, so one that failed is aborted first.
    private static void put(FSDataOutputStream upload, Location.Content content) throws IOException {
        try {
            OutputStream out = new BufferedOutputStream(upload, 1 << 16);
            content.writeTo(out);
            out.flush();
        } catch (IOException | RuntimeException | Error failure) {
            upload.abort();
            throw failure;
        }
        upload.close();
    }

    @Override
    public void move(Path source, Path target) throws IOException {
        if (!targets.add(target)) {
            throw new FileAlreadyExistsException(target.toString());
        }
        try {
            HeadObjectResponse object = head(source).orElseThrow(() -> new FileNotFoundException(source.toString()));
            if (head(target).isPresent()) {
                throw new FileAlreadyExistsException(target.toString());
            }
            retrying.retry("copy", source.toString(), true, () -> copy(source, object, target));
            retrying.retry("delete", source.toString(), true, () -> deleteUnlessSentAgain(source, object));
        } finally {
            targets.remove(target);
        }
    }

    private void copy(Path source, HeadObjectResponse object, Path target) throws IOException {
        Map<String, String> metadata = new HashMap<>(object.metadata());
        metadata.keySet().removeIf(LANDED::equalsIgnoreCase);
        metadata.put(LANDED, Long.toString(landed(object)));
        CopyObjectRequest request = files.getRequestFactory()
                .newCopyObjectRequestBuilder(files.pathToKey(source), files.pathToKey(target), object)
                .sourceBucket(files.getBucket())
                .sourceKey(files.pathToKey(source))
                .destinationBucket(files.getBucket())
                .destinationKey(files.pathToKey(target))
                .copySourceIfMatch(object.eTag())
                .metadataDirective(MetadataDirective.REPLACE)
                .metadata(metadata)
                .build();
        long largestWhole = files.getConf()
                .getLongBytes(Constants.MIN_MULTIPART_THRESHOLD, Constants.DEFAULT_MIN_MULTIPART_THRESHOLD);
        if (object.contentLength() < largestWhole || !files.getS3AInternals().isMultipartCopyEnabled()) {
            client.copyObject(request);
            return;
        }
        try {
            files.getS3AInternals()
                    .getStore()
                    .getOrCreateTransferManager()
                    .copy(inParts -> inParts.copyObjectRequest(request))
                    .completionFuture()
                    .join();
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof SdkException refusal) {
                throw refusal;
            }
            throw new IOException(source + " could not be copied: " + failure.getCause(), failure);
        }
    }

    private void deleteUnlessSentAgain(Path source, HeadObjectResponse copied) {
        DeleteObjectRequest plain = files.getRequestFactory()
                .newDeleteObjectRequestBuilder(files.pathToKey(source))
                .build();
        try {
            client.deleteObject(plain.toBuilder().ifMatch(copied.eTag()).build());
        } catch (S3Exception refusal) {
            if (refusal.statusCode() == NOT_IMPLEMENTED) {
                client.deleteObject(plain);
            } else if (refusal.statusCode() != PRECONDITION_FAILED && refusal.statusCode() != NOT_FOUND) {
                throw refusal;
            }
        }
    }
}
