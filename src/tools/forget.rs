//! `tetris forget`: removes games from a database, also while a server uses it.

use std::error::Error;

use crate::store::{Location, Store, Target};

pub struct Report {
    pub games: usize,
    pub parties: usize,
    pub location: Location,
}

/// With no `database` it takes the file that a server with none uses.
pub async fn run(database: Option<&str>, target: &Target) -> Result<Report, Box<dyn Error>> {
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
    Ok(Report { games, parties, location })
}
