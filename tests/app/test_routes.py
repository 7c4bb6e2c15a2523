"""The app's own routes, on a server of its own on this machine."""

import http.client
import json

import pytest
from websockets.sync.client import connect

from lab import uploads
from tests.samples import SAMPLES


def request(server, method, path, body=None, **headers):
    connection = http.client.HTTPConnection("localhost", server.port, timeout=60)
    try:
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def frame(server, key):
    with connect(f"ws://localhost:{server.port}/_whp/frames", proxy=None, max_size=None) as socket:
        socket.send(json.dumps({"want": key}))
        while "progress" in (reply := json.loads(socket.recv(60))):
            pass
    return reply


@pytest.mark.parametrize("header", [{"Host": "other.test"}, {"Origin": "http://other.test"}])
def test_requests_in_another_sites_name_are_refused(server, header):
    assert request(server, "POST", "/_whp/upload", b"1", **header)[0] == 403
    assert request(server, "POST", "/_whp/upload", b"1")[0] == 200


def test_an_oversized_upload_is_refused_before_it_is_sent(server):
    size = str(uploads.MOST_BYTES + 1)
    status, reason = request(server, "POST", "/_whp/upload", Content_Length=size)
    assert (status, "limit" in reason) == (400, True)


def test_only_the_listed_files_are_served(server):
    assert request(server, "GET", "/_whp/any/mount.js")[0] == 200
    assert request(server, "GET", "/_whp/any/server.py")[0] == 404


def test_an_upload_is_reached_only_through_its_token(server):
    _, token = request(
        server, "POST", "/_whp/upload?name=w.csv", SAMPLES["transitions"]["weather.csv"]
    )
    assert "rain" in json.dumps(frame(server, f"mcmc-mixing/chain?data={token}")["frame"])
    assert "frame" not in frame(server, f"mcmc-mixing/chain?data={token[:-1]}")
    _, table = request(server, "POST", "/_whp/export/x.csv", f"mcmc-mixing/chain?data={token}")
    assert "--data w.csv" in table
    assert token.partition(":")[2] not in table


def test_a_request_passes_the_same_checks_as_a_link(server):
    reply = frame(server, "tail-bounds/tails?n=1e12")
    assert (list(reply["refused"]), reply["values"]["n"]) == (["n"], "100")
    assert "no experiment" in frame(server, "tail-bounds/nothing")["failure"]
