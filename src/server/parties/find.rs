//! From a code to its party: here, or else in the database.

use crate::lobby::party::Handle;
use crate::protocol::party::Denial;
use crate::server::App;

pub async fn find(app: &App, code: &str) -> Result<Handle, Denial> {
    let code = code.parse().map_err(|_| Denial::Unknown)?;
    match (app.lobby.parties.find(code), &app.keeper) {
        (Some(party), _) => Ok(party),
        (None, Some(keeper)) => keeper.take_over(code).await,
        (None, None) => Err(Denial::Unknown),
    }
}
