package dev.autoload.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bins                    | bins no site site.zip site.api_token
            bins.no                 | bins no
            bins.site               | bins site
            bins.site.zip           | bins site site.zip
            !*.*_token *.*          | bins no site site.zip
            *.* !bins.site          | bins no
            !bins bins.no           | ''
            !vans                   | ''
            b[!x]n?.n*              | bins no
            public-* !public\\.vans | bins no site site.zip site.api_token
            public\\.bins.no        | bins no
            Bins                    | ''
            """)
    void exclusionWinsAndWildcardsReachIntoFields(String patterns, String taken) {
        Selection selection = new Selection(List.of(patterns.split(" ")));
        List<String> names = List.of("bins", "public-bins", "public.bins");
        Stream<String> fields = Stream.of("no", "site", "site.zip", "site.api_token")
                .filter(field -> selection.includes(names, List.of(field.split("\\."))));
        assertThat(Stream.concat(Stream.of("bins").filter(table -> selection.includes(names)), fields)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(taken);
    }
}
