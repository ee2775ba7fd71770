package dev.autoload.acceptance.taps;

import static dev.autoload.acceptance.taps.ScriptedTap.schema;
import static dev.autoload.acceptance.taps.ScriptedTap.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.SeaweedFs;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("servers")
class TapS3Test {
    @Test
    void aBatchIsReadFromS3AndLandsThere(@TempDir Path root, @TempDir Path store) throws Exception {
        try (SeaweedFs s3 = new SeaweedFs(store)) {
            s3.at("batches/t 1.jsonl").replace(Location.Content.of("{\"id\": 1}\n{\"id\": 2}\n"));
            DataDirectory data = new DataDirectory(root)
                    .write("metadata/application.sl.yml", SeaweedFs.application("tap", s3.port()));
            String batch =
                    "{'type':'BATCH','stream':'t','encoding':{'format':'jsonl'},'manifest':['s3://lake/batches/t 1.jsonl']}";

            new ScriptedTap(data).sends(schema("t", ""), batch, state("1")).extract(0);

            assertThat(s3.table("tap/datasets/shop.db/t").rows("id")).containsExactly("1", "2");
        }
    }
}
