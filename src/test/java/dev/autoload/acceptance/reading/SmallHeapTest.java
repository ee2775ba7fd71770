package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.cli.Main;
import dev.autoload.support.ChildProcess;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallHeapTest {
    @Test
    void aRecordThatTheHeapCannotHoldFailsOnlyItsFile(@TempDir Path root, @TempDir Path folder)
            throws IOException, InterruptedException {
        String huge = "x".repeat(40 << 20);
        DataDirectory data = new DataDirectory(root)
                .drop("shop/item_1.jsonl", "{\"id\":1,\"v\":[" + "1,".repeat(3_000_000) + "1]}\n")
                .drop("shop/item_2.jsonl", "{\"id\":2}\n")
                .drop("shop/item_3.jsonl", "{\"id\":3,\"text\":\"" + huge + "\"}\n")
                .drop("shop/item_4.xml", "<all><item><id>4</id><text>" + huge + "</text></item></all>")
                .drop("shop/item_5.jsonl", "{\"id\":5}\n")
                // Past the head that a survey reads, so that it is met while the others are converted.
                .drop("shop/item_6.jsonl", "{\"id\":6}\n".repeat(200_000) + "{\"text\":\"" + huge + "\"}\n")
                .drop("shop/item_7.jsonl", "{\"id\":7}\n")
                .drop("shop/note_1.csv", "id,text\n" + "1,a\n".repeat(400_000) + "2," + huge + "\n")
                .drop("shop/note_2.csv", "id,text\n3,b\n");

        DataDirectory.Result result = ChildProcess.java(
                        folder, List.of("-Xmx64m", Main.class.getName(), "--root", root.toString()))
                .end(1);

        assertThat(result.err()).contains("item_1.jsonl", "The record at line 1 needs more memory", "-Xmx1g");
        assertThat(data.rows("shop.item", "id")).containsExactly("2", "5", "7");
        assertThat(data.rows("shop.note", "id")).containsExactly("3");
        assertThat(data.rows("audit.audit", "file_name, error_code"))
                .contains(
                        "item_1.jsonl|FILE_LIMIT_EXCEEDED",
                        "item_3.jsonl|FILE_LIMIT_EXCEEDED",
                        "item_4.xml|FILE_LIMIT_EXCEEDED",
                        "item_6.jsonl|FILE_LIMIT_EXCEEDED",
                        "note_1.csv|FILE_LIMIT_EXCEEDED");
    }
}
