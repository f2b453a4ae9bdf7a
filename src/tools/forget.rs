//! `tetris forget`: removes games from a database, also while a server uses it.

use std::io::{self, Write};

use super::failure::Failure;
use crate::store::{Location, Store, Target};

/// With no `database` it takes the file that a server with none uses.
pub async fn run(database: Option<&str>, target: &Target, json: bool) -> Result<(), Failure> {
    let location = match database {
        Some(text) => text.parse()?,
        None => Location::File(Location::default_file().ok_or("this user has no data folder; give --database")?),
    };
    let store = match &location {
        Location::Memory => return Err("results in memory are out of reach; restarting the server forgets them".into()),
        Location::File(path) if !path.exists() => return Err(format!("there is no database at {path:?}").into()),
        _ => Store::open(location.clone()).await?,
    };
    let remove = async {
        // Parties go first, since forgetting games ends by writing the file anew.
        let parties = if let Target::Name(name) = target { store.forget_member(*name).await? } else { 0 };
        store.forget(target).await.map(|games| (games, parties))
    };
    let removed = remove.await;
    store.close().await;
    let (games, parties) = removed.map_err(|cause| format!("in the database {location}: {cause}"))?;

    let place = if database.is_none() { format!(" from {location}") } else { String::new() };
    let members = match parties {
        0 => String::new(),
        1 => " and the name in 1 party".into(),
        _ => format!(" and the name in {parties} parties"),
    };
    let report = match games {
        0 if parties == 0 => return Err(Failure::new(1, format!("no game matched in {location}"))),
        _ if json => serde_json::json!({"removed": games, "parties": parties}).to_string(),
        1 => format!("removed 1 game{members}{place}"),
        _ => format!("removed {games} games{members}{place}"),
    };
    if json && database.is_none() {
        let _ = writeln!(io::stderr(), "the database is {location}");
    }
    let _ = writeln!(io::stdout(), "{report}");
    Ok(())
}
