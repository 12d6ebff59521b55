from explorer.data.catalog import read_sample


def test_changing_a_sample_reaches_no_other_caller(expected, values):
    mine = read_sample("tennis_numeric")
    mine.frame["humidity"].array[1] = 0
    mine.frame.loc[0, "humidity"] = 0
    mine.frame["extra"] = 1
    mine.row_ids[0] = 99
    mine.notes.append("mine")
    theirs = read_sample("tennis_numeric")
    assert (values(theirs.frame), theirs.row_ids[0], theirs.notes) == (expected("tennis_numeric"), 2, [])
