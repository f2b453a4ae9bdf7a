//! A whole class asks at once.

use futures_util::future::{join, join_all};

use super::{execute, id, play_out, result};
use crate::folder::Folder;
use crate::harness::Server;
use crate::postgres::Postgres;

/// 2,400 games of 300 names.
pub const MANY_GAMES: &str = "\
    WITH RECURSIVE n (i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n WHERE i < 3399) \
    INSERT INTO games (id, ended, name, name_key, players, event, ms, score, lines, pieces, keys, peak_keys, attack, merit, setup) \
    SELECT 'a00000000000' || i, i, 's' || (i % 300), 's' || (i % 300), 1, 'left', 0, 0, 0, 0, 0, 0, 0, 0, 'seed=1' FROM n";

#[tokio::test]
async fn every_reader_gets_a_whole_answer_and_none_holds_up_a_result() {
    let (folder, Some(postgres)) = (Folder::create(), Postgres::start()) else { return };
    for url in [format!("sqlite:{}", folder.path("results.db")), postgres.url()] {
        let server = Server::start(&["--database", &url]);
        execute(&url, MANY_GAMES).await;
        let paths: Vec<_> = (0..300).map(|student| format!("/api/games.csv?name=s{student}")).collect();
        let own = join_all(paths.iter().map(|path| server.download(path)));
        let whole = join_all((0..20).map(|_| server.download("/api/games.csv")));
        let play = async {
            let game = play_out(&server, "name=ada").await;
            assert_eq!(server.json(&format!("/api/games/{game}/result")).await["name"], "ada");
        };
        let ((own, whole), ()) = join(join(own, whole), play).await;
        assert!(own.iter().all(|reply| reply.status == 200 && reply.body.lines().count() == 1 + 8));
        assert!(whole.iter().all(|reply| reply.body.lines().filter(|line| line.contains(",seed=1,")).count() == 2400));
        assert!(!server.log().contains("unavailable"));
    }
}

#[tokio::test]
async fn a_result_on_its_way_is_waited_for() {
    let Some(postgres) = Postgres::start() else { return };
    let server = Server::start(&["--database", &postgres.url()]);
    let slow = "CREATE FUNCTION slow() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(1.5); RETURN NEW; END' LANGUAGE plpgsql; \
                CREATE TRIGGER slow BEFORE INSERT ON games FOR EACH ROW EXECUTE FUNCTION slow()";
    execute(&postgres.url(), slow).await;
    let game = play_out(&server, "name=ada").await;
    assert_eq!(server.json(&format!("/api/games/{game}/result")).await["name"], "ada");
}

#[tokio::test]
async fn a_long_replay_is_made_in_slices_that_join_exactly() {
    let (folder, Some(postgres)) = (Folder::create(), Postgres::start()) else { return };
    for database in [folder.path("results.db"), postgres.url()] {
        let server = Server::start(&["--database", &database]);
        let (mut client, first) = server.play("record=on&tiles=O&gravity=off").await;
        let keys = ["left", "right", "hold"].repeat(6000);
        for some in keys.chunks(300) {
            for key in some.iter().chain(&["sync"]) {
                client.send(key).await;
            }
            client.until("sync").await;
        }
        client.0.close(None).await.unwrap();
        result(&server, &id(&first)).await;
        let path = format!("/api/games/{}", id(&first));
        for file in join_all((0..8).map(|_| server.json(&path))).await {
            let inputs = file["games"][0]["inputs"].as_array().unwrap();
            assert!(inputs.iter().map(|input| input[1].as_str().unwrap()).eq(keys.iter().copied()));
            assert!(inputs.is_sorted_by_key(|input| input[0].as_u64()));
        }
    }
}
