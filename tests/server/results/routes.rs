//! Lists of games, as JSON and as CSV.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{column, id, play_out, result};
use crate::harness::Server;

fn named(name: &str) -> String {
    format!("name={}", utf8_percent_encode(name, NON_ALPHANUMERIC))
}

#[tokio::test]
async fn pages_go_from_the_newest_game_to_the_oldest_and_a_name_ignores_case() {
    let server = Server::start(&[]);
    let mut ids = Vec::new();
    for name in ["Éva", "bob", "ÉVA", "bob", "éva"] {
        ids.insert(0, play_out(&server, &named(name)).await);
    }
    result(&server, &ids[0]).await;
    let (mut listed, mut after) = (Vec::new(), json!(""));
    while let Some(cursor) = after.as_str() {
        let page = server.json(&format!("/api/games?limit=2&after={cursor}")).await;
        listed.extend(page["games"].as_array().unwrap().iter().map(id));
        after = page["next"].clone();
    }
    assert_eq!(listed, ids);
    assert_eq!(column(&server, &format!("/api/games?{}", named("évA")), "name").await, ["éva", "ÉVA", "Éva"]);
    assert_eq!(column(&server, "/api/scores/classic?by=scripts", "name").await, ["Éva", "bob"]);
}

#[tokio::test]
async fn a_result_has_the_figures_of_its_game() {
    let server = Server::start(&[]);
    let (mut client, first) = server.play("record=on&timed=on&tiles=I&board=XXXX.XXXXX&gravity=off").await;
    client.ask("hold@0 left@900 right@950 drop@1000").await;
    client.0.close(None).await.unwrap();
    result(&server, &id(&first)).await;
    let mut game = server.json("/api/games").await["games"][0].take();
    humantime::parse_rfc3339(game["ended"].take().as_str().unwrap()).unwrap();
    let expected = json!({
        "id": first["id"], "name": null, "setup": "tiles=I&gravity=off&board=OOOO.OOOOO", "event": "left", "ms": 1000,
        "score": 100, "lines": 1, "pieces": 1, "keys": 4, "peak_keys": 3, "attack": 1, "opponents": [], "ended": null,
        "replay": true, "arranged": true, "guest": false, "match": null, "place": null, "party": null, "round": null,
        "presses": 4, "finesse": null,
    });
    assert_eq!(game, expected);
}

#[tokio::test]
async fn a_held_key_is_one_press_in_the_result_and_a_repeat_in_the_replay() {
    let server = Server::start(&[]);
    let (mut client, first) = server.play("record=on&timed=on&rules=srs&tiles=O&gravity=off").await;
    client.ask("left@0 ~left@120 ~left ~left drop right right right right drop").await;
    client.0.close(None).await.unwrap();
    let game = result(&server, &id(&first)).await;
    assert_eq!(json!([game["keys"], game["presses"], game["finesse"]]), json!([10, 7, 3]));
    let file = server.json(&format!("/api/games/{}", id(&first))).await;
    let game = &file["games"][0];
    assert_eq!(json!([file["version"], game["inputs"][1], game["repeats"]]), json!([1, [120, "left"], [1, 2, 3]]));
}

#[tokio::test]
async fn a_name_stays_text_in_the_csv_file() {
    let server = Server::start(&[]);
    let names = [
        ("=1+1", "'=1+1"),
        ("@a;-b", "'@a;'-b"),
        ("a,\"b\"", "a,\"b\""),
        ("'); DROP TABLE x;--", "'); DROP TABLE x;'--"),
        ("李雷", "李雷"),
    ];
    for (name, _) in names.iter().rev() {
        assert_eq!(result(&server, &play_out(&server, &named(name)).await).await["name"], *name);
    }
    let file = server.download("/api/games.csv").await.body;
    let mut reader = csv::Reader::from_reader(file.as_bytes());
    let columns = reader.headers().unwrap().clone();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(rows.iter().map(|row| &row[1]).collect::<Vec<_>>(), names.map(|(_, cell)| cell));
    let last = &server.json("/api/games").await["games"][4];
    assert_eq!(columns.len(), last.as_object().unwrap().len());
    for (column, cell) in columns.iter().zip(&rows[4]).filter(|(column, _)| *column != "opponents") {
        let unless_text = if last[column].is_null() { String::new() } else { last[column].to_string() };
        assert_eq!(last[column].as_str().map_or(unless_text, String::from), cell, "{column}");
    }
    assert_eq!(server.download("/api/games.csv?bom=on").await.body, format!("\u{feff}{file}"));
}

