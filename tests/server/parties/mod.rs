//! Parties, with no broker.

mod hosting;
mod limits;
pub mod players;
#[cfg(unix)]
mod restarts;
mod rounds;

use serde_json::{Value, json};

use crate::harness::{Client, Server};

pub struct Party {
    pub code: String,
    pub host: String,
}

impl Party {
    pub async fn create(server: &Server, settings: Value) -> Party {
        let reply = server.post("/api/parties", &settings.to_string()).await;
        assert_eq!(reply.status, 201, "{}", reply.body);
        let [code, host] = ["code", "host"].map(|key| reply.json()[key].as_str().unwrap().into());
        Party { code, host }
    }

    /// `name` may go on with further parameters.
    pub async fn enter(&self, server: &Server, name: &str) -> Client {
        let (client, first) = server.play(&format!("party={}&name={name}", self.code)).await;
        assert_eq!(first, json!({"waiting": true}));
        client
    }

    pub async fn summary(&self, server: &Server) -> Value {
        server.json(&format!("/api/parties/{}", self.code)).await
    }

    pub async fn column(&self, server: &Server, key: &str) -> Value {
        self.summary(server).await["members"].as_array().unwrap().iter().map(|member| member[key].clone()).collect()
    }

    /// A lobby socket, and what it is told of itself.
    pub async fn page(&self, server: &Server, greeting: Value) -> (Client, Value) {
        let mut page = server.connect(&format!("/api/parties/{}/lobby", self.code)).await;
        page.send(&greeting.to_string()).await;
        let you = page.until("you").await["you"].take();
        (page, you)
    }
}

/// Drops every piece of a game that has started, and returns its event and its place.
pub async fn drop_out(client: &mut Client) -> Value {
    for _ in 0..30 {
        client.send("drop").await;
    }
    ending(client).await
}

pub async fn ending(client: &mut Client) -> Value {
    let last = client.until("event").await;
    json!([last["event"], last["place"]])
}
