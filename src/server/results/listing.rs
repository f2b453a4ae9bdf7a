//! Which games a list is asked for, as JSON or as CSV.

use crate::protocol::query::{Given, Parameters, not, number};
use crate::protocol::{BadQuery, GameId, Name};
use crate::store::{Group, Listing};

pub const MAX_PAGE: usize = 1000;
pub const LIST_PARAMETERS: Parameters = &[
    ("name", Name::FORMAT),
    ("limit", "a whole number from 1 to 1000"),
    ("after", "the `next` of an earlier answer"),
    ("party", "the `id` of a party, which is not its code"),
    ("match", "the `match` of a result"),
    ("bom", "on or off"),
];

/// An empty filter or `after`, as a form or a first turn of a loop sends, counts as none.
pub fn listing(given: &Given, default_limit: usize) -> Result<Listing, BadQuery> {
    let name = given.read("name", |text| (!text.is_empty()).then(|| text.parse()).transpose())?;
    let after =
        given.read("after", |text| (!text.is_empty()).then(|| text.parse().map_err(|()| not(text))).transpose())?;
    let id = |text: &str| (!text.is_empty()).then(|| text.parse::<GameId>().map_err(|_| not(text))).transpose();
    given.refuse_both("party", "match", "give only one of them")?;
    let party = given.read("party", id)?.flatten().map(Group::Party);
    let group = party.or(given.read("match", id)?.flatten().map(Group::Match));
    let limit = given.read("limit", |text| number(text, 1..=MAX_PAGE))?;
    Ok(Listing { name: name.flatten(), group, after: after.flatten(), limit: limit.unwrap_or(default_limit) })
}
