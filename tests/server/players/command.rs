//! `tetris players`, and `tetris forget` of a player.

use super::{players, printed_key, socket_status};
use crate::folder::Folder;
use crate::harness::{Server, eventually, tetris};
use crate::results::{column, play_out, result};

#[test]
fn a_class_list_becomes_links_or_makes_nobody() {
    let folder = Folder::create();
    let database = folder.path("class.db");
    let add = |bytes: &[u8], flags: &[&str]| {
        std::fs::write(folder.path("list.csv"), bytes).unwrap();
        players(&database, &[&["add", &format!("@{}", folder.path("list.csv"))], flags].concat())
    };
    let (status, csv, _) =
        add("\u{feff}Nr;Pupil\r\n1;Ada\r\n2;=Bob\r\n".as_bytes(), &["--column=pupil", "--url=host:1"]);
    let rows: Vec<Vec<_>> = csv.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!((status, &rows[0][..], rows[1][0], rows[2][0]), (0, &["name", "key", "link"][..], "Ada", "'=Bob"));
    assert_eq!(rows[1][2], format!("http://host:1/#key={}", rows[1][1]));

    for (list, words) in [
        (&b"name\nKim\nADA\n"[..], "taken"),
        (b"name\rKim\rK\xef\xbd\x89m\r", "looks like"),
        (b"name,x\nKim,1\n,2\n", "nothing to read"),
        (b"name\r\nKim\r\nJos\xe9\r\n", "--encoding"),
    ] {
        let (status, csv, cause) = add(list, &[]);
        assert!(status == 1 && csv.is_empty() && cause.contains("line 3") && cause.contains(words), "{cause}");
    }
    assert_eq!(add(b"name\r\nJos\xe9\r\n", &["--encoding=windows-1252"]).0, 0);
    let utf16: Vec<_> = "\u{feff}name\tx\r\n李雷\t1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(add(&utf16, &[]).0, 0);
    let list = players(&database, &["list"]).1;
    let names: Vec<_> = list.lines().map(|row| row.split(',').next().unwrap()).collect();
    assert_eq!(names, ["name", "'=Bob", "Ada", "José", "李雷"]);
}

#[tokio::test]
async fn a_running_server_follows_the_commands() {
    let folder = Folder::create();
    let database = folder.path("class.db");
    let server = Server::start(&["--database", &database]);
    result(&server, &play_out(&server, "name=rude").await).await;
    let lost = printed_key(&database, ["add", "Rude"]);
    play_out(&server, &format!("key={lost}")).await;
    result(&server, &play_out(&server, "name=RUDE").await).await;

    let key = printed_key(&database, ["reset", "rude"]);
    let is_refused = async |key| socket_status(&server, &format!("/ws?key={key}")).await == 401;
    eventually("the old key refused", async || is_refused(&lost).await).await;
    assert_eq!([["rename", "Eve", "Ada"], ["rename", "Rude", "Ada"]].map(|words| players(&database, &words).0), [1, 0]);
    assert_eq!(column(&server, "/api/games", "name").await, ["Ada"; 3]);
    assert_eq!(column(&server, "/api/games", "guest").await, [true, false, false]);
    assert_eq!(column(&server, "/api/scores/classic?by=scripts", "name").await, ["Ada"]);
    assert!(players(&database, &["list"]).1.contains("\nAda,2,"));

    let forgotten = tetris(&["forget", "--name=ada", "--database", &database]).output().unwrap();
    assert_eq!(String::from_utf8(forgotten.stdout).unwrap(), "removed the player and 3 games\n");
    eventually("the key refused", async || is_refused(&key).await).await;
}
