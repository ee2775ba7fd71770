package dev.autoload.format.tabular;

import static dev.autoload.format.tabular.Spec.stating;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.autoload.format.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderTest {
    @TempDir
    Path folder;

    static Stream<Arguments> files() {
        return Stream.of(
                arguments("all text", "team,city\nOtters,Lyon\nHerons,Ghent\n", "team|city", 2),
                arguments("an underlined header", "id,name\n--,----\n1,Ann\n2,Bob\n", "id|name", 2),
                arguments("dashes for missing values", "team,city\n-,-\nOtters,Lyon\n", "team|city", 2),
                arguments("a header that psql underlines", " id | name\n----+-----\n  1 | Ann\n", "id|name", 1),
                arguments("names as labels", "Customer,Ace\nPeriod,March\n\nfoo,bar\nTea,x\nPie,y\n", "foo|bar", 2),
                arguments("a header alone", "id,name\n", "id|name", 0),
                arguments("no header", "1,Ann,2024-01-05\n2,Bob,2024-01-06\n", "||", 2),
                arguments("no header, a missing value", "1,Ann,NA\n2,Bob,4\n3,Cy,5\n", "||", 3),
                arguments("no header, a sparse first row", "1,,,\n2,Bob,4,x\n3,Cy,5,y\n", "|||", 3),
                arguments("no header, prices", "Tea,$4.50\nPie,$3.00\n", "|", 2),
                arguments("one row of values", "1,Ann,4.5\n", "||", 1),
                arguments("years", "country,2021,2022\nFR,1500,1900\nDE,14,17\n", "country|2021|2022", 2),
                arguments("only years", "2021,2022,2023\n5,6,7\n", "2021|2022|2023", 1),
                arguments("one year", "country,2021\nFR,1.5\nDE,1.7\n", "country|2021", 2),
                arguments("years as values", "Ann,1990,1994\nBob,1985,1989\n", "||", 2),
                arguments("an amount like a year", "Ann,2000\nBob,3500\n", "|", 2),
                arguments("dates over numbers", "shop,2024-01-01,2024-01-02\nA,1,2\n", "shop|2024-01-01|2024-01-02", 1),
                arguments("an unnamed index", ",value\n0,1.5\n1,2.5\n", "|value", 2),
                arguments("an unnamed index, all text", ",name\n0,Ann\n1,Bob\n", "|name", 2),
                arguments("mostly unnamed", "name,,,\nAnn,1,2,3\nBob,4,5,6\n", "name|||", 2),
                arguments("a title", "Stock\n\nid,qty\n1,2\n", "id|qty", 1),
                arguments("a title over text", "Teams\nteam,city\nOtters,Lyon\n", "team|city", 1),
                arguments("a title over one column", "Stock\n\nqty\n1\n2\n", "qty", 2),
                arguments("a title over spaced text", "Teams\n\nteam, city\nOtters, Lyon\n", "team|city", 1),
                arguments("an unclosed quote", "id,\"item,qty\n1,a,2\n3,b,4\n", "id|\"item|qty", 2),
                arguments("a stray quote", "id,\"item,qty\n1,a,2\n3,b,4\n5,c 3\",6\n7,d,8\n", "id|\"item|qty", 4),
                arguments("a name of two lines", "id,\"net\nprice\",qty\n1,2,3\n", "id|net\nprice|qty", 1),
                arguments("a padded title", "Stock,,\n,,\nid,item,qty\n1,a,2\n", "id|item|qty", 1),
                arguments(
                        "a padded title over text", "Teams,,\nteam,city,lead\nOtters,Lyon,Ann\n", "team|city|lead", 1),
                arguments("a title with commas", "North, South, East and West, 2024\nid,qty\n1,2\n3,4\n", "id|qty", 2),
                arguments("a title with no header", "Readings\n1,2,3\n4,5,6\n", "||", 2),
                arguments("settings", "Run by:,Ann,,\nDate:,2024-01-05,,\nid,a,b,c\n1,2,3,4\n", "id|a|b|c", 1),
                arguments("short settings", "user,ann\nrows,2\n\nid,a,b,c\n1,2,3,4\n5,6,7,8\n", "id|a|b|c", 2),
                arguments("comments", "# made by a, b\n# twice\nid,qty\n1,2\n", "id|qty", 1),
                arguments(
                        "comments that outnumber the rows",
                        "# a, b, c\n# d, e, f\n# g, h, i\nid,qty\n1,2\n",
                        "id|qty",
                        1),
                arguments("a header with a hash", "#id,qty\n1,2\n", "#id|qty", 1),
                arguments("hashes as data", "colour,n\n#fff,1\n#000,2\n", "colour|n", 2),
                arguments("hashes as data, no header", "#fff,1\n#0a0,2\n#bbb,3\n", "|", 3),
                arguments(
                        "merged cells",
                        ",Q1,,Q2,\nshop,in,out,in,out\nA,1,2,3,4\n",
                        "shop|Q1 in|Q1 out|Q2 in|Q2 out",
                        1),
                arguments(
                        "merged downwards",
                        "id,Sales,,note\n,net,gross,\n1,2,3,x\n",
                        "id|Sales net|Sales gross|note",
                        1),
                arguments(
                        "merged years",
                        ",2023,,2024,\nshop,in,out,in,out\nA,1,2,3,4\n",
                        "shop|2023 in|2023 out|2024 in|2024 out",
                        1),
                arguments(
                        "merged under a title",
                        "Sales,,,,\n,Q1,,Q2,\nshop,a,b,a,b\nA,1,2,3,4\n",
                        "shop|Q1 a|Q1 b|Q2 a|Q2 b",
                        1),
                arguments("three lines", "id,A,,,\n,x,,y,\n,p,q,p,q\n1,2,3,4,5\n", "id|A x p|A x q|A y p|A y q", 1),
                arguments("units", "time,heat\ns,K\n1,2\n3,4\n", "time|heat", 2),
                arguments("units beside a blank", "site,rain,wind\n,mm,m/s\nA,1,2\n", "site|rain|wind", 1),
                arguments("units in brackets", "site,load\n[-],[kN]\nA,1\nB,2\n", "site|load", 2),
                arguments("units as signs", "day,cost,vat\nyyyy-mm-dd,€,%\n2024-01-05,1,2\n", "day|cost|vat", 1),
                arguments("units on a quiet day", "site,rain,heat\n,mm,°C\n", "site|rain|heat", 0),
                arguments("a bad value like a unit", "name,size\nAnn,m\nBob,3\nCy,4\n", "name|size", 3),
                arguments("values like units", "from,to\nkg,lb\nm,ft\n", "from|to", 2),
                arguments("a value that is the name", "word\nletter\nword\nphrase\n", "word", 3),
                arguments("a repeated name over numbers", "id\n1\nid\n2\n", "id", 2),
                arguments("a repeated header in capitals", "id,n\n1,2\nID,N\n3,4\n", "id|n", 2),
                arguments(
                        "labels over two columns",
                        "Account,123\nOwner,Ann\n\ntag,kosten\n2024-01-05,4\n",
                        "tag|kosten",
                        1),
                arguments(
                        "labels over like columns",
                        "Report,Sales\nYear,2024\n\nregion,amount\nA,1\nB,2\n",
                        "region|amount",
                        2),
                arguments("labels over text", "Run by:,Ann\nSite:,Lyon\n\nfoo,bar\nOtters,Lyon\n", "foo|bar", 1),
                arguments("padded labels", "Account,123,\nOwner,Ann,\n,,\nfoo,bar,baz\nx,y,4\n", "foo|bar|baz", 1),
                arguments("padded labels over text", "Owner,Ann,\n,,\nfoo,bar,baz\nx,y,z\n", "foo|bar|baz", 1),
                arguments(
                        "labels that outnumber the rows",
                        "Statement\n\nBank,Ace\nOwner,Ann\nIBAN,X1\n\nFrom,2024-01-01\nTo,2024-01-31\n\nday,payee,amount\n2024-01-05,Gas,4\n",
                        "day|payee|amount",
                        1),
                arguments("labels on a quiet day", "Account,123\nOwner,Ann\n\nday,amount\n", "day|amount", 0),
                arguments("a blank line in two columns", "foo,bar\nAnn,1\n\nBob,2\nCy,3\n", "foo|bar", 3),
                arguments("a blank line in text", "foo,bar\nAnn,x\n\nBob,y\nCy,z\n", "foo|bar", 3),
                arguments("a blank line under sparse rows", "foo,bar,\nAnn,1,\n\nBob,2,x\nCy,3,y\n", "foo|bar|", 3),
                arguments("comments over a header alone", "# made by a, b\n# at c, d\nid,qty\n", "id|qty", 0),
                arguments("comments over one column", "# made by me\n# on a day\n# for you\nid\n1\n", "id", 1),
                arguments("terse comments", "#a,b\n#c,d\n#e,f\nid,qty\n1,2\n", "id|qty", 1),
                arguments("comments over text", "# a, b\n# c, d\n# e, f\nteam,city\nOtters,Lyon\n", "team|city", 1),
                arguments(
                        "a blank name over a misfit", "name,,score\nAnn,x,absent\nBob,y,3\nCy,z,4\n", "name||score", 3),
                arguments("row labels from R", "\"a\",\"b\"\n\"1\",5,6\n\"2\",7,8\n", "|a|b", 2),
                arguments("a separator after the header", "a,b,\n1,2\n3,4\n", "a|b", 2),
                arguments("an unnamed last column", "a,b,\n1,2,\n3,4,x\n", "a|b|", 2),
                arguments("a separator after headerless rows", "1,2,\n3,4,\n", "|", 2));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void findsTheHeader(String kind, String text, String columns, int rows) throws IOException {
        Reading read = Reading.ofText(folder, text);
        assertThat(String.join("|", read.layout().columns())).as(kind).isEqualTo(columns);
        assertThat(read.rows()).hasSize(rows);
        assertThat(read.rejects()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b,c\n1,2\n3,4\n", "a,b,c\n1,2,3,4\n5,6,7,8\n", "a,b,c\n1\n2\n3\n", "a,b,c\nx,y\nz,w\n"})
    void keepsAHeaderThatNoRowFits(String text) throws IOException {
        Reading read = Reading.ofText(folder, text);
        assertThat(read.layout().columns()).containsExactly("a", "b", "c");
        assertThat(read.rows()).isEmpty();
        assertThat(read.rejects()).isNotEmpty();
    }

    @Test
    void saysWhatItSkippedAndJoined() throws IOException {
        Reading read = Reading.ofText(folder, "Sales\n\n,Q1,\nshop,in,in\nA,1,2\n");
        assertThat(read.notices())
                .containsExactly("Skipped 2 lines above the header.", "Lines 3 to 4 were joined into one header.");
        assertThat(read.layout().facts().skipLines()).isEqualTo(2);
        assertThat(read.items().get(0).line()).isEqualTo(5);
    }

    @Test
    void aShortFirstRowWithNoHeaderIsRejectedAndNotSkipped() throws IOException {
        assertThat(Reading.ofText(folder, "1,a\n2,b,3\n4,c,5\n").rejects()).containsExactly("1 ROW_TOO_FEW_FIELDS");
        assertThat(Reading.ofText(folder, "1,\"a,2\n2,b,3\n4,c,5\n").rejects()).containsExactly("1 ROW_UNCLOSED_QUOTE");
    }

    @Test
    void saysWhenTheFirstLineCouldBeEither() throws IOException {
        assertThat(Reading.ofText(folder, "1,a,oops\n2,b,3\n").notices())
                .singleElement()
                .asString()
                .contains("`withHeader: false`");
        assertThat(Reading.ofText(folder, "id,1,2\na,4,5\n").notices())
                .singleElement()
                .asString()
                .contains("`withHeader: true`");
    }

    @Test
    void aHeaderThatMayBeACommentGetsAWarning() throws IOException {
        for (String text : List.of("# by, me\nfoo,bar\nAnn,Oslo\n", "# made, today\n# by, me\n1,2\n3,4\n")) {
            assertThat(Reading.ofText(folder, text).notices())
                    .anyMatch(notice -> notice.contains("If it is a comment"));
        }
        assertThat(Reading.ofText(folder, "# id,qty\n1,2\n").notices()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# one, two\n# three, four\nid,qty\n1,2\n# five, six\n",
                "# one\n# two\n# three\nid,qty\n1,2\n# four\n# five\n",
                "#one,a\n#two,b\n#three,c\nid,qty\n1,2\n#end,d\n"
            })
    void commentsAroundATinyTableAreNotItsHeader(String text) throws IOException {
        Reading read = Reading.ofText(folder, text);
        assertThat(read.layout().columns()).containsExactly("id", "qty");
        assertThat(read.joinedRows()).containsExactly("1|2");
    }

    @Test
    void aNameBesideRemarksOrLettersIsNoLineOfUnits() throws IOException {
        for (String first : List.of("Ann,(sick),(sick)", "Ann,A,C")) {
            Reading read = Reading.ofText(folder, "name,maths,art\n" + first + "\nBob,5,6\nCy,7,8\n");
            assertThat(read.rows()).as(first).hasSize(3);
        }
    }

    @Test
    void aSpecThatSkipsTheUnitsItselfLosesNoRow() throws IOException {
        Reading read = Reading.ofText(folder, "time,heat\ns,K\n1,2\n3,4\n", stating(spec -> spec.skipRows = 1));
        assertThat(read.joinedRows()).containsExactly("1|2", "3|4");
    }

    @Test
    void whatIsStatedHolds() throws IOException {
        assertThat(Reading.ofText(folder, "1,2\n3,4\n", stating(spec -> spec.withHeader = true))
                        .layout()
                        .columns())
                .containsExactly("1", "2");
        assertThat(Reading.ofText(folder, "a,b\nc,d\n", stating(spec -> spec.withHeader = false))
                        .joinedRows())
                .containsExactly("a|b", "c|d");
        assertThat(Reading.ofText(folder, "x,\"y\na,b\nc,d\n", stating(spec -> spec.skipLines = 1))
                        .joinedRows())
                .containsExactly("c|d");
    }

    @Test
    void aTableThatWasMadeFromAPreambleKeepsItsColumns() throws IOException {
        ReadOptions options = stating(spec -> spec.knownColumns = List.of("Account", "123"));
        Reading read = Reading.ofText(folder, "Account,123\nCurrency,EUR\n\nname,n\na,5\nb,6\n", options);
        assertThat(read.layout().columns()).containsExactly("Account", "123");
    }

    @Test
    void knownColumnsFindTheHeaderUnderAFullWidthTitle() throws IOException {
        ReadOptions options = stating(spec -> spec.knownColumns = List.of("team_name", "city"));
        Reading read = Reading.ofText(folder, "Teams,by city\nTeam Name,City\nOtters,Lyon\n", options);
        assertThat(read.layout().columns()).containsExactly("Team Name", "City");
        assertThat(read.notices()).containsExactly("Skipped 1 line above the header.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-1.5e3|NUMBER",
                "1.234,56|NUMBER",
                "1 234 €|NUMBER",
                "(12)|NUMBER",
                "5%|NUMBER",
                "12 High|TEXT",
                "1.2.3.4|TEXT",
                "2024-01-05T10:00:00Z|MOMENT",
                "5 Jan 2024|MOMENT",
                "Jan 5, 2024|MOMENT",
                "01.02.2024|MOMENT",
                "9:30 PM|MOMENT",
                "Oct-13|TEXT",
                "TRUE|BOOLEAN",
                "N/A|MISSING",
                "Q1|TEXT"
            })
    void tellsValuesFromNames(String cell, CellKind kind) {
        assertThat(CellKind.of(cell)).isEqualTo(kind);
    }
}
