//! `tetris players`: makes and changes the players in a database, also while servers use it.

mod class_list;
pub mod wanted;

use std::io::{self, Write};

use super::failure::Failure;
use crate::protocol::{Name, PlayerId, Token};
use crate::server::as_text;
use crate::store::{Reach, Renaming, Store, Unusable};
use wanted::Wanted;

/// `url` is that of the game's page.
pub async fn add(store: &Store, wanted: &[Wanted], url: Option<&str>) -> Result<(), Failure> {
    let names: Vec<_> = wanted.iter().map(|wanted| wanted.name).collect();
    let added = store.add_players(&names).await.map_err(unusable(store))?;
    let keys = added.map_err(|(index, cause)| refused(format!("{}: {cause}", wanted[index].place)))?;
    print_keys(names.iter().map(Name::as_str).zip(keys), url)
}

pub async fn reset(store: &Store, name: Name, url: Option<&str>) -> Result<(), Failure> {
    let (player, owned) = find(store, name).await?;
    let key = store.new_key(player).await.map_err(unusable(store))?.ok_or_else(|| nobody(store, name))?;
    print_keys([(owned.as_str(), key)], url)
}

pub async fn rename(store: &Store, old: Name, new: Name) -> Result<(), Failure> {
    let (player, owned) = find(store, old).await?;
    match store.rename_player(player, new, Reach::WholeName).await.map_err(unusable(store))? {
        Renaming::Done => {}
        Renaming::Taken(cause) => return Err(Failure::new(1, cause)),
        Renaming::NoSuchPlayer => return Err(nobody(store, old)),
    }
    if old.key() != new.key() {
        store.replace_name_in_parties(old, new).await.map_err(unusable(store))?;
    }
    let _ = writeln!(io::stdout(), "renamed {owned} to {new}");
    Ok(())
}

pub async fn list(store: &Store) -> Result<(), Failure> {
    let players = store.player_list().await.map_err(unusable(store))?;
    let rows = players.into_iter().map(|player| {
        let ratings = player.ratings.map(|rating| rating.map(|rating| rating.to_string()).unwrap_or_default());
        [&[as_text(&player.name), player.games.to_string()][..], &ratings, &[player.last_game.unwrap_or_default()]]
            .concat()
    });
    // A reader such as `head` may close the pipe.
    let _ = print(&["name", "games", "classic", "srs", "classic_scripts", "srs_scripts", "last_game"], rows);
    Ok(())
}

/// For a fault in the names of `add`.
pub fn refused(cause: String) -> Failure {
    Failure::new(1, format!("{cause}; no player was made"))
}

async fn find(store: &Store, name: Name) -> Result<(PlayerId, String), Failure> {
    store.player_named(name).await.map_err(unusable(store))?.ok_or_else(|| nobody(store, name))
}

fn nobody(store: &Store, name: Name) -> Failure {
    Failure::new(1, format!("nobody owns the name {:?} in {}", name.as_str(), store.location))
}

fn unusable(store: &Store) -> impl Fn(Unusable) -> String {
    |cause| format!("in the database {}: {cause}", store.location)
}

fn print_keys<'a>(players: impl IntoIterator<Item = (&'a str, Token)>, url: Option<&str>) -> Result<(), Failure> {
    let rows = players.into_iter().map(|(name, key)| {
        let key = String::from(key);
        let link = url.map(|url| format!("{url}#key={key}"));
        [as_text(name), key].into_iter().chain(link).collect()
    });
    let printed = print(&["name", "key", "link"][..if url.is_some() { 3 } else { 2 }], rows);
    Ok(printed.map_err(|cause| format!("cannot print the keys: {cause}; `tetris players reset` gives new ones"))?)
}

fn print(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> csv::Result<()> {
    let mut writer = csv::Writer::from_writer(io::stdout());
    writer.write_record(headings)?;
    for row in rows {
        writer.write_record(row)?;
    }
    Ok(writer.flush()?)
}
