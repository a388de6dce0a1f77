"""PostgreSQL and MariaDB, each started on loopback with its data in a temporary folder."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pymysql
import pytest

HOST = "127.0.0.1"
PASSWORD = secrets.token_hex()
OWNER = "nobody" if os.geteuid() == 0 else None  # neither server will run as root


def program(name, package):
    """Where a program is. Debian keeps the servers off an ordinary user's PATH."""
    folders = [*os.get_exec_path(), "/usr/sbin", *sorted(glob("/usr/lib/postgresql/*/bin"), reverse=True)]
    if not (found := shutil.which(name, path=os.pathsep.join(folders))):
        pytest.fail(f"{name} is missing. On Debian: apt-get install {package}", pytrace=False)
    return found


@pytest.fixture(scope="class")
def folder():
    with TemporaryDirectory(prefix="id3lit-") as name:
        if OWNER:
            shutil.chown(name, OWNER)
        yield Path(name)


@pytest.fixture(scope="class")
def port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def serve(folder, prepare, start, connect, stop):
    """Run one command to make the data and another to serve it, yield a cursor, and send the signal to stop."""
    log = folder / "log"
    with log.open("w") as output:
        how = {"cwd": folder, "user": OWNER, "stdout": output, "stderr": output}
        if subprocess.run(prepare, timeout=300, **how).returncode:
            pytest.fail(f"{prepare[0]} failed:\n{log.read_text()}", pytrace=False)
        server = subprocess.Popen(start, **how)
    try:
        deadline, connection = time.monotonic() + 120, None
        while connection is None:
            try:
                connection = connect()
            except (psycopg.OperationalError, pymysql.OperationalError) as error:
                if server.poll() is not None or time.monotonic() > deadline:
                    pytest.fail(f"{start[0]} did not answer: {error}\n{log.read_text()}", pytrace=False)
                time.sleep(0.1)
        with closing(connection):
            yield connection.cursor()
    finally:
        server.send_signal(stop)
        server.wait()


@pytest.fixture(scope="class")
def postgres(folder, port):
    (folder / "password").write_text(PASSWORD)
    (folder / "password").chmod(0o644)
    making = "-D data -U tester --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --no-locale --no-sync"
    serving = f"-D data -h {HOST} -p {port} --unix_socket_directories= --fsync=off --jit=off"
    yield from serve(
        folder,
        [program("initdb", "postgresql"), *making.split()],
        [program("postgres", "postgresql"), *serving.split()],
        lambda: psycopg.connect(
            hostaddr=HOST, port=port, user="tester", password=PASSWORD, dbname="postgres", autocommit=True
        ),
        signal.SIGINT,
    )


@pytest.fixture(scope="class")
def mariadb(folder, port):
    (folder / "setup.sql").write_text(
        "CREATE DATABASE trees CHARACTER SET utf8mb4;\n"
        f"GRANT ALL ON trees.* TO tester@'{HOST}' IDENTIFIED BY '{PASSWORD}';\n"
    )
    (folder / "setup.sql").chmod(0o644)
    both = ["--no-defaults", f"--datadir={folder}/data", "--skip-name-resolve", "--innodb-log-file-size=4M"]
    serving = [f"--bind-address={HOST}", f"--port={port}", f"--socket={folder}/socket"]
    yield from serve(
        folder,
        [program("mariadb-install-db", "mariadb-server"), *both, "--skip-test-db"],
        [program("mariadbd", "mariadb-server"), *both, *serving, f"--init-file={folder}/setup.sql"],
        lambda: pymysql.connect(
            host=HOST, port=port, user="tester", password=PASSWORD, database="trees", autocommit=True
        ),
        signal.SIGTERM,
    )
