"""The relay does to a connection what the tests and the benchmark count on."""

import socket
import time

import pytest
from benches.driver.relay import HOST, Relay


@pytest.fixture
def target():
    with socket.create_server((HOST, 0)) as listener:
        listener.settimeout(10)
        yield listener


def port_of(listener):
    return listener.getsockname()[1]


def connect(relay):
    return socket.create_connection((HOST, relay.port), timeout=10)


def test_bytes_and_the_close_come_late_but_in_order(target):
    with Relay(port_of(target), round_trip_ms=200, jitter_ms=100) as relay:
        start = time.monotonic()
        with connect(relay) as client:
            for number in range(20):
                client.send(bytes([number]))
                time.sleep(0.001)
        with target.accept()[0] as server:
            assert server.recv(21, socket.MSG_WAITALL) == bytes(range(20))
        assert time.monotonic() - start >= 0.05


def test_a_stall_holds_bytes_and_new_connections_until_it_ends(target):
    with Relay(port_of(target)) as relay, connect(relay) as client, target.accept()[0] as server:
        relay.stall()
        server.send(b"held")
        with connect(relay):
            for waiting, wait in [(client, lambda: client.recv(4)), (target, target.accept)]:
                waiting.settimeout(0.1)
                with pytest.raises(TimeoutError):
                    wait()
                waiting.settimeout(10)
            relay.resume()
            assert client.recv(4) == b"held"
            target.accept()[0].close()


def test_a_cut_resets_and_refuses_and_the_relay_can_then_lead_elsewhere(target):
    with Relay(port_of(target)) as relay, connect(relay) as client, target.accept()[0] as server:
        client.send(b"1")
        assert server.recv(1) == b"1"
        relay.cut()
        for end in [client, server]:
            with pytest.raises(ConnectionResetError):
                end.recv(1)
        with pytest.raises(ConnectionRefusedError):
            connect(relay)

        with socket.create_server((HOST, 0)) as other:
            relay.target = port_of(other)
            relay.resume()
            with connect(relay) as again, other.accept()[0] as found:
                again.send(b"2")
                assert found.recv(1) == b"2"
