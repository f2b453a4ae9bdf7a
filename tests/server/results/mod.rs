//! Names, replays, leaderboards and the database.

mod boards;
mod crowds;
mod defaults;
mod durability;
mod goals;
mod matches;
mod opening;
mod outages;
mod paused;
mod ratings;
mod replays;
mod routes;
mod tls;

use serde_json::Value;
use sqlx::{AnyConnection, Connection};

use crate::harness::{Client, Server, eventually, tetris};
use crate::postgres::PASSWORD;

/// Drops every piece, and returns the game's id once it has ended.
pub async fn play_out(server: &Server, query: &str) -> String {
    let (mut client, first) = server.play(&format!("record=on&{query}")).await;
    drop_all(&mut client).await;
    id(&first)
}

pub async fn drop_all(client: &mut Client) -> Value {
    for _ in 0..40 {
        client.send("drop").await;
    }
    client.until("event").await
}

pub fn id(message: &Value) -> String {
    message["id"].as_str().unwrap().into()
}

/// One key of each entry in a list of games or scores.
pub async fn column(server: &Server, path: &str, key: &str) -> Vec<Value> {
    let page = server.json(path).await;
    page.get("games").unwrap_or(&page["scores"]).as_array().unwrap().iter().map(|game| game[key].clone()).collect()
}

/// The game's result, once it is kept.
pub async fn result(server: &Server, id: &str) -> Value {
    let path = format!("/api/games/{id}/result");
    eventually("the result", async || server.get(&path).await.status == 200).await;
    server.json(&path).await
}

async fn connect(url: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(url).await.unwrap()
}

async fn execute(url: &str, sql: &'static str) {
    let mut connection = connect(url).await;
    sqlx::raw_sql(sql).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

fn assert_refused(database: &str, words: &str) {
    assert_fails(&mut tetris(&["-p", "0", "--database", database]), words);
}

fn assert_fails(start: &mut std::process::Command, words: &str) {
    let output = start.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), said.lines().count(), output.stdout.len()), (Some(1), 1, 0), "{said}");
    assert!(said.contains(words) && !said.contains(PASSWORD), "{said}");
}

/// Runs `tetris forget`, and gives its status and all that it printed.
fn forget(command: &mut std::process::Command) -> (i32, String) {
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}
