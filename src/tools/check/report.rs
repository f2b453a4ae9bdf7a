//! The result of a run. Its fields are the keys of the JSON report.

use std::time::Duration;

use serde::Serialize;

use super::case::Case;
use super::coverage::Group;
use super::difference::Difference;
use super::session::Session;
use crate::rules::Shape;

#[derive(Serialize)]
pub struct Report {
    pub address: String,
    pub ok: bool,
    pub seconds: f64,
    pub games: u64,
    pub pieces: u64,
    pub messages: u64,
    pub difference: Option<Box<Difference>>,
    pub coverage: Vec<Group>,
    pub notes: Vec<String>,
}

impl Report {
    pub(super) fn new(session: &Session, elapsed: Duration, difference: Option<Box<Difference>>) -> Report {
        Report {
            address: session.server.to_string(),
            ok: difference.is_none(),
            seconds: (elapsed.as_secs_f64() * 10.0).round() / 10.0,
            games: session.games.get(),
            pieces: session.pieces.get(),
            messages: session.messages.get(),
            coverage: session.coverage.borrow().groups(),
            notes: notes(session),
            difference,
        }
    }
}

fn notes(session: &Session) -> Vec<String> {
    /// With fair tiles, fewer pieces may lack a shape by chance.
    const ENOUGH_PIECES: u64 = 100;
    let never_locked =
        |shape: &Shape| (0..shape.orientations().len() as u8).all(|turned| session.lacks(Case::Cells(*shape, turned)));
    let absent: String = Shape::ALL.into_iter().filter(never_locked).map(Shape::letter).collect();
    let mut notes = Vec::from_iter(session.doubt.take());
    if session.messages.get() == 0 {
        notes.push("No message of a game came, so nothing was compared.".into());
    }
    if !absent.is_empty() && session.pieces.get() >= ENOUGH_PIECES {
        notes.push(format!("The server never dealt these shapes, so their cases were out of reach: {absent}."));
    }
    if let Some(key) = &*session.unknown_key.borrow() {
        notes.push(format!("Messages had a key that the protocol lacks, {key}. Clients ignore it, and so did this."));
    }
    if let Some(cause) = &*session.refusal.borrow() {
        notes.push(format!("Some games could not be opened: {cause}."));
    }
    notes
}
