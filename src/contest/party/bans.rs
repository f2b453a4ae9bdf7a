//! Whom the host has removed or renamed, and how the party knows them again.

use serde::{Deserialize, Serialize};

use super::members::{Member, MemberId};
use super::nametag::Nametag;
use super::secret::Key;
use crate::protocol::{Name, PlayerId};

/// Of the removed, and of the renamed. Past it, the oldest is forgotten.
const MAX_KEPT: usize = 500;
/// Of one member's earlier names.
const MAX_NAMES: usize = 8;

/// What gives someone away.
#[derive(Serialize, Deserialize)]
pub struct Marks {
    pub browsers: Vec<Key>,
    pub player: Option<PlayerId>,
    pub names: Vec<Nametag>,
}

impl Marks {
    pub fn is_of(&self, browser: Option<&Key>, player: Option<PlayerId>) -> bool {
        browser.is_some_and(|browser| self.browsers.contains(browser)) || player.is_some() && player == self.player
    }

    /// What a guest has done under a name does not count against the name's owner.
    pub fn has_name(&self, tag: &Nametag) -> bool {
        let is_owner = tag.identity.player().is_some();
        self.names.iter().any(|marked| marked.resembles(tag) && !(is_owner && marked.identity.is_guest()))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Removed {
    pub marks: Marks,
    /// With the wins that come back.
    pub member: Member,
}

/// It outlasts the member, so that leaving and joining again undoes nothing.
#[derive(Serialize, Deserialize)]
pub struct Renamed {
    pub marks: Marks,
    pub member: MemberId,
    /// The host's choice.
    pub name: Name,
}

/// Both lists start with the oldest.
#[derive(Default, Serialize, Deserialize)]
pub struct Bans {
    pub removed: Vec<Removed>,
    pub renamed: Vec<Renamed>,
}

impl Bans {
    pub fn keeps_out(&self, browser: Option<&Key>, player: Option<PlayerId>, name: Option<&Nametag>) -> bool {
        let mut marks = self.removed.iter().map(|removed| &removed.marks);
        marks.any(|marks| marks.is_of(browser, player) || name.is_some_and(|name| marks.has_name(name)))
    }

    /// Whether the host has taken this name off the projector.
    pub fn rules_out(&self, name: &Nametag) -> bool {
        self.keeps_out(None, None, Some(name)) || self.renamed.iter().any(|renamed| renamed.marks.has_name(name))
    }

    /// The name that the host has given to whoever has such marks.
    pub fn given_name(&self, fit: impl Fn(&Marks) -> bool) -> Option<Name> {
        self.renamed.iter().rfind(|renamed| fit(&renamed.marks)).map(|renamed| renamed.name)
    }

    pub fn note_removal(&mut self, marks: Marks, member: Member) {
        self.removed.push(Removed { marks, member });
        keep_latest(&mut self.removed, MAX_KEPT);
    }

    pub fn note_rename(&mut self, mut marks: Marks, member: MemberId, name: &Nametag) {
        let earlier = self.renamed.extract_if(.., |renamed| renamed.member == member);
        marks.names.splice(..0, earlier.flat_map(|renamed| renamed.marks.names));
        keep_latest(&mut marks.names, MAX_NAMES);
        self.renamed.push(Renamed { marks, member, name: name.name() });
        keep_latest(&mut self.renamed, MAX_KEPT);
        for renamed in &mut self.renamed {
            renamed.marks.names.retain(|marked| !marked.resembles(name));
        }
    }
}

fn keep_latest<T>(list: &mut Vec<T>, most: usize) {
    list.drain(..list.len().saturating_sub(most));
}
