package dev.autoload.parquet;

import java.io.IOException;
import java.io.InputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TEndpointTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/** Writes and reads Parquet's structures. The library's own stream transport would start the logging framework. */
final class Thrift extends TEndpointTransport {
    private final Bytes out = new Bytes();

    private final InputStream in;
    private int bytesRead;

    private Thrift(InputStream in) throws TTransportException {
        super(new TConfiguration());
        this.in = in;
    }

    /** Fills the structure, and returns how many bytes it took. */
    static int read(TBase<?, ?> structure, InputStream in) throws IOException {
        try (Thrift transport = new Thrift(in)) {
            structure.read(new TCompactProtocol(transport));
            return transport.bytesRead;
        } catch (TException failure) {
            throw failure.getCause() instanceof IOException io
                    ? io
                    : new IOException("A Parquet file is damaged: " + failure.getMessage(), failure);
        }
    }

    static byte[] serialise(TBase<?, ?> structure) {
        try (Thrift transport = new Thrift(InputStream.nullInputStream())) {
            structure.write(new TCompactProtocol(transport));
            return transport.out.toArray();
        } catch (TException incomplete) {
            throw new IllegalStateException(incomplete);
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        out.put(bytes, offset, length);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws TTransportException {
        try {
            int count = in.read(bytes, offset, length);
            bytesRead += count;
            return count;
        } catch (IOException failure) {
            throw new TTransportException(failure);
        }
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void open() {}

    @Override
    public void close() {}
}
