package dev.autoload.acceptance.taps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The source {@code shop}: a shell script that keeps what it is given and plays what a test says. JSON may use ' for ". */
public final class ScriptedTap {
    private static final String SCRIPT = """
            #!/bin/sh
            case " $* " in *" --discover "*) . ./discover.sh; exit ;; esac
            rm -rf given; mkdir given
            printf '%s\\n' "$@" >given/arguments
            config=
            while [ $# -gt 1 ]; do
              case $1 in --config) config=$2 ;; esac
              case $1 in --config | --catalog | --properties | --state)
                cp "$2" "given/${1#--}"
                ls -ld "$2" "$(dirname "$2")" | cut -c1-10 >>given/modes ;;
              esac
              shift
            done
            . ./play.sh
            """;

    private final DataDirectory data;
    private boolean discovers;
    private String tapKeys = "";
    private String sourceKeys = "";

    public ScriptedTap(DataDirectory data) throws IOException {
        this.data = data;
        data.write("tap", SCRIPT);
        Files.setPosixFilePermissions(data.root().resolve("tap"), PosixFilePermissions.fromString("rwx------"));
        writeSpec();
    }

    ScriptedTap tapKeys(String yaml) throws IOException {
        tapKeys = yaml;
        return writeSpec();
    }

    ScriptedTap sourceKeys(String yaml) throws IOException {
        sourceKeys = yaml;
        return writeSpec();
    }

    private ScriptedTap writeSpec() throws IOException {
        String command = tapKeys.contains("command:") ? "" : "command: [./tap]\n";
        data.write(
                "metadata/sources/shop.sl.yml",
                "version: 1\nsource:\n  tap:\n" + (command + "discover: " + discovers + "\n" + tapKeys).indent(4)
                        + sourceKeys.indent(2));
        return this;
    }

    ScriptedTap discovers(String... entries) throws IOException {
        data.write("discovered.json", json("{'streams':[\n" + String.join(",\n", entries) + "]}"));
        return onDiscovery("cat discovered.json");
    }

    ScriptedTap onDiscovery(String script) throws IOException {
        data.write("discover.sh", script + "\n");
        discovers = true;
        return writeSpec();
    }

    ScriptedTap sends(String... messages) throws IOException {
        data.write("messages", json(String.join("\n", messages) + "\n"));
        return runs("cat messages");
    }

    /** After its messages. */
    ScriptedTap then(String script) throws IOException {
        return runs("cat messages\n" + script);
    }

    public ScriptedTap runs(String script) throws IOException {
        data.write("play.sh", script + "\n");
        return this;
    }

    DataDirectory.Result extract(int exitCode, String... options) {
        return data.run(
                exitCode,
                Stream.concat(Stream.of("extract", "shop"), Arrays.stream(options))
                        .toArray(String[]::new));
    }

    /** Extracts without loading. */
    public DataDirectory.Result land(int exitCode) {
        return extract(exitCode, "--no-load");
    }

    JsonNode given(String file) throws IOException {
        return new ObjectMapper().readTree(data.read("given/" + file));
    }

    /** The manifests that wait for the table, oldest first. */
    List<JsonNode> deliveries(String table) throws IOException {
        List<JsonNode> manifests = new ArrayList<>();
        for (String text : textsIn("incoming", table, "/manifest.json")) {
            manifests.add(new ObjectMapper().readTree(text));
        }
        return manifests;
    }

    /** The records that wait for the table, with ' for ". */
    List<String> landed(String table) throws IOException {
        return recordsIn("incoming", table);
    }

    /** The same for the deliveries that a load has moved to stage. */
    List<String> staged(String table) throws IOException {
        return recordsIn("datasets/stage", table);
    }

    private List<String> recordsIn(String area, String table) throws IOException {
        return textsIn(area, table, ".jsonl").stream()
                .flatMap(String::lines)
                .map(line -> line.replace('"', '\''))
                .toList();
    }

    private List<String> textsIn(String area, String table, String ending) throws IOException {
        List<String> texts = new ArrayList<>();
        for (String file : data.files(area + "/shop/" + table)) {
            if (file.endsWith(ending)) {
                texts.add(data.read(area + "/shop/" + table + "/" + file));
            }
        }
        return texts;
    }

    /** Without white space, and with ' for ". */
    String storedState() {
        return extract(0, "--dump", "state").out().replaceAll("\\s", "").replace('"', '\'');
    }

    static String json(String text) {
        return text.replace('\'', '"');
    }

    /** @param key one column, or empty */
    static String schema(String stream, String key, String properties) {
        return "{'type':'SCHEMA','stream':'%s','key_properties':[%s],'schema':{'type':'object','properties':{%s}}}"
                .formatted(stream, key.isEmpty() ? "" : "'" + key + "'", properties.replace("\n", ""));
    }

    /** With the columns id and name. */
    static String schema(String stream, String key) {
        return schema(stream, key, "'id':{'type':'integer'},'name':{'type':['null','string']}");
    }

    static String record(String stream, String members) {
        return "{'type':'RECORD','stream':'" + stream + "','record':{" + members.replace("\n", "") + "}}";
    }

    static String versioned(String stream, long version, String members) {
        return "{'record':{" + members + "},'version':" + version + ",'stream':'" + stream + "','type':'record'}";
    }

    static String state(String value) {
        return "{'type':'STATE','value':" + value + "}";
    }

    static String activate(String stream, long version) {
        return "{'type':'ACTIVATE_VERSION','stream':'" + stream + "','version':" + version + "}";
    }

    /** A script that sends records of the stream t, each with a state, from the state that it is given up to this id. */
    static String counting(int last) {
        return """
            id=$(cat given/state 2>/dev/null || echo 0)
            while [ "$id" -lt %d ]; do
              id=$((id + 1))
              echo '%s'
              echo '%s'
            done
            """.formatted(
                        last,
                        json(record("t", "'id':ID")).replace("ID", "'$id'"),
                        json(state("ID")).replace("ID", "'$id'"));
    }
}