#[tokio::test]
async fn a_browser_gets_a_csv_file_that_excel_reads_under_the_name_of_its_filter() {
    let server = Server::start(&[]);
    let browser = "Accept: text/html,application/xhtml+xml,*/*;q=0.8\r\n";
    for (query, has_mark) in [("", true), ("?bom=off", false)] {
        assert_eq!(
            server.get_with(&format!("/api/games.csv{query}"), browser).await.body.contains('\u{feff}'),
            has_mark
        );
    }
    let reply = server.get(&format!("/api/games.csv?{}", named("../José \"M\""))).await;
    let expected = "attachment; filename=\"games-Jos_-M.csv\"; filename*=UTF-8''games%2DJos%C3%A9%2DM.csv";
    assert_eq!(reply.header("content-disposition"), Some(expected));
}

#[tokio::test]
async fn a_part_of_a_name_finds_it_and_a_worse_game_names_the_best() {
    let server = Server::start(&[]);
    let best = play_out(&server, &named("José Müller")).await;
    let (mut client, first) = server.play(&format!("record=on&{}", named("JOSÉ MÜLLER"))).await;
    client.ask("left").await;
    client.0.close(None).await.unwrap();
    let worse = result(&server, &id(&first)).await;
    assert_eq!((&worse["arranged"], &worse["standing"]["best"]), (&json!(false), &json!(false)));
    assert_eq!(
        (&worse["standing"]["best_game"]["id"], &worse["standing"]["best_game"]["rank"]),
        (&json!(best), &json!(1))
    );
    assert_eq!(server.json("/api/names?like=Jose+Muller").await, json!({"names": ["JOSÉ MÜLLER"]}));
    assert!(column(&server, "/api/games?name=Jose+Muller", "id").await.is_empty());
}

#[tokio::test]
async fn the_csv_file_has_every_page() {
    let server = Server::start(&[]);
    for _ in 0..1003 {
        server.play("record=on&gravity=off").await.0.ask("left").await;
    }
    server.reaches("games", 0).await;
    result(&server, &play_out(&server, "").await).await;
    assert_eq!(server.download("/api/games.csv").await.body.lines().count(), 1 + 1004);
}

#[tokio::test]
async fn a_bad_request_gets_one_line_that_names_the_cause() {
    let server = Server::start(&[]);
    for (path, status, words) in [
        ("/api/games?limit=1001", 400, "1 to 1000"),
        ("/api/games?after=x", 400, "after"),
        ("/api/games?nmae=x", 400, "name, limit, after"),
        ("/api/games?party=ABC123", 400, "not its code"),
        ("/api/games.csv?name=%00", 400, "U+0000"),
        ("/api/games/0000000000000001", 404, "no game"),
        ("/api/games/x%27/result", 404, "no game"),
        ("/api/scores/sprint", 404, "sprint-40"),
        ("/api/scores/classic?since=year", 400, "day, week"),
        ("/ws?name=", 400, "1 to 20"),
        ("/ws?name=123456789012345678901", 400, "longer than 20"),
        ("/ws?name=a%E2%80%AEb", 400, "U+202E"),
        ("/ws?name=Jos%E9", 400, "UTF-8"),
        ("/ws?record=on&extras=off", 400, "record=on"),
        ("/ws?hold=T", 400, "rules=srs"),
    ] {
        let reply = server.get(path).await;
        assert!(reply.status == status && reply.body.contains(words) && reply.body.lines().count() == 1, "{reply:?}");
    }
    assert_eq!(server.json("/api/games/").await, json!({"games": [], "next": Value::Null}));
}

#[tokio::test]
async fn hold_and_forty_rows_restore_a_position() {
    let server = Server::start(&[]);
    let board = ["X........."; 22].join("/");
    let (mut client, first) = server.play(&format!("rules=srs&gravity=off&tiles=O&hold=t&board={board}")).await;
    assert_eq!((&first["hold"], first["above"].as_array().unwrap().len()), (&json!(3), 2));
    assert_eq!(client.ask("hold").await["live"][0], 3);
    assert_eq!(server.get(&format!("/ws?board={board}")).await.status, 400);
}
