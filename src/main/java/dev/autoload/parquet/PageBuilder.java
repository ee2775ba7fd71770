package dev.autoload.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;

/** The scratch space in which a writer's columns take turns to assemble and compress a page. */
final class PageBuilder {
    private final Bytes body = new Bytes();
    private final Bytes compressed = new Bytes();
    private final PageCompressor compressor = new PageCompressor();
    private int[] indexes = new int[0];

    record Page(byte[] header, byte[] content, int uncompressedContentBytes) {
        long storedBytes() {
            return (long) header.length + content.length;
        }

        long uncompressedBytes() {
            return (long) header.length + uncompressedContentBytes;
        }

        void writeTo(OutputStream out) throws IOException {
            out.write(header);
            out.write(content);
        }
    }

    /** Empty, for the next page's content. */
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
        compressor.compress(content, compressed);
        CRC32 checksum = new CRC32();
        checksum.update(compressed.array(), 0, compressed.size());
        header.setUncompressed_page_size(content.size())
                .setCompressed_page_size(compressed.size())
                .setCrc((int) checksum.getValue());
        return new Page(Thrift.serialise(header), compressed.toArray(), content.size());
    }
}
