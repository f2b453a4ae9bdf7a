//! The flags of `tetris players`.

use std::io::{self, Write};

use clap::{Args, Subcommand};
use encoding_rs::Encoding;

use super::process;
use crate::protocol::Name;
use crate::store::{Location, Store};
use crate::tools::database;
use crate::tools::failure::Failure;
use crate::tools::players::{self, wanted};

#[derive(Args)]
#[command(after_help = "Example: tetris players add @class.csv --url http://192.168.1.20:10340 > links.csv\n\n\
                        Exit status: 0, or 1 if a name is bad, taken or unknown, or 2 if the database cannot be used.")]
pub struct Players {
    #[command(subcommand)]
    action: Action,
    /// The SQLite file or postgres:// URL that the server is given [default: the file in your data folder]
    #[arg(long, global = true, env = "TETRIS_DATABASE", hide_env_values = true, value_name = "PATH|URL")]
    database: Option<String>,
}

#[derive(Subcommand)]
enum Action {
    /// Make players, and print their keys as CSV. If any name is bad or taken, make none
    Add {
        /// A name, or a class list that a spreadsheet has saved as CSV
        #[arg(required = true, value_name = "NAME|@FILE")]
        names: Vec<String>,
        /// The heading of the list's column of names
        #[arg(long, default_value = "name", value_name = "HEADING")]
        column: String,
        /// The list's encoding, such as windows-1252, unless it starts with a byte order mark
        #[arg(long, default_value = "utf-8", value_parser = encoding)]
        encoding: &'static Encoding,
        #[command(flatten)]
        links: Links,
    },
    /// Print a new key for a player. The old one stops working
    Reset {
        name: Name,
        #[command(flatten)]
        links: Links,
    },
    /// Rename a player, who keeps the games, key and rating
    Rename { old: Name, new: String },
    /// Print all players as CSV
    List,
}

#[derive(Args)]
struct Links {
    /// Also print a sign-in link for the server at this address, such as http://192.168.1.20:10340
    #[arg(long, value_name = "BASE", value_parser = page)]
    url: Option<String>,
}

pub fn run(Players { action, database }: Players) -> Result<(), Failure> {
    let location = database::locate(database.as_deref())?;
    if let Location::Memory = location {
        return Err("a database in memory is out of reach; give this and the server the same --database PATH".into());
    }
    // Before the database is opened, so that a bad list creates none.
    let wanted = match &action {
        Action::Add { names, column, encoding, .. } => {
            wanted::read_all(names, column, encoding).map_err(players::refused)?
        }
        _ => database::check_exists(&location).map(|()| Vec::new())?,
    };
    process::runtime()?.block_on(async {
        let store = Store::open(location).await?;
        let done = match action {
            Action::Add { links, .. } => players::add(&store, &wanted, links.url.as_deref()).await,
            Action::Reset { name, links } => players::reset(&store, name, links.url.as_deref()).await,
            Action::Rename { old, new } => match Name::to_own(&new) {
                Ok(new) => players::rename(&store, old, new).await,
                Err(cause) => Err(Failure::new(1, cause)),
            },
            Action::List => players::list(&store).await,
        };
        store.close().await;
        if done.is_ok() && database.is_none() {
            let _ = writeln!(io::stderr(), "the database is {}", store.location);
        }
        done
    })
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label(label.as_bytes()).ok_or("it takes a name such as windows-1252, macintosh or shift_jis")
}

/// The address of the game's page.
fn page(text: &str) -> Result<String, &'static str> {
    let (scheme, rest) = text.trim().split_once("://").unwrap_or(("http", text.trim()));
    let (scheme, rest) = (scheme.to_ascii_lowercase(), rest.trim_end_matches("index.html").trim_end_matches('/'));
    if !["http", "https"].contains(&scheme.as_str()) || rest.is_empty() || rest.contains([' ', '?', '#']) {
        return Err("it takes the address of the game's page, such as http://192.168.1.20:10340");
    }
    Ok(format!("{scheme}://{rest}/"))
}
