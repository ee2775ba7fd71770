package dev.autoload.support;

import dev.autoload.format.delivery.Manifest;
import java.io.IOException;
import java.util.List;

/** A table {@code shop.item} with some history, and a command that is about to change it. */
public enum CrashScenario {
    /** The markers must go with their files. */
    APPEND("1|10", "2|20", "3|30", "5|50", "6|60") {
        @Override
        public void prepare(DataDirectory data) throws IOException {
            loadFirst(data, "APPEND", "item_1.csv")
                    .edit(DataDirectory.specPath(TABLE), "lineage: true", "lineage: true\n    ack: ok")
                    .drop("shop/item_2.csv", SECOND)
                    .drop("shop/item_2.ok", "")
                    .drop("shop/item_3.csv", "id,qty\n6,60\n")
                    .drop("shop/item_3.ok", "");
        }
    },
    OVERWRITE("3|30", "5|50") {
        @Override
        public void prepare(DataDirectory data) throws IOException {
            loadFirst(data, "OVERWRITE", "item.csv").drop("shop/item.csv", SECOND);
        }
    },
    RESEND("3|30", "5|50") {
        @Override
        public void prepare(DataDirectory data) throws IOException {
            loadFirst(data, "APPEND", "item_1.csv").drop("shop/item_1.csv", SECOND);
        }
    },
    UPSERT("1|10", "2|21", "3|30", "5|50") {
        @Override
        public void prepare(DataDirectory data) throws IOException {
            loadFirst(data, "UPSERT_BY_KEY, key: [id]", "item_1.csv").drop("shop/item_2.csv", SECOND + "2,21\n");
        }
    },
    /** The memory of the first delete must outlast the crash, and that of the second must come with its commit. */
    CHANGES("3|31", "5|50") {
        @Override
        public void prepare(DataDirectory data) throws IOException {
            Debezium item = Debezium.of("item");
            Debezium.configure(data, "qualifiedNames: false, keys: {item: [id]}")
                    .drop(
                            "shop/1.jsonl",
                            item.delete(15, "{'id':1}")
                                    + item.insert(20, "{'id':2,'qty':20}")
                                    + item.insert(30, "{'id':3,'qty':30}"))
                    .run();
            data.drop(
                    "shop/2.jsonl",
                    item.insert(10, "{'id':1,'qty':10}")
                            + item.delete(40, "{'id':2}")
                            + item.update(41, "{'id':3,'qty':31}")
                            + item.insert(42, "{'id':4,'qty':'forty'}")
                            + item.insert(50, "{'id':5,'qty':50}"));
        }
    },
    DELIVERY("3|30", "5|50") {
        @Override
        public void prepare(DataDirectory data) throws IOException {
            new Shipped(data)
                    .land(
                            Manifest.Strategy.OVERWRITE,
                            "{'id':3,'qty':30}\n{'id':4,'qty':'forty'}\n",
                            "{'id':5,'qty':50}\n");
        }
    },
    NEW_TABLE("1|10") {
        @Override
        public void prepare(DataDirectory data) throws IOException {
            data.drop("shop/item_1.csv", "id,qty\n1,10\n");
        }
    },
    /** One column is widened, which rewrites the table, and another is added. */
    SCHEMA_CHANGE("1|10.0", "2|2.5") {
        @Override
        public void prepare(DataDirectory data) throws IOException {
            data.drop("shop/item_1.csv", "id,qty\n1,10\n").run();
            data.drop("shop/item_2.csv", "id,qty,note\n2,2.5,new\n");
        }
    },
    /** A file fails under {@code onError: STOP}, in the batch of one that loads. */
    FAILED_FILE("1|10", "2|20", "3|30", "5|50") {
        @Override
        public void prepare(DataDirectory data) throws IOException {
            loadFirst(data, "APPEND", "item_1.csv")
                    .edit(DataDirectory.specPath(TABLE), "lineage: true", "lineage: true\n    onError: STOP")
                    .drop("shop/item_2.csv", SECOND)
                    .drop("shop/item_3.csv", "id,qty\nx,y\n");
        }
    },
    REPLAY("1|10", "2|20", "9|90") {
        @Override
        public void prepare(DataDirectory data) throws IOException {
            loadFirst(data, "APPEND", "item_1.csv").edit("datasets/replay/shop/item_1.replay.csv", "ninety", "90");
        }

        @Override
        List<String> command() {
            return List.of("replay");
        }
    },
    REBUILD("1|10", "2|20", "8|eighty", "9|ninety") {
        @Override
        public void prepare(DataDirectory data) throws IOException {
            loadFirst(data, "APPEND", "item_1.csv")
                    .edit(DataDirectory.specPath(TABLE), "qty, type: long", "qty, type: string");
        }

        @Override
        List<String> command() {
            return List.of("rebuild", TABLE);
        }
    };

    static final String TABLE = "shop.item";
    private static final String SECOND = "id,qty\n3,30\n4,forty\n5,50\n";

    private final String rows;

    CrashScenario(String... rows) {
        this.rows = String.join(" ", rows);
    }

    public abstract void prepare(DataDirectory data) throws IOException;

    List<String> command() {
        return List.of();
    }

    /** The table's {@code id} and {@code qty} after the command. */
    List<String> rows() {
        return List.of(rows.split(" "));
    }

    public static DataDirectory withSpec(DataDirectory data, String strategy) throws IOException {
        return data.spec(TABLE, """
        metadata:
          writeStrategy: {type: %s}
          onResend: REPLACE
          lineage: true
        attributes:
          - {name: id, type: long}
          - {name: qty, type: long}
        """.formatted(strategy));
    }

    private static DataDirectory loadFirst(DataDirectory data, String strategy, String name) throws IOException {
        withSpec(data, strategy)
                .drop("shop/" + name, "id,qty\n1,10\n2,20\n8,eighty\n9,ninety\n")
                .run();
        return data;
    }
}
