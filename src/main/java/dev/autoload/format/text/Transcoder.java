package dev.autoload.format.text;

import dev.autoload.io.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/**
 * Gives another encoding as a stream of UTF-8. A byte that cannot be decoded becomes {@link #BAD_BYTE_MARK} and its two
 * hex digits: that is not valid UTF-8, so its row alone is rejected, and the byte can still be shown.
 */
public final class Transcoder extends BulkInputStream {
    static final byte BAD_BYTE_MARK = (byte) 0xFF;

    private static final int CHUNK = 8192;
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final InputStream source;
    private final CharsetDecoder decoder;
    private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
    private final int unitBytes;
    private final ByteBuffer undecoded = ByteBuffer.allocate(CHUNK).flip();
    private final CharBuffer decoded = CharBuffer.allocate(CHUNK);
    private final ByteBuffer ready = ByteBuffer.allocate(CHUNK * 3 + 32).flip();
    private boolean sourceEnded;
    private boolean wantsBytes = true;

    public Transcoder(InputStream source, Charset charset) {
        this.source = source;
        this.decoder = charset.newDecoder();
        this.unitBytes = charset.name().contains("UTF-16") ? 2 : charset.name().contains("UTF-32") ? 4 : 1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!refill()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(target, offset, count);
        return count;
    }

    private boolean refill() throws IOException {
        while (!ready.hasRemaining()) {
            if (wantsBytes && !sourceEnded) {
                undecoded.compact();
                int wanted = undecoded.remaining();
                int count = source.readNBytes(undecoded.array(), undecoded.position(), wanted);
                undecoded.position(undecoded.position() + count).flip();
                sourceEnded = count < wanted;
            }
            if (sourceEnded && !undecoded.hasRemaining()) {
                return false;
            }
            transcode();
        }
        return true;
    }

    private void transcode() {
        ready.clear();
        CoderResult result = decoder.decode(undecoded, decoded.clear(), sourceEnded);
        if (!encoder.reset().encode(decoded.flip(), ready, true).isUnderflow()) {
            // Half a surrogate pair, which the UTF-32 decoder lets through: mark it, and keep what follows.
            while (decoded.hasRemaining()) {
                mark((byte) (decoded.get() >> 8));
                encoder.reset().encode(decoded, ready, true);
            }
        }
        // One unit only: a decoder's error may take in the line end or separator that follows the bad byte.
        for (int i = 0; result.isError() && i < unitBytes && undecoded.hasRemaining(); i++) {
            mark(undecoded.get());
        }
        wantsBytes = result.isUnderflow();
        ready.flip();
    }

    private void mark(byte bad) {
        ready.put(BAD_BYTE_MARK).put((byte) HEX.toHighHexDigit(bad)).put((byte) HEX.toLowHexDigit(bad));
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
