//! The database that a command works on.

use super::failure::Failure;
use crate::store::Location;

/// With no `--database` it is the file that a server with none uses.
pub fn locate(given: Option<&str>) -> Result<Location, Failure> {
    match given {
        Some(text) => Ok(text.parse()?),
        None => Ok(Location::File(Location::default_file().ok_or("this user has no data folder; give --database")?)),
    }
}

pub fn check_exists(location: &Location) -> Result<(), Failure> {
    match location {
        Location::File(path) if !path.exists() => Err(format!("there is no database at {path:?}").into()),
        _ => Ok(()),
    }
}
