package dev.autoload.parquet;

import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TEndpointTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/** Serialises Parquet's structures. The library's own stream transport would start the logging framework. */
final class Thrift extends TEndpointTransport {
    private final Bytes out = new Bytes();

    private Thrift() throws TTransportException {
        super(new TConfiguration());
    }

    static byte[] serialise(TBase<?, ?> structure) {
        try (Thrift transport = new Thrift()) {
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
        throw new TTransportException("This transport only writes");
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
