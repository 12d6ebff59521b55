import socket

from explorer.ui.tuning import send_without_delay


def delays(connection):
    return not connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_present_and_later_connections_to_the_server_send_without_delay():
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        with socket.create_connection(address) as client, server.accept()[0] as present:
            send_without_delay(address[1])
            with socket.create_connection(address), server.accept()[0] as later:
                assert [delays(each) for each in (present, later, client)] == [False, False, True]
