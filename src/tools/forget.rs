//! `tetris forget`: removes games from a database, also while a server uses it.

use std::error::Error;

use crate::store::{Location, Store, Target};

/// Says how many games were removed.
pub async fn run(database: &str, target: &Target) -> Result<i64, Box<dyn Error>> {
    let store = match database.parse()? {
        Location::Memory => return Err("results in memory are out of reach; restarting the server forgets them".into()),
        Location::File(path) if !path.exists() => return Err(format!("there is no database at {path:?}").into()),
        location => Store::open(location).await?,
    };
    let removed = store.forget(target).await;
    store.close().await;
    Ok(removed.map_err(|cause| format!("cannot use the database {}: {cause}", store.location))?)
}
