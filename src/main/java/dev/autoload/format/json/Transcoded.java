package dev.autoload.format.json;

import dev.autoload.format.BulkInputStream;
import dev.autoload.format.DocumentEncoding;
import dev.autoload.format.Utf8Buffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;

/** Text of another encoding as UTF-8, in which what could not be decoded stays undecodable. */
final class Transcoded extends BulkInputStream {
    private final Reader source;
    private final char[] characters = new char[8192];
    private final Utf8Buffer pending = new Utf8Buffer();
    private int taken;

    Transcoded(InputStream content, DocumentEncoding encoding) {
        this.source = encoding.decode(content, Utf8Buffer.UNDECODABLE);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (taken == pending.length()) {
            int count = source.read(characters);
            if (count < 0) {
                return -1;
            }
            pending.clear();
            pending.append(characters, 0, count);
            taken = 0;
        }
        int count = Math.min(length, pending.length() - taken);
        System.arraycopy(pending.bytes(), taken, target, offset, count);
        taken += count;
        return count;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
