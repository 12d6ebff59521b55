"""What exists only to save time or working memory. No file here changes a tree.

    jobs, bands, tiles     cut the work into pieces that fit the cache, and share them among threads
    gathering              keep each node's rows together in memory
    sorting, ranking       sort integers in place of asking for an argsort
    counting               fill a count table by packed keys
    screening, shortlist   pass over columns and thresholds that cannot win
    variance_screen,       estimate each column's best gain for screening,
    class_screen, layout   from rows that are sorted within their nodes
    two_rows               score the smallest nodes without counting
    logarithms             entropy's terms from a table, or in float32
    chunks, many_classes   two shortcuts in scoring thresholds
    lookup                 find a category's group by a table
    padding                lay nodes of about one size side by side
    together               grow the folds of a cross-validation in one pass

A note such as "1.4x on continuous" says how much longer such a table from tests/benchmarks/tables.py
takes without the shortcut. Keep a second code path only if it gains a fifth, or if a case would be a tenth
slower without it and its small neighbours.
"""
