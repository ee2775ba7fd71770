package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.target.LocalTables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * Resolves {@code domain.table} to its folder, when a statement names it, and leaves the rest to Delta's own catalog.
 * Spark's catalog would have to be told of every table beforehand, and takes only ASCII names.
 */
public final class LocalCatalog implements StagingTableCatalog, SupportsNamespaces, FunctionCatalog {
    /** No domain starts with an underscore, so none is taken for the catalog. */
    static final String NAME = "_local";

    private static final String[] BY_PATH = {"delta"};

    private @Nullable SparkEngine engine;
    private QueryTables queryTables = QueryTables.none();

    /** Makes this the default catalog of the engine's new session. */
    static void install(SparkEngine engine, SparkSession session) {
        // S3A buffers its uploads through Hadoop's own local file system, and takes no other.
        if (engine.application().datasets().localPath().isPresent()) {
            LocalDisk.install(session);
        }
        LocalLogStore.install(session, engine.application().datasets());
        session.conf().set("spark.sql.catalog." + NAME, LocalCatalog.class.getName());
        session.conf().set("spark.sql.defaultCatalog", NAME);
        of(session).engine = engine;
    }

    static LocalCatalog of(SparkSession session) {
        return session.withActive(() -> (LocalCatalog) catalogs(session).catalog(NAME));
    }

    private static CatalogManager catalogs(SparkSession session) {
        return session.sessionState().catalogManager();
    }

    void setQueryTables(QueryTables tables) {
        queryTables = tables;
    }

