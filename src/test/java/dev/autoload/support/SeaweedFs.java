package dev.autoload.support;

import static dev.autoload.support.ChildProcess.LOOPBACK;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.s3a.S3AFileSystem;

/** An S3 server on loopback, with one bucket. */
public final class SeaweedFs implements AutoCloseable {
    static final String BUCKET = "s3a://lake";
    public static final String SECRET = "only/for+this-test-7Qx";

    private static final String ACCESS_KEY = "test-access-key";

    private final int port = Ports.reserve();
    private final Path folder;
    private final ChildProcess server;

    public SeaweedFs(Path folder) throws Exception {
        this.folder = folder;

        Path identities = Files.writeString(
                Files.createDirectories(folder).resolve("s3.json"), """
                {"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"],
                  "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}
                """.formatted(ACCESS_KEY, SECRET));
        List<String> command = new ArrayList<>(List.of(
                program().toString(),
                "server",
                "-dir=" + folder,
                "-ip=" + LOOPBACK,
                "-ip.bind=" + LOOPBACK,
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=256",
                "-volume.max=40",
                "-volume.minFreeSpace=0",
                "-s3",
                "-s3.config=" + identities,
                "-s3.port=" + port,
                "-s3.port.iceberg=0"));
        for (String other : List.of(
                "master.port",
                "master.port.grpc",
                "volume.port",
                "volume.port.grpc",
                "filer.port",
                "filer.port.grpc",
                "s3.port.grpc")) {
            command.add("-" + other + "=" + Ports.reserve());
        }
        server = new ChildProcess(folder, Map.of(), command);
        try {
            server.await("SeaweedFS to listen", this::listens);
            createBucket();
        } catch (Exception | AssertionError failure) {
            server.close();
            throw failure;
        }
    }

    private void createBucket() throws IOException {
        Configuration configuration = new Configuration();
        settings(port).forEach(configuration::set);
        try (S3AFileSystem files = (S3AFileSystem) FileSystem.newInstance(URI.create(BUCKET), configuration)) {
            files.getS3AInternals()
                    .getAmazonS3Client("a test")
                    .createBucket(bucket -> bucket.bucket(files.getBucket()));
        }
    }

    private static Path program() {
        String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache");
        return Stream.concat(
                        Stream.of(cache + "/autoload-servers/bin"),
                        Arrays.stream(System.getenv("PATH").split(File.pathSeparator)))
                .map(folder -> Path.of(folder, "weed"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError("SeaweedFS is missing. Install it with: micromamba create -y -p "
                        + cache + "/autoload-servers -c conda-forge seaweedfs"));
    }

    private boolean listens() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    public int port() {
        return port;
    }

    /** Everything is stated, so that the SDK never looks for a credential, a region or an endpoint. */
    public static Map<String, String> settings(int port) {
        return Map.of(
                "fs.s3a.endpoint", "http://" + LOOPBACK + ":" + port,
                "fs.s3a.endpoint.region", "us-east-1",
                "fs.s3a.cross.region.access.enabled", "false",
                "fs.s3a.path.style.access", "true",
                "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                "fs.s3a.access.key", ACCESS_KEY,
                "fs.s3a.secret.key", SECRET,
                "fs.s3a.multipart.size", "5M",
                "fs.s3a.multipart.threshold", "5M");
    }

    /** An application.sl.yml that keeps the landing zone, the areas and the tables under the prefix. */
    public static String application(String prefix, int port) {
        return """
                version: 1
                application:
                  datasets: "%1$s/%2$s/datasets"
                  area:
                    incoming: "%1$s/%2$s/incoming"
                  spark:
                """.formatted(BUCKET, prefix)
                + settings(port).entrySet().stream()
                        .map(setting -> "    hadoop.%s: \"%s\"\n".formatted(setting.getKey(), setting.getValue()))
                        .collect(Collectors.joining());
    }

    public Location at(String key) {
        return Location.of(folder).resolveSetting(BUCKET + "/" + key).configuredBy(settings(port));
    }

    /** The objects under a prefix, by their keys under it. */
    public List<String> keys(String prefix) throws IOException {
        return at(prefix).walk().stream()
                .map(file -> file.location().relativeTo(at(prefix)).orElseThrow())
                .toList();
    }

    /** A copy of a table, for a reader that shares no code with the product. */
    public DeltaReader table(String prefix) throws IOException {
        Path copy = Files.createTempDirectory(folder, "table");
        for (FileInfo file : at(prefix).walk()) {
            Path target = copy.resolve(file.location().relativeTo(at(prefix)).orElseThrow());
            Files.createDirectories(target.getParent());
            try (InputStream in = file.location().open(0)) {
                Files.copy(in, target);
            }
        }
        return new DeltaReader(copy);
    }

    @Override
    public void close() {
        server.close();
    }
}
