//! A party's round as one record.

use serde_json::json;

use super::{column, id};
use crate::folder::Folder;
use crate::harness::Server;
use crate::parties::{Party, drop_out, ending};

#[tokio::test]
async fn a_round_has_places_and_one_who_is_out_early_need_not_wait_for_it() {
    let folder = Folder::create();
    let server = Server::start(&["--database", &folder.path("results.db")]);
    let party = Party::create(&server, json!({"players": 3})).await;
    let (mut players, mut games) = (Vec::new(), Vec::new());
    for name in ["ada", "bob", "eve"] {
        players.push(party.enter(&server, &format!("{name}&extras=on")).await);
    }
    for player in &mut players {
        games.push(id(&player.until("live").await));
    }
    assert_eq!(drop_out(&mut players[1]).await, json!(["gameover", 3]));
    let early = server.json(&format!("/api/games/{}/result", games[1])).await;
    assert_eq!((&early["place"], &early["round"]), (&json!(3), &json!(1)));
    assert_eq!(server.json(&format!("/api/games/{}", games[1])).await["games"][0]["name"], "bob");

    drop_out(&mut players[0]).await;
    assert_eq!(ending(&mut players[2]).await, json!(["win", 1]));
    let second = server.json(&format!("/api/games/{}/result", games[0])).await;
    assert_eq!((&second["match"], second["opponents"].as_array().unwrap().len()), (&early["match"], 2));

    let [of_match, of_party] = ["match", "party"].map(|key| early[key].as_str().unwrap());
    assert_eq!(column(&server, &format!("/api/games?match={of_match}"), "place").await.len(), 3);
    assert!(column(&server, &format!("/api/games?party={of_match}"), "place").await.is_empty());
    let file = server.download(&format!("/api/games.csv?party={of_party}&name=eve")).await.body;
    let [columns, row] = file.lines().collect::<Vec<_>>()[..] else { panic!("{file}") };
    assert!(
        columns.ends_with(",match,place,party,round,guest,presses,finesse")
            && row.contains(&format!(",{of_match},1,{of_party},1,false,"))
    );
}
