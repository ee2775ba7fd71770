package dev.autoload.cli;

class DeltaContractTest extends SinkContract {
    @Override
    Warehouse warehouse() {
        return Warehouse.DELTA;
    }
}
