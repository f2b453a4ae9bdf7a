//! A port that is kept for one submission until it is dropped.

use std::collections::BTreeSet;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Range;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::timeout;

/// Below those that systems give to outgoing connections, one of which could take it before the server has started.
const PORTS: Range<u16> = 20_000..32_000;
const TRIES: usize = 1000;

static GIVEN: Mutex<BTreeSet<u16>> = Mutex::new(BTreeSet::new());

pub struct Port(pub u16);

impl Port {
    pub fn find() -> Result<Port, String> {
        let unused = (0..TRIES).map(|_| rand::random_range(PORTS)).filter(|&number| GIVEN.lock().insert(number));
        unused.map(Port).find(Port::is_free).ok_or(format!("no port from {} to {} is free", PORTS.start, PORTS.end))
    }

    pub fn address(&self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.0).into()
    }

    pub async fn is_open(&self) -> bool {
        matches!(timeout(Duration::from_secs(1), TcpStream::connect(self.address())).await, Ok(Ok(_)))
    }

    /// It does not listen: a program that another thread is just starting holds a copy of the socket for a moment.
    pub fn is_free(&self) -> bool {
        let bind = |socket: TcpSocket| socket.set_reuseaddr(cfg!(unix)).and_then(|()| socket.bind(self.address()));
        TcpSocket::new_v4().and_then(bind).is_ok()
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        GIVEN.lock().remove(&self.0);
    }
}
