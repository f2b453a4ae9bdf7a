//! A game's address as people give it, and a socket to it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::http::{HeaderValue, Uri, header};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::protocol::{NewGame, Request, Token, without_secrets};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// Far more than any message of a game.
const MAX_MESSAGE: usize = 1 << 20;
/// Each read fills the buffer with zeros first, and the default is 128 KiB.
const READ_BUFFER: usize = 4096;

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// A `ws://` or `wss://` URL.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    uri: Uri,
    /// The header that carries a player's key.
    authorization: Option<HeaderValue>,
}

/// Also takes the address of a server's page, under any path, or a bare `host:port`, and adds `/ws` to those.
impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Address, String> {
        let bad = |cause: &dyn fmt::Display| format!("{cause}; it takes an address such as ws://127.0.0.1:10340/ws");
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("ws", text.trim()));
        let is_page = scheme.to_ascii_lowercase().starts_with("http");
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "ws" | "http" => "ws",
            "wss" | "https" => "wss",
            _ => return Err(bad(&"unknown scheme")),
        };
        let given: Uri = format!("{scheme}://{}", rest.replace(' ', "%20")).parse().map_err(|cause| bad(&cause))?;
        let host = given.authority().ok_or_else(|| bad(&"it has no host"))?;
        if given.port().is_none() && !host.as_str().ends_with(host.host()) {
            return Err(bad(&"the port is not a number up to 65535"));
        }
        let folder = given.path().trim_end_matches("/index.html").trim_end_matches('/');
        let needs_ws = !folder.ends_with("/ws") && (is_page || folder != given.path());
        let path = if needs_ws { format!("{folder}/ws") } else { given.path().into() };
        let query = given.query().map(|query| format!("?{query}")).unwrap_or_default();
        format!("{scheme}://{host}{path}{query}")
            .parse()
            .map(|uri| Address { uri, authorization: None })
            .map_err(|cause| bad(&cause))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.uri.fmt(f)
    }
}

impl Address {
    /// A key in the address itself comes first.
    pub fn with_key(self, key: Token) -> Address {
        let mut query = form_urlencoded::parse(self.uri.query().unwrap_or_default().as_bytes());
        let has_key = query.any(|(name, _)| name.eq_ignore_ascii_case("key"));
        let authorization = format!("Bearer {}", String::from(key)).parse().ok().filter(|_| !has_key);
        Address { authorization, ..self }
    }

    /// The game that its query asks for, unless that is a party's or the server would refuse it.
    pub fn game(&self) -> Option<NewGame> {
        if let Ok(Request::Play(game)) = self.uri.query().unwrap_or_default().parse() { Some(*game) } else { None }
    }

    pub async fn connect(&self) -> Result<Socket, String> {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .max_message_size(Some(MAX_MESSAGE))
            .max_frame_size(Some(MAX_MESSAGE));
        let mut request = self.uri.clone().into_client_request().map_err(|cause| cause.to_string())?;
        request.headers_mut().extend(self.authorization.clone().map(|value| (header::AUTHORIZATION, value)));
        let cause = match timeout(CONNECT_TIMEOUT, connect_async_with_config(request, Some(config), true)).await {
            Ok(Ok((socket, _))) => return Ok(socket),
            Ok(Err(Error::Http(refusal))) => {
                let body = String::from_utf8_lossy(refusal.body().as_deref().unwrap_or_default());
                let line: String = body.lines().next().unwrap_or_default().chars().take(200).collect();
                format!("it answered HTTP {} {line:?}", refusal.status().as_u16())
            }
            Ok(Err(error)) => error.to_string(),
            Err(_) => format!("no answer in {} s", CONNECT_TIMEOUT.as_secs()),
        };
        Err(without_secrets(&format!("cannot connect to {self}: {cause}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_be_that_of_the_page() {
        for (given, meant) in [
            ("ws://host:1/ws", "ws://host:1/ws"),
            (" HTTP://host:1 ", "ws://host:1/ws"),
            ("localhost:10340", "ws://localhost:10340/ws"),
            ("http://[::1]:1/index.html", "ws://[::1]:1/ws"),
            ("https://host/?party=AB&name=Ada L#top", "wss://host/ws?party=AB&name=Ada%20L"),
            ("http://host/tetris/?rules=srs", "ws://host/tetris/ws?rules=srs"),
            ("http://host/tetris?rules=srs", "ws://host/tetris/ws?rules=srs"),
            ("host/a/b/index.html", "ws://host/a/b/ws"),
            ("http://host/tetris/ws", "ws://host/tetris/ws"),
            ("ws://host/socket", "ws://host/socket"),
            ("wss://host/tetris/ws?bot=hard", "wss://host/tetris/ws?bot=hard"),
        ] {
            assert_eq!(given.parse::<Address>().unwrap().to_string(), meant);
        }
        for bad in ["", "ftp://host", "ws://", "host:port", "host:99999"] {
            assert!(bad.parse::<Address>().is_err(), "{bad:?}");
        }
    }
}
