//! Why a socket ended, and what its client is told.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

/// A variant's name is its label in `/metrics`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum End {
    #[error("the game is over")]
    Finished,
    #[error("the client closed the socket")]
    Closed,
    #[error("the connection was lost")]
    Lost,
    #[error("the client takes no data")]
    Stalled,
    #[error("the client answers no ping")]
    Silent,
    #[error("a message was over 1 KiB")]
    TooLong,
    #[error("text was not UTF-8")]
    NotUtf8,
    #[error("a frame was malformed")]
    Malformed,
    #[error("too many messages; the server's --max-rate sets the limit, and 0 lifts it")]
    Flood,
    #[error("the server is shutting down")]
    Shutdown,
    #[error("another connection has taken over the game")]
    Replaced,
    #[error("the link to another server was lost")]
    CutOff,
}

impl End {
    pub fn label(self) -> &'static str {
        self.into()
    }

    /// `None` if the client cannot be told, or has closed the socket itself.
    pub fn close_frame(self) -> Option<CloseFrame> {
        let code = match self {
            End::Finished => return Some(CloseFrame { code: CloseCode::Normal, reason: "".into() }),
            End::Closed | End::Lost | End::Stalled | End::Silent | End::CutOff => return None,
            End::TooLong => CloseCode::Size,
            End::NotUtf8 => CloseCode::Invalid,
            End::Malformed => CloseCode::Protocol,
            End::Flood => CloseCode::Policy,
            End::Shutdown => CloseCode::Away,
            End::Replaced => CloseCode::Library(4000),
        };
        Some(CloseFrame { code, reason: self.to_string().into() })
    }
}

impl From<Error> for End {
    fn from(error: Error) -> End {
        match error {
            Error::Capacity(_) => End::TooLong,
            Error::Utf8(_) => End::NotUtf8,
            Error::Protocol(_) => End::Malformed,
            _ => End::Lost,
        }
    }
}
