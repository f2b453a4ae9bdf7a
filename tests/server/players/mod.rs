//! Names that people own.

mod closed;
mod command;
mod owning;
mod servers;

use serde_json::json;

use crate::harness::{Reply, Server, tetris};

const WRONG_KEY: &str = "0123456789abcdef0123456789abcdef";

async fn try_claim(server: &Server, name: &str) -> Reply {
    server.post("/api/players", &json!({"name": name}).to_string()).await
}

/// Gives the key.
async fn claim(server: &Server, name: &str) -> String {
    let reply = try_claim(server, name).await;
    assert_eq!((reply.status, &reply.json()["name"]), (201, &json!(name)));
    reply.json()["key"].as_str().unwrap().into()
}

async fn socket_status(server: &Server, path: &str) -> u16 {
    server.handshake(path, "").await.0
}

/// Runs `tetris players`, and gives its status, its stdout and its stderr.
fn players(database: &str, arguments: &[&str]) -> (i32, String, String) {
    let output = tetris(&[&["players"], arguments, &["--database", database]].concat()).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

/// The key that `tetris players add` or `reset` prints for one name.
fn printed_key(database: &str, arguments: [&str; 2]) -> String {
    let (status, csv, errors) = players(database, &arguments);
    assert_eq!(status, 0, "{errors}");
    csv.trim_end().rsplit(',').next().unwrap().into()
}
