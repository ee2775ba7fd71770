package dev.autoload.target;

/**
 * What a table shows of changes that one writer did not make.
 *
 * @param surplusRows how many rows it holds beyond those that the writer's commits left; negative when it holds fewer
 * @param hasRowsWithoutFile whether some row's {@code _file} is null, or there is no such column
 * @param hasAddedRows whether its history shows that another program wrote some of its rows
 */
public record OtherWrites(long surplusRows, boolean hasRowsWithoutFile, boolean hasAddedRows) {}
