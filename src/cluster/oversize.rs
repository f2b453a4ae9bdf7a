//! What is sent in place of a message that is larger than the broker's `max_payload`.

use super::message::{Handshake, Message};

const NO_BOARD: &str = "an opponent on another server is not shown the board";

pub struct Replacement {
    /// Each is smaller than the original, but may still be too large.
    pub messages: Vec<Message>,
    /// What users will miss, for the log.
    pub loss: Option<&'static str>,
}

pub fn replace(message: Message) -> Replacement {
    let (messages, loss) = match message {
        Message::Pairing(Handshake::Waiting(mut first)) if first.len() > 1 => {
            let second = first.split_off(first.len() / 2);
            ([first, second].map(|half| Message::Pairing(Handshake::Waiting(half))).into(), None)
        }
        Message::Games { round, mut games } if !games.is_empty() => {
            games.truncate(games.len() * 3 / 4);
            (vec![Message::Games { round, games }], Some("other servers list only the newest games of this one"))
        }
        // Tallies and rulings alone decide the match.
        Message::Report { match_id, mut report, is_last } if report.state.is_some() => {
            report.state = None;
            (vec![Message::Report { match_id, report, is_last }], Some(NO_BOARD))
        }
        Message::Answer { match_id, mut answer } if answer.target.is_some() => {
            answer.target = None;
            (vec![Message::Answer { match_id, answer }], Some(NO_BOARD))
        }
        Message::Frame { .. } => (Vec::new(), Some("a party's pages on other servers are not updated")),
        Message::State(_) => (Vec::new(), Some("a game cannot be watched from another server")),
        _ => (Vec::new(), Some("it was dropped, so matches across servers may fail")),
    };
    Replacement { messages, loss }
}
