import os
import uuid
from dataclasses import dataclass
from typing import Any

import pytest


@pytest.fixture(autouse=True)
def own_credentials(monkeypatch, tmp_path):
    """The libraries get keys, a region and an endpoint of ours, and look for no others."""
    for name in [name for name in os.environ if name.startswith(("AWS_", "PYICEBERG_", "PG"))]:
        monkeypatch.delenv(name)
    settings = {
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing-secret",
        "AWS_REGION": "us-east-1",
        "AWS_ENDPOINT_URL": os.environ.get("SQLROUGH_TEST_S3", "http://127.0.0.1:1"),
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "HOME": str(tmp_path),
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)


@dataclass
class Server:
    port: str
    name: str
    admin: Any

    @property
    def url(self):
        return self.at(self.port)

    def at(self, port, user=None):
        """A URL whose default schema is the test's own."""
        info = self.admin.info
        return f"postgresql://{user or info.user}@{info.host}:{port}/{info.dbname}?options=-csearch_path%3D{self.name}"

    def run(self, sql):
        result = self.admin.execute(sql)
        return result.fetchall() if result.description is not None else None

    def tables(self):
        return [
            name for (name,) in self.run(f"SELECT tablename FROM pg_tables WHERE schemaname = '{self.name}' ORDER BY 1")
        ]


@pytest.fixture
def postgres():
    if "SQLROUGH_TEST_POSTGRES" not in os.environ:
        pytest.skip("set SQLROUGH_TEST_POSTGRES to a server's connection string")
    pytest.importorskip("adbc_driver_postgresql")
    with pytest.importorskip("psycopg").connect(os.environ["SQLROUGH_TEST_POSTGRES"], autocommit=True) as admin:
        server = Server(admin.info.port, f"test_{uuid.uuid4().hex}", admin)
        server.run(f"CREATE SCHEMA {server.name}; SET search_path = {server.name}; SET TimeZone = 'UTC'; SET jit = off")
        yield server
        server.run(f"DROP SCHEMA {server.name} CASCADE")


@dataclass
class Bucket:
    name: str
    files: Any

    def put(self, key, content):
        with self.files.open_output_stream(f"{self.name}/{key}", compression=None) as file:
            file.write(content)
        return f"s3://{self.name}/{key}"

    def upload(self, folder):
        for file in folder.rglob("*"):
            if file.is_file():
                self.put(file.relative_to(folder), file.read_bytes())


@pytest.fixture
def bucket():
    if "SQLROUGH_TEST_S3" not in os.environ:
        pytest.skip("set SQLROUGH_TEST_S3 to the URL of an S3 server on loopback, such as moto_server")
    files = pytest.importorskip("pyarrow.fs").S3FileSystem(
        endpoint_override=os.environ["SQLROUGH_TEST_S3"], region="us-east-1", allow_bucket_creation=True
    )
    files.create_dir(name := f"test-{uuid.uuid4().hex}")
    return Bucket(name, files)
