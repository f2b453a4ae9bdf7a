//! Who a client is: its address, behind a proxy too, and the site whose page opened its socket.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use axum::http::{HeaderMap, Uri, header};
use ipnet::{IpNet, Ipv6Net};
use tracing::info;

use super::refusal::Refusal;
use crate::log_limit::LogLimit;
use crate::protocol::quoted;

/// The address that `--max-per-address` counts a client under.
pub fn client_address(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    // Each proxy appends the address that it saw. What stands before the last trusted entry may be forged.
    let lines = headers.get_all("x-forwarded-for").iter().rev();
    let mut forwarded = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(',')).map(str::trim);
    let parse = |text: &str| text.parse().ok().or(text.parse().ok().map(|address: SocketAddr| address.ip()));
    let mut address = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&address))
        && let Some(earlier) = forwarded.next().and_then(parse)
    {
        address = IpAddr::to_canonical(&earlier);
    }
    match address {
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Net::new_assert(address, 64).network().into(),
        IpAddr::V4(_) => address,
    }
}

/// One entry of `--allow-origin`.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// A page that was opened from disk.
    Null,
    Site {
        /// `None` stands for any.
        scheme: Option<String>,
        /// With the port, unless that is the scheme's default.
        host: String,
    },
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Origin, &'static str> {
        const FORMAT: &str = "it takes origins such as https://example.org, and null for pages opened from disk";
        let text = text.trim().to_ascii_lowercase();
        if text == "null" || text.starts_with("file:") {
            return Ok(Origin::Null);
        }
        let uri: Uri = text.trim_end_matches('/').parse().map_err(|_| FORMAT)?;
        let authority = uri.authority().filter(|authority| !authority.host().contains('*')).ok_or(FORMAT)?;
        let default_port =
            matches!((uri.scheme_str(), uri.port_u16()), (Some("http"), Some(80)) | (Some("https"), Some(443)));
        let host = if default_port { authority.host() } else { authority.as_str() };
        Ok(Origin::Site { scheme: uri.scheme_str().map(String::from), host: host.into() })
    }
}

impl Origin {
    fn covers(&self, other: &Origin) -> bool {
        match (self, other) {
            (Origin::Site { scheme: None, host }, Origin::Site { host: other, .. }) => host == other,
            _ => self == other,
        }
    }
}

/// Scripts send no `Origin`, and the server's own pages are always allowed. Without a list, so is every other page.
pub fn check_origin(headers: &HeaderMap, allowed: &[Origin]) -> Result<(), Refusal> {
    static LOG_LIMIT: LogLimit = LogLimit::per_minute(1);
    let text = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
    let Some(written) = text(header::ORIGIN) else { return Ok(()) };
    let own = text(header::HOST).and_then(|host| host.parse().ok());
    if written.parse().is_ok_and(|origin| allowed.iter().chain(&own).any(|entry| entry.covers(&origin))) {
        return Ok(());
    }
    if !allowed.is_empty() {
        return Err(Refusal::Origin(quoted(&written)));
    }
    if LOG_LIMIT.allow() {
        info!("a page of another site, {}, opened a socket; --allow-origin can forbid that", quoted(&written));
    }
    Ok(())
}
