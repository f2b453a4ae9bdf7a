//! Groups that stay together from round to round. One task owns each party: its members, settings and series.

mod boards;
mod bots;
mod commands;
mod entry;
mod feed;
mod guests;
mod host;
mod members;
mod rounds;
mod series;
mod task;
#[cfg(test)]
mod tests;
mod visit;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::{Lobby, Unavailable};
use crate::protocol::Token;
use crate::protocol::party::{Code, Settings};
pub use entry::Entry;
pub use feed::{Frame, FrameReader};
pub use visit::{Input, Parting, Party, Replies, Reply, Visit, VisitId, Visitor, Who};

const MAX_PARTIES: usize = 10_000;

#[derive(Default)]
pub struct Parties(Mutex<Directory>);

#[derive(Default)]
struct Directory {
    by_code: HashMap<Code, Party>,
    empty: BTreeSet<Vacancy>,
}

/// A party to which nobody is connected. The least gives way first, so a flood of new parties pushes out its own kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Vacancy {
    has_members: bool,
    since: Instant,
    code: Code,
}

impl Parties {
    pub fn find(&self, code: Code) -> Option<Party> {
        self.0.lock().by_code.get(&code).cloned()
    }

    fn replace_vacancy(&self, old: Option<Vacancy>, new: Option<Vacancy>) {
        let empty = &mut self.0.lock().empty;
        old.map(|old| empty.remove(&old));
        empty.extend(new);
    }

    fn remove(&self, code: Code) {
        self.0.lock().by_code.remove(&code);
    }
}

impl Lobby {
    /// Returns the party's code, and its host's secret.
    pub fn create_party(self: &Arc<Lobby>, settings: Settings) -> Result<(Code, Token), Unavailable> {
        if self.is_draining() {
            return Err(Unavailable::Draining);
        }
        let mut directory = self.parties.0.lock();
        while directory.by_code.len() >= MAX_PARTIES {
            let code = directory.empty.pop_first().ok_or(Unavailable::TooManyParties)?.code;
            directory.by_code.remove(&code).inspect(|party| party.send(Input::End));
        }
        let mut codes = std::iter::repeat_with(Code::random);
        let code = codes.find(|code| !directory.by_code.contains_key(code)).ok_or(Unavailable::TooManyParties)?;
        let (secret, vacancy) = (Token::random(), Vacancy { has_members: false, since: Instant::now(), code });
        directory.empty.insert(vacancy);
        directory.by_code.insert(code, task::spawn(self.clone(), vacancy, secret, settings));
        Ok((code, secret))
    }
}
