"""Delta and Iceberg tables keep the files of rows that they no longer have."""

import json
import os
import shutil
import struct
import zlib

import pytest

import sqlrough
from sqlrough import SqlroughError

from servers import lines, loans

pa = pytest.importorskip("pyarrow")
deltalake = pytest.importorskip("deltalake")
catalogs = pytest.importorskip("pyiceberg.catalog")

ALL = loans()
LEFT = ALL[ALL.children != 1]


def arrow(frame):
    return pa.Table.from_pandas(frame, preserve_index=False)


def delta(folder):
    for part in (ALL[:30], ALL[30:]):
        deltalake.write_deltalake(folder, arrow(part), mode="append", partition_by="repaid")
    deltalake.DeltaTable(folder).delete("children = 1")
    return folder


def iceberg(tmp_path, warehouse=None, **settings):
    uri = f"sqlite:///{tmp_path}/catalog.db"
    catalog = catalogs.load_catalog("lake", type="sql", uri=uri, warehouse=warehouse or tmp_path.as_uri(), **settings)
    catalog.create_namespace("bank")
    table = catalog.create_table("bank.loans", arrow(ALL).schema)
    table.append(arrow(ALL[:30])), table.append(arrow(ALL[30:]))
    table.delete("children = 1")
    return table


def test_a_delta_table_has_only_its_current_rows(tmp_path):
    folder = delta(tmp_path / "t")
    assert lines(folder) == lines(deltalake.DeltaTable(folder)) == lines(LEFT)
    assert lines(folder, ignore="income") == lines(LEFT, ignore="income")
    assert lines(deltalake.DeltaTable(folder, version=1)) == lines(ALL)
    assert lines(folder, id=None) == lines(folder, id=None)


def test_a_deletion_vector_is_honoured(tmp_path):
    """It is written here by the Delta protocol: a Roaring bitmap of rows 3, 4 and 7, in a file of its own."""
    deltalake.write_deltalake(tmp_path, arrow(ALL), configuration={"delta.enableDeletionVectors": "true"})
    log = (tmp_path / "_delta_log" / f"{0:020}.json").read_text().splitlines()
    [added] = [action["add"] for action in map(json.loads, log) if "add" in action]
    bitmap = struct.pack("<IQI", 1681511377, 1, 0) + struct.pack("<IIHHI3H", 12346, 1, 0, 2, 16, 3, 4, 7)
    (file := tmp_path / "gone.bin").write_bytes(
        b"\1" + struct.pack(">I", len(bitmap)) + bitmap + struct.pack(">I", zlib.crc32(bitmap))
    )
    vector = {
        "storageType": "p",
        "pathOrInlineDv": file.as_uri(),
        "offset": 1,
        "sizeInBytes": len(bitmap),
        "cardinality": 3,
    }
    actions = [{"remove": {"path": added["path"], "dataChange": True}}, {"add": added | {"deletionVector": vector}}]
    (tmp_path / "_delta_log" / f"{1:020}.json").write_text("\n".join(map(json.dumps, actions)))
    assert lines(tmp_path) == lines(ALL.drop([3, 4, 7]))


def test_an_iceberg_table_has_only_its_current_rows(tmp_path, monkeypatch):
    table, expected = iceberg(tmp_path), lines(LEFT)
    folder = table.location().removeprefix("file://")
    assert lines(table) == lines(folder) == lines(table.metadata_location.removeprefix("file://")) == expected
    monkeypatch.setenv("PYICEBERG_CATALOG__LAKE__URI", f"sqlite:///{tmp_path}/catalog.db")
    assert lines("iceberg://lake", table="bank.loans") == expected
    with table.update_schema() as change:
        change.rename_column("income", "pay")
        change.delete_column("children")
    assert lines(folder) == lines(LEFT.drop(columns="children"))
    assert lines(folder, attributes="pay") == lines(LEFT, attributes="income")
    for source, name, cause in (("iceberg://lake", "bank.x", "not exist"), ("iceberg://sea", "a.b", "have: lake")):
        with pytest.raises(SqlroughError, match=cause):
            sqlrough.load(source, table=name)


def test_an_iceberg_file_of_deleted_positions_is_honoured(tmp_path):
    from pyarrow import parquet
    from pyiceberg.manifest import DataFile, DataFileContent, FileFormat
    from pyiceberg.typedef import Record

    table = iceberg(tmp_path)
    data = next(iter(table.scan().plan_files())).file.file_path
    gone = parquet.read_table(data)["loan"].to_pylist()[:2]
    parquet.write_table(pa.table({"file_path": [data] * 2, "pos": [0, 1]}), file := tmp_path / "gone.parquet")
    facts = {"record_count": 2, "file_size_in_bytes": file.stat().st_size, "partition": Record()}
    deletes = DataFile.from_args(
        content=DataFileContent.POSITION_DELETES, file_path=str(file), file_format=FileFormat.PARQUET, **facts
    )
    with table.transaction() as change, change.update_snapshot().fast_append() as append:
        append.append_data_file(deletes)
    assert lines(table.location().removeprefix("file://")) == lines(LEFT[~LEFT.loan.isin(gone)])


def test_large_iceberg_files_are_read_a_few_columns_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlrough.io.stores.iceberg._CELL_BYTES", 10**7)
    assert lines(iceberg(tmp_path), memory_limit="1GB") == lines(LEFT)


def test_an_iceberg_folder_with_two_histories_is_refused(tmp_path):
    table = iceberg(tmp_path)
    table.catalog.drop_table("bank.loans")
    table.catalog.create_table("bank.loans", arrow(ALL).schema).append(arrow(ALL))
    with pytest.raises(SqlroughError, match="which version"):
        sqlrough.load(table.location().removeprefix("file://"))


def test_a_missing_data_file_is_an_error(tmp_path):
    folder, table = delta(tmp_path / "t"), iceberg(tmp_path)
    shutil.rmtree(folder / "repaid=no"), shutil.rmtree(table.location().removeprefix("file://") + "/data")
    for source in (folder, table):
        with pytest.raises(SqlroughError, match=r"not found|No such file"):
            sqlrough.load(source)


def test_both_are_read_on_s3(tmp_path, bucket, monkeypatch):
    bucket.upload(delta(tmp_path / "lake" / "t").parent)
    assert lines(f"s3://{bucket.name}/t/") == lines(LEFT)
    settings = {"s3.endpoint": os.environ["AWS_ENDPOINT_URL"], "s3.region": "us-east-1"}
    table = iceberg(tmp_path, f"s3://{bucket.name}/warehouse", **settings)
    monkeypatch.setenv("PYICEBERG_CATALOG__LAKE__URI", f"sqlite:///{tmp_path}/catalog.db")
    assert lines(table.location()) == lines("iceberg://lake", table="bank.loans") == lines(LEFT)
    for inside in ("t/repaid=no", "t/*/*.parquet", "warehouse", table.location().split("/", 3)[3] + "/data"):
        with pytest.raises(SqlroughError, match="no longer has"):
            sqlrough.load(f"s3://{bucket.name}/{inside}")
