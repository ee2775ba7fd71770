package dev.autoload.intake;

import dev.autoload.intake.ReferenceTable.Row;
import dev.autoload.intake.ReferenceTable.Sending;
import dev.autoload.spec.WriteStrategy.Type;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A seeded sender: late days, resends in other spellings, duplicates and archives, with the table that they must give. */
public final class RandomFeed {
    public static final List<Type> STRATEGIES = List.of(
            Type.APPEND,
            Type.OVERWRITE,
            Type.UPSERT_BY_KEY,
            Type.UPSERT_BY_KEY_AND_TIMESTAMP,
            Type.DELETE_THEN_INSERT,
            Type.OVERWRITE_BY_PARTITION,
            Type.SCD2,
            Type.SYNC);

    /** The days cross a year's end, where most spellings sort wrongly as text. */
    private static final LocalDate FIRST_DAY = LocalDate.of(2023, 12, 28);

    private static final int DAYS = 8;
    private static final int IDS = 6;
    /** The ids from this one on come only once. */
    public static final int FIRST_SINGLE_ID = 100;

    private static final List<String> SPELLINGS =
            List.of("'%s_'uuuuMMdd", "uuuu-MM-dd'_%s'", "'%s 'd MMM uuuu", "'%s-'MMMM d uuuu");

    private final Random random;
    private final String table;
    private final Type strategy;
    private final ReferenceTable reference;
    private final Map<Integer, Row> lastRows = new HashMap<>();
    private long nextValue = 1;

    public RandomFeed(long seed, String table, Type strategy) {
        this.random = new Random(seed);
        this.table = table;
        this.strategy = strategy;
        this.reference = new ReferenceTable(strategy);
    }

    public String table() {
        return table;
    }

    public Type strategy() {
        return strategy;
    }

    public ReferenceTable reference() {
        return reference;
    }

    /** What goes under the spec's {@code table} key. */
    public String spec() {
        return """
                metadata:
                  lineage: true
                  writeStrategy: {type: %s%s%s}
                %sattributes:
                  - {name: id, type: long}
                  - {name: region}
                  - {name: seen, type: timestamp}
                  - {name: value, type: long}
                """.formatted(
                        strategy,
                        strategy.needsKey() ? ", key: [id]" : "",
                        strategy.needsTimestamp() ? ", timestamp: seen" : "",
                        strategy == Type.OVERWRITE_BY_PARTITION ? "  sink: {partition: [region]}\n" : "");
    }

    /** What lands before one run, for different days. The reference has taken it in. */
    public List<Sending> nextLanding() {
        List<Sending> landing = new ArrayList<>();
        for (int day :
                random.ints(1 + random.nextInt(3), 0, DAYS).distinct().sorted().toArray()) {
            Optional<Sending> live =
                    reference.live().stream().filter(each -> each.day() == day).findFirst();
            if (live.isPresent() && random.nextInt(3) == 0) {
                landing.add(new Sending(
                        day, nameOf(day, isArchive(live.get())), live.get().files()));
            } else {
                boolean isArchive = random.nextInt(3) == 0;
                Sending sending = new Sending(
                        day,
                        nameOf(day, isArchive),
                        Stream.generate(this::rows)
                                .limit(isArchive ? 1 + random.nextInt(3) : 1)
                                .toList());
                reference.receive(sending);
                landing.add(sending);
            }
        }
        Collections.shuffle(landing, random);
        return landing;
    }

    /** Now and then a live file, which the reference has then given up. */
    public Optional<Sending> nextUnload() {
        List<Sending> live = reference.live();
        if (live.isEmpty() || random.nextInt(4) > 0) {
            return Optional.empty();
        }
        Sending gone = live.get(random.nextInt(live.size()));
        reference.unload(gone);
        return Optional.of(gone);
    }

    public static boolean isArchive(Sending sending) {
        return sending.name().endsWith(".zip");
    }

    /** The name of an archive's member. */
    public String member(int index) {
        return table + "_" + (9 + index) + ".csv";
    }

    private String nameOf(int day, boolean isArchive) {
        String spelling = SPELLINGS.get(random.nextInt(SPELLINGS.size())).replace("%s", table);
        return DateTimeFormatter.ofPattern(spelling, Locale.ENGLISH).format(FIRST_DAY.plusDays(day))
                + (isArchive ? ".zip" : ".csv");
    }

    private List<Row> rows() {
        List<Row> rows = random.ints(2 + random.nextInt(3), 0, IDS)
                .distinct()
                .mapToObj(this::row)
                .collect(Collectors.toCollection(ArrayList::new));
        if (strategy == Type.SYNC) {
            rows.add(row(FIRST_SINGLE_ID + (int) nextValue));
        }
        return rows;
    }

    /** A snapshot that is synced often repeats a key's last row. */
    private Row row(int id) {
        Row last = lastRows.get(id);
        Row row = strategy == Type.SYNC && last != null && random.nextBoolean()
                ? last
                : new Row(id, "r" + random.nextInt(3), random.nextInt(4), nextValue++);
        lastRows.put(id, row);
        return row;
    }
}
