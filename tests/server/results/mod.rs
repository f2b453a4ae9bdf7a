//! Names, replays, leaderboards and the database.

mod boards;
mod durability;
mod opening;
mod outages;
mod replays;
mod routes;

use serde_json::Value;

use crate::harness::{Client, Server, eventually};

/// Drops every piece, and returns the game's id once it has ended.
async fn play_out(server: &Server, query: &str) -> String {
    let (mut client, first) = server.play(&format!("record=on&{query}")).await;
    drop_all(&mut client).await;
    id(&first)
}

async fn drop_all(client: &mut Client) -> Value {
    for _ in 0..40 {
        client.send("drop").await;
    }
    client.until("event").await
}

fn id(message: &Value) -> String {
    message["id"].as_str().unwrap().into()
}

/// One key of each entry in a list of games or scores.
async fn column(server: &Server, path: &str, key: &str) -> Vec<Value> {
    let page = server.json(path).await;
    page.get("games").unwrap_or(&page["scores"]).as_array().unwrap().iter().map(|game| game[key].clone()).collect()
}

/// The game's result, once it is kept.
async fn result(server: &Server, id: &str) -> Value {
    let path = format!("/api/games/{id}/result");
    eventually("the result", async || server.get(&path).await.status == 200).await;
    server.json(&path).await
}
