//! Real matches on two servers of one database, and the routes that show their ratings.

use futures_util::future::join;
use serde_json::{Value, json};

use super::{id, result};
use crate::folder::Folder;
use crate::harness::{Server, eventually};
use crate::parties::{Party, drop_out};
use crate::postgres::Postgres;

#[tokio::test]
async fn two_servers_give_the_same_ratings_and_leaving_is_losing() {
    let (folder, Some(postgres)) = (Folder::create(), Postgres::start()) else { return };
    join(play_on(&folder.path("results.db")), play_on(&postgres.url())).await;
}

async fn claim(server: &Server, name: &str) -> String {
    let claimed = server.post("/api/players", &json!({"name": name}).to_string()).await.json();
    format!("key={}&extras=on", claimed["key"].as_str().unwrap())
}

async fn play_on(database: &str) {
    let [one, other] = [(); 2].map(|()| Server::start(&["--database", database]));
    let (ada, bob) = (claim(&one, "Ada").await, claim(&other, "Bob").await);
    assert_eq!(one.json("/api/ratings/classic").await, json!({"ratings": []}));
    let party = Party::create(&other, json!({"players": 3})).await;
    let mut games = Vec::new();
    for (server, query) in [
        (&one, format!("{ada}&bot=easy&rules=srs&timed=on")),
        (&other, format!("{ada}&party={}", party.code)),
        (&other, format!("extras=on&party={}", party.code)),
        (&other, format!("{bob}&party={}", party.code)),
    ] {
        let (client, first) = server.play(&query).await;
        assert_eq!(first.as_object().unwrap().len(), 1, "a script is told nothing new: {first}");
        games.push(client);
    }
    let mut ids = Vec::new();
    for game in &mut games {
        ids.push(id(&game.until("live").await));
    }

    games[0].0.close(None).await.unwrap();
    assert_eq!(result(&other, &ids[0]).await["rating"], json!({"before": 1500, "after": 1219}));
    drop_out(&mut games[1]).await;
    let early = result(&one, &ids[1]).await;
    assert_eq!((&early["rating"], &early["undecided"]), (&Value::Null, &json!(true)));
    drop_out(&mut games[2]).await;
    eventually("the round's end", async || result(&one, &ids[1]).await["rating"]["after"] == 1342).await;

    let rung =
        |name, rating| json!({"name": name, "rating": rating, "deviation": 484, "matches": 1, "provisional": true});
    for server in [&one, &other] {
        let page =
            |query: &'static str| async move { server.json(&format!("/api/ratings/classic?by=scripts{query}")).await };
        assert_eq!(page("").await, json!({"ratings": [rung("Bob", 1658), rung("Ada", 1342)]}));
        assert_eq!(page("&limit=1").await, json!({"ratings": [rung("Bob", 1658)], "next": "1"}));
        assert_eq!(page("&limit=1&after=1").await, json!({"ratings": [rung("Ada", 1342)]}));
        assert_eq!(server.json("/api/ratings/Modern").await["ratings"][0]["rating"], 1219);
        let profile = server.json("/api/players/ada").await;
        assert_eq!(json!([profile["games"], profile["ratings"]["srs"]["by"]]), json!([2, "players"]));
        assert_eq!(profile["opponents"][0], json!({"name": "Bob", "owned": true, "wins": 0, "losses": 1}));
    }
    assert_eq!(one.download("/api/games.csv").await.body.lines().count(), 6);
    for (path, status) in
        [("ratings/chess", 404), ("ratings/srs?by=x", 400), ("ratings/srs?after=-1", 400), ("players/%00", 404)]
    {
        assert_eq!(one.get(&format!("/api/{path}")).await.status, status, "{path}");
    }
}
