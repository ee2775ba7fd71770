package dev.autoload.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.arrival.WaitingFilesFixture;
import dev.autoload.spec.WriteStrategy.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ArchiveFeedsTest extends WaitingFilesFixture {
    @BeforeEach
    void archiveThreeDays() throws IOException {
        for (int day = 1; day <= 3; day++) {
            data.drop("shop/item_2024010" + day + ".csv", "id\n" + day + "\n");
            archive(queue().get(0));
        }
    }

    private List<Feed> feedsUnder(Type strategy) throws IOException {
        data.spec(
                "shop.item",
                "attributes: [{name: id, type: long}]\nmetadata: {writeStrategy: {type: " + strategy + "}}");
        ArchiveFeeds archive = new ArchiveFeeds(ledger, areas(), router().workFolder(), rules().spec(), false);
        return ArchiveFeeds.feedsOf(archive.of(ledger.files().live(ITEM)));
    }

    @Test
    void givesEachFileInOrderWithALaterLoadTime() throws IOException {
        List<Feed> feeds = feedsUnder(Type.APPEND);

        assertThat(feeds)
                .extracting(Feed::lineageName)
                .containsExactly("item_20240101.csv", "item_20240102.csv", "item_20240103.csv");
        assertThat(feeds.stream().map(Feed::loadTime).toList()).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void needsNoFileBeforeTheLastSnapshot() throws IOException {
        Files.delete(data.root().resolve("datasets/archive/shop/item_20240101.csv"));

        assertThat(feedsUnder(Type.OVERWRITE)).extracting(Feed::lineageName).containsExactly("item_20240103.csv");
    }

    @Test
    void refusesAnArchivedFileThatHasChanged() throws IOException {
        data.write("datasets/archive/shop/item_20240102.csv", "id\n7\n");

        assertThatThrownBy(() -> feedsUnder(Type.APPEND)).hasMessageContainingAll("lacks 1 file", "item_20240102.csv");
    }
}
