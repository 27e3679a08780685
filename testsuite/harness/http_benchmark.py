"""Puts an HTTP server in Gerbil, and its twin in C++, under wrk on loopback."""

import os
import re
import signal
import subprocess
from pathlib import Path

from harness.benchmark import Built, build_with_clang, build_with_jird
from harness.case import TESTSUITE
from harness.process import Failure, run

SOURCES = TESTSUITE / "bench" / "http"
CONNECTIONS = 64
SECONDS = 2
HEADERS = ("User-Agent: wrk", "Accept: */*", "Accept-Language: en", "Accept-Encoding: gzip")


def count_requests(url: str) -> int:
    headers = [word for header in HEADERS for word in ("-H", header)]
    greeting = run("curl", "-qs", "--noproxy", "*", *headers, url).expect_status().stdout
    if greeting != "Hello, wrk\n":
        raise Failure(f"the server answered {greeting!r}")
    report = run("wrk", "-t1", f"-c{CONNECTIONS}", f"-d{SECONDS}s", *headers, url).expect_status()
    count = re.search(r"(\d+) requests in", report.stdout)
    if not count or re.search("Socket errors|Non-2xx", report.stdout):
        raise Failure(f"some requests failed:\n{report.stdout}")
    return int(count[1])


def requests_per_cpu_second(built: Built) -> float:
    """Counts the server's time, in the kernel too, and not that of wrk."""
    with subprocess.Popen(built.command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            requests = count_requests(f"http://127.0.0.1:{int(server.stdout.readline())}/hello")
        finally:
            os.kill(server.pid, signal.SIGKILL)
            _, server.returncode, usage = os.wait4(server.pid, 0)
    return requests / float(usage.ru_utime + usage.ru_stime)


def print_http_speed(jird: Path, folder: Path) -> None:
    server = build_with_jird(jird, SOURCES / "server.ss", folder / "http-server")
    twin = build_with_clang(jird, folder, SOURCES / "server.cpp")
    ours, theirs = requests_per_cpu_second(server), requests_per_cpu_second(twin)
    print(
        f"Under wrk with {CONNECTIONS} connections, httpd answers {ours:,.0f} requests per CPU "
        f"second, and C++ {theirs:,.0f}: it takes {theirs / ours:.2f} times as long."
    )
