package dev.autoload.arrival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.Problem;
import dev.autoload.support.Debezium;
import dev.autoload.support.Packed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FileRouterTest extends WaitingFilesFixture {
    private final Debezium item = Debezium.of("item");

    private static List<String> routes(FileRouter.Sorted sorted) {
        List<String> routes = new ArrayList<>();
        sorted.queues().forEach((table, files) -> files.forEach(file -> routes.add(file.label() + " -> " + table)));
        sorted.unrouted()
                .forEach(file -> routes.add(file.file().label() + " -> "
                        + (file.problem() == null ? "nothing" : file.problem().code())));
        return routes;
    }

    @Test
    void routesEachMemberAndSheetAndMovesNothing() throws IOException {
        data.drop("shop/item_1.csv", "id\n1\n")
                .drop("shop/day.zip", Packed.zip("item.csv", "id\n2\n", "map.png", "x"))
                .drop("shop/book.xlsx", Packed.workbook("North", "id\n1", "South", "no\n2"))
                .drop("shop/empty.zip", Packed.zip(".hidden", "x"))
                .drop("loose.csv", "id\n1\n");

        assertThat(routes(sort()))
                .containsExactlyInAnyOrder(
                        "shop/item_1.csv -> shop.item",
                        "shop/day.zip/item.csv -> shop.item",
                        "shop/day.zip/map.png -> FILE_UNSUPPORTED",
                        "shop/book.xlsx [North] -> shop.book_north",
                        "shop/book.xlsx [South] -> shop.book_south",
                        "shop/empty.zip -> nothing",
                        "loose.csv -> FILE_NO_DOMAIN");
        assertThat(data.files("incoming")).hasSize(5);
        assertThat(ledger.deliveries().in(Delivery.State.OPEN)).isEmpty();
    }

    @Test
    void refusesAFileWithoutASpecWhenNoneMayBeInferred() throws IOException {
        data.spec("shop.item", "attributes: [{name: id, type: long}]")
                .drop("shop/item.csv", "id\n1\n")
                .drop("shop/sale.csv", "id\n1\n");

        assertThat(routes(sort(FileRouter.NewTables.REFUSE)))
                .containsExactly("shop/item.csv -> shop.item", "shop/sale.csv -> FILE_NO_TABLE");
    }

    @Test
    void leavesOutTheMembersThatAnEarlierRunSettled() throws IOException {
        data.drop("shop/day.zip", Packed.zip("item.csv", "id\n1\n", "sale.csv", "no\n2\n"));
        WaitingFile member = queue().get(0);
        long delivery = member.arrival().register(ledger);
        ledger.files()
                .setOutcome(ledger.files().add(delivery, null, ITEM, member.identify()), Outcome.LOADED, "APPEND");
        ledger.deliveries().markWaiting(delivery);

        assertThat(routes(sort())).containsExactly("shop/day.zip/sale.csv -> shop.sale");
    }

    @Test
    void dividesAChangeFileAmongItsTables() throws IOException {
        Debezium.configure(data, "qualifiedNames: false")
                .drop(
                        "shop/a/1.jsonl",
                        item.insert(1, "{'id':1}") + Debezium.of("sale").insert(2, "{'no':1}"));

        assertThat(routes(sort()))
                .containsExactly(
                        "shop/a/1.jsonl [db.public.item] -> shop.item", "shop/a/1.jsonl [db.public.sale] -> shop.sale");
        assertThat(queue().get(0).lineageName()).isEqualTo("a/1.jsonl");
    }

    @Test
    void twoSourceTablesNeverShareATableUnasked() throws IOException {
        Debezium.configure(data, "qualifiedNames: false")
                .drop(
                        "shop/1.jsonl",
                        item.insert(1, "{'id':1}") + new Debezium("db", "old", "item").insert(2, "{'id':1}"));

        assertThat(routes(sort())).containsExactly("shop/1.jsonl -> FILE_NO_TABLE");
    }

    @Test
    void changeFilesWaitBehindOneThatIsRefused() throws IOException {
        Debezium.configure(data, "qualifiedNames: false")
                .drop("shop/10.jsonl", item.insert(3, "{'id':3}"))
                .drop("shop/2.jsonl", "no events\n")
                .drop("shop/1.jsonl", item.insert(1, "{'id':1}"));

        assertThat(queue()).extracting(WaitingFile::lineageName).containsExactly("1.jsonl");
        assertThat(report.failures())
                .singleElement()
                .satisfies(
                        failure -> assertThat(failure.problem().message()).startsWith("1 file waits behind 2.jsonl"));
    }

    @Test
    void takesNoMoreChangeFilesThanARunMay() throws IOException {
        Debezium.configure(data, "qualifiedNames: false, maxFilesPerRun: 1")
                .drop("shop/1.jsonl", item.insert(1, "{'id':1}"))
                .drop("shop/2.jsonl", item.insert(2, "{'id':2}"));

        assertThat(queue()).extracting(WaitingFile::lineageName).containsExactly("1.jsonl");
        assertThat(notices()).singleElement().asString().contains("1 file waits for the next run");
    }

    @Test
    void anUnroutedFileIsReportedWithoutBeingTouchedAndSettledWithoutAWord() throws IOException {
        data.drop("shop/map.png", "x");
        UnroutedFile unrouted = sort().unrouted().get(0);

        unrouted.reportTo(report, problem -> new Problem(problem.code(), "advice"));
        assertThat(report.failures())
                .extracting(failure -> failure.problem().message())
                .containsExactly("advice");
        assertThat(data.files("incoming")).hasSize(1);

        new UnroutedFiles(ledger, areas()).settle(unrouted);
        assertThat(report.files()).hasSize(1);
        assertThat(data.files("datasets/ingesting")).containsExactly("shop/map.png");
        assertThat(ledger.files().settledOf(unrouted.file().arrival().id()))
                .extracting(LedgerFile::outcome)
                .containsExactly(Outcome.FAILED);
    }
}
