//! A server that is given no database.

use std::fs::{Permissions, read_dir, set_permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::{assert_fails, column, forget, play_out, result};
use crate::folder::Folder;
use crate::harness::{Server, tetris};
use crate::port::Port;

fn at_home(home: &Folder, arguments: &[&str]) -> Command {
    let mut command = tetris(arguments);
    command.env("HOME", &home.0).env("XDG_DATA_HOME", home.path("data"));
    command
}

fn start(home: &Folder, port: &Port) -> Server {
    Server::spawn(&mut at_home(home, &["--port", &port.to_string()]))
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn servers_share_a_file_in_the_data_folder_that_outlasts_them() {
    let (home, ports) = (Folder::create(), [Port::reserve(), Port::reserve()]);
    let file = format!("{:?}", home.path("data/tetris/tetris.db"));
    let [mut stopped, killed] = ports.each_ref().map(|port| start(&home, port));
    stopped.logs(&format!("results are kept in {file}")).await;
    assert_eq!(home.0.join("data/tetris").metadata().unwrap().mode() & 0o777, 0o700);
    result(&killed, &play_out(&stopped, "name=ada").await).await;
    result(&stopped, &play_out(&killed, "name=bob").await).await;
    drop(killed);
    stopped.signal("TERM");
    stopped.process.wait().unwrap();

    let server = start(&home, &ports[0]);
    assert_eq!(column(&server, "/api/games", "name").await, ["bob", "ada"]);
    assert_eq!(forget(&mut at_home(&home, &["forget", "--name", "ada"])), (0, format!("removed 1 game from {file}\n")));
    assert_eq!(column(&server, "/api/scores/classic?by=scripts", "name").await, ["bob"]);
}

#[tokio::test]
async fn an_empty_variable_means_memory() {
    let (home, port) = (Folder::create(), Port::reserve());
    let server = Server::spawn(at_home(&home, &["--port", &port.to_string()]).env("TETRIS_DATABASE", ""));
    result(&server, &play_out(&server, "name=ada").await).await;
    assert_eq!(read_dir(&home.0).unwrap().count(), 0);
}

#[test]
fn what_cannot_be_written_stops_the_start() {
    let (home, port) = (Folder::create(), Port::reserve());
    let (file, program) = (home.path("results.db"), home.path("tetris"));
    let mut server = Server::start(&["--database", &file]);
    server.signal("TERM");
    server.process.wait().unwrap();
    // Root may write anything, so it runs the program as `nobody`, from a place that this user can reach.
    assert!(Command::new("cp").args([env!("CARGO_BIN_EXE_tetris"), &program]).status().unwrap().success());
    let user = Some(home.0.metadata().unwrap().uid()).filter(|&user| user != 0).unwrap_or(65534);
    let start = |flags: &[&str]| {
        let mut command = Command::new(&program);
        command.args(["--port", &port.to_string()]).args(flags).env_clear().env("HOME", home.path("home")).uid(user);
        command
    };
    std::fs::create_dir(home.path("home")).unwrap();
    for (path, mode) in [(home.path(""), 0o777), (home.path("home"), 0o555), (file.clone(), 0o444)] {
        set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }
    assert_fails(&mut start(&["--database", &file]), "readonly");
    assert_fails(&mut start(&[]), "give --database PATH to keep results elsewhere, or --database :memory:");
}