    @Override
    public void initialize(String name, CaseInsensitiveStringMap options) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
        List<String> domains = namespace.length == 0 ? domains() : List.of(domainOf(namespace));
        return Uncheck.get(() -> queryTables.namesAmong(tables().all())).stream()
                .filter(table -> domains.contains(table.domain()))
                .map(table -> Identifier.of(new String[] {table.domain()}, table.table()))
                .toArray(Identifier[]::new);
    }

    @Override
    public boolean tableExists(Identifier name) {
        return find(name).isPresent();
    }

    @Override
    public Table loadTable(Identifier name) throws NoSuchTableException {
        Optional<Table> forQuery = idOf(name).flatMap(id -> Uncheck.get(() -> queryTables.load(engine(), id)));
        return forQuery.isPresent() ? forQuery.get() : delta().loadTable(existing(name));
    }

    @Override
    public Table loadTable(Identifier name, String version) throws NoSuchTableException {
        return delta().loadTable(existing(name), version);
    }

    @Override
    public Table loadTable(Identifier name, long timestampMicros) throws NoSuchTableException {
        return delta().loadTable(existing(name), timestampMicros);
    }

    @Override
    public Table createTable(Identifier name, TableInfo table)
            throws TableAlreadyExistsException, NoSuchNamespaceException {
        return delta().createTable(place(name), asDelta(table));
    }

    @Override
    public StagedTable stageCreate(Identifier name, TableInfo table)
            throws TableAlreadyExistsException, NoSuchNamespaceException {
        return delta().stageCreate(place(name), asDelta(table));
    }

    @Override
    public StagedTable stageReplace(Identifier name, TableInfo table)
            throws NoSuchNamespaceException, NoSuchTableException {
        return delta().stageReplace(existing(name), asDelta(table));
    }

    @Override
    public StagedTable stageCreateOrReplace(Identifier name, TableInfo table) throws NoSuchNamespaceException {
        return delta().stageCreateOrReplace(place(name), asDelta(table));
    }

    @Override
    public Table alterTable(Identifier name, TableChange... changes) throws NoSuchTableException {
        return delta().alterTable(existing(name), changes);
    }

    @Override
    public boolean dropTable(Identifier name) {
        Optional<Location> folder = find(name).map(tables()::folderOf);
        return folder.isPresent()
                && Uncheck.get(() -> {
                    // The log goes first, on a disk in one step, so that a crash leaves no half of a table.
                    Location log = folder.get().resolve("_delta_log");
                    Path local = log.localPath().orElse(null);
                    if (local == null) {
                        log.deleteTree();
                    } else {
                        Files.move(local, local.resolveSibling("_dropped_" + System.nanoTime()));
                    }
                    folder.get().deleteTree();
                    return true;
                });
    }

    @Override
    public void renameTable(Identifier from, Identifier to) {
        throw refusal("A table cannot be renamed in SQL. Set `rename` in its spec, or use CREATE TABLE ... AS.");
    }

    @Override
    public String[][] listNamespaces() {
        return domains().stream().map(domain -> new String[] {domain}).toArray(String[][]::new);
    }

    @Override
    public String[][] listNamespaces(String[] namespace) {
        return namespace.length == 0 ? listNamespaces() : new String[0][];
    }

    @Override
    public Map<String, String> loadNamespaceMetadata(String[] namespace) throws NoSuchNamespaceException {
        if (namespace.length > 0) {
            domainOf(namespace);
        }
        return Map.of();
    }

    /** A domain's folder comes with its first table. */
    @Override
    public void createNamespace(String[] namespace, Map<String, String> metadata) {}

    @Override
    public void alterNamespace(String[] namespace, NamespaceChange... changes) {
        throw refusal("A domain has no properties in SQL. Edit its _config.sl.yml.");
    }

    @Override
    public boolean dropNamespace(String[] namespace, boolean cascade) {
        throw refusal("A domain cannot be dropped in SQL. Drop its tables one by one.");
    }

    @Override
    public Identifier[] listFunctions(String[] namespace) {
        return new Identifier[0];
    }

    /** Without this Spark would blame the catalog for a misspelt function. */
    @Override
    public UnboundFunction loadFunction(Identifier name) throws NoSuchFunctionException {
        throw new NoSuchFunctionException(name);
    }

    private List<String> domains() {
        List<String> domains = new ArrayList<>(Uncheck.get(() -> tables().domains()));
        queryTables.namesAmong(List.of()).forEach(table -> domains.add(table.domain()));
        return domains.stream().distinct().sorted().toList();
    }

    private String domainOf(String[] namespace) throws NoSuchNamespaceException {
        return LocalTables.spelling(String.join(".", namespace), domains())
                .orElseThrow(() -> new NoSuchNamespaceException(namespace));
    }

    private static Optional<TableId> idOf(Identifier name) {
        return name.namespace().length == 0
                ? Optional.empty()
                : Optional.of(new TableId(String.join(".", name.namespace()), name.name()));
    }

    private Optional<TableId> find(Identifier name) {
        return idOf(name).flatMap(id -> Uncheck.get(() -> tables().find(id)));
    }

    private Identifier existing(Identifier name) throws NoSuchTableException {
        boolean isPath = List.of(name.namespace()).equals(List.of(BY_PATH))
                && name.name().startsWith("/");
        return isPath ? name : byPath(find(name).orElseThrow(() -> new NoSuchTableException(name)));
    }

    /** Returns the path at which the table is, or is to be created. */
    private Identifier place(Identifier name) {
        TableId wanted = idOf(name)
                .filter(id -> isFolderName(id.domain()) && isFolderName(id.table()))
                .orElseThrow(() -> refusal(name + " cannot be the name of a table. Write DOMAIN.TABLE."));
        String domain = LocalTables.spelling(wanted.domain(), domains()).orElse(wanted.domain());
        return byPath(find(name).orElse(new TableId(domain, wanted.table())));
    }

    private static boolean isFolderName(String name) {
        return name.matches("[^./\\\\\\p{Cntrl}][^/\\\\\\p{Cntrl}]*");
    }

    private Identifier byPath(TableId table) {
        return Identifier.of(BY_PATH, LocalDisk.pathOf(tables().folderOf(table)));
    }

    private static TableInfo asDelta(TableInfo table) {
        Map<String, String> properties = new HashMap<>(table.properties());
        if (properties.containsKey(TableCatalog.PROP_LOCATION)
                || !properties.getOrDefault(PROP_PROVIDER, "delta").equalsIgnoreCase("delta")) {
            throw refusal("Local tables are Delta tables under datasets. Leave out USING and LOCATION.");
        }
        properties.put(PROP_PROVIDER, "delta");
        TableInfo.Builder builder =
                new TableInfo.Builder().withPartitions(table.partitions()).withConstraints(table.constraints());
        builder.withColumns(table.columns());
        builder.withProperties(properties);
        return builder.build();
    }

    private StagingTableCatalog delta() {
        return (StagingTableCatalog) catalogs(SparkSession.active()).v2SessionCatalog();
    }

    private SparkEngine engine() {
        return Objects.requireNonNull(engine, "the catalog of a copied session");
    }

    private LocalTables tables() {
        return new LocalTables(engine().application());
    }

    private static AutoloadException refusal(String message) {
        return ErrorCode.SQL_INVALID.exception(message);
    }
}
