package dev.autoload.source.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.source.Extraction;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableSplitterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            splitKey: n                        | 7
            splitKey: n, split: MODULO         | 7
            splitKey: price                    | 7
            splitKey: day                      | 7
            splitKey: seen, minRowsPerJob: 60  | 3
            splitKey: same                     | 2
            key: id                            | 7
            key: id, minRowsPerJob: 101        | 1
            fetchSize: 3                       | 1
            """)
    void eachRowIsInExactlyOneJob(String rule, int jobCount, @TempDir Path root) throws IOException, SQLException {
        Location folder = Location.of(root);
        folder.resolve("metadata/application.sl.yml")
                .replace(Location.Content.of(
                        "version: 1\napplication: {connections: {db: {type: jdbc, options: {url: 'jdbc:duckdb:'}}}}"));
        folder.resolve("metadata/sources/s.sl.yml")
                .replace(Location.Content.of(
                        "version: 1\nsource: {connectionRef: db, maxJobs: 7, minRowsPerJob: 10, tables: {t: {" + rule
                                + "}}}"));
        Project project = Project.load(folder, null, Map.of(), Map.of());
        SourceDatabase database = new SourceDatabase(project.application(), project.source("s"));
        try (Connection connection = database.connect()) {
            SourceSql.execute(connection, """
                    CREATE TABLE t AS SELECT i AS id, (k - 100) * 92233720368547757 AS n, (k / 7)::decimal(6,2) AS price,
                      date '2020-01-01' + k::int AS day, timestamp '1969-12-31' + to_hours(k) AS seen, k - k AS same
                    FROM (SELECT i, CASE WHEN i % 9 > 0 THEN i END AS k FROM range(200) r(i))""");
            Extraction extraction = new Extraction(project, project.source("s"), Extraction.Request.ALL, null, null);
            TablePlan plan = new ExtractPlanner(extraction)
                    .decide(database.dialect().tables(connection, List.of()))
                    .get(0)
                    .plan();
            TableReader reader = new TableReader(database.dialect(), connection, plan, () -> {});
            List<QueryCondition> jobs = TableSplitter.of(reader);
            List<Long> ids = new ArrayList<>();
            for (QueryCondition job : jobs) {
                int before = ids.size();
                reader.readRows(job, null, (row, unused) -> ids.add(NumberDecoder.whole(row[0])));
                assertThat(ids).as(job.sql()).hasSizeGreaterThan(before);
            }
            assertThat(jobs).hasSize(jobCount);
            assertThat(ids).hasSize(200).doesNotHaveDuplicates();
        }
    }
}
