//! A port for a program that must be told its number.

use std::fmt;

use tokio::net::TcpSocket;

/// While this is bound, the kernel gives the port to nobody who asks for a free one. It does not listen, so a server that
/// asks for it by number can.
pub struct Port(TcpSocket);

impl Port {
    pub fn reserve() -> Port {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_reuseaddr(true).unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        Port(socket)
    }

    pub fn number(&self) -> u16 {
        self.0.local_addr().unwrap().port()
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
