//! `tetris forget`: removes games from a database, also while a server uses it.

use std::io::{self, Write};

use super::database::{check_exists, locate};
use super::failure::Failure;
use crate::store::{Location, Store, Target};

pub async fn run(database: Option<&str>, target: &Target, json: bool) -> Result<(), Failure> {
    let location = locate(database)?;
    if let Location::Memory = location {
        return Err("results in memory are out of reach; restarting the server forgets them".into());
    }
    check_exists(&location)?;
    let store = Store::open(location.clone()).await?;
    let remove = async {
        let player = if let Target::Name(name) = target { store.player_named(*name).await? } else { None };
        let owner = player.as_ref().map(|&(id, _)| id);
        // Parties go first, since forgetting games ends by writing the file anew.
        let parties = if let Target::Name(name) = target { store.forget_member(*name, owner).await? } else { 0 };
        store.forget(target).await.map(|games| (games, parties, player.is_some()))
    };
    let removed = remove.await;
    store.close().await;
    let (games, parties, was_owned) = removed.map_err(|cause| format!("in the database {location}: {cause}"))?;

    let place = if database.is_none() { format!(" from {location}") } else { String::new() };
    let members = match parties {
        0 => String::new(),
        1 => " and the name in 1 party".into(),
        _ => format!(" and the name in {parties} parties"),
    };
    let player = if was_owned { "the player and " } else { "" };
    let report = match games {
        0 if parties == 0 && !was_owned => return Err(Failure::new(1, format!("no game matched in {location}"))),
        _ if json && was_owned => serde_json::json!({"removed": games, "parties": parties, "player": true}).to_string(),
        _ if json => serde_json::json!({"removed": games, "parties": parties}).to_string(),
        1 => format!("removed {player}1 game{members}{place}"),
        _ => format!("removed {player}{games} games{members}{place}"),
    };
    if json && database.is_none() {
        let _ = writeln!(io::stderr(), "the database is {location}");
    }
    let _ = writeln!(io::stdout(), "{report}");
    Ok(())
}
