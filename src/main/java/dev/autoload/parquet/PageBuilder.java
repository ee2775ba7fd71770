package dev.autoload.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;

/** The scratch space in which a writer's columns take turns to assemble and compress a page. */
final class PageBuilder {
    private final Bytes body = new Bytes();
    private final Bytes compressed = new Bytes();
    private final SnappyCodec snappy = new SnappyCodec();
    private final PageStore store = new PageStore();
    private int[] indexes = new int[0];

    /** Describes a finished page, whose compressed content the builder keeps until {@link #forgetPages}. */
    record Page(byte[] header, long contentOffset, int contentBytes, int uncompressedContentBytes) {
        long storedBytes() {
            return (long) header.length + contentBytes;
        }

        long uncompressedBytes() {
            return (long) header.length + uncompressedContentBytes;
        }
    }

    void write(Page page, OutputStream out) throws IOException {
        out.write(page.header());
        store.writeTo(out, page.contentOffset(), page.contentBytes());
    }

    void forgetPages() {
        store.clear();
    }

    Bytes newBody() {
        body.resize(0);
        return body;
    }

    int[] indexes(int count) {
        if (indexes.length < count) {
            indexes = new int[count];
        }
        return indexes;
    }

    /** Completes the header with sizes and a checksum. */
    Page seal(PageHeader header, Bytes content) {
        snappy.compress(content, compressed);
        int length = compressed.size();
        CRC32 checksum = new CRC32();
        checksum.update(compressed.array(), 0, length);
        header.setUncompressed_page_size(content.size())
                .setCompressed_page_size(length)
                .setCrc((int) checksum.getValue());
        return new Page(Thrift.serialise(header), store.add(compressed), length, content.size());
    }
}
